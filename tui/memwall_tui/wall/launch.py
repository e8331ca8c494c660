"""Opening the wall on a folder, and leaving the terminal as it was found."""

import gc
import os
import signal
import sys
from typing import TYPE_CHECKING, Any

from memwall.api import Memory, MemwallError
from memwall.api.resident import Reminder
from memwall.api.searching import stop_resident
from memwall_tui.wall.language import tr

if TYPE_CHECKING:
    from memwall_tui.wall.app import Wall
    from memwall_tui.wall.settings import WallSettings

WRITE_PATIENCE = 30.0
SWITCH_SECONDS = 0.001
OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's own 700, the garbage collector takes a quarter of each key's time."""

# Both are read at import, so nothing above may import Textual or numpy.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")  # with that protocol on, input methods cannot send Chinese
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads spin after every small product


def open_wall(
    folder: str | os.PathLike[str] | None,
    now: str | None = None,
    read_only: bool = False,
    name: str = "",
    **choices: str,
) -> int:
    """Run the wall until the user quits. `name` is a sample vault's; `choices` override the user's `WallSettings`."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    wall = build_wall(folder, now, read_only, **choices)
    wall.place_name = name or wall.place_name
    wall.pool.drafts.enabled &= not name  # a sample is not worth anyone's quota
    sys.setswitchinterval(SWITCH_SECONDS)  # so that a key press gets ahead of a busy worker
    signal.signal(signal.SIGTERM, lambda *_: wall.call_later(wall.exit))
    signal.signal(signal.SIGHUP, lambda *_: _hang_up(wall))
    wall.run()
    if not wall.jobs.finish(0.2):
        print(tr("Finishing a change to the vault…"), file=sys.stderr)
    wall.stop_workers(WRITE_PATIENCE)
    if wall.hung_up and wall.pool.index.started_resident:
        stop_resident(wall.memory)
    gc.freeze()  # or the interpreter would walk every widget and note on its way out
    return wall.return_code or 0


def welcome(cause: str, **choices: str) -> tuple[str, str] | None:
    """Show the ways to begin, and return the one chosen; see `Welcome`."""
    from memwall_tui.wall.welcome import Welcome

    return Welcome(settings_for("en", choices, []), cause).run()


def build_wall(
    folder: str | os.PathLike[str] | None, now: float | str | None, read_only: bool, **choices: str
) -> "Wall":
    from memwall_tui.wall.app import Wall

    notices: list[str] = []

    def hear(notice: str) -> None:
        if not isinstance(notice, Reminder):  # the wall shows work in hand by itself
            notices.append(notice)

    memory = Memory(folder, now=now, agent="wall", read_only=read_only, notify=hear)
    return Wall(memory, settings_for(memory.config.language, choices, notices), notices)


def settings_for(language: str, choices: dict[str, Any], notices: list[str]) -> "WallSettings":
    """A mistake in the user's settings is reported on the wall, and does not keep it shut."""
    from memwall_tui.wall.settings import WallSettings, read_settings, resolved

    try:
        settings = read_settings()
    except MemwallError as error:
        notices.append(str(error))
        settings = WallSettings()
    return resolved(settings._replace(**choices), language)


def _hang_up(wall: "Wall") -> None:
    """The terminal is gone. What Textual still writes must go somewhere, or its writer dies and the exit hangs."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    wall.hung_up = True
    wall.call_later(wall.exit)
