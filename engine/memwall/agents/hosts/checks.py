"""Doctor's checks of each host's wiring."""

import os
import shlex
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from memwall.agents.hooks.protocol import EVENTS, FAILED_TOOL
from memwall.agents.hosts import hosts, parts, plugin
from memwall.agents.hosts.documents import Document, Unreadable
from memwall.agents.hosts.hosts import NAMES, Host
from memwall.agents.hosts.parts import Wire
from memwall.api import Memory
from memwall.api.doctor import FAILED, OK, WARNING, Check
from memwall.api.history import last_seen
from memwall.api.user import read_if_there, real_path
from memwall.text.dates import day_of

# A host that an earlier memwall connected works without these.
_ADDED_LATER = {
    FAILED_TOOL: "a command that fails gets no memory, and a note that it wrote is not closed out",
    EVENTS["before"]: "no memory arrives before a file is edited or a command is run",
}


def wiring(name: str, memory: Memory | None) -> Iterator[Check]:
    host = hosts.host(name)
    which = f" --vault {shlex.quote(str(memory.root))}" if memory else ""
    again = f"Run `memwall connect {host.name}{which}`."
    has_skill = parts.is_our_skill(read_if_there(host.skill))
    try:
        servers = Document(host.servers, read_if_there(host.servers))
    except Unreadable:
        if host.name != "openclaw":
            raise
        servers = Document.in_json5(host.servers)
    hooks = Document(host.hooks, read_if_there(host.hooks)) if host.hooks else None
    wires = [*(parts.hooks_in(hooks) if hooks else ()), *parts.server_in(servers, host)]
    wires += plugin.installed_in(host.plugin) if host.plugin else []
    if not wires and not has_skill:
        is_there = host.folder.exists() or shutil.which(host.name)
        yield Check(
            host.name, OK, f"not connected; `memwall connect {host.name}` does it" if is_there else "not installed"
        )
        return
    wanted = [*(f"{event} hook" for event in EVENTS.values() if hooks and event not in _ADDED_LATER), "MCP server"]
    missing = [name for name in wanted if name not in (wire.name for wire in wires)] + ([] if has_skill else ["skill"])
    problems = [Check(host.name, FAILED, f"Missing: {', '.join(missing)}", again)] if missing else []
    if hooks and not missing and (lacks := _lacks(host, wires)):
        problems.append(Check(host.name, WARNING, lacks, again))
    if host.plugin and not missing:
        problems += _plugin_faults(host, host.plugin, servers, again)
    problems += [Check(host.name, level, message, again) for level, message in _faults(wires, memory)]
    if host.server_gets == "named" and not missing:
        known = parts.forwarded_by(servers, host)
        if lost := [name for name in parts.FORWARDED if os.environ.get(name) and name not in known]:
            problems.append(Check(host.name, WARNING, f"Its MCP server is not given {', '.join(lost)}", again))
    if hooks and (switch := _switched_off(hooks, servers, host)):
        problems.append(Check(host.name, FAILED, f"Switched off by {switch}", "Remove that setting."))
    if host.name == "codex" and hooks and not problems and not _is_trusted(hooks, servers):
        problems.append(Check(host.name, WARNING, "Connected, but its hooks are not trusted yet", host.advice))
    yield from problems or [_connected(host, memory)]


def _lacks(host: Host, wires: list[Wire]) -> str:
    events = [event for event in _ADDED_LATER if event != FAILED_TOOL or host.failing_tools]
    lacking = [event for event in events if all(wire.name != f"{event} hook" for wire in wires)]
    return ". ".join(f"It has no {event} hook, so {_ADDED_LATER[event]}" for event in lacking)


def _plugin_faults(host: Host, folder: Path, config: Document, again: str) -> Iterator[Check]:
    if not plugin.installed_in(folder):
        lacks = "it gets no brief and no recall, nothing is closed out, and a group chat can use the MCP tools"
        yield Check(host.name, WARNING, f"It has no memwall plugin, so {lacks}", again)
    elif switch := plugin.switched_off(config):
        yield Check(host.name, FAILED, f"Its plugin is switched off by {switch}", "Remove that setting.")
    elif plugin.lacks_permission(config):
        yield Check(host.name, FAILED, f"Its plugin is not given permission in {config.file}", again)
    elif not plugin.is_current(folder):
        yield Check(host.name, WARNING, "Its plugin is not the one that this memwall comes with", again)


def _faults(wires: list[Wire], memory: Memory | None) -> Iterator[tuple[str, str]]:
    if len({wire.name for wire in wires}) < len(wires):
        yield WARNING, "A hook is there twice"
    for program in sorted({wire.target.program for wire in wires}):
        if not shutil.which(program):
            yield FAILED, f"It runs {program}, which is not there"
    for vault in sorted({wire.target.vault for wire in wires}):
        if not vault:
            yield FAILED, "It names no vault, so a cloned repository could pass for the memory"
        elif not os.path.isdir(os.path.expanduser(vault)):
            yield FAILED, f"Its vault, {vault}, is gone"
        elif memory and real_path(os.path.expanduser(vault)) != memory.root:
            yield WARNING, f"It is connected to another vault, {vault}"


def _switched_off(hooks: Document, servers: Document, host: Host) -> str:
    if hooks.top.get("disableAllHooks") is True:
        return f"`disableAllHooks` in {hooks.file}"
    if any(servers.table(("features",)).get(name) is False for name in ("hooks", "codex_hooks")):
        return f"`features.hooks` in {servers.file}"
    is_off = servers.table((*host.servers_key, parts.SERVER)).get("enabled") is False
    return f"`enabled` of the server in {servers.file}" if is_off else ""


def _is_trusted(hooks: Document, servers: Document) -> bool:
    """Codex keeps a record for each hook that the user has trusted, under its file and its event."""
    records = (key.partition(f"{hooks.file.name}:")[2] for key in servers.table(("hooks", "state")))
    trusted = {record.partition(":")[0].replace("_", "").lower() for record in records}
    return all(wire.name.removesuffix(" hook").lower() in trusted for wire in parts.hooks_in(hooks))


def _connected(host: Host, memory: Memory | None) -> Check:
    if memory and (last := last_seen(memory, host.name)):
        return Check(host.name, OK, f"connected; last used the memory on {day_of(last)}")
    return Check(host.name, OK, "connected; it has not used the memory yet")


HOST_CHECKS = {name: partial(wiring, name) for name in NAMES}
