from memwall_tui.wall.views.room.window import PlanPanes
from sample_cases import contents, write_cases


async def test_a_red_gauge_opens_its_plan_and_a_step_is_one_key_to_take_and_one_to_undo(open_wall, write, root):
    write(".memwall/config.toml", "[capacity]\nprocedural = 150\n")
    write("workflows/[b]old[-]/kiln.md", "Load the kiln from the back. " * 20, days_old=50)
    write_cases(write, "compost")
    before = contents(root)
    async with open_wall(size=(80, 24)) as wall:
        full = f"{wall.app.snapshot.status.layers['procedural'].fill:.0%}"
        await wall.click(20, 4)
        assert "What fills it" in wall.text and "[b]old[-]/kiln.md" in wall.text
        await wall.press("enter")
        assert "Confirm" in wall.text
        await wall.press("n", "j", "enter")
        assert "this gauge is green" in wall.text and f"{full} → " in wall.notice
        await wall.press("u")
        assert contents(root) == before and "coldest memories" in wall.text
        await wall.press("escape", "5", "a")
        assert "What fills it" in wall.text


async def test_twenty_loaded_files_fit_and_the_editor_opens_where_the_host_cuts(open_wall, write, root, monkeypatch):
    for number in range(20):
        write(f"projects/-home-dev-p{number}/memory/MEMORY.md", "words\n" * (250 if number == 7 else 10 + number))
    (editor := root / "vi").write_text('#!/bin/sh\necho "$1" > "$2"\n')
    editor.chmod(0o755)
    monkeypatch.setenv("VISUAL", str(editor))
    async with open_wall(size=(80, 24)) as wall:
        assert "Claude Code reads only 200 of p7/MEMORY.md's 250 lines. M make room" in wall.text
        assert "125%!" in wall.text and "15 more, at 12% or less" in wall.text
        await wall.press("M", "enter")
        assert "reads all 1 lines" in wall.text and "this gauge is green" in wall.text
    assert (root / "projects/-home-dev-p7/memory/MEMORY.md").read_text() == "+201\n"


async def test_while_the_first_step_may_still_change_enter_asks(open_wall, write, root, monkeypatch):
    write(".memwall/config.toml", "[capacity]\nprocedural = 100\n")
    write_cases(write, "compost")
    before, fetch = contents(root), PlanPanes._fetch
    monkeypatch.setattr(PlanPanes, "_fetch", lambda self, drafts: None if drafts else fetch(self, drafts))
    async with open_wall(size=(80, 24)) as wall:
        await wall.press("M", "enter")
        assert "Confirm" in wall.text and "coldest" in wall.text and contents(root) == before
