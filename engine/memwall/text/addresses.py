"""A memory's address: a note's path, or `PATH#ID` for an entry of a collection."""

import re
from typing import Any

_ADDRESS = r"(?s)(.*\.[mM][dD])#([0-9a-fA-F]{8}(?:-\d+)?)"


def address(file: str, entry: str) -> str:
    return f"{file}#{entry}" if entry else file


def split_address(given: str) -> tuple[str, str]:
    """The file and the entry's id, which is empty for a whole note. No note's path ends like an id."""
    found = re.fullmatch(_ADDRESS, given) if "#" in given else None
    return (found[1], found[2]) if found else (given, "")


def file_in(given: str) -> str:
    return split_address(given)[0]


def with_entry(record: dict[str, Any]) -> dict[str, Any]:
    """A record as JSON gives it: `path` always names the file, and `entry` the entry in it, if any."""
    if not isinstance(path := record.get("path"), str):
        return record | {"entry": None} if record.get("entry") == "" else record
    file, entry = split_address(path)
    entry = entry or record.get("entry", "")
    return record | {"path": file, "entry": entry or None} if entry or {"entry", "end"} & record.keys() else record
