"""Linux's word that nothing has changed in some folders.

The kernel queues an event before the write returns, so an empty queue is proof. A watcher with a thread of its own,
such as watchfiles or macOS's FSEvents, might not have heard yet of a note that was saved just before the search.
"""

import ctypes
import errno
import os
import re
import struct
import sys
from pathlib import Path

# On other file systems (NFS, sshfs, a virtual machine's shared folder) changes come from where the kernel cannot see.
_LOCAL = {"ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "tmpfs", "overlay"}
_CHANGES = 0x2 | 0x4 | 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800  # modified, attributes, moved, made, deleted
OF_FOLDERS = 0x40000000 | 0x4000 | 0x400 | 0x800  # about a folder, queue overflowed, a watched folder went
_EVENT = struct.Struct("iIII")


class Inotify:
    """Raises OSError where it cannot vouch for `root`: on another system, a shared disk, or when out of watches."""

    def __init__(self, root: Path) -> None:
        if sys.platform != "linux" or not _all_local(root):
            raise OSError(errno.ENOTSUP, "no inotify here")
        self._libc = ctypes.CDLL(None, use_errno=True)
        if (queue := self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)) < 0:
            raise OSError(ctypes.get_errno(), "inotify could not be started")
        self._queue = open(queue, "rb", 0)  # noqa: SIM115

    def add(self, folder: str) -> None:
        failed = self._libc.inotify_add_watch(self._queue.fileno(), os.fsencode(folder), _CHANGES) < 0
        if failed and ctypes.get_errno() not in (errno.ENOENT, errno.EACCES):
            raise OSError(ctypes.get_errno(), "inotify took no more folders")

    def take_events(self) -> int:
        """The masks of the events since the last call, joined; 0 if there were none."""
        masks = 0
        while data := self._queue.read(1 << 16):
            at = 0
            while at < len(data):
                _, mask, _, size = _EVENT.unpack_from(data, at)
                masks |= mask
                at += _EVENT.size + size
        return masks

    def close(self) -> None:
        self._queue.close()


def _all_local(root: Path) -> bool:
    """Whether the file system of the vault, and any mounted inside it, is one that only this kernel writes."""
    table = [line.split() for line in os.fsdecode(Path("/proc/self/mounts").read_bytes()).splitlines()]
    kinds = {Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), row[1])): row[2] for row in table}
    holder = next((kinds[folder] for folder in (root, *root.parents) if folder in kinds), "")
    return _LOCAL.issuperset([holder, *(kind for point, kind in kinds.items() if point.is_relative_to(root))])
