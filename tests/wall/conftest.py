import asyncio
from contextlib import asynccontextmanager

import pytest

from memwall.home import config_dir
from memwall_tui.wall.launch import build_wall
from memwall_tui.wall.phrase import speak

PATIENCE = 30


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

    async def settle(self):
        quiet = 0
        async with asyncio.timeout(PATIENCE):
            while quiet < 3:
                busy = self.app.busy
                await self.pilot.pause(0.005 if busy else 0)
                quiet = 0 if busy or self.app.busy else quiet + 1

    async def until(self, text):
        """For what comes by itself, such as another process's change."""
        async with asyncio.timeout(PATIENCE):
            while text not in self.text:
                await self.pilot.pause(0.05)
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            self._send(key)
            await self.settle()

    async def type(self, text):
        for character in text:
            self._send({"\n": "enter", " ": "space"}.get(character, character))
        await self.settle()

    async def click(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    def _send(self, key):
        """The pilot's own `press` waits for the process to go idle, which is slow on a busy machine."""
        from textual.events import Key
        from textual.keys import _character_to_key, key_to_character

        name, character = (_character_to_key(key), key) if len(key) == 1 else (key, key_to_character(key))
        self.app.post_message(Key(name, character))


@pytest.fixture
def open_wall(root):
    @asynccontextmanager
    async def open_wall(size=(120, 36), view=None, folder=None, now=None, read_only=False, **choices):
        app = build_wall(folder or root, now, read_only, **{"animation": "off", **choices})
        try:
            async with app.run_test(size=size) as pilot:
                wall = Driver(pilot)
                await wall.settle()
                if view:
                    await app.run_action(f"view('{view}')")
                    await wall.settle()
                yield wall
        finally:
            app.wind_down(PATIENCE)
            speak("en")

    return open_wall


@pytest.fixture
def settings():
    """Writes a file in the user's config folder."""

    def settings(text, name="config.toml"):
        file = config_dir() / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    return settings
