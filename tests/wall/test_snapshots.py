"""Each view of the demo, as text. After a change that is meant, run this with UPDATE_SNAPSHOTS=1."""

import os
import re
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from memwall.vault.root import Vault
from memwall_tui.demo.build import build
from memwall_tui.wall.view import VIEWS
from memwall_tui.wall.views.stars.panel import StarsPanel

NOW = datetime(2025, 6, 18, 14, 2, tzinfo=UTC).timestamp()
SNAPSHOTS = Path(__file__).with_name("snapshots")
BRIEF_SIZE = r"(1,9\d\d|2,000) tokens(?=,| \+)"  # the brief names the vault's folder, which differs between runs
CONVERSATION_SIZES = (
    r"(?<=▸ brief · )\d+ memories +[\d,]+|(?:(?<=recall · )|(?<=recalls · ))[\d,]+|\d\.\dk(?= tokens │)"
)


@pytest.fixture
def frozen_demo(root):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        patch.setattr(Vault, "now", lambda vault: vault.as_at or NOW)
        build(root, pytest.fail, NOW)
        yield root
    time.tzset()


def screen(wall):
    """Where each star falls depends on the machine's floating point, so the sky is checked and then left blank."""
    rows = [strip.text for strip in wall.strips]
    for sky in (panel.content_region for panel in wall.view.query(StarsPanel) if panel.size):
        assert "✶" in "".join(rows[sky.y : sky.bottom])
        for y in range(sky.y, sky.bottom):
            strip = wall.strips[y]
            rows[y] = strip.crop(0, sky.x).text + " " * sky.width + strip.crop(sky.right).text
    text = re.sub(BRIEF_SIZE, "1,9.. tokens", "".join(f"{row.rstrip()}\n" for row in rows))
    return re.sub(CONVERSATION_SIZES, lambda found: re.sub(r"\d", ".", found[0]), text)


async def screen_at_rest(wall):
    """A list that grows to fit its rows takes a few rounds of layout to lose its scrollbar."""
    before = None
    while before != (before := screen(wall)):
        await wall.pilot.pause(0.1)
    return before


async def test_each_view_looks_as_it_did(open_wall, frozen_demo):
    screens = {}
    async with open_wall(size=(120, 36), name="demo") as wall:
        await wall.until("14:02 audit")
        for number, place in enumerate(VIEWS, 1):
            await wall.press(str(number))
            if place.name == "memories":
                await wall.until("Backlinks")
            screens[f"{number}-{place.name}.txt"] = await screen_at_rest(wall)
    for name, text in screens.items():
        if os.environ.get("UPDATE_SNAPSHOTS"):
            (SNAPSHOTS / name).write_text(text, encoding="utf-8")
        assert text == (SNAPSHOTS / name).read_text(encoding="utf-8"), name
