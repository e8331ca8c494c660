"""Knowing that nothing in a vault has changed, for less than it costs the catalog to find that out.

On every system it compares the files' stamps, at the moment of asking. A large vault on Linux is spared even that.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from memwall.catalog.stamps import settled_stamp
from memwall.heat.ledger import LEDGER
from memwall.search.resident.inotify import OF_FOLDERS, Inotify
from memwall.vault.folders import is_hidden

TRUST = 300.0  # seconds; inotify misses writes through a memory map or another hard link
LARGE = 100  # files; stamps of fewer take under a millisecond
_SETTINGS = (".memwall", ".obsidian")  # the hidden folders that decide what is a note, and who may read it
_READ = (".md", ".toml", ".json", ".jsonl", ".edn", ".gitignore", ".icloud")


class Watch:
    """One thread at a time."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._stamps: dict[str, int] | None = None
        self._inotify: Inotify | None = None
        self._may_listen = True
        self._generation = 0
        self._since = 0.0

    def generation(self) -> int:
        """The same number as last time only if nothing has changed since."""
        if self._changed(doubtful=time.monotonic() - self._since > TRUST):
            self._generation += 1
            self._since = time.monotonic()
        return self._generation

    def _changed(self, doubtful: bool) -> bool:
        if self._inotify:
            events = self._inotify.take_events()
            if doubtful or events & OF_FOLDERS:
                self._listen()
            return doubtful or bool(events)
        before, self._stamps = self._stamps, dict(self._look())
        if self._may_listen and len(self._stamps) >= LARGE:
            self._listen()
            return True
        return doubtful or before != self._stamps or 0 in self._stamps.values()

    def _listen(self) -> None:
        self._stamps = None
        try:
            if self._inotify:
                self._inotify.close()
            self._inotify = Inotify(self._root)
            for _ in self._files(self._inotify.add):
                pass
        except OSError:
            if self._inotify:
                self._inotify.close()
            self._inotify, self._may_listen = None, False

    def _look(self) -> Iterator[tuple[str, int]]:
        for entry in self._files(lambda folder: None):
            with suppress(OSError):
                yield entry.path, settled_stamp(entry.stat(follow_symlinks=False))

    def _files(self, entering: Callable[[str], None]) -> Iterator[os.DirEntry[str]]:
        """A folder is entered before it is listed, so that one made meanwhile is met one way or the other."""
        ledger = self._root / LEDGER
        ours = str(ledger.parent)
        folders = [str(self._root)]
        while folders:
            entering(folder := folders.pop())
            try:
                with os.scandir(folder) as found:
                    entries = list(found)
            except OSError:
                continue
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    if entry.name.lower().endswith(_READ):
                        yield entry
                elif folder == ours:  # not pending uses: whoever records one puts it in the shared catalog too
                    folders += [entry.path] if entry.name == ledger.name else []
                elif entry.name in _SETTINGS or self._holds_notes(entry):
                    folders.append(entry.path)

    def _holds_notes(self, entry: os.DirEntry[str]) -> bool:
        return entry.name != "node_modules" and not is_hidden(entry.path.removeprefix(f"{self._root}/"))
