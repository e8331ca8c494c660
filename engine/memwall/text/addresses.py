"""A memory's address: a note's path, or `PATH#ID` for an entry of a collection."""

import re

_ADDRESS = re.compile(r"(.*\.md)#([0-9a-f]{8}(?:-\d+)?)", re.IGNORECASE | re.DOTALL)


def address(file: str, entry: str) -> str:
    return f"{file}#{entry}" if entry else file


def split_address(given: str) -> tuple[str, str]:
    """The file and the entry's id, which is empty for a whole note. No note's path ends like an id."""
    found = _ADDRESS.fullmatch(given) if "#" in given else None
    return (found[1], found[2]) if found else (given, "")


def file_in(given: str) -> str:
    return split_address(given)[0]
