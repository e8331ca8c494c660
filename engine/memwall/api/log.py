"""The log, for what happens where nobody is watching. Secrets are masked; callers never pass a prompt's text."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from memwall.system import home
from memwall.system.errors import MemwallError
from memwall.text.strings import one_line

MAX_BYTES = 256 * 1024  # then it becomes memwall.log.1, in place of the one before
_LONGEST_LINE = 2_000


def log_file() -> Path:
    return home.state_dir() / "memwall.log"


def without_secrets(text: str) -> str:
    from memwall.vault.secrets import mask

    return mask(text)


def log(source: str, message: str) -> None:
    """Never fails: where the log cannot be written there is nowhere left to say so."""
    line = (
        f"{time.strftime('%Y-%m-%dT%H:%M:%S%z')} {one_line(without_secrets(f'{source}: {message}'), _LONGEST_LINE)}\n"
    )
    file = log_file()
    with suppress(OSError):
        if file.exists() and file.stat().st_size > MAX_BYTES:
            file.replace(f"{file}.1")
        with open(os.open(file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "ab") as out:
            out.write(line.encode())


@contextmanager
def logged(source: str) -> Iterator[None]:
    """Whatever goes wrong inside is logged and goes no further: a failing hook would disturb the user's work."""
    try:
        yield
    except (MemwallError, OSError) as error:
        log(source, f"failed: {error}")
    except Exception as error:  # noqa: BLE001
        import traceback

        # Without the error's own words, which may quote the prompt.
        frames = traceback.extract_tb(error.__traceback__)[-4:]
        places = " < ".join(f"{os.path.basename(frame.filename)}:{frame.lineno}" for frame in reversed(frames))
        log(source, f"failed: {type(error).__name__} at {places}. This is a bug in memwall.")
