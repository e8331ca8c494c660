"""Which files a tool call read and which it wrote, as far as its input tells."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from memwall.agents.hooks.protocol import Call

_EDITORS = {"write", "edit", "multiedit"}
_READERS = {"cat", "head", "tail", "sed", "less", "more", "bat", "nl", "awk"}
_WRITERS = {"tee", "mv", "rm", "touch"}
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
    for words in _commands(script):
        redirected = {place + 1 for place, word in enumerate(words) if word in (">", ">>", ">|", "&>", "&>>")}
        yield from (_touch(folder, word, True) for place, word in enumerate(words) if place in redirected)
        program, *arguments = [word for place, word in enumerate(words) if place not in redirected]
        program = os.path.basename(program)
        in_place = program == "sed" and any(re.match(r"-[a-zA-Z]*i|--in-place", word) for word in arguments)
        if program == "cd" and arguments:
            folder = _touch(folder, arguments[-1], False).file
        elif program == "cp":
            yield from (_touch(folder, word, True) for word in arguments[-1:])
        elif program in _READERS | _WRITERS:
            yield from (_touch(folder, word, in_place or program in _WRITERS) for word in arguments)


def _commands(script: str) -> Iterator[list[str]]:
    """The simple commands of a script, up to the first thing that is not plain shell."""
    plain = re.sub(_HERE_DOCUMENT, r"\2", script).replace("\\\n", " ").replace("\n", " ; ")
    lexer = shlex.shlex(plain[:20_000], posix=True, punctuation_chars=True)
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
    file = re.sub(r"^\$\{?HOME\}?(?=/)", "~", file.replace("\0", ""))
    return Touch(os.path.abspath(os.path.join(folder, os.path.expanduser(file))), wrote)
