"""Putting a skill where an agent finds it, and taking it away. A skill that memwall did not write is never touched."""

from contextlib import suppress
from pathlib import Path

from memwall.promotion.skills import Skill, is_name
from memwall.system.errors import MemwallError, from_os_error
from memwall.system.files import read_if_there, write_atomically

_MARK = b"\n  memwall-source: "


def require_free(name: str, folder: Path) -> None:
    file = folder / name / "SKILL.md"
    if (old := read_if_there(file)) is not None and _MARK not in old:
        raise MemwallError(f"{file} is another skill of that name", "Choose another with --name.")


def install(skill: Skill, folder: Path) -> Path:
    """Write `folder`/NAME/SKILL.md."""
    require_free(skill.name, folder)
    file = folder / skill.name / "SKILL.md"
    write_atomically(file, skill.text.encode(errors="replace"))
    return file


def uninstall(name: str, folder: Path) -> Path:
    file = folder / name / "SKILL.md"
    if not is_name(name) or _MARK not in (read_if_there(file) or b""):
        raise MemwallError(f"{folder} holds no skill `{name}` that memwall installed")
    try:
        file.unlink()
    except OSError as error:
        raise from_os_error(error, f"remove {file}") from error
    with suppress(OSError):  # whatever else the user keeps beside it stays
        file.parent.rmdir()
    return file
