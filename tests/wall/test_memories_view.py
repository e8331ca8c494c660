import sys

import pytest
from textual.events import MouseScrollDown

from fake_secrets import github_token


@pytest.fixture(autouse=True)
def garden(write):
    write("cases/hose.md", "---\nproject: yard\n---\n# Drain the hose\n\nBefore frost. See [[boiler]] and [[gate]].", 2)
    write("cases/boiler.md", "# Boiler reset\n\nThe boiler reset code is 7Q.", days_old=400)
    write("rules/mulch.md", "# Mulch in spring\n\n- **Straw**, not bark\n- `5 cm` deep", days_old=30)
    write("bếp/đèn.md", "# Đèn bếp 厨房\n\n厨房的灯要先关掉。", days_old=100)


def titles(wall):
    return [note.title for note in wall.view.table.items]


def note(wall, path):
    return wall.app.snapshot.by_path[path]


async def choose(wall, key, text):
    await wall.press(key)
    await wall.type(text)
    await wall.press("enter")


async def test_notes_are_sorted_and_filtered(open_wall):
    async with open_wall(view="memories") as wall:
        assert titles(wall) == ["Drain the hose", "Mulch in spring", "Đèn bếp 厨房", "Boiler reset"]
        await choose(wall, "s", "title")
        await wall.press("r")
        assert titles(wall) == ["Đèn bếp 厨房", "Mulch in spring", "Drain the hose", "Boiler reset"]
        await choose(wall, "f", "layer proc")
        await choose(wall, "f", "state hot")
        assert titles(wall) == ["Mulch in spring", "Drain the hose"]
        await choose(wall, "f", "yard")
        assert "Memories · procedural · hot · yard" in wall.text and "1 of 4" in wall.text
        await wall.press("escape")
        assert "4 memories" in wall.text


async def test_typing_warms_nothing_until_a_hit_is_opened(open_wall):
    async with open_wall(size=(80, 24)) as wall:
        await wall.press("/")
        await wall.type("reset code")
        assert titles(wall)[0] == "Boiler reset" and "reset code is 7Q" in wall.text
        await wall.press("enter")
        assert note(wall, "cases/boiler.md").state == "dormant"
        await wall.press("enter")
        assert note(wall, "cases/boiler.md").state == "hot" and "Sleeps in" in wall.text
        await wall.press("escape", "escape", "escape")
        assert wall.view.id == "overview"


async def test_keys_that_arrive_in_a_burst_reach_the_search_field(open_wall):
    async with open_wall(size=(80, 24)) as wall:
        await wall.type("/drain a hose")
        assert wall.view.browser.field.value == "drain a hose" and titles(wall)[0] == "Drain the hose"
        assert wall.app.snapshot.status.states["archived"] == 0


@pytest.mark.parametrize("typed", ["厨房的灯", "den bep"])
async def test_chinese_and_vietnamese_are_searched(open_wall, typed):
    async with open_wall(size=(80, 24), view="memories") as wall:
        await wall.press("/")
        await wall.type(typed)
        assert titles(wall) == ["Đèn bếp 厨房"]


async def test_the_reading_pane_explains_heat_and_follows_links(open_wall, git):
    git("init")
    git("add", "cases/hose.md")
    git("commit", "-m", "Winter chores", days_old=2)
    async with open_wall(size=(200, 55), view="memories") as wall:
        await wall.until("Winter chores")
        assert "Sleeps in 88 days" in wall.text and "Idle for 2 d of a 45 d half-life" in wall.text
        assert "✗ gate  no such note" in wall.text
        await wall.press("enter")
        await choose(wall, "l", "boiler")
        await wall.until("← ● Drain the hose")
        assert "Asleep until it is found or woken" in wall.text
        row = next(y for y, line in enumerate(wall.text.splitlines()) if "← ● Drain" in line)
        await wall.click(130, row)
        assert "Before frost" in wall.text
        await wall.press("escape")
        assert "code is 7Q" in wall.text
        assert note(wall, "cases/boiler.md").state == "dormant"


async def test_many_notes_change_in_one_undoable_step(open_wall, root):
    before = (root / "cases/hose.md").read_bytes()
    async with open_wall(view="memories") as wall:
        await wall.press("space", "space", "a")
        assert "Archived 2 notes" in wall.text and wall.app.snapshot.status.states["archived"] == 2
        await wall.press("u")
        assert (root / "cases/hose.md").read_bytes() == before
        await wall.press("*")
        await choose(wall, "i", "5")
        assert {note.importance for note in wall.app.snapshot.notes} == {5}


