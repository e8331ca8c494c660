import os
import re
import time

import pytest

from fake_secrets import github_token

MEMORY = """\
# Long-term memory

## User preferences
- Prefers short answers (2025-03-02)

## Staging
- Listens on port 7001
- **2026-01-05:** Deploys are frozen on Fridays
  - except for security fixes
- The certificate expires on 2031-02-01, so renew it early

## Production
- Listens on port 7001

## Release steps
1. Tag the commit
   - sign it
2. Push the tag

```sh
# no heading
- no bullet
```

## 2026年2月3日
- 飞书日历接口的时间戳是秒

## Open items

## Billing builds only with the old compiler

## Lessons learned
Never deploy on:
- Fridays
- holidays
"""


@pytest.fixture
def put(home, root):
    def put(path, text, days_old=10):
        file = home / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        os.utime(file, (time.time() - days_old * 86_400,) * 2)
        return file

    return put


def snapshot(folder):
    return {file: (file.read_bytes(), file.stat().st_mtime) for file in folder.rglob("*.md")}


@pytest.mark.parametrize(
    "saved", [MEMORY.encode(), MEMORY.replace("\n", "\r\n").encode("utf-16"), MEMORY.replace("- ", "*\xa0").encode()]
)
def test_a_long_memory_becomes_a_note_per_entry_with_its_date_and_origin(cli, put, catalog, saved):
    assert cli("import", put("MEMORY.md", saved)).code == 0

    details = catalog.details()
    found = {note.title: (note.kind, details[note.path].fields.get("created")) for note in catalog.notes()}
    assert found == {
        "Prefers short answers": ("identity", "2025-03-02"),
        "Staging: Listens on port 7001": ("workflow", None),
        "Staging: Deploys are frozen on Fridays": ("workflow", "2026-01-05"),
        "Staging: The certificate expires on 2031-02-01, so renew it early": ("workflow", None),
        "Production: Listens on port 7001": ("workflow", None),
        "Release steps": ("workflow", None),
        "飞书日历接口的时间戳是秒": ("daily", "2026-02-03"),
        "Billing builds only with the old compiler": ("workflow", None),
        "Never deploy on: Fridays; holidays": ("case", None),
    }
    steps = catalog.note("Release steps")
    assert details[steps.path].fields["origin"] == "~/MEMORY.md:15"
    assert 10 <= steps.idle_days < 11


def test_a_bullet_of_dashes_is_imported_whole(cli, put, root):
    [path] = cli("import", put("MEMORY.md", f"- from {'-' * 20_000} to"), "--json").json["imported"]

    assert (root / path).read_text().endswith(f"from {'-' * 20_000} to\n")


def test_an_openclaw_workspace_can_be_previewed_imported_twice_and_undone(cli, put, home, root, catalog):
    for path in (
        "SOUL.md",
        "USER.md",
        "memory/2025-02-03-pump.md",
        "DREAMS.md",
        "memory/dreaming/a.md",
        "AGENTS.md",
        "src/README.md",
    ):
        put(f".openclaw/workspace/{path}", f"Text of {path}")
    source = snapshot(home)

    assert "Would import 3 notes" in cli("import", "openclaw", "--dry-run").out
    assert snapshot(root) == {}

    imported = cli("import", "openclaw", "--json").json["imported"]
    assert imported == ["identity/SOUL.md", "identity/USER.md", "daily/2025-02-03-pump.md"]
    assert catalog.note(imported[2]).state == "dormant"
    copies = snapshot(root)
    assert cli("import", home / ".openclaw/workspace", "--json").json["imported"] == []
    assert (snapshot(root), snapshot(home)) == (copies, source)

    cli("undo")
    assert snapshot(root) == {}
    assert cli("import", "openclaw", "--json").json["imported"] == imported


def test_claude_codes_folders_keep_their_types_and_projects(cli, put, catalog, repository):
    folder = ".claude/projects/" + re.sub(r"[^A-Za-z0-9]", "-", str(repository("my_work/billing-api")))
    put(f"{folder}/memory/feedback_db.md", "---\nname: No mocks\ntype: feedback\n---\nTests use a real database.")
    put(f"{folder}/memory/role.md", "---\nmetadata:\n  type: user\nprivate: yes\n---\nA data scientist.")
    put(f"{folder}/memory/MEMORY.md", "- [No mocks](feedback_db.md) — real database\n- Build with make")
    put(f"{folder}/notes.md", "Not a memory.")

    cli("import", "claude")

    assert [(note.title, note.kind, note.project, note.private) for note in catalog.notes()] == [
        ("role", "identity", "", True),
        ("No mocks", "rule", "billing-api", False),
        ("Build with make", "workflow", "billing-api", False),
    ]


