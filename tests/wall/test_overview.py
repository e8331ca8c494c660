import os
import time

import pytest

from memwall import Memory
from memwall.api.snapshot import read_steadily
from memwall.catalog import Catalog
from memwall.recall.brief import brief
from memwall.vault.root import Vault
from memwall_tui.wall.app import Wall
from memwall_tui.wall.workers import snapshots, watcher
from sample_cases import write_cases

LESSON = "Open the vent last, or the glaze cracks as the kiln cools. "


@pytest.fixture
def kiln(write):
    write("cases/vent.md", f"# Vent the kiln\n\n{LESSON}", days_old=1)
    write("cases/glaze.md", "# Stir the glaze\n\nIt settles overnight.", days_old=85)
    write("cases/shelf.md", "# Wash the shelves\n\nKiln wash, two coats.", days_old=400)
    write("recipes/tenmoku.md", "# Tenmoku\n\nIron oxide, ten percent.", days_old=3)


@pytest.fixture
def committed(kiln, git):
    git("init")
    git("add", "-A")
    git("commit", "-m", "Start")


def line_with(text, wanted):
    return next(line for line in text.splitlines() if wanted in line)


async def test_the_wall_shows_the_vault_and_leaves_no_trace_in_it(open_wall, kiln, root):
    before = {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}
    async with open_wall(size=(80, 24)) as wall:
        assert "All is well. 3 of 4 notes are awake." in wall.text
        assert " 2 " in line_with(wall.text, "● hot") and " 1 " in line_with(wall.text, "○ dormant")
        assert "5 d ◐ Stir the glaze" in wall.text
    assert {file: file.read_bytes() for file in root.rglob("*") if file.is_file()} == before


@pytest.mark.parametrize("size", [(80, 20), (140, 42)])
async def test_a_quick_first_snapshot_is_in_the_first_frame_and_a_slow_one_follows(open_wall, kiln, monkeypatch, size):
    frames, display = [], Wall._display

    def keep_frame(app, screen, update):
        frames.append("\n".join(strip.text for strip in screen._compositor.render_strips()))
        display(app, screen, update)

    monkeypatch.setattr(Wall, "_display", keep_frame)
    monkeypatch.setattr(snapshots, "FIRST_PATIENCE", 60)
    async with open_wall(size=size) as wall:
        first, quick = next(frame for frame in frames if frame.strip()), wall.text
    assert "3 of 4 notes are awake" in first and "esc back" not in first
    assert ("Stir the glaze" in first) == ("Stir the glaze" in quick) == (size == (140, 42))  # it fits the size at once

    monkeypatch.setattr(snapshots, "FIRST_PATIENCE", 0)
    async with open_wall(size=size) as wall:
        assert wall.text.splitlines()[1:] == quick.splitlines()[1:]  # the top line has the clock


async def test_the_last_30_days_take_no_room_until_they_have_a_theme(open_wall, kiln, write):
    async with open_wall(size=(140, 42)) as wall:
        assert "Last 30 days" not in wall.text and "Workers" in wall.text
        write_cases(write, "compost")
        await wall.until("Last 30 days")


async def test_a_change_to_many_notes_stays_in_the_activity(open_wall, write, root, monkeypatch):
    monkeypatch.setattr("memwall.api.snapshot.RECENT_EVENTS", 10)
    paths = [f"cases/{n}.md" for n in range(30)]
    for path in paths:
        write(path, f"Cone {path} slumps early.", days_old=20)
    with Memory(root) as memory:
        memory.archive(*paths)
    async with open_wall(size=(140, 42)) as wall:
        assert "archive" in line_with(wall.text, " did ")


async def test_a_full_layer_is_named_with_the_key_that_clears_it(open_wall, kiln, write):
    write(".memwall/config.toml", "[capacity]\nprocedural = 30\n")
    async with open_wall() as wall:
        assert "■ Procedural memory is" in wall.text and "full. M make room" in wall.text
        await wall.press("!")
        assert "not in git" in wall.text and "No agent has used" in wall.text


