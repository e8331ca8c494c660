"""Where a vault's resident is reached."""

import os
import stat
from zlib import crc32

import memwall
from memwall.vault.root import Vault

PROTOCOL = 3
VERSION = f"{memwall.__version__}/{PROTOCOL}"
_LONGEST_SOCKET_PATH = 100  # bytes; the kernel allows 104 on macOS and 108 on Linux


def turned_off() -> bool:
    return os.environ.get("MEMWALL_RESIDENT", "").lower() in ("0", "false", "no", "off")


def socket_path(vault: Vault) -> str:
    """In a folder that only the user can open. Raises OSError if there is none."""
    folder, name = os.fspath(vault.cache), "resident.sock"
    if len(os.fsencode(f"{folder}/{name}")) > _LONGEST_SOCKET_PATH:
        folder, name = f"/tmp/memwall-{os.getuid()}", f"{vault.place}-{crc32(os.fsencode(folder)):08x}.sock"
        os.makedirs(folder, 0o700, exist_ok=True)
    found = os.lstat(folder)
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise PermissionError(f"{folder} is not private")
    return f"{folder}/{name}"


def lock_path(vault: Vault) -> str:
    """Locked for as long as the resident lives, and holding its process id."""
    return f"{vault.cache}/resident.lock"


def log_path(vault: Vault) -> str:
    return f"{vault.state}/resident.log"
