"""Connecting a host and disconnecting it: a plan to show, then the same plan carried out, with backups."""

import json
import os
import shlex
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from memwall.agents.hosts import parts
from memwall.agents.hosts.documents import Document, Unreadable
from memwall.agents.hosts.hosts import Host
from memwall.agents.hosts.parts import Target, Wire
from memwall.api import MemwallError, from_os_error
from memwall.api.user import read_if_there, state_dir, write_atomically


class Change(NamedTuple):
    file: Path
    before: bytes | None
    after: bytes | None  # None removes a file that holds nothing else
    added: tuple[str, ...]
    removed: tuple[str, ...]


class Plan(NamedTuple):
    host: Host
    changes: list[Change]
    by_hand: str = ""  # what the user has to do, because memwall cannot do it safely


def this_program() -> str:
    """By its whole path, since a host's PATH is seldom the shell's."""
    candidates = (sys.argv[0], os.path.join(os.path.dirname(sys.executable), "memwall"), shutil.which("memwall") or "")
    for candidate in candidates:
        if os.path.basename(candidate) == "memwall" and os.path.isfile(candidate):
            return os.path.abspath(candidate)
    raise MemwallError("There is no `memwall` command for a host to run", "Install memwall, then connect again.")


def plan(host: Host, target: Target | None) -> Plan:
    """The changes that wire `host` to `target`, or with None, that take memwall out of it."""
    changes, by_hand = [], ""
    if host.hooks:
        changes.append(_settings_change(host, host.hooks, ("hooks",), parts.hooks_in, parts.set_hooks, target))
    try:
        ours, find = (*host.servers_key, parts.SERVER), partial(parts.server_in, host=host)
        changes.append(_settings_change(host, host.servers, ours, find, parts.set_server, target))
    except Unreadable:
        if host.name != "openclaw":
            raise
        by_hand = _json5_advice(host, target)
    changes.append(_skill_change(host, target))
    return Plan(host, [change for change in changes if change.after != change.before], by_hand)


def carry_out(planned: Plan) -> list[Path]:
    """Returns the backups. Nothing is changed before all of them are made."""
    backups = [
        _back_up(planned.host, change.file, change.before) for change in planned.changes if change.before is not None
    ]
    for change in planned.changes:
        _apply(change)
    with suppress(OSError):
        planned.host.skill.parent.rmdir()
    return backups


def _settings_change(
    host: Host,
    file: Path,
    ours: tuple[str, ...],
    find: Callable[[Document], list[Wire]],
    put: Callable[[Document, Host, Target | None], None],
    target: Target | None,
) -> Change:
    before = read_if_there(file)
    old, new = Document(file, before), Document(file, before)
    had = find(old)
    if target or had:
        put(new, host, target)
    if new.top == old.top:
        return Change(file, before, before, (), ())
    after = new.data(ours) if new.top or file.is_symlink() else None
    if target is None:
        # Where nothing else has changed since connecting, the owner gets their very bytes back.
        for backup in sorted(_backups(host).glob(f"*/{file.name}"), reverse=True):
            with suppress(MemwallError):
                earlier = Document(file, data := read_if_there(backup))
                if not find(earlier):
                    put(earlier, host, None)
                    after = data if earlier.top == new.top else after
                    break
    has = find(Document(file, after))
    removed = [str(wire) for place, wire in enumerate(had) if wire not in has or wire in had[:place]]
    added = [str(wire) for wire in has if wire not in had or not (removed or len(has) > len(had))]
    return Change(file, before, after, tuple(added), tuple(removed))


def _skill_change(host: Host, target: Target | None) -> Change:
    before = read_if_there(host.skill)
    if target:
        return Change(host.skill, before, parts.skill_text(host, before, target), ("skill: how to use the memory",), ())
    return Change(host.skill, before, None if parts.is_our_skill(before) else before, (), ("skill",))


def _json5_advice(host: Host, target: Target | None) -> str:
    if target:
        command = f"openclaw mcp set {parts.SERVER} {shlex.quote(json.dumps(parts.server_entry(host, target)))}"
    elif parts.SERVER.encode() in (read_if_there(host.servers) or b""):
        command = f"openclaw mcp unset {parts.SERVER}"
    else:
        return ""
    return (
        f"{host.servers} is not plain JSON, and rewriting it would lose its comments. Run this yourself:\n  {command}"
    )


def _backups(host: Host) -> Path:
    """In the user's private folder, since settings can hold keys."""
    return state_dir() / "backups" / host.name


def _back_up(host: Host, file: Path, data: bytes) -> Path:
    seconds, fraction = divmod(time.time_ns() // 1000, 1_000_000)
    backup = _backups(host) / f"{time.strftime('%Y%m%dT%H%M%S', time.gmtime(seconds))}.{fraction:06}" / file.name
    write_atomically(backup, data)
    return backup


def _apply(change: Change) -> None:
    file = Path(os.path.realpath(change.file))  # a link into the user's dotfiles stays a link

    def unchanged() -> None:
        if read_if_there(file) != change.before:
            raise MemwallError(f"{change.file} changed just now", "Close the program that uses it, and try again.")

    try:
        if change.after is None:
            unchanged()
            file.unlink()
        else:
            write_atomically(file, change.after, check=unchanged)
            if change.before is None:
                file.chmod(0o600)  # its host will keep keys in it
    except OSError as error:
        raise from_os_error(error, f"change {file}") from error