async def test_another_process_s_edit_and_recall_show_by_themselves(open_wall, kiln, write, root):
    async with open_wall() as wall:
        write("cases/cone.md", "# Cone six\n\nWitness cones on each shelf.")
        await wall.until("wrote    Cone six")
        Catalog(Vault.open(root, actor="codex")).use(["cases/shelf.md"], "search")
        await wall.until("woke     Wash the shelves")
        assert "agents   ● codex" in wall.text and "1 woke again in 90 days" in wall.text


async def test_changes_show_even_where_files_cannot_be_watched(open_wall, kiln, write, monkeypatch):
    def no_watches_left(*_, **__):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr("watchfiles.watch", no_watches_left)
    monkeypatch.setattr(watcher, "POLL_SECONDS", 0.05)
    async with open_wall(size=(80, 24)) as wall:
        write("cases/cone.md", "# Cone six\n\nWitness cones on each shelf.")
        await wall.until("4 of 5 notes are awake")


async def test_a_note_is_woken_from_next_to_sleep_and_undone(open_wall, kiln):
    async with open_wall(size=(80, 24)) as wall:
        await wall.press("j", "w")
        assert "Woke “Stir the glaze”" in wall.text
        assert wall.app.snapshot.by_path["cases/glaze.md"].state == "hot"
        await wall.press("u")
        assert "Undid: wake cases/glaze.md" in wall.text
        assert wall.app.snapshot.by_path["cases/glaze.md"].state == "cooling"


async def test_opening_commits_nothing_and_closeout_commits_step_by_step(open_wall, committed, write, git):
    write("cases/cone.md", "# Cone six\n\nWitness cones on each shelf.")
    async with open_wall() as wall:
        assert "1 changed note is not committed. c closeout" in wall.text
        assert git("rev-list", "--count", "HEAD") == "1"
        told, tell = [], wall.app.tell
        wall.app.tell = lambda text, level="ok": (told.append(text), tell(text, level))
        await wall.press("c")
        assert "Closeout 2/7: scanning for secrets…" in told and "Closeout 6/7: committing…" in told
        assert f"Committed 1 note as {git('rev-parse', '--short=7', 'HEAD')}" in wall.text
        assert "not committed" not in wall.text


async def test_a_blocked_closeout_names_its_cause(open_wall, committed, write, root):
    write("cases/cone.md", "# Cone six")
    (root / ".git" / "MERGE_HEAD").write_text("")
    async with open_wall(size=(130, 24)) as wall:  # wide enough for the lights' names
        assert "■ git" in wall.text and "A git merge is under way" in wall.text


async def test_a_quiet_spell_closes_out_if_the_user_asks(open_wall, committed, write, git, settings):
    settings("[wall]\ncloseout_after_quiet_minutes = 0.005\n")
    async with open_wall(size=(80, 24)) as wall:
        write("cases/cone.md", "# Cone six\n\nWitness cones on each shelf.")
        await wall.until("Committed 1 note")
    assert "cases/cone.md" in git("show", "--name-only", "HEAD")


async def test_the_brief_is_shown_as_an_agent_gets_it(open_wall, kiln, catalog):
    async with open_wall(size=(200, 55)) as wall:
        assert "no host loads these notes by itself" in line_with(wall.text, "brief ") and "saved" not in wall.text
        await wall.press("b", "y")
        assert wall.app.clipboard == brief(catalog).text
        assert "Vent the kiln" in wall.text


async def test_time_travel_is_marked_and_read_only(open_wall, kiln, root):
    async with open_wall() as wall:
        await wall.press(*"]]]]]]")
        assert "FUTURE" in wall.text and "In 90 days, if nothing is used, 2 more memories sleep." in wall.text
        assert "Asleep by then" in wall.text and "u undo" not in wall.text
        await wall.press("2", "w")
        assert "Press = to return to now" in wall.text and "FUTURE" in wall.text
        await wall.press("=")
        assert "FUTURE" not in wall.text and "w wake" in wall.text
    assert not (root / ".memwall").exists()


