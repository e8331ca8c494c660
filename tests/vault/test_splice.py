"""Edits keep the user's bytes; and no text makes one of our parsers raise."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memwall.changes.patch import patch_between
from memwall.heat.events import from_line
from memwall.system.errors import MemwallError
from memwall.text import markdown
from memwall.text.dates import date_in_name, parse_date
from memwall.vault import frontmatter
from memwall.vault.config import Config
from memwall.vault.note import NotANote, read_note
from memwall.vault.splice import append, set_fields

ENTRIES = [
    "title: 'It''s: so'  # why",
    "# a comment",
    "",
    "Tags:\n  - a\n  - b",
    "list:\n- x\n- y",
    "flow: [a,\n  b]",
    "text: |\n  pinned: not a key\n\n  more",
    "nested:\n  pinned: inner",
    "日期: 2026年1月2日 🧭",
    "odd:   010",
    "empty:",
]
PIECES = [
    *("---", "...", "\n", "\r\n", "\r", " ", "\t", ":", ": ", "- ", "#", "[[", "]]", "[", "{", "}", "'", '"', "|", ">"),
    *(
        "*a",
        "&a",
        "!!",
        "? ",
        "%%",
        "<!--",
        "```",
        "\ufeff",
        "\x85",
        "\u2028",
        "\0",
        "pinned",
        "tags",
        "created",
        "kind",
    ),
    *("+++", ";;;", ":: ", " = ", "private", "true"),
    *("2026-01-02", "T25:61", "+99:99", "毫", "ở", "🧭", "x", "\\"),
]
soup = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
texts = st.one_of(
    soup,
    st.builds("---\n{}\n---\n{}".format, soup, soup),
    st.builds("---\npinned: {}\n---\n".format, soup),
    st.builds(
        str.format, st.sampled_from(["+++\na = '{}'\n+++\n{}", '{{\n"a": "{}"\n}}\n{}', "a:: {}\n{}"]), soup, soup
    ),
)


@given(
    entries=st.lists(st.sampled_from(ENTRIES), unique=True, min_size=1),
    body=soup,
    end=st.sampled_from(["\n", "\r\n"]),
    value=st.one_of(
        st.booleans(), st.text("a: #'\n毫[]-", min_size=1), st.lists(st.text("a[] ", min_size=1), min_size=1)
    ),
)
def test_setting_a_key_adds_only_its_lines_and_removing_it_restores_the_bytes(entries, body, end, value):
    head = "\n".join(["---", "kind: case", *entries, ""]).replace("\n", end)
    text = f"{head}---{end}{body}"
    changed = set_fields(text, {"pinned": value})
    assert changed.startswith(head)
    assert changed.endswith(f"---{end}{body}")
    assert set_fields(changed, {"pinned": None}) == text


@given(texts)
def test_any_text_is_either_refused_or_keeps_its_body_and_other_keys(text):
    before = frontmatter.split(text)
    assert before.opening + before.block + before.closing + before.body == text
    with contextlib.suppress(MemwallError):
        after = frontmatter.split(set_fields(text, {"archived": "2026-01-02", "pinned": None}))
        assert after.body == before.body
        kept = {key: value for key, value in before.fields.items() if key.strip() != "pinned"}
        assert after.fields == kept | {"archived": "2026-01-02"}


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        ("Body", {"pinned": True}, "---\npinned: true\n---\nBody"),
        ("---\npinned: true\n---\nBody", {"pinned": None}, "Body"),
        ("---\nPinned: no # think\nz: 1\n---\n", {"pinned": True}, "---\nPinned: true # think\nz: 1\n---\n"),
        ("---\na:\n- x\n# about b\nb: 1\n---\n", {"a": ["y"]}, "---\na:\n  - y\n# about b\nb: 1\n---\n"),
        ("---\nt: 毫🧭\npinned:\nb: 1\n---\n", {"pinned": None}, "---\nt: 毫🧭\nb: 1\n---\n"),
        ("---\nIntro\n---\nrest", {"archived": "2026-01-02"}, "---\narchived: 2026-01-02\n---\n---\nIntro\n---\nrest"),
    ],
)
def test_splices(text, changes, expected):
    assert set_fields(text, changes) == expected


@pytest.mark.parametrize("text", ["---\ntitle: a: b\n---\nx", "---\n{a: 1, b: 2}\n---\nx", "---\nkind: case\nx"])
def test_what_did_not_parse_or_cannot_be_spliced_is_refused(text):
    with pytest.raises(MemwallError, match="by hand"):
        set_fields(text, {"pinned": True})


def test_appending_follows_the_files_line_ends_and_its_list():
    assert append("a\r\nb", "c\nd") == "a\r\nb\r\n\r\nc\r\nd\r\n"
    assert append("- a\n", "- b") == "- a\n- b\n"


@given(title=st.text(), body=soup)
def test_a_composed_note_reads_back(title, body):
    parts = frontmatter.split(frontmatter.compose({"kind": "case", "title": title or None}, body))
    assert (parts.problem, parts.fields.get("title", ""), parts.body.strip()) == (None, title, body.strip())


@given(st.one_of(texts.map(str.encode), st.binary(max_size=60)))
def test_any_file_is_read_or_left_out(tmp_path, data):
    with contextlib.suppress(NotANote):
        note = read_note("x.md", data, Config(tmp_path / "none.toml"))
        assert note.title
        assert markdown.prose(note.body).count("\n") == note.body.count("\n")


@given(st.one_of(soup, st.text("0123456789-/.:T+ 年月日", max_size=26)))
def test_any_text_is_a_date_or_a_value_error(text):
    with contextlib.suppress(ValueError):
        assert day_is_printable(parse_date(text, "dmy"))
    assert (found := date_in_name(text)) is None or day_is_printable(found[0])


def day_is_printable(moment):
    return -3e9 < moment < 3e11


json_values = st.sampled_from(
    ["1", "null", '"x"', "[]", "{}", '"2026-01-02T00:00:00Z"', '"\\ud800"', "NaN", '"0001-01-01"']
)


@given(st.fixed_dictionaries(dict.fromkeys(["id", "time", "type", "path", "data"], json_values)), st.integers(0, 200))
def test_any_ledger_line_is_an_event_or_nothing(fields, cut):
    line = '{"v":1,' + ",".join(f'"{key}":{value}' for key, value in fields.items()) + "}"
    event = from_line(line[:cut])
    assert event is None or all(isinstance(text, str) for text in (event.id, event.type, event.path))


@given(st.none() | st.binary(max_size=12), st.none() | st.binary(max_size=12))
def test_a_patch_goes_both_ways(before, after):
    patch = patch_between("x.md", before, after)
    assert (patch.applied_to(before), patch.reversed().applied_to(after)) == (after, before)
