"""Headers in each dialect: read, edited in place, and private whenever they may have been meant to be."""

import pytest

from memwall.vault import frontmatter
from memwall.vault.config import Config
from memwall.vault.note import read_note
from memwall.vault.splice import set_fields

BODY = "\nOpen the vent last.\n"
YAML = "title: Kiln\ntags: [a, b]\nimportance: 4\ncreated: 2026-01-02\n"
TOML = 'title = "Kiln"  # why\ntags = ["a", "b"]\nimportance = 4\ncreated = 2026-01-02\n'
JSON = '  "title": "Kiln",\n  "tags": ["a", "b"],\n  "importance": 4,\n  "created": "2026-01-02"\n'
HEADERS = {
    "yaml": (f"---\n{YAML}...\n", "\npinned: true\n"),
    "named yaml": (f"---yaml\n{YAML}---\n", "\npinned: true\n"),
    "long fence": (f"-----\n{YAML}-----\n", "\npinned: true\n"),
    "equals": (f"= yaml =\n{YAML}= yaml =\n", "\npinned: true\n"),
    "toml": (f"+++\n{TOML}+++\n", "\npinned = true\n"),
    "named toml": (f"---toml\n{TOML}---\n", "\npinned = true\n"),
    "json": (f"{{\n{JSON}}}\n", ',\n  "pinned": true\n}'),
    "named json": (f"---json\n{{\n{JSON}}}\n---\n", ',\n  "pinned": true\n}'),
    "semicolons": (f";;;\n{JSON};;;\n", ',\n  "pinned": true\n;'),
    "logseq": ("title:: Kiln\ntags:: a, b\nimportance:: 4\ncreated:: [[Jan 2nd, 2026]]\n", "\npinned:: true\n"),
    "bullet": (
        "- title:: Kiln\n  tags:: a, b\n  importance:: 4\n  created:: 2026-01-02\n",
        "\n  pinned:: true\n",
    ),
}


@pytest.fixture
def read(tmp_path):
    return lambda text: read_note("x.md", text.encode(), Config(tmp_path / "none.toml"))


@pytest.mark.parametrize("dialect", HEADERS)
def test_each_dialect_reads_the_same(read, dialect):
    note, usual = read(HEADERS[dialect][0] + BODY), read(f"---\n{YAML}---\n{BODY}")
    assert (note.title, note.details.tags, note.importance, note.body) == ("Kiln", ("a", "b"), 4, BODY)
    assert (note.created, note.details.problems, note.private) == (usual.created, (), False)
    assert note.body_line == HEADERS[dialect][0].count("\n") + 1


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("dialect", HEADERS)
def test_each_dialect_is_edited_in_place(read, dialect, end):
    header, added = (text.replace("\n", end) for text in HEADERS[dialect])
    pinned = set_fields(header + BODY, {"pinned": True})
    assert added in pinned
    assert pinned.startswith(header[:20])
    assert set_fields(pinned, {"pinned": None}) == header + BODY
    changes = {"archived": "2026-03-04", "superseded_by": "[[new]]", "tags": ["c", "窑"], "private": True}
    note = read(set_fields(pinned, changes | {"importance": None}))
    assert (note.pinned, note.archived, note.private, note.importance, note.body) == (True, True, True, 3, BODY)
    assert (note.details.superseded_by, note.details.tags, note.details.problems) == ("[[new]]", ("c", "窑"), ())


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        ("+++\na = 1\n\n[extra]\nb = 2\n+++\n", {"pinned": True}, "+++\na = 1\npinned = true\n\n[extra]\nb = 2\n+++\n"),
        ('{\n  "Pinned": true,\n  "b": {"c": 1}\n}\nx', {"pinned": None}, '{\n  "b": {"c": 1}\n}\nx'),
        ("{\n}\nx", {"pinned": True}, '{\n  "pinned": true\n}\nx'),
        ("title:: x", {"pinned": True}, "title:: x\npinned:: true"),
        ("\nPinned:: no\n- a\n", {"pinned": True}, "\nPinned:: true\n- a\n"),
    ],
)
def test_splices(text, changes, expected):
    assert set_fields(text, changes) == expected


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('+++\nkind = "case"\ntitle = Kiln\n+++\nx', 3),
        ('---json\n{\n"kind": "case",\n"a": ,\n}\n---\nx', 4),
        ('+++\nkind = "case"\na = ' + "[" * 9_000 + "\n+++\nx", 2),
        ('---json\n{\n"kind": "case",\n"a": ' + "[" * 200 + "]" * 200 + "}\n---\nx", 2),
    ],
    ids=["toml", "json", "deep toml", "deep json"],
)
def test_a_broken_header_keeps_its_plain_keys_and_names_the_line(read, text, line):
    note = read(text)
    assert (note.kind, note.body, note.private) == ("case", "x", False)
    assert note.details.problems[0][:2] == ("frontmatter", line)


