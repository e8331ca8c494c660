"""memwall's plugin for OpenClaw: its files, and the permission that it needs in OpenClaw's config."""

import json
from pathlib import Path
from typing import Any

from memwall.agents.hosts import parts
from memwall.agents.hosts.documents import Document
from memwall.agents.hosts.hosts import Host
from memwall.agents.hosts.parts import SERVER, Target, Wire
from memwall.api import MemwallError
from memwall.api.hosts import read_settings
from memwall.api.user import read_if_there

ENTRY = ("plugins", "entries", SERVER)
_SOURCE = Path(__file__).with_name("openclaw_plugin")
PURPOSES = {
    "target.json": "which memwall and which vault",
    "package.json": "its package",
    "audience.js": "keeps memory out of groups",
    "index.js": "calls memwall's hooks",
    "openclaw.plugin.json": "its manifest",
}
_TARGET, *_SHIPPED = PURPOSES
_MARK = b"memwall connect openclaw"


def files(host: Host, folder: Path, target: Target | None) -> dict[Path, bytes | None]:
    """What each file is to hold. The manifest comes last, so that a running OpenClaw never finds half a plugin."""
    if not is_ours(folder) and any((folder / name).exists() for name in _SHIPPED):
        if target:
            raise MemwallError(f"{folder} is a plugin that memwall did not write", "Move it away, then connect again.")
        return {}
    if target is None:
        return {folder / name: None for name in reversed(PURPOSES)}
    told = {**target._asdict(), "env": parts.server_entry(host, target).get("env", {})}
    shipped = {folder / name: (_SOURCE / name).read_bytes() for name in _SHIPPED}
    return {folder / _TARGET: f"{json.dumps(told, indent=2)}\n".encode(), **shipped}


def is_ours(folder: Path) -> bool:
    return _MARK in (read_if_there(folder / "package.json") or b"")


def is_current(folder: Path) -> bool:
    return all(read_if_there(folder / name) == (_SOURCE / name).read_bytes() for name in _SHIPPED)


def installed_in(folder: Path) -> list[Wire]:
    """Empty unless it is there whole."""
    told = read_settings(folder / _TARGET)
    if not (told and is_ours(folder) and all((folder / name).is_file() for name in _SHIPPED)):
        return []
    return [Wire("plugin", (str(told.get("program", "")), "hook", "--vault", str(told.get("vault", ""))))]


def permission_in(document: Document) -> list[Wire]:
    """The settings that name the plugin."""
    entry, allowed = document.table(ENTRY), _allowed(document)
    granted = entry.get("enabled") is True and document.table((*ENTRY, "hooks")).get("allowConversationAccess") is True
    return [
        *([Wire(".".join(ENTRY), ("enabled", "allowConversationAccess") if granted else ("off",))] if entry else []),
        *([Wire("plugins.allow", (SERVER,))] if SERVER in allowed else []),
    ]


def set_permission(document: Document, target: Target | None) -> None:
    """An empty `plugins.allow` allows every plugin, so ours is never its first name, nor taken out as its last."""
    allowed = _allowed(document)
    if target:
        document.table(ENTRY, make=True)["enabled"] = True
        document.table((*ENTRY, "hooks"), make=True)["allowConversationAccess"] = True
        allowed += [SERVER] if allowed and SERVER not in allowed else []
    else:
        document.table(ENTRY[:-1]).pop(SERVER, None)
        document.drop_if_empty(ENTRY[:-1])
        allowed[:] = [name for name in allowed if name != SERVER] or allowed


def commands(document: Document, target: Target | None) -> list[list[str]]:
    """The arguments of `openclaw` that do what `set_permission` does, for a config that memwall does not rewrite."""
    had, allowed = permission_in(document), list(_allowed(document))
    set_permission(document, target)
    key, needed = ".".join(ENTRY), []
    if target and permission_in(document)[0] not in had:
        needed = [["config", "set", f"{key}.{name}", "true"] for name in ("enabled", "hooks.allowConversationAccess")]
    elif not target and any(wire.name == key for wire in had):
        needed = [["config", "unset", key]]
    if _allowed(document) != allowed:
        needed.append(["config", "set", "plugins.allow", json.dumps(_allowed(document))])
    return needed


def lacks_permission(document: Document) -> bool:
    return bool(commands(Document.holding(document.file, document.top), Target("", "")))


def switched_off(document: Document) -> str:
    """The user's own setting that keeps the plugin from working; empty if there is none."""
    plugins, denied = document.table(("plugins",)), document.table(("plugins",)).get("deny")
    switches = {
        "plugins.enabled": plugins.get("enabled") is False,
        "plugins.deny": isinstance(denied, list) and SERVER in denied,
        "allowPromptInjection": document.table((*ENTRY, "hooks")).get("allowPromptInjection") is False,
    }
    return next((f"`{name}` in {document.file}" for name, is_off in switches.items() if is_off), "")


def _allowed(document: Document) -> list[Any]:
    names: list[Any] = document.expect(document.table(("plugins",)).get("allow") or [], list, "`plugins.allow`")
    return names
