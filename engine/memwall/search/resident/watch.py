"""Knowing that no file has changed, without looking at each: most of a search in a large vault would go on that.

Linux queues an inotify event before the write returns, so an empty queue is proof. A watcher with a thread of its
own, such as watchfiles, might not have heard yet of a note that was saved just before the search.
"""

import ctypes
import errno
import os
import re
import struct
import sys
import time
from pathlib import Path

from memwall.heat.ledger import LEDGER

TRUST = 300.0  # seconds; inotify misses writes through a memory map or another hard link
# On other file systems (NFS, sshfs, a virtual machine's shared folder) changes come from where the kernel cannot see.
_LOCAL = {"ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "tmpfs", "overlay"}
_CHANGES = 0x2 | 0x4 | 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800  # modified, attributes, moved, made, deleted
_NEW_FOLDERS = 0x40000000 | 0x4000 | 0x400 | 0x800  # about a folder, queue overflowed, a watched folder went
_EVENT = struct.Struct("iIII")


class Watch:
    """One thread at a time."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._queue: int | None = None
        self._possible = sys.platform == "linux"
        self._generation = 0
        self._since = 0.0

    def generation(self) -> int:
        """The same number as last time only if nothing has changed since."""
        events = self._drain()
        stale = time.monotonic() - self._since > TRUST
        if self._possible and (self._queue is None or stale or any(mask & _NEW_FOLDERS for mask in events)):
            self._restart()
        elif self._queue is not None and not events:
            return self._generation
        self._generation += 1
        self._since = time.monotonic()
        return self._generation

    def _drain(self) -> list[int]:
        masks = []
        while self._queue is not None:
            try:
                data, at = os.read(self._queue, 1 << 16), 0
            except BlockingIOError:
                break
            while at < len(data):
                _, mask, _, size = _EVENT.unpack_from(data, at)
                masks.append(mask)
                at += _EVENT.size + size
        return masks

    def _restart(self) -> None:
        if self._queue is not None:
            os.close(self._queue)
        libc = ctypes.CDLL(None, use_errno=True)
        self._queue = queue = int(libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC))
        folders = [str(self._root)] if queue >= 0 and _all_local(self._root) else []
        self._possible = bool(folders)
        while folders and self._possible:
            folder = folders.pop()
            # Watch first and list after, so that a folder made meanwhile is met one way or the other.
            if libc.inotify_add_watch(queue, os.fsencode(folder), _CHANGES) < 0:
                self._possible = ctypes.get_errno() in (errno.ENOENT, errno.EACCES)
            folders += self._inside(folder)
        if not self._possible:  # out of watches, say: every search then looks for itself
            self._queue = None
            if queue >= 0:
                os.close(queue)

    def _inside(self, folder: str) -> list[str]:
        """Pending uses are left out: whoever records one puts it in the shared catalog too."""
        ours = self._root / LEDGER
        try:
            with os.scandir(folder) as entries:
                found = [entry for entry in entries if entry.is_dir(follow_symlinks=False)]
        except OSError:
            return []
        if folder == str(ours.parent):
            return [entry.path for entry in found if entry.name == ours.name]
        plain = [entry.path for entry in found if entry.name != "node_modules" and not entry.name.startswith(".")]
        return plain + [entry.path for entry in found if entry.path == str(ours.parent)]


def _all_local(root: Path) -> bool:
    """Whether the file system of the vault, and any mounted inside it, is one that only this kernel writes."""
    try:
        table = [line.split() for line in os.fsdecode(Path("/proc/self/mounts").read_bytes()).splitlines()]
    except OSError:
        return False
    kinds = {Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), row[1])): row[2] for row in table}
    holder = next((kinds[folder] for folder in (root, *root.parents) if folder in kinds), "")
    return _LOCAL.issuperset([holder, *(kind for point, kind in kinds.items() if point.is_relative_to(root))])
