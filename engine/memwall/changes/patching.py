"""Carrying a patch out on a note that others may be writing, and putting it right after a kill. All under the lock."""

import os
import time
from collections import Counter
from pathlib import Path

from memwall.changes.patch import ABSENT, Patch, digest
from memwall.system import shared_files
from memwall.system.errors import MemwallError, changed_meanwhile
from memwall.system.files import read_if_there, write_atomically
from memwall.vault.root import Vault


def require_applicable(vault: Vault, patch: Patch) -> bytes | None:
    """The version that the patch was made for. The file may have been appended to since, unless it is to go."""
    file = vault.locate(patch.path)
    data = read_if_there(file)
    appended = patch.appended_since(data)
    if appended is None or (appended and patch.after == ABSENT):
        raise changed_meanwhile(patch.path)
    if data is not None and not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222):
        raise MemwallError(f"{patch.path} is read-only", "Make it writable, then try again.")
    return data and data[: len(data) - len(appended)]


def apply(vault: Vault, patch: Patch) -> None:
    """It removes only a file that an undone step had made, whose bytes stay in the journal."""
    old = require_applicable(vault, patch)
    new = patch.applied_to(old)
    if digest(new) != patch.after:
        raise MemwallError(f"The undo journal's entry for {patch.path} is damaged", "Use `memwall restore` instead.")
    _update(vault, patch, old, new)


def complete(vault: Vault, patch: Patch) -> None:
    """Apply whatever of the patch a killed process had not."""
    data = read_if_there(vault.locate(patch.path))
    if patch.taken_out_of(data) != data:
        return
    if data and (begun := patch.appended_since(data)) and patch.addition.startswith(begun):
        _update(vault, patch, data, data + patch.addition[len(begun) :])
    else:
        apply(vault, patch)


def take_back(vault: Vault, patch: Patch) -> None:
    tidy_up(vault, patch)
    data = read_if_there(vault.locate(patch.path))
    if (earlier := patch.taken_out_of(data)) != data:
        _update(vault, patch, data, earlier)


def tidy_up(vault: Vault, patch: Patch) -> str:
    """Clear away an interrupted write. Where it had displaced somebody's save, this keeps that, and says where."""
    file, told = vault.locate(patch.path), ""
    if (left := read_if_there(_spare(file))) is None:
        return told
    appended = _appended(patch, left)
    if appended is None or (appended and not file.exists()):
        kept = vault.state / "rescued" / time.strftime("%Y%m%dT%H%M%S") / patch.path
        write_atomically(kept, left)
        told = f" A version of {patch.path} that was being written just then is kept as {kept}."
    shared_files.rescue(file, _spare(file), lambda left, present: _missing(patch, left, present))
    return told


def _update(vault: Vault, patch: Patch, old: bytes | None, new: bytes | None) -> None:
    file = vault.locate(patch.path)
    shared_files.update(file, old, new, _spare(file))


def _spare(file: Path) -> Path:
    return file.with_name(f".memwall-{digest(os.fsencode(file.name))[:12]}.spare")


def _appended(patch: Patch, data: bytes) -> bytes | None:
    """What others have added to either version."""
    found = (patch.appended_since(data), patch.reversed().appended_since(data))
    return min((end for end in found if end is not None), key=len, default=None)


def _missing(patch: Patch, left: bytes, present: bytes) -> bytes:
    """The lines that were appended to the spare, less those that have been carried over."""
    theirs = _appended(patch, present)
    carried, lines = Counter((present if theirs is None else theirs).splitlines()), []
    for line in (_appended(patch, left) or b"").splitlines(keepends=True):
        carried[line.rstrip(b"\r\n")] -= 1
        if line.strip() and carried[line.rstrip(b"\r\n")] < 0:
            lines.append(line)
    return b"".join(lines)
