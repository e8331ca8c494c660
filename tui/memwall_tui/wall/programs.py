"""Other programs that the wall hands things to: the editor, the clipboard, Obsidian."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from memwall.api import MemwallError

_PATIENCE = 10  # seconds for a clipboard program or an opener
CANNOT_RUN = 126  # as a shell reports it
TAKES_LINE = {"vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx"}
CLIPBOARDS = (
    ("TMUX", ["tmux", "load-buffer", "-w", "-"]),
    ("WAYLAND_DISPLAY", ["wl-copy"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard"]),
    ("TERM_PROGRAM", ["pbcopy"]),
)


def editor_command(file: Path, line: int = 1) -> list[str]:
    cure = "Set VISUAL or EDITOR to your editor's command."
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or next(filter(shutil.which, ("nano", "vi")), "")
    try:
        command = shlex.split(chosen)
    except ValueError as error:
        raise MemwallError(f"The editor command {chosen!r} cannot be read: {error}.", cure) from error
    if not command or not shutil.which(command[0]):
        raise MemwallError(f"The editor {chosen!r} was not found." if chosen else "No editor was found.", cure)
    position = [f"+{line}"] if line > 1 and Path(command[0]).name in TAKES_LINE else []
    return [*command, *position, str(file.absolute())]


def run_editor(command: list[str]) -> int:
    """Never raises, or Textual would not take the terminal back; and ctrl+c is the editor's, not the wall's."""
    handler = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command)
    except OSError:
        return CANNOT_RUN
    finally:
        signal.signal(signal.SIGINT, handler)


def copy_locally(text: str) -> None:
    """Offer `text` to the clipboard programs at hand, for terminals that ignore the escape sequence for it."""
    for variable, command in CLIPBOARDS:
        if os.environ.get(variable) and shutil.which(command[0]):
            _quietly(command, text)


def obsidian_address(file: Path) -> str:
    return "obsidian://open?path=" + quote(os.fsencode(file), safe="")


def open_address(address: str) -> bool:
    """Open `address` on this machine's desktop, and say whether there was one to do it."""
    opener = "open" if sys.platform == "darwin" else "xdg-open"
    has_desktop = sys.platform == "darwin" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if os.environ.get("SSH_CONNECTION") or not has_desktop or not shutil.which(opener):
        return False
    return _quietly([opener, address])


def _quietly(command: list[str], text: str = "") -> bool:
    silent, data = subprocess.DEVNULL, text.encode(errors="replace")
    try:
        return not subprocess.run(command, input=data, stdout=silent, stderr=silent, timeout=_PATIENCE).returncode
    except (OSError, subprocess.TimeoutExpired):
        return False
