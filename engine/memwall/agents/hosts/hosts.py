"""What each host supports, and where it keeps it."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from memwall.api import UsageError
from memwall.api.hosts import openclaw_config, openclaw_folder

NAMES = ("claude", "codex", "openclaw")


class Host(NamedTuple):
    name: str
    title: str
    folder: Path
    hooks: Path | None
    tools: str  # a pattern for the names of those that can read or write a note
    servers: Path
    servers_key: tuple[str, ...]
    server_extras: dict[str, Any]
    skills: Path
    advice: str  # what the user does after connecting
    acting_tools: str = ""  # a pattern for the names of those that change a file or run a command
    failing_tools: str = ""  # where a failed call is an event of its own: the tools that may have written by then
    server_gets: str = "all"  # of the user's variables: "all", those "named" in `env_vars`, or "none"
    plugin: Path | None = None  # the folder for ours, where a plugin takes the place of hooks

    @property
    def skill(self) -> Path:
        return self.skills / "memwall" / "SKILL.md"


def host(name: str) -> Host:
    known = {"claude": _claude, "claude-code": _claude, "codex": _codex, "openclaw": _openclaw}
    if name.lower() not in known:
        cure = f"Choose from {', '.join(NAMES)}; any other can run `memwall mcp --vault DIR` as an MCP server."
        raise UsageError(f"There is no host `{name}`", cure)
    return known[name.lower()]()


def _claude() -> Host:
    folder = _place("CLAUDE_CONFIG_DIR", "~/.claude")
    return Host(
        name="claude",
        title="Claude Code",
        folder=folder,
        hooks=folder / "settings.json",
        tools="Read|Write|Edit|MultiEdit|Bash",
        acting_tools="Write|Edit|MultiEdit|NotebookEdit|Bash",
        failing_tools="Bash",
        servers=_place("CLAUDE_CONFIG_DIR", "~") / ".claude.json",
        servers_key=("mcpServers",),
        server_extras={"type": "stdio"},
        skills=folder / "skills",
        advice="Start a new conversation in Claude Code.",
    )


def _codex() -> Host:
    folder = _place("CODEX_HOME", "~/.codex")
    return Host(
        name="codex",
        title="Codex",
        folder=folder,
        hooks=folder / "hooks.json",
        tools="apply_patch|Bash",
        acting_tools="apply_patch|Bash",
        servers=folder / "config.toml",
        servers_key=("mcp_servers",),
        server_extras={"startup_timeout_sec": 30, "tool_timeout_sec": 180},
        skills=Path.home() / ".agents" / "skills",
        advice="Start Codex and trust memwall's five hooks in /hooks: until then it skips them.",
        server_gets="named",
    )


def _openclaw() -> Host:
    folder = openclaw_folder()
    return Host(
        name="openclaw",
        title="OpenClaw",
        folder=folder,
        hooks=None,
        tools="",
        servers=openclaw_config(),
        servers_key=("mcp", "servers"),
        server_extras={},
        skills=folder / "skills",
        advice="Restart the OpenClaw gateway. Groups, channels, cron jobs and subagents are given no memory.",
        server_gets="none",
        plugin=folder / "extensions" / "memwall",
    )


def _place(variable: str, default: str) -> Path:
    return Path(os.path.abspath(os.path.expanduser(os.environ.get(variable) or default)))
