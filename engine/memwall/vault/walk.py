"""Finding the notes of a vault, and saying why every other Markdown file is left out."""

import os
import posixpath
import stat
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from memwall.system.errors import MemwallError, from_os_error
from memwall.text.strings import caseless
from memwall.vault.config import Config
from memwall.vault.conflicts import conflict_original
from memwall.vault.folders import is_hidden, is_installed, reason_by_name
from memwall.vault.globs import matches
from memwall.vault.records import Reason, Skipped
from memwall.vault.root import Vault

MAX_NOTES = 200_000
MAX_NOTE_BYTES = 5 * 1024 * 1024
INDEX_PAGE = "INDEX.md"
_INSTRUCTIONS = {"AGENTS.md", "CLAUDE.md", INDEX_PAGE}
_TEMPLATE_PREFIXES = ("_template", "_模板", "_mẫu")
_OURS = {".git", ".memwall", ".obsidian"}  # too ordinary to report


class Listing(NamedTuple):
    files: dict[str, os.stat_result]
    skipped: list[Skipped]
    layouts: list[str]  # what each folder shows of layouts


def walk(vault: Vault) -> Listing:
    """No symbolic link is followed: it leads out of the vault, or to a note that is listed under its real path."""
    listing = Listing({}, [], [])
    root = os.fspath(vault.root)
    folders = [("", "")]
    while folders:
        prefix, left_out = folders.pop()
        try:
            with os.scandir(f"{root}/{prefix}") as found:
                entries = list(found)
        except OSError as error:
            if not prefix:
                raise from_os_error(error, f"read {root}") from error
            listing.skipped.append(Skipped(prefix, Reason.UNREADABLE))
            continue
        names = [entry.name for entry in entries]
        if prefix and is_installed(vault, prefix[:-1], names):
            listing.skipped.append(Skipped(prefix, Reason.INSTALLED))
            continue
        listing.layouts.extend(prefix + name for name in vault.config.layout.evidence(prefix, names))
        for entry in entries:
            name = entry.name
            if entry.is_dir(follow_symlinks=False):
                if (reason := reason_by_name(vault, prefix + name)) in ("", Reason.TEMPLATE):
                    folders.append((f"{prefix}{name}/", left_out or reason))
                elif name not in _OURS:
                    listing.skipped.append(Skipped(f"{prefix}{name}/", reason))
            elif name[-3:].lower() == ".md":
                path = prefix + name
                if reason := left_out or _reason_for_file(path, name, vault.config) or _add(listing, path, entry):
                    listing.skipped.append(Skipped(path, reason))
            elif name[0] == "." and name.endswith(".md.icloud"):  # all that iCloud leaves of an evicted note
                listing.skipped.append(Skipped(prefix + name[1:].removesuffix(".icloud"), Reason.UNREADABLE))
            elif entry.is_symlink() and os.path.isdir(entry):
                listing.skipped.append(Skipped(f"{prefix}{name}/", Reason.LINK))
    return listing


def why_not_a_note(vault: Vault, path: str) -> str:
    """Why a file at this path, whether or not it exists, would be left out; empty if it would be a note."""
    *parents, name = path.split("/")
    if name[-3:].lower() != ".md":
        return "not Markdown"
    for folder in accumulate(parents, posixpath.join):
        if reason := reason_by_name(vault, folder):
            return reason
        with suppress(OSError, ValueError):
            if is_installed(vault, folder):
                return Reason.INSTALLED
    return _reason_for_file(path, name, vault.config)


def _reason_for_file(path: str, name: str, config: Config) -> str:
    if name[0] == "." or (".claude/" in path and is_hidden(path)):
        return Reason.HIDDEN
    if name in _INSTRUCTIONS:
        return Reason.INSTRUCTIONS
    folded = caseless(name)
    if folded.startswith(_TEMPLATE_PREFIXES) or (
        config.editors.templates and caseless(path) in config.editors.templates
    ):
        return Reason.TEMPLATE
    if folded.endswith(".excalidraw.md"):
        return Reason.DRAWING
    if conflict_original(name):
        return Reason.CONFLICT
    if not path.isascii() and path.encode("utf-8", "replace").decode() != path:
        return Reason.BAD_NAME
    return Reason.IGNORED if matches(path, config.ignore) else ""


def _add(listing: Listing, path: str, entry: os.DirEntry[str]) -> str:
    """Add a note to the listing, or say why not."""
    try:
        found = entry.stat(follow_symlinks=False)
    except OSError:
        return Reason.UNREADABLE
    if not stat.S_ISREG(found.st_mode):
        return Reason.LINK if stat.S_ISLNK(found.st_mode) else Reason.SPECIAL
    if found.st_size > MAX_NOTE_BYTES:
        return Reason.TOO_LARGE
    listing.files[path] = found
    if len(listing.files) > MAX_NOTES:
        raise MemwallError(
            f"This folder holds more than {MAX_NOTES:,} notes, which is the limit",
            "Open a smaller folder, or add `ignore` globs to .memwall/config.toml.",
        )
    return ""
