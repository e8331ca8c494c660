import pytest

from memwall.heat.model import heat
from memwall_tui.wall.look.lines import plain
from memwall_tui.wall.views.curve.graph import Graph
from memwall_tui.wall.views.curve.panel import fitting_span
from memwall_tui.wall.widgets.canvas import Canvas


@pytest.fixture(autouse=True)
def notes(write):
    write("cases/vent.md", "# Open the vent last", days_old=80)
    write("cases/boiler.md", "# Boiler reset code", days_old=200)
    write("cases/pump.md", "# Prime the pump", days_old=200)
    write("rules/measure.md", "# Measure twice", days_old=300)
    write("atlas.md", "# 旧地图 [/]", days_old=900)


def on_screen(wall, path):
    plot = wall.view.plot
    return plot.content_region.offset + plot.picture.cell_of(wall.app.snapshot.by_path[path])


async def test_the_curve_has_its_axes_its_lines_and_every_note(open_wall):
    async with open_wall(view="curve") as wall:
        lines = "dormant below 0.25", "core · half-life 365 d", "case · half-life 45 d"
        for text in ("heat", "days idle", *lines, "1 older", "3 dormant"):
            assert text in wall.text
        graph = wall.view.plot.picture
        assert sum(len(graph.notes_at(cell)) for cell in graph.occupied) == 5

        await wall.press("minus", "minus", "minus")
        assert "older" not in wall.text
        await wall.press("0", "t")
        assert "Forgetting curve · core" in wall.text and "case ·" not in wall.text and "3 dormant" not in wall.text

        for size in ((200, 55), (80, 24), (40, 10), (12, 6)):
            await wall.resize(*size)
            await wall.press("l")
            assert wall.view.plot.path == "rules/measure.md"


async def test_the_cursor_tells_each_note_and_steps_through_a_shared_cell(open_wall):
    async with open_wall(view="curve") as wall:
        await wall.pilot.hover(offset=on_screen(wall, "cases/vent.md"))
        await wall.settle()
        assert "Open the vent last" in wall.text and "0.29 cooling · sleeps in 10 d" in wall.text

        await wall.press("down")
        first = wall.view.plot.path
        assert "1 of 2 here" in wall.text
        await wall.press("space")
        assert "2 of 2 here" in wall.text
        assert {first, wall.view.plot.path} == {"cases/boiler.md", "cases/pump.md"}

        await wall.press("right")
        assert "旧地图 [/]" in wall.text
        await wall.click(*on_screen(wall, "rules/measure.md"))
        assert wall.view.id == "memories" and "Measure twice" in wall.text


async def test_a_woken_note_jumps_to_the_top_and_leaves_a_trail(open_wall):
    async with open_wall(view="curve") as wall:
        wall.view.plot.pick("atlas.md")
        was = on_screen(wall, "atlas.md")
        await wall.press("w")
        now = on_screen(wall, "atlas.md")
        assert now.x < was.x and now.y == wall.view.plot.content_region.y + 1
        assert "1.00 hot" in wall.text and "×" in wall.text.splitlines()[was.y]


@pytest.mark.parametrize(
    ("idle_days", "span"), [([], 14), ([0, 1], 14), (range(64), 75), ([*range(40), 900], 45), ([300, 400], 550)]
)
def test_the_axis_fits_the_memories_but_not_a_stray_old_one(idle_days, span):
    assert fitting_span(idle_days) == span


@pytest.mark.parametrize("size", [(44, 6), (76, 18), (136, 34)])
def test_dense_dots_stand_out_and_no_label_covers_a_line(catalog, size):
    config, case = catalog.vault.config, catalog.note("cases/vent.md")
    crowd = [case._replace(idle_days=days, heat=heat(days, 45)) for days in [*range(0, 70, 9), *[30] * 40]]
    graph = Graph(canvas := Canvas(*size), crowd, 75, config, shaded=True)
    graph.draw(config.half_lives)
    rows = [plain(line) for line in canvas.lines()]
    assert "● 10+" in rows[0] + plain(graph.legend_left_out) and "heat" in rows[0]
    assert sum(len(text.strip()) for line in canvas.lines() for text, role in line if "reverse" in role) <= 2
    assert any("reverse" in role for _, role in canvas.lines()[graph.cell_of(crowd[-1])[1]])
    assert ("40 memories" in "".join(rows)) == (size[1] > 22)
    lines = {(x // 2, y // 4) for days in config.half_lives.values() for x, y in graph.fading(days)}
    assert not any(canvas.text_in(x, y, 1) for x, y in lines)
