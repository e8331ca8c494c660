import pytest

from memwall import Memory
from memwall.agents.mcp.tools import Tools
from memwall.vault import frontmatter

LESSONS = "## Lessons\n\n- Install packages with npm.\n- Bleed the radiators top floor first.\n"


def files(root):
    return {path: path.read_bytes() for path in root.rglob("*.md")}


def states(cli):
    return {note["summary"]: note["state"] for note in cli("list", "--entries", "--json").json["notes"]}


def test_a_successor_takes_over_the_old_notes_standing_and_it_can_be_undone(cli, write, root):
    old = write("rules/npm.md", "---\nimportance: 5\n---\nInstall packages with npm.\n")
    new = write("cases/bun.md", "Bun is the one tool for dependencies.\n", days_old=400)
    before = files(root)
    done = cli("supersede", "npm", "bun", "--json").json
    assert (done["path"], done["superseded"]) == ("cases/bun.md", "rules/npm.md")
    assert frontmatter.split(old.read_text()).fields["superseded_by"] == "[[cases/bun]]"
    assert frontmatter.split(new.read_text()).fields == {
        "supersedes": "[[rules/npm]]",
        "kind": "rule",
        "importance": "5",
    }
    assert cli("context", "--json").json["included"] == ["cases/bun.md"]
    cli("undo")
    assert files(root) == before


def test_an_entry_is_superseded_without_a_byte_of_its_file_changing(cli, write):
    file = write("MEMORY.md", LESSONS + "- Bun is the one tool for dependencies.\n")
    before = file.read_bytes()
    ids = {note["summary"][:3]: note["entry"] for note in cli("list", "--entries", "--json").json["notes"]}
    done = cli("supersede", f"MEMORY.md#{ids['Ins']}", f"MEMORY.md#{ids['Bun']}", "--json").json
    assert (done["path"], done["entry"], done["superseded"]) == ("MEMORY.md", ids["Bun"], f"MEMORY.md#{ids['Ins']}")
    assert [said for said, state in states(cli).items() if state == "archived"] == ["Install packages with npm."]
    assert file.read_bytes() == before
    assert cli("supersede", "MEMORY.md", f"MEMORY.md#{ids['Bun']}").code == 2
    cli("undo")
    assert "archived" not in states(cli).values()


def test_an_agent_only_proposes_and_the_proposal_keeps_its_order_through_a_rename(cli, write, root):
    write("cases/npm.md", "Install packages with npm.\n")
    new = write("cases/bun.md", "Bun is the one tool for dependencies.\n")
    before = files(root)
    with Memory(agent="codex") as memory:
        reply = Tools(memory).supersede("cases/npm.md", "cases/bun.md")
    again = cli("supersede", "npm", "bun", "--agent", "codex", "--json")
    assert (reply["action"], again.code, again.json["finding"]) == ("proposed", 3, reply["finding"])
    assert files(root) == before
    new.rename(root / "cases/a.md")
    assert "codex proposes to supersede" in cli("audit", "show", reply["finding"]).out
    assert cli("audit", "accept", reply["finding"]).code == 0
    assert states(cli) == {"Install packages with npm.": "archived", "Bun is the one tool for dependencies.": "hot"}


def test_a_proposal_whose_successor_is_gone_has_no_fix(cli, write):
    write("cases/npm.md", "Install packages with npm.\n")
    new = write("cases/bun.md", "Bun is the one tool for dependencies.\n")
    cli("supersede", "npm", "bun", "--agent", "codex")
    new.unlink()
    assert [found["fixes"] for found in cli("audit", "--json").json["findings"] if found["kind"] == "proposal"] == [[]]


def test_identity_needs_a_yes_and_an_open_note_never_names_a_private_one(cli, write):
    write("identity/tea.md", "---\nprivate: true\n---\nDrinks tea.\n")
    new = write("cases/water.md", "Only water.\n")
    assert cli("supersede", "tea", "water").code == 3
    assert cli("supersede", "tea", "water", "--yes").code == 0
    assert "tea" not in new.read_text()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [("a", "a", "itself"), ("a", "2026-01-05", "log"), ("b", "a", "has been superseded"), ("a", "b", "is archived")],
)
def test_what_cannot_be_superseded_is_refused_with_the_reason(cli, write, root, old, new, said):
    write("cases/a.md", "Alpha.\n")
    write("cases/b.md", "---\narchived: 2026-01-01\nsuperseded_by: '[[a]]'\n---\nBeta.\n")
    write("daily/2026-01-05.md", "- Swept.\n")
    before = files(root)
    refused = cli("supersede", old, new)
    assert (refused.code > 0, said in refused.err, files(root)) == (True, True, before)


def test_a_path_that_starts_with_a_dash_works_as_it_is_printed(cli, write):
    old, new = (f"-home-me-shop/memory/{name}.md" for name in ("npm", "pnpm"))
    write(old, "Install with npm.")
    write(new, "Install with pnpm.")
    assert cli("remember", "It is the faster one.", "--update", new, "--json").json["path"] == new
    assert cli("supersede", old, new, "--json").json["superseded"] == old
