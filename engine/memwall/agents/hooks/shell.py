"""Reading the command of a tool call, as far as it is plain shell."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

from memwall.agents.hooks.protocol import Call

_SHELLS = {"sh", "bash", "zsh"}
_WRAPPERS = {"sudo", "env", "time", "nice", "nohup", "command", "exec", "timeout", "do", "then", "else", "if", "!", "{"}
_EXPANDED = r"\$\([^()\n]*\)|`[^`\n]*`"
_HERE_DOCUMENT = r"""(?<!<)<<-?[ \t]*+['"\\]?([\w-]+)['"]?"""
_LONGEST = 20_000  # characters


def script_of(call: Call) -> str:
    command = call.tool_input.get("command") or call.tool_input.get("cmd")
    if isinstance(command, list):  # ["bash", "-lc", SCRIPT], or the words of one command
        words = list(map(str, command))
        command = words[-1] if len(words) == 3 and words[1] in ("-c", "-lc") else shlex.join(words)
    return command.encode(errors="replace").decode() if isinstance(command, str) else ""


def simple_commands(script: str) -> Iterator[list[str]]:
    """Those of a script, up to the first thing that is not plain shell. `$(…)` becomes `*`."""
    plain = _without_here_documents(script) if "<<" in script else script
    plain = plain[:_LONGEST].replace("\r\n", "\n").replace("\\\n", " ").replace("\n", " ; ")
    plain = re.sub(_EXPANDED, "*", plain) if "$(" in plain or "`" in plain else plain
    lexer = shlex.shlex(plain, posix=True, punctuation_chars=True)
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


def inner_script(words: list[str]) -> str:
    """What `bash -c` is given to run."""
    return words[2] if len(words) == 3 and os.path.basename(words[0]) in _SHELLS and words[1] in ("-c", "-lc") else ""


def programs_run(script: str) -> Iterator[list[str]]:
    """Each simple command from its program on: without variables, `sudo` and the like, or redirections."""
    for words in simple_commands(script):
        start = next((at for at, word in enumerate(words) if not _is_lead_in(word, at)), len(words))
        end = next((at for at, word in enumerate(words) if at > start and word and not word.strip("<>&|")), len(words))
        end -= start + 1 < end < len(words) and words[end - 1] == "2"
        if inner := inner_script(words[start:end]):
            yield from programs_run(inner)
        elif start < end:
            yield words[start:end]


def _without_here_documents(script: str) -> str:
    """What a command is fed is no command. A `<<` that nothing ends may be a shift, or in quotes."""
    lines = script.split("\n")
    last_place = {line.strip(): place for place, line in enumerate(lines)}
    kept, ending = [], ""
    for place, line in enumerate(lines):
        if ending:
            ending = "" if line.strip() == ending else ending
        elif "<<" in line and (found := re.search(_HERE_DOCUMENT, line)) and last_place.get(found[1], 0) > place:
            kept.append(line[: found.start()] + line[found.end() :])
            ending = found[1]
        else:
            kept.append(line)
    return "\n".join(kept)


def _is_lead_in(word: str, place: int) -> bool:
    is_variable = "=" in word and word.partition("=")[0].isidentifier()
    return is_variable or word in _WRAPPERS or (place > 0 and (word.startswith("-") or word.rstrip("smh").isdigit()))
