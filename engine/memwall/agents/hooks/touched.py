"""Which files a tool call read and which it wrote, as far as its input tells."""

import glob
import os
import re
import shlex
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from memwall.agents.hooks.protocol import Call

_EDITORS = {"write", "edit", "multiedit"}
_READERS = {"cat", "head", "tail", "sed", "less", "more", "bat", "nl", "awk"}
_WRITERS = {"tee", "mv", "rm", "touch"}
_SHELLS = {"sh", "bash", "zsh"}
_INTERPRETERS = r"(?:python|perl|ruby|node)[\d.]*$"
_EXPANDED = r"\$\([^()\n]*\)|`[^`\n]*`"
_LATELY = 600  # seconds: the longest that hosts let a command run
_PATCHED = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\s*$"
_HERE_DOCUMENT = r"""(?s)<<-?\s*['"]?(\w+)['"]?([^\n]*)\n.*?\n\s*\1(?=\n|\Z)"""


class Touch(NamedTuple):
    file: str  # absolute
    wrote: bool


def touched(call: Call) -> list[Touch]:
    """A file tool that failed has touched nothing, but a command may have done much before it failed."""
    folder, tool = call.folder or os.curdir, call.tool.lower()
    file, command = call.tool_input.get("file_path"), call.tool_input.get("command") or call.tool_input.get("cmd")
    if isinstance(file, str):
        return [_touch(folder, file, tool in _EDITORS)] if tool in (*_EDITORS, "read") and not call.failed else []
    if isinstance(command, list):  # ["bash", "-lc", SCRIPT], or the words of one command
        words = list(map(str, command))
        command = words[-1] if len(words) == 3 and words[1] in ("-c", "-lc") else shlex.join(words)
    if not isinstance(command, str) or ".md" not in command.lower():
        return []
    patched = [_touch(folder, file, True) for file in re.findall(_PATCHED, command)]
    return patched if patched or tool == "apply_patch" else list(_by_script(folder, command))


def _by_script(folder: str, script: str) -> Iterator[Touch]:
    variables = {"HOME": os.path.expanduser("~")}
    for written in _commands(script):
        words = [re.sub(r"\$\{?(\w+)\}?", lambda name: variables.get(name[1], "*"), word) for word in written]
        redirected = {place + 1 for place, word in enumerate(words) if word in (">", ">>", ">|", "&>", "&>>")}
        yield from _written(folder, (word for place, word in enumerate(words) if place in redirected))
        program, *arguments = [word for place, word in enumerate(words) if place not in redirected]
        if assigned := re.match(r"(\w+)=(.*)", program):
            variables[assigned[1]] = assigned[2]
        program = os.path.basename(program)
        in_place = program == "sed" and any(re.match(r"-[a-zA-Z]*i|--in-place", word) for word in arguments)
        if program == "cd" and arguments:
            folder = _touch(folder, arguments[-1], False).file
        elif program in _SHELLS and len(arguments) == 2 and arguments[0] in ("-c", "-lc"):
            yield from _by_script(folder, arguments[1])
        elif re.match(_INTERPRETERS, program):  # only the disk can tell which of the files that it names it wrote
            quoted = re.findall(r"""(?i)['"]([^'"\n]{1,255}\.md)\\?['"]""", script)
            yield from _changed_lately(folder, [*arguments, *quoted])
        elif in_place or program in (*_WRITERS, "cp"):
            yield from _written(folder, arguments[-1:] if program == "cp" else arguments)
        elif program in _READERS:
            yield from (_touch(folder, word, False) for word in arguments)


def _written(folder: str, words: Iterable[str]) -> Iterator[Touch]:
    for word in words:
        yield _touch(folder, word, True)
        yield from _changed_lately(folder, [word] if glob.has_magic(word) else [])


def _changed_lately(folder: str, patterns: Iterable[str]) -> Iterator[Touch]:
    for pattern in (pattern for pattern in patterns if pattern.lower().endswith(".md")):
        with suppress(OSError, ValueError):
            found = (_touch(folder, file, True) for file in glob.glob(os.path.expanduser(pattern), root_dir=folder))
            yield from (touch for touch in found if os.path.getmtime(touch.file) > time.time() - _LATELY)


def _commands(script: str) -> Iterator[list[str]]:
    """The simple commands of a script, up to the first thing that is not plain shell. `$(…)` becomes `*`."""
    plain = re.sub(_HERE_DOCUMENT, r"\2", script).replace("\\\n", " ").replace("\n", " ; ")
    lexer = shlex.shlex(re.sub(_EXPANDED, "*", plain[:20_000]), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    words: list[str] = []
    with suppress(ValueError):
        for word in lexer:
            if word and not word.strip(";&|()"):
                yield from filter(None, [words])
                words = []
            else:
                words.append(word)
    yield from filter(None, [words])


def _touch(folder: str, file: str, wrote: bool) -> Touch:
    return Touch(os.path.abspath(os.path.join(folder, os.path.expanduser(file.replace("\0", "")))), wrote)
