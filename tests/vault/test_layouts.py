import hashlib
import json
from datetime import date

import pytest

from memwall.vault.layouts import starters
from memwall.vault.layouts.projects import project_of
from memwall.vault.note import read_note
from memwall.vault.root import Vault
from memwall.vault.walk import walk, why_not_a_note

WORKSPACE = {
    "SOUL.md": "identity",
    "USER.md": "identity",
    "MEMORY.md": "workflow",
    "DREAMS.md": "note",
    "memory/2026-11-21-key-development-2.md": "daily",
    "memory/people.md": "workflow",
    "memory/decisions/2026-01-02-use-sqlite.md": "decision",
    "memory/dreaming/deep/2026-11-21.md": "note",
    ".learnings/ERRORS.md": "case",
    ".learnings/FEATURE_REQUESTS.md": "loop",
    "skills/x/SKILL.md": "note",
    "skills/x/references/rules/a.md": "note",
    "skills/x/.learnings/ERRORS.md": "note",
    "projects/x/README.md": "note",
    "projects/x/memory/2026-01-02.md": "note",
    "projects/CONTRIBUTING.md": "note",
    "projects/kiln.md": "project",
    "tool/README.md": "note",
    "tool/workflows/release.md": "note",
    "agent/README.md": "note",
    "agent/cases/a.md": "case",
    "exports/kit/SOUL.md": "note",
    "exports/kit/MEMORY.md": "note",
    "2026-01-02-an-essay.md": "note",
}
CLAUDES = {
    "MEMORY.md": ("# Index\n\n- [Style](feedback_style.md) - short replies\n", "note"),
    "feedback_style.md": ("---\nname: reply-style\ntype: feedback\n---\nKeep replies short.", "rule"),
    "board.md": (
        "---\nname: board\nmetadata:\n  type: reference\n---\nKiln bugs live on the INGEST board.",
        "workflow",
    ),
    "debugging.md": ("As in [[reply-style]].", "workflow"),
}
KILN = "projects/-home-dev-code-kiln-log/memory"


def readings(folder):
    vault = Vault(folder)
    return {path: read_note(path, (folder / path).read_bytes(), vault.config) for path in walk(vault).files}


def kinds(folder):
    return {path: reading.kind for path, reading in readings(folder).items()}


@pytest.mark.parametrize(
    ("at", "beside"),
    [("", ".gitignore"), ("workspace/", "openclaw.json"), ("Projects/Agents/claw/", ".obsidian/app.json")],
)
def test_an_openclaw_workspace_is_read_alike_at_any_height(at, beside, root, write):
    write(beside, "{}")
    for path in WORKSPACE:
        write(at + path, "Some text.")
    assert kinds(root) == {at + path: kind for path, kind in WORKSPACE.items()}
    assert kinds(root / at / "memory") == {p[7:]: kind for p, kind in WORKSPACE.items() if p.startswith("memory/")}
    layout = Vault(root).config.layout
    assert layout.loaded(f"{at}MEMORY.md") == ("OpenClaw", {"characters": 20_000}, f"{at}memory/MEMORY-cold.md")
    assert layout.loaded(f"{at}exports/kit/MEMORY.md") is None


def test_openclaws_own_config_sets_its_limit(root, write):
    write("openclaw.json", "{agents: {defaults: {bootstrapMaxChars: 30000,}}} // JSON5")
    write("workspace/SOUL.md", "Be brief.")
    layout = Vault(root / "workspace").config.layout
    assert [layout.loaded(name).limits["characters"] for name in ("MEMORY.md", "USER.md")] == [30_000, 4_000]


def test_a_starter_text_is_no_identity_until_it_is_touched(root, write, monkeypatch):
    digests = (hashlib.blake2b(f"hint{n}".encode(), digest_size=3).hexdigest() for n in range(8))
    monkeypatch.setattr(starters, "_LINES", " ".join(digests))
    starter = "\r\n\r\n".join(f"- **Hint** {n}" for n in range(8))
    write("SOUL.md", starter)
    write("USER.md", starter + "\n- Likes tea.")
    found = readings(root)
    assert (found["SOUL.md"].kind, found["SOUL.md"].details.why) == ("note", ("layout", "starter text"))
    assert found["USER.md"].kind == "identity"


