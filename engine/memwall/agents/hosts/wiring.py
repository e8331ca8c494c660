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

from memwall.agents.hosts import parts, plugin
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
        ours, find = (*host.servers_key, parts.SERVER), partial(_wires_in_config, host)
        changes.append(_settings_change(host, host.servers, ours, find, _set_config, target))
    except Unreadable:
        if host.name != "openclaw":
            raise
        by_hand = _json5_advice(host, target)
    if host.plugin:  # OpenClaw finds fault with a config that names a plugin which is not there
        files = _plugin_changes(host, host.plugin, target)
        changes = [*files, *changes] if target else [*changes, *files]
    changes.append(_skill_change(host, target))
    return Plan(host, [change for change in changes if change.after != change.before], by_hand)


def carry_out(planned: Plan) -> list[Path]:
    """Returns the backups. Nothing is changed before all of them are made, nor if any file is read-only."""
    for change in planned.changes:
        _require_writable(change.file)
    backups = [
        _back_up(planned.host, change.file, change.before) for change in planned.changes if change.before is not None
    ]
    for change in planned.changes:
        _apply(change)
    for folder in filter(None, (planned.host.skill.parent, planned.host.plugin)):
        with suppress(OSError):
            folder.rmdir()
    return backups


def _wires_in_config(host: Host, document: Document) -> list[Wire]:
    return [*parts.server_in(document, host), *(plugin.permission_in(document) if host.plugin else ())]


def _set_config(document: Document, host: Host, target: Target | None) -> None:
    parts.set_server(document, host, target)
    if host.plugin:
        plugin.set_permission(document, target)


def _plugin_changes(host: Host, folder: Path, target: Target | None) -> list[Change]:
    changes = []
    for file, data in plugin.files(host, folder, target).items():
        said = (f"plugin: {plugin.PURPOSES[file.name]}",)
        changes.append(Change(file, read_if_there(file), data, said if target else (), () if target else said))
    return changes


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
    """Only the commands that are still to be run."""
    config, needed = Document.in_json5(host.servers), []
    server = config.table((*host.servers_key, parts.SERVER))
    if target and any(server.get(key) != parts.server_entry(host, target)[key] for key in ("command", "args")):
        needed.append(["mcp", "set", parts.SERVER, json.dumps(parts.server_entry(host, target))])
    elif server and not target:
        needed.append(["mcp", "unset", parts.SERVER])
    commands = "".join(f"\n  openclaw {shlex.join(words)}" for words in (*needed, *plugin.commands(config, target)))
    cause = f"{host.servers} is not plain JSON, and rewriting it would lose its comments."
    cure = "Make these changes in it by hand, or run the commands, which drop the comments too:"
    return f"{cause} {cure}{commands}" if commands else ""


def _backups(host: Host) -> Path:
    """In the user's private folder, since settings can hold keys."""
    return state_dir() / "backups" / host.name


def _back_up(host: Host, file: Path, data: bytes) -> Path:
    seconds, fraction = divmod(time.time_ns() // 1000, 1_000_000)
    backup = _backups(host) / f"{time.strftime('%Y%m%dT%H%M%S', time.gmtime(seconds))}.{fraction:06}" / file.name
    write_atomically(backup, data)
    return backup


def _require_writable(file: Path) -> None:
    """Such a file is often made by a tool, such as Nix, which would write over the change."""
    real = Path(os.path.realpath(file))
    for place in filter(Path.exists, (real, real.parent)):
        if not (os.access(place, os.W_OK) and place.stat().st_mode & 0o222):
            cure = "Make it writable, or make the changes that --dry-run shows by hand."
            raise MemwallError(f"{place} is read-only, so nothing was changed", cure)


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
