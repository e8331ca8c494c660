"""Doctor's checks of each host's wiring."""

import os
import shlex
import shutil
from collections.abc import Iterator

from memwall.agents.hooks.protocol import EVENTS
from memwall.agents.hosts import parts
from memwall.agents.hosts.documents import Document, Unreadable
from memwall.agents.hosts.hosts import NAMES, Host, host
from memwall.agents.hosts.parts import Wire
from memwall.api.doctor.check import FAILED, OK, WARNING, Check
from memwall.catalog import Catalog
from memwall.system.files import read_if_there
from memwall.text.dates import day_of

_EVENTS_SEARCHED = 5_000


def wiring(host: Host, catalog: Catalog | None) -> Iterator[Check]:
    which = f" --vault {shlex.quote(str(catalog.vault.root))}" if catalog else ""
    again = f"Run `memwall connect {host.name}{which}`."
    has_skill = parts.is_our_skill(read_if_there(host.skill))
    try:
        servers = Document(host.servers, read_if_there(host.servers))
    except Unreadable:
        if host.name != "openclaw":
            raise
        message = f"{host.servers} is not plain JSON, so its wiring was not checked"
        yield Check(host.name, OK, f"{message}; `openclaw mcp list` shows it" if has_skill else "not connected")
        return
    hooks = Document(host.hooks, read_if_there(host.hooks)) if host.hooks else None
    wires = [*(parts.hooks_in(hooks) if hooks else ()), *parts.server_in(servers, host)]
    if not wires and not has_skill:
        is_there = host.folder.exists() or shutil.which(host.name)
        yield Check(
            host.name, OK, f"not connected; `memwall connect {host.name}` does it" if is_there else "not installed"
        )
        return
    wanted = [*(f"{event} hook" for event in EVENTS.values() if hooks), "MCP server"]
    missing = [name for name in wanted if name not in (wire.name for wire in wires)] + ([] if has_skill else ["skill"])
    problems = [Check(host.name, FAILED, f"Missing: {', '.join(missing)}", again)] if missing else []
    problems += [Check(host.name, level, message, again) for level, message in _faults(wires, catalog)]
    if hooks and (switch := _switched_off(hooks, servers, host)):
        problems.append(Check(host.name, FAILED, f"Switched off by {switch}", "Remove that setting."))
    if host.name == "codex" and hooks and not problems and not _is_trusted(hooks, servers):
        problems.append(Check(host.name, WARNING, "Connected, but its hooks are not trusted yet", host.advice))
    yield from problems or [_connected(host, catalog)]


def _faults(wires: list[Wire], catalog: Catalog | None) -> Iterator[tuple[str, str]]:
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
        elif catalog and os.path.realpath(os.path.expanduser(vault)) != str(catalog.vault.root):
            yield WARNING, f"It is connected to another vault, {vault}"


def _switched_off(hooks: Document, servers: Document, host: Host) -> str:
    if hooks.top.get("disableAllHooks") is True:
        return f"`disableAllHooks` in {hooks.file}"
    if any(servers.table(("features",)).get(name) is False for name in ("hooks", "codex_hooks")):
        return f"`features.hooks` in {servers.file}"
    is_off = servers.table((*host.servers_key, parts.SERVER)).get("enabled") is False
    return f"`enabled` of the server in {servers.file}" if is_off else ""


def _is_trusted(hooks: Document, servers: Document) -> bool:
    """Codex keeps a record for each hook that the user has trusted, under the name of its file."""
    return any(key.partition(":")[0].endswith(hooks.file.name) for key in servers.table(("hooks", "state")))


def _connected(host: Host, catalog: Catalog | None) -> Check:
    events = catalog.events(limit=_EVENTS_SEARCHED) if catalog else []
    if last := next((event for event in events if event.actor == host.name), None):
        return Check(host.name, OK, f"connected; last used the memory on {day_of(last.time)}")
    return Check(host.name, OK, "connected; it has not used the memory yet")


HOST_CHECKS = {name: lambda catalog, name=name: wiring(host(name), catalog) for name in NAMES}
