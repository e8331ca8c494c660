import pytest
from textual.events import MouseMove

from memwall_tui.wall.look.lines import plain
from subjects import write_subjects


@pytest.fixture
def subjects(write):
    write_subjects(write)


async def test_an_empty_sky_says_so_and_takes_every_key(open_wall):
    async with open_wall(view="stars") as wall:
        await wall.press("l", "n", "plus", "shift+left", "R", "enter", "w")
        assert "Each note will be a star here." in wall.text


async def test_stars_can_be_selected_zoomed_panned_and_opened(subjects, open_wall):
    async with open_wall(view="stars") as wall:
        plot = wall.view.plot
        assert all(label in wall.text.lower() for label in ("compost", "sourdough", "bicycle"))
        assert len(plot.picture.occupied) == 24
        rows = [plain(line) for line in plot.picture.canvas.lines()]
        assert not any(rows[y][x].isalpha() for x, y in {*plot.picture.on_lines, *plot.picture.occupied})

        visited = set()
        for _ in range(3):
            await wall.press("n")
            visited.add(plot.path)
        assert visited == {"compost/heap.md", "sourdough/starter.md", "bicycle/chain.md"}

        await wall.press("plus", "plus", "plus")
        assert "×4.1" in wall.text and len(plot.picture.occupied) < 12 and plot.cell in plot.picture.occupied
        await wall.press("n")
        assert plot.cell in plot.picture.occupied
        before = plot.cell
        await wall.press("shift+down" if plot.camera.y < 0.5 else "shift+up")
        assert plot.cell[0] == before[0] and plot.cell[1] != before[1]

        await wall.press("0")
        for size in ((40, 10), (80, 24), (200, 55)):
            await wall.resize(*size)
            assert plot.note.title in wall.text
        await wall.press("enter")
        assert wall.view.id == "memories" and f"needs its {plot.note.title.split()[1]}" in wall.text


async def test_dragging_pans_and_opens_nothing(subjects, open_wall):
    async with open_wall(view="stars") as wall:
        await wall.press("plus")
        before = wall.view.plot.camera
        await wall.pilot.mouse_down(offset=(50, 10))
        wall.app.post_message(MouseMove(None, 40, 10, -10, 0, 1, False, False, False))
        await wall.pilot.mouse_up(offset=(40, 10))
        await wall.settle()
        assert wall.view.id == "stars" and wall.view.plot.camera.x > before.x


async def test_a_recall_by_another_process_fires_its_star(subjects, open_wall, spawn):
    async with open_wall(view="stars") as wall:
        assert "◉" not in wall.text
        assert spawn("show", "bicycle/frame.md").code == 0
        await wall.until("◉")
        assert list(wall.view.plot.flares) == ["bicycle/frame.md"]


async def test_a_frame_of_animation_changes_a_few_cells(subjects, open_wall):
    async with open_wall(view="stars") as wall:
        wall.app.animated = True
        frames = []
        for frame in range(4):
            wall.view.plot.tick(frame)
            await wall.settle()
            frames.append("".join(strip.text for strip in wall.strips[1:]))
        changes = [sum(a != b for a, b in zip(frames[0], later, strict=True)) for later in frames[1:]]
        assert all(0 < changed < 50 for changed in changes)


async def test_a_crowded_sky_stays_legible_in_ascii(write, open_wall):
    for number in range(300):
        subject = ("compost", "sourdough", "bicycle")[number % 3]
        write(f"{number}.md", f"# {subject} {number}\n\nMore about {subject}.", days_old=number % 40)
    async with open_wall(size=(60, 18), view="stars", glyphs="ascii") as wall:
        scene = wall.view.plot.picture
        assert sum(len(scene.notes_at(cell)) for cell in scene.occupied) == 300
        assert all(label in wall.text for label in ("compost", "sourdough", "bicycle"))
        assert 20 < wall.text.count("#") + wall.text.count("*") < scene.area / 8
