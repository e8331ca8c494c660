"""What the states, layers, tiers and kinds are called, and how counts and spans of time are worded."""

from memwall_tui.wall.language import Phrase, tr

STATES = {
    "hot": Phrase("hot"),
    "cooling": Phrase("cooling"),
    "dormant": Phrase("dormant"),
    "archived": Phrase("archived"),
}
LAYERS = {
    "identity": Phrase("identity"),
    "procedural": Phrase("procedural"),
    "episodic": Phrase("episodic"),
    "library": Phrase("library"),
}
TIERS = {
    "core": Phrase("core"),
    "experience": Phrase("experience"),
    "case": Phrase("case"),
    "daily": Phrase("daily"),
}
KINDS = {
    "identity": LAYERS["identity"],
    "rule": Phrase("rule"),
    "decision": Phrase("decision"),
    "workflow": Phrase("workflow"),
    "skill": Phrase("skill"),
    "case": TIERS["case"],
    "project": Phrase("project"),
    "loop": Phrase("loop"),
    "daily": TIERS["daily"],
    "note": Phrase("note"),
}


NOTES = Phrase("{n:,} note", "{n:,} notes")
DAYS = Phrase("{n:,} day", "{n:,} days")


def days(count: float) -> str:
    """A short span of days, for a column: `12 d`, `3.2 y`."""
    return tr("{n} d", n=round(count)) if count < 999.5 else tr("{n:.1f} y", n=count / 365.25)


def span(seconds: float) -> str:
    if seconds < 3600:
        return tr("{n} min", n=max(1, int(seconds // 60)))
    return tr("{n} h", n=int(seconds // 3600)) if seconds < 86400 else days(seconds // 86400)


def ago(seconds: float) -> str:
    return tr("just now") if seconds < 60 else tr("{span} ago", span=span(seconds))
