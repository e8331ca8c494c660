"""What the states, layers, tiers and kinds are called, and how counts and spans of time are worded."""

import time

from memwall.api.notes import Status
from memwall_tui.wall.language import Phrase, phrases, tr

STATES = phrases("hot", "cooling", "dormant", "archived")
LAYERS = phrases("identity", "procedural", "episodic", "library")
TIERS = phrases("core", "experience", "case", "daily")
KINDS = phrases("identity", "rule", "decision", "workflow", "skill", "case", "project", "loop", "daily", "note")
LIGHTS = phrases("index", "git", "agents", "audit")
SEVERITIES = phrases("high", "medium", "low")
UNITS = phrases("tokens", "characters", "lines", "bytes")

NOTES = Phrase("{n:,} note", "{n:,} notes")
TOKENS = Phrase("{n:,} token", "{n:,} tokens")
MEMORIES = Phrase("{n:,} memory", "{n:,} memories")
DAYS = Phrase("{n:,} day", "{n:,} days")
FINDINGS = Phrase("{n:,} finding", "{n:,} findings")
_CUT = Phrase("{host} reads only {limit:,} of these {size:,} {unit}.")
_WHOLE = Phrase("{host} reads all {size:,} {unit}, and would stop at {limit:,}.")


def gauge_names(status: Status) -> dict[str, str]:
    """What to call each gauge. Where every loaded file has the same name, its folder alone tells it apart."""
    alike = len(status.loaded) > 1 and len({file.name.rpartition("/")[2] for file in status.loaded}) == 1
    files = {file.path: (file.name.rpartition("/")[0] if alike else "") or file.name for file in status.loaded}
    return {layer: LAYERS[layer]() for layer in status.layers} | files


def host_reads(host: str, size: int, limit: int, unit: str) -> str:
    return (_CUT if size > limit else _WHOLE)(host=host, size=size, limit=limit, unit=UNITS[unit]())


def make_room(key: str) -> str:
    return f"{key} {tr('make room')}"


def date(when: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(when))


def days(count: float) -> str:
    """A short span of days, for a column: `12 d`, `3.2 y`."""
    return tr("{n} d", n=round(count)) if count < 999.5 else tr("{n:.1f} y", n=count / 365.25)


def span(seconds: float) -> str:
    if seconds < 3600:
        return tr("{n} min", n=max(1, int(seconds // 60)))
    return tr("{n} h", n=int(seconds // 3600)) if seconds < 86400 else days(seconds // 86400)


def ago(seconds: float) -> str:
    return tr("just now") if seconds < 60 else tr("{span} ago", span=span(seconds))