@pytest.mark.parametrize("opened", [".claude", ".claude/projects", f".claude/{KILN}"])
def test_claude_codes_memory_is_read_alike_at_any_height(opened, root, write):
    for name, (text, _) in CLAUDES.items():
        write(f".claude/{KILN}/{name}", text)
    write(".claude/plugins/cache/x/rules/a.md", "A plugin's.")
    write(".claude/projects/-home-dev-code-kiln-log/1f2e/summary.md", "Of a conversation.")
    at = f".claude/{KILN}/".removeprefix(f"{opened}/")
    found = readings(root / opened)
    for name, (_, kind) in CLAUDES.items():
        reading = found.pop(at + name)
        assert (reading.kind, reading.project) == (kind, "kiln-log")
    assert {reading.kind for reading in found.values()} <= {"note"}
    assert Vault(root / opened).config.layout.loaded(f"{at}MEMORY.md").limits == {"lines": 200, "bytes": 25_000}


def test_a_project_is_named_by_its_checkout_where_that_is_still_there(root, home):
    (root / "my.site").mkdir()
    dashed = "".join(c if c.isalnum() else "-" for c in str(root / "my.site"))
    assert project_of(home / "projects" / dashed / "memory") == "my.site"
    assert [project_of(place / ".claude/memory") for place in (root, home)] == ["vault", ""]


def test_feedback_lasts_a_link_finds_a_name_in_its_own_project_and_a_reference_is_recalled(write, cli, catalog, hook):
    for name, (text, _) in CLAUDES.items():
        write(f"{KILN}/{name}", text, days_old=91)
    write("projects/-a/memory/reply-style.md", "Another project's.")
    assert catalog.note(f"{KILN}/feedback_style.md").awake
    assert catalog.resolver().resolve("reply-style", f"{KILN}/debugging.md") == f"{KILN}/feedback_style.md"
    assert "INGEST board" in str(hook("prompt", prompt="which INGEST board do kiln bugs live on?"))


@pytest.mark.parametrize(
    ("path", "text", "kind", "why"),
    [
        ("docs/solutions/ui/2026-12-01-wait.md", "", "case", ("layout", "lessons")),
        ("docs/solutions/README.md", "", "note", ("index", "README.md")),
        ("lessons/rules/a.md", "", "rule", ("folder", "rules")),
        ("logic-errors/2026-12-01-wait.md", "---\nroot_cause: timing\n---\n", "case", ("own", "root_cause")),
        ("diary/2026-12-01.md", "---\nsymptoms: cough\n---\n", "daily", ("folder", "diary")),
        ("2026-12-01-wait-for-selection.md", "", "note", ("none", "")),
        ("2026-12-01 Tuesday.md", "", "daily", ("name", "2026-12-01 Tuesday.md")),
        ("2026年12月1日 周二.md", "", "daily", ("name", "2026年12月1日 周二.md")),
        ("cases/README.md", "", "note", ("index", "README.md")),
        ("projects/kiln/README.md", "", "project", ("folder", "projects")),
        ("exports/kit/SOUL.md", "", "note", ("none", "")),
        ("skills/x/SKILL.md", "---\nname: x\ntype: user\n---\n", "note", ("layout", "installed skill")),
        ("skills/x/SKILL.md", "---\nkind: skill\n---\n", "skill", ("own", "kind: skill")),
        ("mine/x/SKILL.md", "", "rule", ("config", "mine")),
        ("app/.claude/memory/a.md", "---\ntype: feedback\n---\n", "rule", ("own", "type: feedback")),
        ("customers/a.md", "---\ntype: feedback\n---\n", "case", ("own", "type: feedback")),
    ],
)
def test_a_kind_and_its_reason(path, text, kind, why, root, write):
    write(".memwall/config.toml", '[folders]\nmine = "rule"')
    write(path, text + "Some text.")
    reading = readings(root)[path]
    assert (reading.kind, reading.details.why) == (kind, why)
    assert "2026" not in path or date.fromtimestamp(reading.created) == date(2026, 12, 1)


@pytest.mark.parametrize("opened", ["docs/solutions", "docs/solutions/ui"])
def test_a_folder_of_lessons_may_be_the_vault_itself(opened, root, write):
    write("docs/solutions/ui/wait.md", "Wait for the selection.")
    assert list(kinds(root / opened).values()) == ["case"]


def test_a_layout_that_appears_later_is_seen_and_show_says_why(write, cli):
    write("memory/2026-11-21-importer.md", "Wrote the importer.")
    assert cli("show", "2026-11-21-importer", "--json").json["kind"] == "note"
    write("SOUL.md", "Be brief.")
    shown = cli("show", "2026-11-21-importer", "--json").json
    assert (shown["kind"], shown["why"]["code"], shown["why"]["evidence"]) == ("daily", "layout", "OpenClaw")
    assert "daily because OpenClaw keeps that kind here" in cli("show", "2026-11-21-importer").err


