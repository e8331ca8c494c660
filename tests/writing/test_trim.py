from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memwall.vault.config import Config
from memwall.writing.trimming.moves import move
from memwall.writing.trimming.pages import Page
from sample_cases import contents

OLD, TODAY = date.today() - timedelta(400), date.today()
COLD = "memory/MEMORY-cold.md"
PUMP = f"- {OLD} The pump needs priming after a power cut.\n  - Open the bleed screw first.\n"
HISTORY = f"## History\n\n### {OLD}\n- Dug the east bed.\n- Fixed the gate.\n\n"
LESSONS = f"## Lessons\n{PUMP}- {TODAY} Bleed the radiators top floor first.\n\n"
MEMORY = (
    f"# Memory\n\n## Preferences\n- Short answers, bitte schön.\n\n{HISTORY}{LESSONS}---\n\n*Last updated: {TODAY}*\n"
)


@pytest.fixture(autouse=True)
def workspace(write):
    write("SOUL.md", "Calm.")


def entries(catalog):
    catalog.catch_up()
    return {n.entry: (n.title, n.kind, n.state, round(n.last_used), n.half_life) for n in catalog.notes() if n.entry}


def address(catalog, word):
    catalog.catch_up()
    return next(note.path for note in catalog.notes() if word in note.title)


