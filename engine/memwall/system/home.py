"""The user's own folders, laid out as XDG says (by hand: platformdirs costs a sixth of `status` to import)."""

import os
from contextlib import suppress
from pathlib import Path

DRAFTING = "MEMWALL_DRAFTING"
"""The variable that is set for a drafter, so that our hooks stay out of its conversation."""


def config_dir() -> Path:
    """Not created here: most users never have one."""
    return _folder("config", "XDG_CONFIG_HOME", ".config")


def state_dir() -> Path:
    return private_folder(_folder("state", "XDG_STATE_HOME", ".local/state"))


def cache_dir() -> Path:
    return private_folder(_folder("cache", "XDG_CACHE_HOME", ".cache"))


def private_folder(folder: Path) -> Path:
    """Make a folder that only the user can open. Where that fails, whoever then writes in it reports why."""
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if folder.stat().st_mode & 0o077:
            folder.chmod(0o700)
    return folder


def machine_id() -> str:
    """A random name for this machine, which tells nothing about it."""
    file = state_dir() / "machine-id"
    with suppress(OSError, ValueError):
        return f"{int(file.read_text('ascii'), 16):08x}"[:8]
    fresh = os.urandom(4).hex()
    try:
        file.write_text(fresh + "\n", "ascii")
    except OSError:
        return "00000000"
    return fresh


def _folder(name: str, variable: str, default: str) -> Path:
    if home := os.environ.get("MEMWALL_HOME"):
        return Path(os.path.abspath(os.path.expanduser(home)), name)
    base = os.environ.get(variable, "")
    return Path(base if os.path.isabs(base) else os.path.expanduser(f"~/{default}"), "memwall")