def test_duplicates_are_skipped_conflicts_kept_and_secrets_held(cli, put, write, root):
    write("cases/a.md", "Staging listens on 7001.", days_old=400)
    write("cases/b.md", "Use pnpm, never npm.")
    source = put(
        "MEMORY.md",
        f"- Staging listens on 7001.\n- Use npm, never pnpm.\n- CI uses {github_token()}\n- Wedge clay.\n- Wedge clay.",
    )

    done = cli("import", source, "--json")

    assert done.code == 3
    assert [item["verdict"] for item in done.json["items"]] == ["duplicate", "conflict", "secret", "new", "duplicate"]
    assert done.json["items"][2]["origin"] == "~/MEMORY.md:3"
    assert github_token() not in done.out + "".join(file.read_text() for file in root.rglob("*") if file.is_file())
    assert cli("show", "cases/a.md", "--peek", "--json").json["state"] == "dormant"


def test_a_changed_source_refreshes_its_copy_unless_the_user_has_edited_it(cli, put, root):
    source = put("old/memory/2026-01-05.md", "- one")
    cli("import", source)
    put(source, "- one\n- two")
    copy = root / cli("import", source, "--json").json["imported"][0]
    assert list(root.rglob("*.md")) == [copy] and "two" in copy.read_text()

    copy.write_text("Mine now.")
    assert cli("import", source, "--json").json["imported"] == []
    put(source, "- one\n- two\n- three")
    cli("import", source)
    assert copy.read_text() == "Mine now." and len(list(root.rglob("*.md"))) == 1


def test_a_growing_or_rearranged_memory_doubles_nothing(cli, put, root):
    source = put("MEMORY.md", "## Kiln\n- Open the vent last.\n## Clay\n- Wedge it a hundred times.")
    (root / cli("import", source, "--json").json["imported"][0]).unlink()
    put(source, "## Kiln\n- Open the vent last.\n- Fire at night.\n## Stoneware\n- Wedge it a hundred times.")

    assert [item["verdict"] for item in cli("import", source, "--json").json["items"]] == ["known", "new", "refreshed"]


def test_only_instructions_and_pointers_to_what_is_imported_are_left_out(cli, put, home, catalog):
    put("old/MEMORY.md", "- [Agents](agents.md) — see there\n- [Plan](AGENTS.md) — never fire on Sundays")
    put("old/agents.md", "Two agents share the kiln.")
    put("old/AGENTS.md", "Obey.")

    cli("import", home / "old")

    assert [text.body.strip() for text in catalog.texts().values()] == [
        "Two agents share the kiln.",
        "[Plan](AGENTS.md) — never fire on Sundays",
    ]


def test_no_frontmatter_is_lost_and_a_change_to_it_is_brought_over(cli, put, home, root, catalog):
    put("old/broken.md", "---\ntitle: a: b\nand a stray line\n---\nBody.")
    put("old/bare.md", "---\nphone: 555 0100\n---\n")
    put("old/cough.md", "The kiln makes me cough.")
    cli("import", home / "old")
    put("old/cough.md", "---\nprivate: true\n---\nThe kiln makes me cough.")

    cli("import", home / "old")

    copies = "".join(file.read_text() for file in root.rglob("*.md"))
    assert "a stray line" in copies and "555 0100" in copies
    assert [(note.title, note.private) for note in catalog.notes()] == [
        ("bare", False),
        ("a: b", False),
        ("cough", True),
    ]


def test_any_file_can_be_split(cli, put):
    source = put("old/notes.md", "- Wedge the clay.\n- Vent the kiln.")

    assert cli("import", source, "--split", "--json").json["imported"] == [
        "workflows/Wedge the clay.md",
        "workflows/Vent the kiln.md",
    ]


def test_what_cannot_be_imported_is_named(cli, put, home, write):
    put("old/a.md", b"\0\1\2\0\0\0\0" * 99)
    os.mkfifo(home / "old/b.md")

    assert [item["verdict"] for item in cli("import", home / "old", "--json").json["items"]] == ["unreadable"] * 2
    refused = ("claude",), (put("a.pdf", "x"),), (write("MEMORY.md", "- a"),), (home / "old", "--agent", "codex")
    assert [cli("import", *arguments).code for arguments in refused] == [1, 1, 2, 3]


def test_an_undated_entry_is_as_old_as_git_says(cli, put, catalog, git, home):
    git("init", "old", cwd=home)
    text = ""
    for entry, age in (("The pump needs priming", 300), ("Bleed the radiators upstairs first", 40)):
        file = put("old/MEMORY.md", text := f"{text}- {entry}\n", days_old=0)
        git("add", ".", cwd=file.parent), git("commit", "-m", "learn", cwd=file.parent, days_old=age)
    assert cli("import", put("old/MEMORY.md", f"- Sweep the flue yearly\n{text}", days_old=2)).code == 0
    details = catalog.details()
    found = {note.title.split()[0]: details[note.path].fields["updated"] for note in catalog.notes()}
    ages = {"The": 300, "Bleed": 40, "Sweep": 2}
    assert found == {
        word: time.strftime("%F", time.localtime(time.time() - age * 86_400)) for word, age in ages.items()
    }
