"""Giving two files each other's names, so that replacing a file does not destroy it."""

import errno
import os
import sys
from pathlib import Path

from memwall.system.files import temporary_beside

_SWAP = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS
_HERE = -100  # AT_FDCWD


def exchange(spare: Path, file: Path) -> bool:
    """`file` is never absent. On a disk without hard links, such as FAT, it is only replaced, and this is False."""
    if _in_one_step(os.fsencode(spare), os.fsencode(file)):
        return True
    aside = temporary_beside(file)
    try:
        os.link(file, aside)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENOSPC):
            raise
        os.replace(spare, file)
        return False
    os.replace(spare, file)
    os.replace(aside, spare)
    return True


def _in_one_step(one: bytes, other: bytes) -> bool:
    import ctypes  # the wall's first frame loads this module

    name = "renameat2" if sys.platform == "linux" else "renamex_np"
    arguments = (_HERE, one, _HERE, other) if sys.platform == "linux" else (one, other)
    call = getattr(ctypes.CDLL(None), name, None)
    return call is not None and call(*arguments, _SWAP) == 0