async def test_pin_and_kind_act_on_the_note_under_the_cursor(open_wall):
    async with open_wall(size=(200, 55), view="memories") as wall:
        await wall.press("G", "p")
        assert note(wall, "cases/boiler.md").pinned and "p unpin" in wall.text
        await choose(wall, "t", "decision")
        await wall.press("p")
        assert note(wall, "cases/boiler.md").kind == "decision" and not note(wall, "cases/boiler.md").pinned


async def test_a_folder_is_given_a_kind_without_touching_its_notes(open_wall, root):
    before = (root / "bếp/đèn.md").read_bytes()
    async with open_wall(view="memories") as wall:
        await choose(wall, "F", "bep")
        await wall.type("project\n")
        assert wall.app.snapshot.status.layers["episodic"].notes == 1
    assert (root / "bếp/đèn.md").read_bytes() == before


async def test_a_new_memory_keeps_its_text_until_it_is_saved(open_wall, root):
    async with open_wall(view="memories") as wall:
        await choose(wall, "n", "case")
        wall.app.screen.area.text = f"Tưới cây 浇水 with {github_token()}"
        await wall.press("ctrl+s")
        assert "line 1 holds a secret" in wall.text and "Tưới cây 浇水" in wall.text
        await wall.press("ctrl+c")
        assert "Throw this text away?" in wall.text
        await wall.press("n")
        wall.app.screen.area.text = "From now on ask the caretaker for a boiler reset code."
        await wall.press("ctrl+s")
        assert "may replace “Boiler reset”" in wall.text
        await wall.press("escape")
        wall.app.screen.area.text = "The boiler reset code is 9Z."
        await wall.press("ctrl+s")
        assert "contradicts “Boiler reset”" in wall.text
        await wall.type("supersede\n")
        assert note(wall, "cases/boiler.md").state == "archived" and "Saved cases/" in wall.text
    assert sum("9Z" in file.read_text() for file in root.glob("cases/*.md")) >= 1


async def test_the_editor_s_change_shows_and_a_missing_editor_is_named(open_wall, monkeypatch):
    append = "import sys; open(sys.argv[-1], 'a').write(' Coil it loosely.')"
    monkeypatch.setenv("VISUAL", f'{sys.executable} -c "{append}"')
    async with open_wall(size=(200, 55), view="memories") as wall:
        await wall.press("e")
        assert "Coil it loosely." in wall.text
        monkeypatch.setenv("VISUAL", "no-such-editor")
        await wall.press("e")
        assert "'no-such-editor' was not found" in wall.text


async def test_copying_and_the_obsidian_address(open_wall, root, monkeypatch):
    for name in ("TMUX", "DISPLAY", "WAYLAND_DISPLAY", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    async with open_wall(view="memories") as wall:
        await wall.press("G", "y")
        assert wall.app.clipboard == "# Boiler reset\n\nThe boiler reset code is 7Q."
        await wall.press("o")
        assert wall.app.clipboard.startswith("obsidian://open?path=%2F") and "cases%2Fboiler.md" in wall.app.clipboard


async def test_a_note_deleted_while_it_is_read_leaves_the_view_working(open_wall, root):
    async with open_wall(view="memories") as wall:
        await wall.press("space", "k", "enter")
        (root / "cases/hose.md").unlink()
        await wall.until("3 memories")
        await wall.press("w", "escape")
        assert "Mulch in spring" in wall.text and "• Straw, not bark" in wall.text


async def test_the_wheel_scrolls_the_list_and_a_key_brings_its_cursor_back(open_wall, write):
    for number in range(40):
        write(f"seeds/{number}.md", f"# Seed {number:02}", days_old=500 + number)
    async with open_wall(size=(80, 24), view="memories") as wall:
        for _ in range(5):
            wall.app.post_message(MouseScrollDown(None, 20, 10, 0, 1, 0, False, False, False))
        await wall.settle()
        assert "Mulch in spring" not in wall.text and "Seed 20" in wall.text
        await wall.press("j")
        assert "Mulch in spring" in wall.text
        await wall.press("G")
        assert "Seed 39" in wall.text and "Seed 00" not in wall.text