@pytest.mark.parametrize(
    "text",
    [
        '{\n  "name": "kiln"\n}\n',
        "{\n  return 1;\n}\nA block.",
        "-----\nWarning: hot\n-----\nText",
        "std::vector is a list.\n",
        "map :: (a -> b) -> [a] -> [b]\n",
        "+++\nAll good\n+++\n",
    ],
)
def test_what_only_looks_like_a_header_stays_body(read, text):
    assert (read(text).body, read(text).details.problems) == (text, ())


@pytest.mark.parametrize(
    "text",
    [
        "+++\nprivate = true\n+++\nText",
        "---yaml\nprivate: true\n---\nText",
        '---json\n{"Private": true}\n---\nText',
        "--- # mine\nsensitivity: Secret\n---\nText",
        "title:: x\nprivate:: true\n- Text",
    ],
)
def test_private_in_a_sound_header(read, text):
    assert (read(text).private, read(text).details.problems) == (True, ())


DOUBTFUL = [
    "---\nPrivate: true\nText",
    "```yaml\n---\nprivate: true\n---\n```\nText",
    "```markdown\n---\nprivate: true\n---\nText\n```",
    "---\nPrivate:true\n---\nText",
    "---\nTitle: x\nsome words\nPrivate: perhaps\nText",
    "---\ntitle: x\n\nprivate: true\nText",
    "---\nprivate = true\n---\nText",
    "+++\nprivate: true\n+++\nText",
    "+++\nprivate = true\nText",
    "+++\n[extra]\nprivate = true\n+++\nText",
    '{\n  "private": true,\n}\nText',
    '{"private": true}\nText',
    "private: true\n---\nText",
    "Private:true\nText",
    "--\nprivate: true\n--\nText",
    "—\nprivate: yes\n—\nText",
    "    ---\n    private: true\n    ---\n    Text",
    "<!--\nprivate: true\n-->\nText",
    "---\nprivate: true\nprivate: false\n---\nText",
    "---\nPrivate: true\nprivate: false\n---\nText",
    "---\ntitle: x private: true\n---\nText",
    "---\ntitle: x\n  private:true\n---\nText",
    "---\nkind: case\nprivate true\n---\nText",
    "---\n<<<<<<< HEAD\nprivate: true\n=======\nprivate: false\n>>>>>>> theirs\n---\nText",
    "---\nkind: case\n<<<<<<< HEAD\nsensitivity: secret\n=======\nsensitivity: low\n>>>>>>> theirs\n---\nText",
    "<<<<<<< HEAD\nOurs\n=======\n---\nprivate: true\n---\nTheirs\n>>>>>>> theirs\n",
    "---\nkind: daily\n---\n- Ours.\n---\nkind: daily\nprivate: true\n---\n- Theirs.\n",
    "---\nkind: daily\n---\nOurs, in prose.\nprivate: true\n---\nTheirs.\n",
    "---\nkind: daily\n---\n- Ours.\n---\nagent_scope: codex\n---\n- Theirs.\n",
    "Ours.\n```sh\nnever closed\n---\nprivate: true\n---\nTheirs.\n",
    "---\npinned: true\n---\n+++\nprivate = true\n+++\nText",
    "# Title\n\n---\nprivate: true\n---\nText",
    "- Ours.\n- Theirs.\n  private:: true\n",
]


@pytest.mark.parametrize("text", DOUBTFUL)
def test_what_may_say_private_is_private_until_mended(read, text):
    note = read(text)
    assert note.private
    assert "kept private until" in note.details.problems[0].message
    assert frontmatter.is_private(text.replace("\n", "\r\n"))


