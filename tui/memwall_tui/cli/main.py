"""The `memwall` entry point. It imports only the command that was asked for."""

import atexit
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING

from memwall.api import Held, MemwallError, UsageError, from_os_error

if TYPE_CHECKING:
    import argparse

_COMMANDS = os.path.join(os.path.dirname(__file__), "commands")
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_DEFAULT = "wall"
_WITH_VALUE = ("--vault", "--now", "--agent")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # a process of its own: collecting garbage while it imports and as it exits is a tenth of its time
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
    _speak_utf8()
    name, arguments = _split(list(sys.argv[1:] if argv is None else argv))
    try:
        code = _run(name, arguments)
        print(end="", flush=True)  # unlike sys.stdout.flush(), it does not mind a closed stdout
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except MemwallError as error:
        return _report(error)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _report(from_os_error(error, f"use {error.filename or 'a file'}"))
    except KeyboardInterrupt:
        return 130
    return code


def command_names() -> list[str]:
    files = os.listdir(_COMMANDS)
    return sorted(file[:-3].rstrip("_") for file in files if file.endswith(".py") and not file.startswith("_"))


def command(name: str) -> ModuleType:
    return importlib.import_module(f"memwall_tui.cli.commands.{name}{'_' if name == 'import' else ''}")


def configure(parser: "argparse.ArgumentParser", module: ModuleType) -> None:
    from memwall_tui.cli import options

    module.configure(parser)
    options.add_common(parser)


def _run(name: str | None, arguments: list[str]) -> int:
    if name is None or name not in command_names():
        from memwall_tui.cli import overview

        if name is not None or {"-h", "--help", "--version"} & set(arguments):
            return overview.answer(name, arguments)
    module = command(name or _DEFAULT)
    if own_main := getattr(module, "main", None):  # for a command that must not exit 2 on bad usage
        return int(own_main(arguments))
    from memwall_tui.cli import options

    parser = options.Parser(f"memwall {name}" if name else "memwall", module.__doc__)
    configure(parser, module)
    args = parser.read(arguments)
    try:
        return module.run(args) or 0
    finally:
        options.close_memory(args)


def _split(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The command and its arguments. The common options may also come before it."""
    place = 0
    while place < len(arguments) and (arguments[place] == "--json" or arguments[place].startswith(_WITH_VALUE)):
        place += 2 if arguments[place] in _WITH_VALUE else 1
    if place >= len(arguments) or arguments[place].startswith("-"):
        return None, arguments
    return arguments[place], arguments[:place] + arguments[place + 1 :]


def _speak_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _report(error: MemwallError) -> int:
    from memwall_tui.cli import output

    output.notice(f"memwall: {error}")
    return 2 if isinstance(error, UsageError) else 3 if isinstance(error, Held) else 1
