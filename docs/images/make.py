"""Makes the pictures in this folder, and the recording `tour.gif`, from the demo vault.

usage: python docs/images/make.py [NAME...]

Needs Pillow and the fonts DejaVu Sans Mono, DejaVu Sans and WenQuanYi Micro Hei.
It embeds the demo with the real model.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from paint import paint, side_by_side
from tour import record

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))


class Scene(NamedTuple):
    keys: str = ""  # separated by spaces
    size: tuple[int, int] = (120, 36)
    shows: str = ""  # what to wait for
    theme: str = "control-room"
    language: str = "en"
    glyphs: str = "braille"


SMALL = (80, 24)
PICTURES = {
    "wall": [Scene(size=(150, 44))],
    "memories": [Scene("/ l o c k space t a b l e enter j", shows="Backlinks")],
    "curve": [Scene("3 k")],
    "stars": [Scene("4")],
    "review": [Scene("5 j")],
    "promote": [Scene("6")],
    "reflect": [Scene("7")],
    "conversations": [Scene("8 j j", shows="✶")],
    "future": [Scene("] ] ] ] ] ]")],
    "small": [Scene(size=SMALL, language="zh"), Scene(size=SMALL, glyphs="ascii")],
    "themes": [Scene(size=SMALL, theme=name) for name in ("control-room", "daylight", "phosphor", "colorblind")],
}
TOUR = "tour"
NAMES = (*PICTURES, TOUR)


async def photograph(vault, scene):
    from wall_driver import driven_wall

    looks = {"theme": scene.theme, "language": scene.language, "glyphs": scene.glyphs}
    async with driven_wall(scene.size, folder=vault, name="~/memory", **looks) as wall:
        await wall.press(*scene.keys.split())
        await wall.until(scene.shows)
        return paint(wall.strips, wall.app.palette.style(""))


def main(names):
    from memwall import Memory
    from memwall_tui.demo.build import build

    vault = Path(os.environ["MEMWALL_HOME"], "demo")
    build(vault, print)
    with Memory(vault) as memory:
        try:
            memory.client.index()
            for name in filter(PICTURES.__contains__, names):
                shots = [asyncio.run(photograph(vault, scene)) for scene in PICTURES[name]]
                side_by_side(shots).save(HERE / f"{name}.png", optimize=True)
                print(f"{name}.png")
            if TOUR in names:  # last, since it changes the vault
                asyncio.run(record(vault, HERE / f"{TOUR}.gif"))
                print(f"{TOUR}.gif")
        finally:
            memory.client.stop()


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(NAMES):
        sys.exit(f"{__doc__}\nThe names are {', '.join(NAMES)}.")
    with tempfile.TemporaryDirectory(prefix="memwall-") as home:
        os.environ["MEMWALL_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        main(sys.argv[1:] or NAMES)
