from sample_cases import write_cases


async def test_themes_their_notes_and_the_focus(open_wall, write, root, catalog):
    write("USER.md", "---\nfocus: kiln\n---\nA potter.")
    write_cases(write, "compost", "backups")
    write_cases(write, "kiln", days_old=45)
    async with open_wall(view="reflect") as wall:
        assert "Your focus, kiln, had 0% of your attention, down from 100%." in wall.text
        assert "Turn the compost every week" in wall.text
        await wall.press("j")
        assert "备份任务失败没有告警" in wall.text
        await wall.press("p")
        assert "Last 90 days" in wall.text and "had 31%" in wall.text
        await wall.press("s")
    assert "reflection_days: 90" in next((root / "notes").glob("Reflection *.md")).read_text()
    assert catalog.events("use") == []


async def test_the_wall_panel_keeps_a_line_for_the_focus(open_wall, write):
    write("USER.md", "---\nfocus: sailing\n---\nA sailor.")
    write_cases(write, "compost")
    async with open_wall() as wall:
        assert all(text in wall.text for text in ("Last 30 days", "compost", "◆ sailing"))


async def test_a_quiet_month_says_so_even_in_a_tiny_pane(open_wall):
    async with open_wall(size=(40, 10), view="reflect", language="vi") as wall:
        await wall.press("enter", "s", "j")
        assert "Không có gì được viết" in wall.text