async def test_the_past_is_replayed_from_the_ledger(open_wall, kiln, cli):
    cli("wake", "cases/shelf.md")
    async with open_wall() as wall:
        assert wall.app.snapshot.by_path["cases/shelf.md"].state == "hot"
        await wall.press("[", "[")
        assert f"PAST {time.strftime('%Y-%m-%d', time.localtime(time.time() - 7 * 86_400))}" in wall.text
        assert wall.app.snapshot.by_path["cases/shelf.md"].state == "dormant"


async def test_thirty_days_back_the_wall_and_the_now_option_give_the_same_counts(open_wall, kiln, write, cli):
    write("cases/dated.md", f"---\ncreated: {time.strftime('%Y-%m-%d')}\n---\n# Written today")
    write("cases/undated.md", "# Last changed this week", days_old=5)
    status = cli("status", "--json", "--now=-30d").json
    async with open_wall(size=(80, 24)) as wall:
        await wall.type("[[[[")
        shown = wall.app.snapshot
        assert shown.days_away == -30 and "cases/dated.md" not in shown.by_path
        assert (shown.status.notes, shown.status.states) == (status["notes"], status["states"]) and status["notes"] == 5


async def test_an_empty_vault_says_how_to_begin_until_a_note_comes(open_wall, write):
    async with open_wall() as wall:
        assert "This vault has no notes yet." in wall.text and "memwall connect claude" in wall.text
        write("first.md", "# First")
        await wall.until("No note has a layer yet")


async def test_a_config_broken_while_running_is_reported_until_mended(open_wall, kiln, write):
    async with open_wall() as wall:
        config = write(".memwall/config.toml", "[capacity\n")
        await wall.until("config.toml is not valid TOML")
        os.remove(config)
        await wall.until("All is well")


def test_a_reading_starts_again_if_a_note_vanishes_under_it(kiln, root):
    def first_lines(memory):
        notes = memory.notes()
        (root / "cases/vent.md").unlink(missing_ok=True)
        memory.catalog.catch_up()
        return [memory.catalog.texts()[note.path].line for note in notes]

    with Memory(root) as memory:
        assert read_steadily(memory, first_lines) == [1, 1, 1]
        with pytest.raises(KeyError):
            read_steadily(memory, lambda memory: memory.catalog.texts()["nowhere.md"])


async def test_embedding_is_paused_and_resumed_in_the_resident(open_wall, kiln, write, stand_in, resident):
    async with open_wall() as wall:
        await wall.until("4 passages")
        await wall.press("P")
        write("cases/cone.md", "# Cone six\n\nWitness cones on each shelf.")
        await wall.until("Embedding is paused with 1 passage to go. P resume")
        await wall.press("P")
        await wall.until("5 passages")
        await wall.press("/")
        await wall.type("iron oxide")
        await wall.until("words and meaning")
        assert wall.view.table.current.path == "recipes/tenmoku.md"


async def test_a_gauge_shows_its_fall_and_idle_panels_give_way(open_wall, write):
    write(".memwall/config.toml", "[capacity]\nprocedural = 100\n")
    write("README.md", "# Read me", days_old=235)
    write("MEMORY.md", "## Lessons\n- Prime the pump after a power cut.\n- Bleed the top floor first.\n", days_old=40)
    write("cases/long.md", "x" * 280, days_old=50)
    async with open_wall(size=(80, 24)) as wall:
        assert "Next to sleep" not in wall.text and "steady" in line_with(wall.text, "procedural ■")
        await wall.press("M", "enter", "escape")
        assert "↓ from " in line_with(wall.text, "procedural ")
        assert " of 4 notes and entries are awake." in wall.text
