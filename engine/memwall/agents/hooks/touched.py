"""Which files a tool call reads and which it writes, as far as its input tells."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from memwall.agents.hooks.protocol import Call, text_in
from memwall.agents.hooks.shell import inner_script, script_of, simple_commands

_EDITORS = {"write", "edit", "multiedit", "notebookedit"}
_READERS = {"cat", "head", "tail", "sed", "less", "more", "bat", "nl", "awk"}
_WRITERS = {"tee", "mv", "rm", "touch"}
_INTERPRETERS = ("python", "perl", "ruby", "node")
_LATELY = 600  # seconds: the longest that hosts let a command run
_LONGEST_PATH, _MOST_QUOTED = 1_024, 500
_PATCHED = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")


class Touch(NamedTuple):
    file: str  # absolute
    wrote: bool


def touched(call: Call, ending: str = ".md") -> list[Touch]:
    """A file tool that failed has touched nothing, but a command may have done much before it failed.

    A command that names no file with this `ending` is not read.
    """
    folder, tool = call.folder or os.curdir, call.tool.lower()
    if file := next(
        filter(None, (text_in(call.tool_input, key) for key in ("file_path", "notebook_path", "path"))), ""
    ):
        return [_touch(folder, file, tool in _EDITORS)] if tool in (*_EDITORS, "read") and not call.failed else []
    command = script_of(call) or (text_in(call.tool_input, "input") if tool == "apply_patch" else "")
    if ending not in command.lower():
        return []
    headers = (line for line in command.split("\n") if line.startswith(_PATCHED))
    patched = [_touch(folder, line.partition(": ")[2].strip(), True) for line in headers]
    return patched if patched or tool == "apply_patch" else list(_by_script(folder, command))


def _by_script(folder: str, script: str) -> Iterator[Touch]:
    variables = {"HOME": os.path.expanduser("~")}
    searched: set[str] = set()  # the folders in which the files that the script quotes have been looked for
    quoted: list[str] | None = None
    for written in simple_commands(script):
        words = [_expanded(word, variables) for word in written]
        redirected = {place + 1 for place, word in enumerate(words) if word in (">", ">>", ">|", "&>", "&>>")}
        yield from _written(folder, (word for place, word in enumerate(words) if place in redirected))
        program, *arguments = [word for at, word in enumerate(words) if redirected.isdisjoint((at, at + 1))] or [""]
        name, is_assigned, value = program.partition("=")
        if is_assigned and name.isidentifier():
            variables[name] = value[:_LONGEST_PATH]
        program = os.path.basename(program)
        in_place = program == "sed" and any(re.match(r"-[a-zA-Z]*i|--in-place", word) for word in arguments)
        if program == "cd" and arguments:
            folder = _touch(folder, arguments[-1], False).file
        elif inner := inner_script([program, *arguments]):
            yield from _by_script(folder, inner)
        elif program.rstrip("0123456789.") in _INTERPRETERS:  # only the disk can tell which of its files it wrote
            quoted = _quoted_notes(script) if quoted is None else quoted
            yield from _changed_lately(folder, arguments if folder in searched else [*arguments, *quoted])
            searched.add(folder)
        elif in_place or program in (*_WRITERS, "cp"):
            yield from _written(folder, arguments[-1:] if program == "cp" else arguments)
        elif program in _READERS:
            yield from (_touch(folder, word, False) for word in arguments)


def _quoted_notes(script: str) -> list[str]:
    found = re.findall(r"""(?i)['"]([^'"\n]{1,255}\.md)\\?['"]""", script) if ".md" in script.lower() else []
    return list(dict.fromkeys(found))[:_MOST_QUOTED]


def _expanded(word: str, variables: dict[str, str]) -> str:
    return re.sub(r"\$\{?(\w+)\}?", lambda name: variables.get(name[1], "*"), word) if "$" in word else word


def _written(folder: str, words: Iterable[str]) -> Iterator[Touch]:
    for word in words:
        yield _touch(folder, word, True)
        yield from _changed_lately(folder, [word] if set(word) & set("*?[") else [])


def _changed_lately(folder: str, patterns: Iterable[str]) -> Iterator[Touch]:
    for pattern in (pattern for pattern in patterns if pattern.lower().endswith(".md")):
        import glob

        with suppress(OSError, ValueError):
            found = (_touch(folder, file, True) for file in glob.glob(os.path.expanduser(pattern), root_dir=folder))
            yield from (touch for touch in found if os.path.getmtime(touch.file) > time.time() - _LATELY)


def _touch(folder: str, file: str, wrote: bool) -> Touch:
    return Touch(os.path.abspath(os.path.join(folder, os.path.expanduser(file.replace("\0", "")))), wrote)
