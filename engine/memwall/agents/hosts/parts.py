"""memwall's three parts in a host: hooks, the MCP server and a skill. Each can be found, put in and taken out."""

import os
import shlex
from pathlib import Path
from typing import Any, NamedTuple

from memwall.agents.hooks.protocol import EVENTS, FAILED_TOOL
from memwall.agents.hosts.documents import Document
from memwall.agents.hosts.hosts import Host
from memwall.api import MemwallError
from memwall.api.searching import ROUTE_VARIABLES

SERVER = "memwall"
_SKILL = Path(__file__).with_name("SKILL.md")
_SKILL_MARK = b"written-by: memwall connect"
_TIMEOUTS = {"session-start": 60, "prompt": 15, "before": 15, "tool": 15, "stop": 15}  # the first may read a vault
# Hosts start a server without the user's environment, and it has to find the same caches as every other memwall.
_PASSED_ON = (
    *("MEMWALL_HOME", "MEMWALL_MODEL", "MEMWALL_RERANKER", "MEMWALL_ENTAILMENT", "MEMWALL_DEVICE", "MEMWALL_RESIDENT"),
    *("HF_HOME", "HF_HUB_CACHE"),
    *("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"),
)
# What a download and a signed commit need. These go by name: they change from day to day, and may hold a password.
FORWARDED = (*ROUTE_VARIABLES, "SSH_AUTH_SOCK", "GNUPGHOME", "GIT_CONFIG_GLOBAL", *_PASSED_ON)


class Target(NamedTuple):
    """What a host is to run."""

    program: str
    vault: str


class Wire(NamedTuple):
    """One of our hooks, or our server, as a host's settings have it."""

    name: str
    command: tuple[str, ...]

    @property
    def target(self) -> Target:
        after = self.command[self.command.index("--vault") + 1 :] if "--vault" in self.command else ()
        return Target(self.command[0], after[0] if after else "")

    def __str__(self) -> str:
        return f"{self.name}: {shlex.join(self.command)}"


def hooks_in(document: Document) -> list[Wire]:
    return [
        Wire(f"{event} hook", command)
        for event in (*EVENTS.values(), FAILED_TOOL)
        for group in _groups(document, event)
        for handler in _handlers(group)
        if (command := _our_command(handler))
    ]


def set_hooks(document: Document, host: Host, target: Target | None) -> None:
    """Ours stay where they stand: Codex remembers which hooks are trusted by their position."""
    matchers = {"tool": host.tools, "before": host.acting_tools}
    events = [(name, event, matchers.get(name, "")) for name, event in EVENTS.items()]
    for name, event, tools in events + ([("tool", FAILED_TOOL, host.failing_tools)] if host.failing_tools else []):
        groups = _groups(document, event)
        ours = [(group, handler) for group in groups for handler in _handlers(group) if _our_command(handler)]
        if target:
            command = shlex.join(_command(host, target, "hook", name))
            if ours:
                ours.pop(0)[1]["command"] = command
            else:
                handler = {"type": "command", "command": command, "timeout": _TIMEOUTS[name]}
                groups.append({**({"matcher": tools} if tools else {}), "hooks": [handler]})
                document.table(("hooks",), make=True)[event] = groups
        for group, handler in ours:
            group["hooks"] = [other for other in group["hooks"] if other is not handler]
            groups[:] = [other for other in groups if other is not group or other["hooks"]]
        if not groups:
            document.table(("hooks",)).pop(event, None)
    document.drop_if_empty(("hooks",))


def server_in(document: Document, host: Host) -> list[Wire]:
    entry = document.table((*host.servers_key, SERVER))
    arguments = document.expect(entry.get("args", []), list, "`args` of the server memwall")
    return [Wire("MCP server", (str(entry.get("command", "")), *map(str, arguments)))] if entry else []


def set_server(document: Document, host: Host, target: Target | None) -> None:
    """Whatever else the user has set for our server, such as a time-out, is kept."""
    if target is None:
        document.table(host.servers_key).pop(SERVER, None)
        document.drop_if_empty(host.servers_key)
        return
    entry = document.table((*host.servers_key, SERVER), make=True)
    for key, value in server_entry(host, target).items():
        if key == "env":
            value = {**document.expect(entry.get(key, {}), dict, "`env` of the server memwall"), **value}
        if key == "env_vars":
            known = forwarded_by(document, host)
            value = [*entry.get(key, ()), *(name for name in value if name not in known)]
        if entry.get(key) != value and not (key in entry and key in host.server_extras):
            entry[key] = value


def forwarded_by(document: Document, host: Host) -> list[object]:
    """The variables that the host's settings give to our server, by name or by value."""
    entry = document.table((*host.servers_key, SERVER))
    named = document.expect(entry.get("env_vars", []), list, "`env_vars` of the server memwall")
    given = document.expect(entry.get("env", {}), dict, "`env` of the server memwall")
    return [*(name.get("name") if isinstance(name, dict) else name for name in named), *given]


def server_entry(host: Host, target: Target) -> dict[str, Any]:
    program, *arguments = _command(host, target, "mcp")
    environment = {name: os.environ[name] for name in _PASSED_ON if os.environ.get(name)}
    if host.server_gets == "none":
        route = {name: os.environ.get(name, "") for name in ROUTE_VARIABLES if name != "HF_TOKEN"}
        environment |= {name: value for name, value in route.items() if value and not {"@", "?"} & set(value)}
    if "MEMWALL_HOME" in environment:
        environment["MEMWALL_HOME"] = os.path.abspath(os.path.expanduser(environment["MEMWALL_HOME"]))
    return {
        "command": program,
        "args": arguments,
        **host.server_extras,
        **({"env_vars": list(FORWARDED)} if host.server_gets == "named" else {}),
        **({"env": environment} if environment else {}),
    }


def is_our_skill(data: bytes | None) -> bool:
    return data is not None and _SKILL_MARK in data


def skill_text(host: Host, old: bytes | None, target: Target) -> bytes:
    if old is not None and not is_our_skill(old):
        raise MemwallError(f"{host.skill} is a skill that memwall did not write", "Rename it, then connect again.")
    command = shlex.join((target.program, "--vault", target.vault))
    return os.fsencode(_SKILL.read_text("utf-8").format(vault=target.vault, command=command))


def _command(host: Host, target: Target, *words: str) -> tuple[str, ...]:
    return (target.program, *words, "--vault", target.vault, "--agent", host.name)


def _groups(document: Document, event: str) -> list[Any]:
    groups: list[Any] = document.expect(document.table(("hooks",)).get(event) or [], list, f"`hooks.{event}`")
    return groups


def _handlers(group: Any) -> list[Any]:
    handlers = group.get("hooks") if isinstance(group, dict) else None
    return handlers if isinstance(handlers, list) else []


def _our_command(handler: Any) -> tuple[str, ...]:
    """Only a bare `memwall hook` is ours: a line that does more is the user's own."""
    try:
        program, verb, event, *options = words = shlex.split(handler["command"] + "")
    except (ValueError, TypeError, KeyError):
        return ()
    is_bare = len(options) % 2 == 0 and set(options[::2]) <= {"--vault", "--agent"}
    return (
        tuple(words)
        if os.path.basename(program) == "memwall" and verb == "hook" and event in EVENTS and is_bare
        else ()
    )
