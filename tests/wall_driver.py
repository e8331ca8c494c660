"""The wall without a terminal, for its tests and for the pictures in the docs."""

import asyncio
import os
from contextlib import asynccontextmanager
from unittest.mock import patch

from textual.events import Key
from textual.keys import _character_to_key, key_to_character

from memwall_tui.wall.language import set_language
from memwall_tui.wall.launch import build_wall

PATIENCE = 60


class Driver:
    """A running wall. Each step returns when the screen, and the background work behind it, have settled."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def view(self):
        return self.app.view

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def busy(self):
        """Whether what is on screen is about to change because of work in hand."""
        footers = self.app.screen.query_children("KeysFooter")
        return self.app.pool.pending or self.app.jobs.busy or any(footer.stale for footer in footers)

    @property
    def notice(self):
        return " ".join(str(toast.render()) for toast in self.app.screen.query("Toast"))

    async def settle(self):
        quiet = 0
        async with asyncio.timeout(PATIENCE):
            while quiet < 3:
                busy = self.busy
                await (asyncio.sleep(0.01) if busy else self.pilot.pause(0))  # a pause would compete with the work
                quiet = 0 if busy or self.busy else quiet + 1

    async def until(self, text):
        """For what comes by itself, such as another process's change."""
        async with asyncio.timeout(PATIENCE):
            while text not in self.text:
                await self.pilot.pause(0.05)
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def type(self, text):
        for character in text:
            self.send({"\n": "enter", " ": "space"}.get(character, character))
        await self.settle()

    async def click(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    def send(self, key):
        """The pilot's own `press` waits for the process to go idle, which is slow on a busy machine."""
        name, character = (_character_to_key(key), key) if len(key) == 1 else (key, key_to_character(key))
        self.app.post_message(Key(name, character))


@asynccontextmanager
async def driven_wall(
    size=(120, 36), view=None, *, folder, now=None, read_only=False, name="", first_look=False, **choices
):
    with patch.dict(os.environ, COLORTERM="truecolor", TERM="xterm-256color"):
        app = build_wall(folder, now, read_only, **{"animation": "off", **choices})
    app.place_name = name or app.place_name
    app.first_look &= first_look  # every test's vault is new
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            wall = Driver(pilot)
            if view:
                await app.run_action(f"view('{view}')")
            await wall.settle()
            yield wall
    finally:
        app.stop_workers(PATIENCE)
        set_language("en")
        for fault in app.faults.values():  # the wall goes on after one, but no test may
            raise fault