@pytest.mark.parametrize(("end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_sleeping_entries_move_under_their_headings_and_undo_restores_every_byte(
    write, cli, catalog, root, end, encoding
):
    file = write("MEMORY.md", MEMORY.replace("\n", end).encode(encoding))
    before, were = contents(root), entries(catalog)
    planned = cli("trim", "MEMORY.md", "--dry-run", "--json").json
    assert cli("trim", "MEMORY.md").code == 3 and contents(root) == before
    assert cli("trim", "MEMORY.md", "--yes", "--json").json == planned
    assert (len(planned["moved"]), planned["to"]) == (3, COLD)
    assert file.read_bytes() == MEMORY.replace(HISTORY, "").replace(PUMP, "").replace("\n", end).encode(encoding)
    cold = f"---\ntrimmed_from: MEMORY.md\n---\n# Memory\n\n{HISTORY}## Lessons\n{PUMP}"
    assert (root / COLD).read_bytes() == cold.replace("\n", end).encode()
    assert entries(catalog) == were
    assert cli("undo").code == 0
    assert (contents(root), entries(catalog)) == (before, were)


def test_ids_and_heat_outlast_trimming_twice_and_a_new_catalog(write, cli, catalog, home):
    write("MEMORY.md", MEMORY)
    cli("archive", address(catalog, "radiators"))
    were = entries(catalog)
    for command in (("trim", "MEMORY.md", "--yes"), ("undo",), ("trim", "MEMORY.md", "--yes")):
        assert cli(*command).code == 0
    catalog.close()
    (home / "memwall/cache").rename(home / "old cache")
    assert entries(type(catalog)(catalog.vault)) == were


def test_undo_keeps_what_the_agent_has_appended_but_refuses_other_edits(write, cli, root):
    text = f"## Lessons\n- {TODAY} Bleed the radiators.\n- {OLD} Prime the pump."
    file = write("MEMORY.md", text)
    cli("trim", "MEMORY.md", "--yes")
    trimmed = file.read_text()
    file.write_text(trimmed.replace("Bleed", "Vent"))
    assert "later change to MEMORY.md" in cli("undo").err and (root / COLD).exists()
    file.write_text(trimmed + "- Oil the hinges.\n")
    assert cli("undo").code == 0
    assert file.read_text() == text + "\n- Oil the hinges.\n" and not (root / COLD).exists()


def test_fit_moves_history_first_and_never_identity_rules_or_what_is_pinned(write, cli, catalog, root):
    root.with_name("openclaw.json").write_text('{"agents": {"defaults": {"bootstrapMaxChars": 420}}}')
    rules = "## Rules\n- Never burn green wood.\n- Never leave the kiln alone.\n"
    lessons = f"## Lessons\n- {TODAY - timedelta(60)} Prime the pump.\n- {TODAY - timedelta(70)} Pin this one down.\n"
    file = write(
        "MEMORY.md",
        f"## Preferences\n- Short answers.\n{rules}{lessons}## {TODAY}\n- Dug {'a bed, ' * 30}and rested.\n",
    )
    cli("pin", address(catalog, "Pin this"))
    assert "--fit" in cli("trim", "MEMORY.md", "--yes").err
    assert "1 entry (1 awake)" in cli("trim", "MEMORY.md", "--fit").err
    cli("trim", "MEMORY.md", "--fit", "--yes")
    assert "Prime the pump" in file.read_text() and "Dug" not in file.read_text()
    root.with_name("openclaw.json").write_text('{"agents": {"defaults": {"bootstrapMaxChars": 20}}}')
    assert "shorten the rest" in cli("trim", "MEMORY.md", "--fit", "--yes").out
    assert file.read_text() == f"## Preferences\n- Short answers.\n{rules}## Lessons\n{lessons.splitlines(True)[2]}"


def test_an_entry_that_wakes_is_offered_its_way_back(write, cli, catalog, root):
    file = write("MEMORY.md", MEMORY)
    cli("trim", "MEMORY.md", "--yes")
    assert "woken" not in cli("audit", "--json").out
    cli("wake", address(catalog, "pump"), address(catalog, "gate"))
    were = entries(catalog)
    assert cli("audit", "accept", "woken").code == 0
    assert f"top floor first.\n{PUMP}" in file.read_text() and f"### {OLD}\n- Fixed the gate.\n" in file.read_text()
    assert cli("trim", address(catalog, "east bed"), "--back", "--json").json["to"] == "MEMORY.md"
    assert entries(catalog) == were and not (root / COLD).exists()
    assert "in no cold file" in cli("trim", address(catalog, "pump"), "--back").err


def test_an_index_sheds_the_lines_of_sleeping_notes(write, cli, root):
    folder = "projects/-home-dev-kiln/memory"
    lines = ["- [Old](project_old.md) — the first kiln\n", "- [New](project_new.md) — the second\n"]
    index = write(f"{folder}/MEMORY.md", "".join(lines))
    write(f"{folder}/project_old.md", "The first kiln cracked.", days_old=400)
    write(f"{folder}/project_new.md", "The second is gas fired.")
    assert cli("trim", index, "--yes", "--json").json == {
        "moved": [f"{folder}/project_old.md"],
        "to": f"{folder}/MEMORY-cold.md",
    }
    assert index.read_text() == lines[1] and cli("status", "--json").json["memories"] == 3
    cli("wake", "project_old")
    assert cli("audit", "accept", "woken").code == 0 and index.read_text() == lines[1] + lines[0]


def test_the_cold_file_is_as_closed_as_its_source(write, cli, git, catalog, root):
    git("init")
    write(".gitignore", "/MEMORY.md\n")
    write("MEMORY.md", f"---\ntitle: Mine\nprivate: true\nproject: allotment\n---\n{MEMORY}")
    assert cli("trim", "MEMORY.md", "--yes", "--agent", "openclaw").code == 3
    cli("trim", "MEMORY.md", "--yes")
    assert (root / COLD).read_text().startswith("---\ntrimmed_from: MEMORY.md\nproject: allotment\nprivate: true\n---")
    assert "pump" not in cli("list", "--entries", "--agent", "openclaw").out
    cli("wake", address(catalog, "pump"))
    git("add", "--all")
    assert git("grep", "--cached", "-e", "pump", "-e", "cold", check=False) == "" and "cold" not in git("ls-files")


def test_the_cold_file_has_the_permissions_of_its_source(write, cli, root):
    write("MEMORY.md", MEMORY).chmod(0o600)
    cli("trim", "MEMORY.md", "--yes")
    assert (root / COLD).stat().st_mode & 0o777 == 0o600


def test_other_files_get_a_sibling_and_logs_never_go_into_it(write, cli, root):
    write("notes/pitfalls.md", f"- {OLD} Prime the pump.\n- {TODAY} Bleed the radiators.\n")
    write("notes/pitfalls-cold.md", "Not a cold file.")
    write("MEMORY.md", MEMORY)
    write("notes/plain.md", "One thought.")
    write("AGENTS.md", "Be kind.")
    assert cli("trim", "pitfalls", "--yes", "--json").json["to"] == "notes/pitfalls-cold-2.md"
    for arguments, said in (
        (["pitfalls", "--fit"], "no limit"),
        (["plain"], "not a collection"),
        (["AGENTS.md"], "editor"),
    ):
        assert said in cli("trim", *arguments).err
    cli("trim", "MEMORY.md", "--yes")
    assert cli("remember", "Sowed the beans.", "--kind", "daily", "--json").json["path"] == f"memory/{TODAY}.md"


BLOCKS = st.sampled_from(
    [
        *("# Memory\n", "## Lessons\n", "### Pumps\n", "## 2025-01-05\n", "### Never run it dry\n", "Notes\n=====\n"),
        *(
            "- Fact {} holds.\n",
            "- Fact {} holds.\n",
            "- [ ] Task {}\n  - part\n",
            "1. Step {} is next.\n",
            "\n",
            "---\n",
        ),
        *(
            "Prose about {}.\n\n",
            "**Why:** reason {}.\n",
            "**Preferences:**\n",
            "```\ncode {}\n```\n",
            "```\nopen {}\n",
        ),
        *("| Problem | Fix |\n|---|---|\n| saw {0} | cuts |\n| axe {0} | splits |\n", "<!-- status: superseded -->\n"),
    ]
)


@settings(max_examples=settings().max_examples // 2)
@given(st.lists(BLOCKS, max_size=14), st.randoms())
def test_whatever_is_moved_there_and_back_no_entry_is_lost_or_changed(root, blocks, random):
    config = Config(root / ".memwall/config.toml")
    text = "".join(block.format(number) for number, block in enumerate(blocks))
    pages = [Page("MEMORY.md", text.encode(), config), Page(COLD, b"---\ntrimmed_from: MEMORY.md\n---\n", config)]

    def all_facts():
        return sorted(str(page.facts(item)) for page in pages for item in page.items)

    were = all_facts()
    for _ in range(3):
        done = move(*pages, [item for item in pages[0].items if random.random() < 0.6], config)
        assert len(done.target.items) == len(pages[1].items) + len(done.items)
        pages = [done.target, done.source]
        assert all_facts() == were


def test_table_rows_and_bold_headings_take_their_context_along(root):
    config = Config(root / ".memwall/config.toml")
    table = "| Problem | Fix |\n|---|---|\n| The pump ran dry | Prime it |\n"
    text = f"## Tools\n{table}| The tank froze | Lag it |\n\n## Notes\n**Lessons:**\n- Prime the pump.\n"
    source = Page("MEMORY.md", text.encode(), config)
    done = move(source, Page(COLD, b"---\ntrimmed_from: MEMORY.md\n---\n", config), source.items[::2], config)
    assert done.source.data.decode() == "## Tools\n| Problem | Fix |\n|---|---|\n| The tank froze | Lag it |\n\n"
    assert done.target.data.decode().endswith(
        f"---\n## Tools\n\n{table}\n## Notes\n\n**Lessons:**\n- Prime the pump.\n"
    )


@pytest.mark.parametrize("cure", [("audit", "accept", "written_back"), ("trim", "MEMORY.md", "--yes")])
def test_entries_that_the_agent_writes_back_are_one_finding_and_are_never_doubled(write, cli, catalog, root, cure):
    file = write("MEMORY.md", MEMORY)
    cli("archive", first_address := address(catalog, "radiators"))
    cli("trim", "MEMORY.md", "--yes")
    trimmed, were = contents(root), entries(catalog)
    file.write_text(MEMORY)
    [found] = cli("audit", "--json").json["findings"]
    assert (found["kind"], found["facts"]["count"]) == ("written_back", 4)
    assert cli(*cure).code == 0
    assert (contents(root), entries(catalog)) == (trimmed, were)
    assert cli("audit", "--json").json["findings"] == []
    assert catalog.note(first_address).file == COLD
    assert cli("undo").code == 0 and file.read_text() == MEMORY


def test_footnotes_and_links_still_lead_somewhere_on_both_sides_of_a_trim(write, cli, catalog, root):
    write("docs/pump.md", "How the pump works.")
    footnote, link = "[^cut]: The one in March.\n", "[manual]: https://example.com/pump\n"
    old = f"- {OLD} Prime the pump after a cut[^cut], as [the manual][manual] and [ours](docs/pump.md) say.\n"
    old += f"- {OLD} Lag the tank, as [the plan](plans/tank.md) says.\n"
    text = f"## Lessons\n{old}- {TODAY} Reset the clock after a cut[^cut].\n\n{footnote}\n{link}"
    file = write("MEMORY.md", text)
    cli("trim", "MEMORY.md", "--yes")
    assert file.read_text() == text.replace(old, "")
    assert (root / COLD).read_text().endswith(f"{old}\n---\n\n{footnote}{link}")
    cli("wake", COLD)
    [broken] = [found for found in cli("audit", "--json").json["findings"] if found["kind"] == "broken_link"]
    assert broken["facts"]["targets"] == ["plans/tank.md"]
