"""Notes as people and their tools really save them."""

import codecs
import subprocess
import sys
import time
from datetime import datetime

import pytest

from memwall.text.dates import AmbiguousDate, day_of, minute_of, parse_date
from memwall.text.tokens import estimate_tokens
from memwall.vault.config import Config
from memwall.vault.frontmatter import compose
from memwall.vault.links import Resolver, find_links, wikilink
from memwall.vault.note import NotANote, read_note

CLEAN = "---\nkind: case\nimportance: 4\ntags: [窑, glaze]\n---\n# 窑炉降温\n\n最后再打开通风口。Open the vent last.\n"


@pytest.fixture
def read(tmp_path):
    def read(text, path="x.md", config=""):
        (tmp_path / "config.toml").write_text(config)
        return read_note(path, text if isinstance(text, bytes) else text.encode(), Config(tmp_path / "config.toml"))

    return read


@pytest.mark.parametrize(
    ("block", "line"),
    [
        ("title: Kiln: cooling: slow\nkind: case", 2),
        ("kind: case\ncreated: {{date} x", 3),
        ("kind: case\ntags:\n\t- a", 4),
        ("kind: case\na: &a [x, x]\nb: [*a, *a]", 4),
        ("kind: case\na: " + "[" * 30_000, 3),
        ("kind：case", 2),
    ],
    ids=["colons", "template", "tab", "aliases", "deep", "wide colon"],
)
def test_broken_yaml_keeps_its_body_and_plain_keys_and_names_the_line(read, block, line):
    note = read(f"---\n{block}\n---\nOpen the vent last.")
    assert (note.kind, note.body) == ("case", "Open the vent last.")
    assert (note.details.problems[0].kind, note.details.problems[0].line) == ("frontmatter", line)


def test_frontmatter_that_is_never_closed_still_keeps_a_note_private(read):
    note = read("---\nprivate: true\n\nThe safe is behind the print.")
    assert note.private
    assert "behind the print" in note.body
    assert "closing" in note.details.problems[0].message


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("gb18030"),
        ("\n" + CLEAN).encode(),
    ],
    ids=["bom crlf", "cr", "utf-16", "unmarked utf-16", "gb18030", "blank line first"],
)
def test_every_way_of_saving_reads_the_same(read, data):
    note, clean = read(data), read(CLEAN)
    legacy = (("legacy", 4, "GB18030"),) if data == CLEAN.encode("gb18030") else ()
    assert note._replace(body_line=0) == clean._replace(body_line=0, details=clean.details._replace(problems=legacy))


def test_western_text_is_not_taken_for_chinese(read):
    assert read("My résumé is at the café.".encode("cp1252")).body == "My résumé is at the café."


@pytest.mark.parametrize(
    "text", ["Sowing\n\n---\n\nThinning\n\n---\n\nHarvest", "---\nIntro\n---\nrest", "---\n# Title\n---\nrest", ""]
)
def test_rules_in_prose_lose_no_word(read, text):
    note = read(text)
    assert (note.body, note.details.problems) == (text, ())


def test_frontmatter_alone_is_a_note(read):
    note = read("---\nkind: rule\ncontent: x\n2026: y\n---")
    assert (note.kind, note.body, note.title, note.details.problems) == ("rule", "", "x", ())


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("Kind: Case", "kind", "case"),
        ("kind: 案例", "kind", "case"),
        ('importance: "4"', "importance", 4),
        ("importance: high", "importance", 4),
        ("title: 2024-01-02", "title", "2024-01-02"),
        ("pinned: yes", "pinned", True),
        ("sensitivity: Credential", "private", True),
        ("status: Superseded", "archived", True),
        ("archived: false", "archived", False),
        ("project: [[Billing API]]", "project", "Billing API"),
        ("project_id: api", "project", "api"),
        ("description: In short", "summary", "In short"),
        ("memory_type: open_loop", "kind", "loop"),
        ("metadata:\n  type: feedback", "kind", "case"),
        ("agent_scope: Codex", "scope", "codex"),
        ("agent_scope: shared", "scope", ""),
    ],
)
def test_values_are_read_as_meant(read, line, field, value):
    note = read(f"---\n{line}\n---\nBody")
    assert (getattr(note, field), note.details.problems) == (value, ())


@pytest.mark.parametrize(
    ("line", "tags"),
    [
        ("tags: a, b", ("a", "b")),
        ("tags: [null]", ()),
        ("tags: #a #b", ("a", "b")),
        ("tags:\n  - #a\n  - #b", ("a", "b")),
        ("keywords: [a b, c]", ("a b", "c")),
        ("tags: 甲，乙", ("甲", "乙")),
    ],
)
def test_tags(read, line, tags):
    assert read(f"---\n{line}\n---\n").details.tags == tags


def test_a_senseless_value_gives_the_default_and_a_problem(read):
    note = read("---\nkind: banana\nimportance: 11\ncreated: 2026-02-30\nprivate: perhaps\n---\n")
    assert (note.kind, note.importance, note.created, note.private) == ("note", 3, None, True)
    assert sorted(problem.line for problem in note.details.problems) == [2, 3, 4, 5]


@pytest.mark.parametrize(
    "written",
    [
        *("2026-1-2", "2026/01/02", "2026.01.02", "2026年1月2日", "20260102142757", "Jan 2, 2026", "[[2026-01-02]]"),
        *("2 January 2026", "Friday, January 2nd 2026, 3:04:05 pm", "2026-01-02T12:30", "ngày 2 tháng 1 năm 2026"),
    ],
)
def test_dates_in_their_usual_spellings(read, written):
    assert day_of(read(f"---\ndate modified: {written}\n---\n").updated) == "2026-01-02"