@pytest.mark.parametrize(
    "text",
    [
        "Hide a note so:\n\n```yaml\n---\nprivate: true\n---\n```\n",
        "```\nprivate: true\n```\n",
        "---\nkind: case\n---\n\n    ---\n    private: true\n    ---\n",
        "Set `private: true` in the header.",
        "private: true keeps a note from agents.",
        "private: true, and the note is hidden.",
        "To hide a note, write\nprivate: true\nin its header.",
        "# Hiding\n\n- private: true\n- pinned: true\n",
        "> private: true\n",
        'The manifest reads\n{\n  "private": true\n}\nso npm will not publish it.',
        "---\ntitle: 'Why private: true matters'\n---\nText",
        "---\nexample: |\n  private: true\n---\nText",
        "---\nprivate: false # for now\nis_private: true\n---\nText",
        "---\ntitle: a: private matter\nprivate: no\n---\nText",
        "---\n\nPrivate: the word means mine.\n\nText",
    ],
)
def test_showing_or_discussing_the_key_leaves_a_note_public(read, text):
    assert not read(text).private


def test_a_union_merge_of_a_private_log_hides_it_and_audit_says_why(root, write, git, cli):
    write(".gitattributes", "*.md merge=union\n")
    git("init"), git("add", "."), git("commit", "-m", "start"), git("switch", "-c", "laptop")
    write("log.md", "---\nprivate: true\n---\n- Saw the doctor about the mole.\n")
    git("add", "."), git("commit", "-m", "laptop"), git("switch", "main")
    write("log.md", "# Monday\n\nFired the kiln.\n")
    git("add", "."), git("commit", "-m", "desk"), git("merge", "laptop")
    assert (root / "log.md").read_text().startswith("# Monday")
    assert "log.md" not in cli("list", "--agent", "claude").out
    (found,) = cli("audit", "--json").json["findings"]
    assert (found["kind"], found["severity"]) == ("frontmatter", "medium")
    assert "kept private" in found["message"]


@pytest.mark.parametrize("kind", ["case", "daily"])
@pytest.mark.parametrize("header", ["+++\nprivate = true\n+++\n", "---\nPrivate: true\n", "private:: true\n"])
def test_remembering_a_private_text_makes_a_private_note(cli, catalog, header, kind):
    cli("remember", "--kind", "daily", "Fired the kiln.")
    path = cli("remember", "--kind", kind, "--json", stdin=f"{header}The safe is behind the print.").json["path"]
    assert [note.path for note in catalog.notes() if note.private] == [path]
    assert len(catalog.notes()) == 2
    assert catalog.details([path])[path].problems == ()


def test_a_private_text_is_not_added_to_a_public_note(cli, write):
    note = write("kiln.md", "Open the vent last.\n")
    done = cli("remember", "--update", "kiln.md", stdin="---\nprivate: true\n---\nThe safe is behind the print.")
    assert "marked private" in done.err
    assert note.read_text() == "Open the vent last.\n"


@pytest.mark.parametrize(
    "header",
    [
        "---\xa0\ntags: [a，b]\ncreated: “2026-01-02 15:04”\n---\n",
        "---\ntags: 【a、b】\ndate created: 星期五, 一月 2日 2026, 3:04:00 下午\n---\n",
        "---\ntags: [a, b,]\ndate created: thứ sáu, tháng 1 2 2026, 3:04:00 ch\n---\n",
    ],
)
def test_another_keyboard_or_language_changes_no_value(read, header):
    note, usual = read(header + BODY), read(f"---\ntags: [a, b]\ncreated: 2026-01-02T15:04\n---\n{BODY}")
    assert (note.details.tags, note.created, note.details.problems) == (("a", "b"), usual.created, ())


def test_a_slip_that_is_hard_to_see_is_named_with_its_line(read):
    slips = {"b：c": "plain colon", "b:\xa0c": "plain colon", "\t- c": "with a tab", "* c": "needs `- `"}
    for line, cause in slips.items():
        [problem] = read(f"---\na:\n{line}\nkind: case\n---\n").details.problems
        assert problem.line == 3 and cause in problem.message
