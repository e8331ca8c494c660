"""Files as the disk spells them. On macOS, git reports every name as NFC, and in the case that it first had."""

import os
import unicodedata
from contextlib import suppress
from pathlib import Path


def folded(path: str) -> str:
    """The same for all spellings that such a disk takes for one name."""
    return unicodedata.normalize("NFC", path).casefold()


def real_path(path: str | os.PathLike[str]) -> Path:
    """The one name of a file: links followed, and as much of it as exists spelt as on the disk."""
    found, *names = os.path.realpath(path).split("/")
    for name in names:
        others = {name.swapcase(), unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name)} - {name}
        # Only a folder that answers to another spelling is worth listing.
        if any(os.path.lexists(f"{found}/{other}") for other in others) and os.path.lexists(f"{found}/{name}"):
            name = DiskNames(Path(f"{found}/")).of(name)
        found = f"{found}/{name}"
    return Path(found)


class DiskNames:
    """It reads each folder once, so make a new one for each look."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._folders: dict[str, dict[str, str]] = {}

    def of(self, path: str) -> str:
        """The path of the file that answers to this one; where there is none, the same."""
        found = ""
        for part in path.split("/"):
            names = self._names_in(found)
            if (name := names.get(part) or names.get(folded(part))) is None:
                return path
            found += f"{name}/"
        return found[:-1]

    def _names_in(self, folder: str) -> dict[str, str]:
        if folder not in self._folders:
            names = []
            with suppress(OSError):
                names = os.listdir(self._root / folder)
            self._folders[folder] = {folded(name): name for name in names} | {name: name for name in names}
        return self._folders[folder]