def test_a_zone_is_honoured():
    assert parse_date("2026-01-02T10:00:00.5+07:00") == datetime.fromisoformat("2026-01-02T03:00Z").timestamp()


@pytest.mark.parametrize(
    "written",
    ["2026-01-02 15:04", "2026/1/2 3:04 pm, roughly", "2026年1月2日 15时04分", "202601021504", "2 Jan 2026 15.04"],
)
def test_the_time_of_day_is_read(written):
    assert minute_of(parse_date(written)) == "2026-01-02 15:04"


def test_iso_dates_and_offsets_do_not_load_pendulum():
    script = """import sys
from memwall.text.dates import *
parse_moment("+90d"), parse_date("2026-01-02"), parse_date("2026-01-02T10:00:00.000Z"), date_in_name("2026_01_02")
sys.exit("pendulum" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("written", ["now", "May", "Jan 2 0026", "10:30", "2026", "2026-13-01", "0000-00-00", ""])
def test_what_is_no_date_is_not_today(written):
    with pytest.raises(ValueError):
        parse_date(written)


def test_day_and_month_are_never_guessed(read):
    assert day_of(parse_date("25/01/2026")) == "2026-01-25"
    with pytest.raises(AmbiguousDate):
        parse_date("02/01/2026")
    text = "---\ncreated: 02/01/2026\n---\n"
    assert read(text).created is None
    assert "date_order" in read(text).details.problems[0].message
    assert day_of(read(text, config='date_order = "dmy"').created) == "2026-01-02"
    assert day_of(read(text, config='date_order = "mdy"').created) == "2026-02-01"


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("03_Cases/a.md", "case"),
        ("agent/cases/2026-01-02 retry.md", "case"),
        ("projects/x/decisions/a.md", "decision"),
        ("10 用户记忆/a.md", "identity"),
        ("du\u031b\u0323 a\u0301n/a.md", "project"),
        ("SOUL.md", "identity"),
        ("MEMORY.md", "workflow"),
        ("hardware/memory.md", "note"),
        ("memory/2025-02-03-0915.md", "daily"),
        ("Lessons/deep/a.md", "rule"),
        ("Lessons/cases/a.md", "rule"),
    ],
)
def test_kind_by_place(read, path, kind):
    assert read("text", path, '[folders]\n"lessons" = "rule"').kind == kind


def test_data_comments_and_code_are_not_prose(read):
    image = f"![](data:image/png;base64,{'QUJD' * 900})"
    text = f"```sh\n# comment\n```\n%% # hidden [[secret plan]] %%\n{image}\nWater at dusk."
    note = read(text, "beds.md")
    assert (note.title, note.summary, note.details.links) == ("beds", "Water at dusk.", ())


@pytest.mark.parametrize("unit", ["a", "[", "[[", "](", "%%", "<!--", "`", "# ", " ", "\n", "*", "> "])
def test_a_very_long_line_is_read_whole(read, unit):
    assert read("x" + unit * 100_000).body == "x" + unit * 100_000


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("---\nexcalidraw-plugin: parsed\n---\n", "drawing"),
        ("---\nkey: " + "x" * 70_000 + "\n---\n", "64 KB"),
        (bytes(500), "not text"),
    ],
    ids=["drawing", "frontmatter", "binary"],
)
def test_what_is_not_a_note(read, data, reason):
    with pytest.raises(NotANote, match=reason):
        read(data)


def test_a_date_in_the_future_is_kept_for_the_catalog_to_judge(read):
    assert read("---\nupdated: 2999-01-01\n---\n").updated > time.time()


def test_links_are_found_outside_code_with_their_lines():
    text = "[[A|label]] ![[p.png]]\n`[[no]]` [b](sub/b%20c.md#top) [w](https://x.org/y.md)\n| [[C#h\\|x]] |"
    assert find_links(text, 5) == [("A", 5), ("sub/b c.md", 6), ("C", 7)]


def test_links_resolve_by_path_nearness_case_form_and_alias():
    resolver = Resolver(["a/Note.md", "b/Note.md", "phở.md", "[a].md"], {"phở.md": ["soup"]})
    assert resolver.resolve("note", "b/x.md") == "b/Note.md"
    assert resolver.resolve("../a/Note.md", "b/x.md") == "a/Note.md"
    assert resolver.resolve("[[pho\u031b\u0309#broth]]") == resolver.resolve("Soup") == "phở.md"
    assert resolver.resolve(wikilink("[a].md")) == "[a].md"
    assert resolver.resolve("missing") is None


def test_chinese_and_vietnamese_cost_more_tokens_a_character():
    english, vietnamese, chinese = (
        estimate_tokens(unit * 10) for unit in ("decide lo ", "quyết định", "时间戳用毫秒不要用秒")
    )
    assert english == 25 < vietnamese < chinese


@pytest.mark.parametrize("title", ["See [[/yard/map]]", "slice [i onward", "[/]", "- [x] done"])
def test_an_awkward_title_is_kept_as_typed(read, title):
    assert read(f"# {title}\n\nBody").title == title


def test_links_in_frontmatter_are_read_without_yamls_escapes(read):
    names = ["cases/Don't overfill", 'cases/🧭 "north"', "plain"]
    text = compose({"sources": [wikilink(f"{name}.md") for name in names]}, "A rule.")
    assert read(text).details.links == tuple(zip(names, (3, 4, 5), strict=True))
