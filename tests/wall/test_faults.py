import random
import threading

import pytest

from memwall.api.log import log_file
from memwall_tui.wall.views.memories import reader
from memwall_tui.wall.views.memories.browser import Browser
from memwall_tui.wall.views.overview.heat import HeatPanel
from sample_cases import write_cases

KEYS = [
    *"1234567" * 3,
    *"jjkkhlgGwwpatiFfsrnNyYoxKuRb!?/*[]=+-0AEec",
    *["enter", "escape"] * 8,
    *["space", "tab", "backspace", "pagedown", "shift+left", "ctrl+p", "ctrl+s", "ctrl+t", "L"],
]
SIZES = [(200, 55), (120, 36), (80, 24), (40, 10), (12, 4)]


@pytest.fixture(autouse=True)
def cases(write):
    write_cases(write, "compost", "kiln")


def broken(*_):
    raise KeyError("the text of a private note")


@pytest.mark.parametrize(
    ("holder", "name", "keys"),
    [
        (HeatPanel, "draw", ""),
        (HeatPanel, "show", ""),
        (Browser, "action_sort", "2s"),
        (Browser, "on_input_changed", "2/z"),
        (reader, "_load", "2"),
    ],
)
async def test_a_fault_is_told_and_logged_once_and_the_wall_goes_on(open_wall, monkeypatch, holder, name, keys):
    monkeypatch.setattr(holder, name, broken)
    async with open_wall(size=(130, 30)) as wall:  # wide enough that the words are not wrapped
        await wall.press(*keys)
        assert "bug in memwall (KeyError)" in wall.text
        await wall.press("escape", "3")
        assert "days idle" in wall.text
        wall.app.faults.clear()
    assert log_file().read_text().count("wall: failed: KeyError") == 1 and "private" not in log_file().read_text()


@pytest.mark.parametrize(("view", "shown"), [("promote", "规则草稿"), ("reflect", "最近 30 天")])
async def test_a_result_that_comes_after_its_view_has_gone_is_dropped(open_wall, view, shown):
    loading = threading.Event()
    async with open_wall() as wall:
        wall.app.jobs.run(view, loading.wait)  # the view's own reading waits behind this
        await wall.app.run_action(f"view('{view}')")
        gone, late = wall.view, []
        wall.app.jobs.run("late", loading.wait, late.append, owner=gone)
        await wall.app.run_action("translate('zh')")
        loading.set()
        await wall.until(shown)
        assert wall.view is not gone and late == []


async def test_marking_a_list_whose_notes_were_just_deleted_marks_what_is_left(open_wall, root):
    listing = threading.Event()
    async with open_wall(view="memories") as wall:
        wall.app.jobs.run("listing", listing.wait)  # so that the list stays a snapshot behind
        for file in root.glob("cases/kiln*"):
            file.unlink()
        while any("kiln" in path for path in wall.app.snapshot.by_path):
            await wall.pilot.pause(0.05)
        await wall.pilot.press("*", "Y")
        listing.set()
        assert wall.app.clipboard.splitlines() == sorted(map(str, root.glob("cases/*.md")))


async def test_random_keys_and_sizes_over_vanishing_notes_log_no_fault(open_wall, write, root, monkeypatch):
    for name in ("TMUX", "DISPLAY", "WAYLAND_DISPLAY", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "yes")  # no clipboard and no desktop
    monkeypatch.setenv("VISUAL", "true")
    chance = random.Random(7)
    async with open_wall(size=(80, 24)) as wall:
        for turn in range(24):
            for key in ["escape", *chance.choices(KEYS, k=10)]:
                wall.send(key)
            notes = sorted(root.rglob("*.md")) or [root / "none.md"]
            if turn % 3 == 0:
                chance.choice(notes).unlink(missing_ok=True)
            elif turn % 3 == 1:
                chance.choice(notes).rename(root / f"moved-{turn}.md")
            else:
                write(f"cases/new-{turn}.md", f"# Compost {turn}\n\nTurn the compost heap. [[moved-{turn - 1}]]")
                await wall.pilot.resize_terminal(*chance.choice(SIZES))
            await wall.pilot.pause(0)
        await wall.settle()
        assert wall.app.is_running
    assert not log_file().exists() or "wall: failed" not in log_file().read_text()
