"""Records a short tour of the wall, by pressing its keys and painting each screen."""

from typing import NamedTuple

from paint import captioned, paint
from PIL import Image

SIZE = (140, 40)


class Step(NamedTuple):
    keys: str  # separated by spaces
    caption: str
    seconds: float = 3
    shows: str = ""  # what to wait for


SEARCH = "/ searches by words and by meaning, and finds sleeping memories too"
PROMOTE = "6 turns each group of related pitfalls into one rule"
STEPS = [
    Step("", "One screen shows what your agent remembers. Here its procedural memory is nearly full", 4),
    Step("3", "3: unused memories cool, then sleep. Nothing is deleted"),
    Step("4", "4: related memories gather by subject"),
    Step("8 j j", "8: what each conversation was handed, and at which moment", shows="✶"),
    Step("/ l o c k", SEARCH, 0.7),
    Step("space t a b l e enter j", SEARCH, shows="Backlinks"),
    Step("5 j", "5: findings wait for your decision, one key each"),
    Step("6", PROMOTE),
    Step("a", PROMOTE, 2),
    Step("y", PROMOTE, 0.5),
    *[Step("a y", PROMOTE, 0.5)] * 8,
    Step("1", "There is room again. The pitfalls are still recalled when needed, and u undoes each step", 5),
]


async def record(vault, file):
    from wall_driver import driven_wall

    frames = []
    async with driven_wall(SIZE, folder=vault, name="~/memory") as wall:
        for step in STEPS:
            wall.app.clear_notifications()
            await wall.press(*step.keys.split())
            await wall.until(step.shows)
            frame = captioned(paint(wall.strips, wall.app.palette.style("")), step.caption)
            frames.append(frame.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE))
    lengths = [round(step.seconds * 1000) for step in STEPS]
    frames[0].save(file, save_all=True, append_images=frames[1:], duration=lengths, loop=0, optimize=True)
