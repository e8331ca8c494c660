"""The models that only `--deep` needs. Each is fetched and loaded when it is first asked for, and then kept."""

import threading
import time
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from memwall.embedding import prepare
from memwall.system.errors import from_os_error

_NOTICES = 5.0  # seconds apart

Loaded = TypeVar("Loaded")


class OnDemand(Generic[Loaded]):
    def __init__(self, called: str, load: Callable[[str, prepare.OnStep], Loaded]) -> None:
        self._called, self._load = called, load
        self._kept: tuple[str, Loaded] | None = None
        self._turn = threading.Lock()

    def get(self, name: str, route: Mapping[str, str], notify: Callable[[str], None]) -> Loaded:
        """`notify` hears how the download and the conversion go."""
        told, quiet_until = "", 0.0

        def on_step(step: str) -> None:
            nonlocal told, quiet_until
            if step.split()[0] != told or time.monotonic() > quiet_until:
                told, quiet_until = step.split()[0], time.monotonic() + _NOTICES
                notify(f"The {self._called} is {step}.")

        with self._turn:
            if self._kept is None or self._kept[0] != name:
                try:
                    prepare.download(name, on_step, route)
                    self._kept = name, self._load(name, on_step)
                except OSError as error:
                    raise from_os_error(error, "set it up") from error
            return self._kept[1]
