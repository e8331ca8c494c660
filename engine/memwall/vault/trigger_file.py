"""The file of triggers, which tells without the catalog whether any memory may bear on what an agent is about to do.

It has a line for each: a file's name or `GLOB`, the path or the glob as written, and the memory, with tabs between.
It is for every reader, so what it finds must still be asked of the catalog.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from memwall.text.strings import caseless, one_line

NAME = "triggers-1.tsv"
GLOB = "*"
LONGEST_GLOB = 200
_SAME_TAIL = 4  # parts; a longer path may have been written in another checkout


class Act(NamedTuple):
    """What an agent is about to do."""

    files: Sequence[str] = ()  # absolute, of those that will change
    commands: Sequence[str] = ()  # each simple command of a script


class Trigger(NamedTuple):
    path: str  # of the memory
    written: str
    file: str = ""  # the one that it names; empty for a glob


def split_globs(values: Iterable[str]) -> list[str]:
    """Each may be several, with commas between."""
    parts = (part for value in values for part in re.split(r"[,，](?![^{]*\})", value[:4_000]))
    globs = (one_line(part).strip("`") for part in parts)
    return list(dict.fromkeys(glob for glob in globs if 0 < len(glob) <= LONGEST_GLOB))


def triggered(cache: Path, act: Act) -> list[Trigger] | None:
    """None where there is no such file yet."""
    with suppress(OSError):
        return list(triggered_in((cache / NAME).read_bytes(), act))
    return None


def triggered_in(data: bytes, act: Act) -> Iterator[Trigger]:
    files, commands = [caseless(file) for file in act.files], [caseless(command) for command in act.commands]
    everything = "\n".join([*files, *commands])
    for glob, path in _rows(data, GLOB):
        if any(_matches(form, files, commands, everything) for form in _alternatives(caseless(glob))):
            yield Trigger(path, glob)
    for file in files:
        for written, path in _rows(data, file.rpartition("/")[2]):
            tail = "/".join(written.split("/")[-_SAME_TAIL:])
            if file.endswith(f"/{tail.lstrip('/')}"):
                yield Trigger(path, written, file)


def _rows(data: bytes, name: str) -> Iterator[tuple[str, str]]:
    start = f"\n{name}\t".encode(errors="replace")
    for row in data.split(start)[1:]:
        written, _, path = row.partition(b"\n")[0].decode(errors="replace").partition("\t")
        yield written, path


def _alternatives(glob: str) -> list[str]:
    """`*.{ts,tsx}` is two globs."""
    before, _, rest = glob.partition("{")
    inside, closed, after = rest.partition("}")
    return [before + each + after for each in inside.split(",")] if closed and "," in inside else [glob]


def _matches(glob: str, files: list[str], commands: list[str], everything: str) -> bool:
    """A command may go on with more arguments. A path may be at any depth, and a folder stands for all in it."""
    bare = glob.removeprefix("~/").removeprefix("./").strip("/")
    if any(
        plain not in everything for plain in bare.partition("[")[0].replace("?", "*").replace("**/", "*").split("*")
    ):
        return False  # nearly always, and with no pattern compiled
    if any(fnmatchcase(command, form) for command in commands for form in (glob, f"{glob} *")):
        return True
    forms = {f"*/{form}{inside}" for form in (bare, bare.replace("**/", "")) for inside in ("", "/*")}
    return any(fnmatchcase(file, form) for file in files for form in forms)
