"""Where this machine's agent hosts keep their memory, by their variables and their own settings."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.vault.tool_settings import read_settings


def claude_folder() -> Path:
    return _place(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def claude_moved_memory(settings: Path) -> Path | None:
    """The folder that `autoMemoryDirectory` names in one of Claude Code's settings files."""
    named = read_settings(settings).get("autoMemoryDirectory")
    return _place(named) if isinstance(named, str) and named.startswith(("/", "~")) else None


def codex_memory() -> Path:
    return _place(os.environ.get("CODEX_HOME") or "~/.codex") / "memories"


def openclaw_config() -> Path:
    folder, name = os.path.split(os.environ.get("OPENCLAW_CONFIG_PATH", ""))
    return _place(folder or ".", _openclaw_home()) / name if name else _openclaw_state() / "openclaw.json"


def openclaw_folder() -> Path:
    """Where it looks for the user's plugins and skills. A config that is moved alone takes them along."""
    return _openclaw_state() if os.environ.get("OPENCLAW_STATE_DIR") else openclaw_config().parent


def openclaw_workspaces() -> list[Path]:
    """All that its variables and its config may mean, whether or not they exist."""
    state, agents = _openclaw_state(), _table(read_settings(openclaw_config()), "agents")
    shared = _table(agents, "defaults").get("workspace")
    named = [os.environ.get("OPENCLAW_WORKSPACE_DIR"), shared]
    for name, agent in _agents(agents).items():
        named.append(agent.get("workspace") or (f"{shared}/{name}" if shared else None))
    places = [_place(each, _openclaw_home()) for each in named if isinstance(each, str) and each]
    return [*places, state / "workspace", *sorted(state.glob("workspace-*"))]


def openclaw_limit(workspace: Path, key: str = "bootstrapMaxChars") -> int | None:
    limit = openclaw_setting(workspace, key)
    return limit if type(limit) is int and limit > 0 else None


def openclaw_setting(workspace: Path, key: str) -> object:
    """What is set for the agent of a workspace, or else for every agent; None if nothing is."""
    beside = workspace.with_name("openclaw.json") if workspace.name else workspace
    for file in dict.fromkeys([beside, openclaw_config()]):
        if key.encode() in _bytes(file) and (file == beside or workspace in openclaw_workspaces()):
            agents = _table(read_settings(file), "agents")
            own = [
                agent
                for name, agent in _agents(agents).items()
                if workspace == _place(str(agent.get("workspace") or ""), _openclaw_home())
                or workspace.name == ("workspace" if name == "main" else f"workspace-{name}")
            ]
            return next((table[key] for table in (*own, _table(agents, "defaults")) if table.get(key)), None)
    return None


def obsidian_vaults() -> list[Path]:
    """Those in Obsidian's own list, on Linux (also as a Flatpak or a snap) and macOS."""
    folders = (
        os.environ.get("XDG_CONFIG_HOME") or "~/.config",
        "~/.var/app/md.obsidian.Obsidian/config",
        "~/snap/obsidian/current/.config",
        "~/Library/Application Support",
    )
    lists = (_table(read_settings(_place(folder) / "obsidian/obsidian.json"), "vaults") for folder in folders)
    paths = (_table(vaults, key).get("path") for vaults in lists for key in vaults)
    return [_place(path) for path in paths if isinstance(path, str) and path]


def _openclaw_home() -> Path:
    return _place(os.environ.get("OPENCLAW_HOME") or "~")


def _openclaw_state() -> Path:
    """`openclaw --profile NAME` makes a folder of its own. With the variable alone, OpenClaw keeps to the usual one."""
    home, profile = _openclaw_home(), os.environ.get("OPENCLAW_PROFILE")
    usual = f"~/.openclaw-{profile}" if profile and os.path.isdir(home / f".openclaw-{profile}") else "~/.openclaw"
    return _place(os.environ.get("OPENCLAW_STATE_DIR") or usual, home)


def _agents(agents: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """By name. Older releases keep them in a list."""
    listed = agents["list"] if isinstance(agents.get("list"), list) else []
    entries = _table(agents, "entries")
    older = {str(agent.get("id")): agent for agent in listed if isinstance(agent, dict)}
    return older | {name: _table(entries, name) for name in entries}


def _table(table: dict[str, Any], key: str) -> dict[str, Any]:
    return found if isinstance(found := table.get(key), dict) else {}


def _bytes(file: Path) -> bytes:
    with suppress(MemwallError):
        return read_if_there(file) or b""
    return b""


def _place(written: str, home: Path | None = None) -> Path:
    written = re.sub("[\0\ud800-\udc7f\udd00-\udfff]", "", written)  # JSON can spell what no path can hold
    if home and written.partition("/")[0] == "~":
        written = f"{home}{written[1:]}"
    return Path(os.path.realpath(os.path.expanduser(written)))