def test_a_change_to_any_layout_is_seen_at_once(write, catalog):
    for path in ("claw/memory/a.md", "claw/tool/rules/a.md", "notes/diary/a.md", "moved/MEMORY.md", "moved/a.md"):
        write(path, "Some text.")
    steps = [
        ("claw/SOUL.md", "claw/memory/a.md", "kind", "workflow"),
        ("claw/tool/package.json", "claw/tool/rules/a.md", "kind", "note"),
        ("moved/feedback_a.md", "moved/a.md", "kind", "workflow"),
        ("notes/.obsidian/app.json", "notes/diary/a.md", "private", True),
    ]
    for added, path, fact, value in steps:
        assert getattr(catalog.note(path), fact) != value
        write(added, json.dumps({"userIgnoreFilters": ["diary/"]}))
        catalog.catch_up()
        assert getattr(catalog.note(path), fact) == value


def test_hidden_memory_is_committed_and_the_rest_of_its_folder_is_not(root, write, cli, git):
    git("init")
    kept = [".claude/memory/a.md", ".learnings/ERRORS.md"]
    others = [".claude/notes.md", ".claude/commands/go.md", ".claude/worktrees/w/.learnings/a.md", ".other/a.md"]
    for path in (*kept, *others):
        write(path, f"The text of {path}.")
    assert [why_not_a_note(Vault(root), path) for path in others] == ["hidden"] * 4
    cli("closeout")
    assert [path for path in git("ls-files").split() if path.endswith(".md")] == kept


def test_what_an_obsidian_vault_above_or_below_excludes_is_private(root, write):
    write("a/.obsidian/app.json", json.dumps({"userIgnoreFilters": ["claw/diary/", "agent/"]}))
    for path in ("a/claw/diary/x.md", "a/claw/y.md", "a/agent/z.md"):
        write(path, "Some text.")

    def private(folder):
        return sorted(path for path, reading in readings(root / folder).items() if reading.private)

    assert private("") == ["a/agent/z.md", "a/claw/diary/x.md"]
    assert (private("a/claw"), private("a/agent")) == (["diary/x.md"], [])


@pytest.mark.parametrize(
    ("files", "given", "folder"),
    [
        (["SOUL.md", "skills/x/SKILL.md"], ["skill"], "memory/skills"),
        (["SOUL.md", "projects/x/README.md"], ["project"], "memory/projects"),
        (["SOUL.md", "reports/2020-01-02.md"], ["daily"], "memory"),
        (["SOUL.md", "cases/a.md"], ["case"], "cases"),
        (["openclaw.json", "skills/x/SKILL.md", "workspace/SOUL.md"], ["skill"], "workspace/memory/skills"),
        (["openclaw.json", "workspace/SOUL.md"], ["daily"], "workspace/memory"),
        (["skills/x/SKILL.md"], ["skill"], "memory/skills"),
        (["docs/solutions/ui/a.md"], ["case"], "docs/solutions"),
        ([f"{KILN}/feedback_a.md"], ["case", "--project", "kiln-log"], KILN),
        ([f"{KILN}/debugging.md"], ["workflow"], "workflows"),
    ],
)
def test_a_new_note_is_filed_where_its_layout_keeps_memory(files, given, folder, write, cli):
    for path in files:
        write(path, "{}")
    saved = cli("remember", "Prime the pump after a power cut.", "--json", "--kind", *given).json["path"]
    assert saved.rpartition("/")[0] == folder


def test_init_puts_no_template_where_a_host_would_take_it_for_memory(root, write, cli):
    write("SOUL.md", "Be brief.")
    assert cli("init", root, "--no-git").code == 0
    assert not (root / "memory").exists()
    assert "`memory/cases/`" in (root / "AGENTS.md").read_text()


def test_a_header_with_unfilled_placeholders_is_read_and_can_be_edited(root, write, cli):
    header = "---\nmemory_type: workflow\napp_id: {{APP_ID}}\nproject: {{P}}\ncreated: {{date:YYYY}}\n"
    file = write("a.md", header + "tags: [kiln]\n---\nText.\n")
    write("b.md", "---\nprivate: {{PRIVATE}}\n---\nText.\n")
    found = readings(root)
    a = found["a.md"]
    assert (a.kind, a.project, a.details.tags, a.details.problems) == ("workflow", "", ("kiln",), ())
    assert found["b.md"].private
    assert cli("pin", "a.md").code == 0
    assert file.read_text() == header + "tags: [kiln]\npinned: true\n---\nText.\n"
