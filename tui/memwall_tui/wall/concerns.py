"""Each concern in words: its cause, and the key or command that clears it."""

from typing import NamedTuple

from memwall.api.health import Concern, Health
from memwall_tui.wall import labels
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.glyphs import LEVEL_MARKS
from memwall_tui.wall.look.lines import Line, width_of, wrap


class Advice(NamedTuple):
    cause: Phrase
    binding: str = ""  # the id of the key that clears it
    verb: Phrase | None = None


LIGHTS = {
    "index": Phrase("index"),
    "git": Phrase("git"),
    "agents": Phrase("agents"),
    "audit": Phrase("audit"),
}
_REVIEW = ("view_5", Phrase("review"))

ADVICE = {
    "layer_promotable": Advice(
        Phrase(
            "{layer} memory is {fill:.0%} full: {n} group of cases is ready.",
            "{layer} memory is {fill:.0%} full: {n} groups of cases are ready.",
        ),
        "view_6",
        Phrase("promote"),
    ),
    "layer_full": Advice(
        Phrase("{layer} memory is {fill:.0%} full."),
        "view_2",
        Phrase("archive or trim"),
    ),
    "index_failed": Advice(Phrase("{error}"), "reindex", Phrase("try again")),
    "keywords_only": Advice(Phrase("Search is by keyword only, because the model is set to none.")),
    "no_resident": Advice(
        Phrase("No resident process can run here, so the wall searches by keyword. `memwall index` embeds the notes.")
    ),
    "embedding_paused": Advice(
        Phrase("Embedding is paused with {n:,} passage to go.", "Embedding is paused with {n:,} passages to go."),
        "pause",
        Phrase("resume"),
    ),
    "no_git": Advice(Phrase("The vault is not in git, so notes have no history. `memwall init` adds it.")),
    "git_blocked": Advice(Phrase("{error}"), "closeout", Phrase("closeout")),
    "closeout_failed": Advice(
        Phrase("The last closeout could not commit."),
        "closeout",
        Phrase("try again, and see why"),
    ),
    "uncommitted": Advice(
        Phrase("{n:,} changed note is not committed.", "{n:,} changed notes are not committed."),
        "closeout",
        Phrase("closeout"),
    ),
    "secret": Advice(
        Phrase("{n} note holds a secret.", "{n} notes hold secrets."),
        *_REVIEW,
    ),
    "sync_conflict": Advice(Phrase("{n} sync conflict.", "{n} sync conflicts."), *_REVIEW),
    "proposal": Advice(
        Phrase("{n} agent's proposal waits.", "{n} agents' proposals wait."),
        *_REVIEW,
    ),
    "cooling_core": Advice(
        Phrase("{n} core memory is cooling.", "{n} core memories are cooling."),
        *_REVIEW,
    ),
    "findings": Advice(
        Phrase("{n} finding is open.", "{n} findings are open."),
        *_REVIEW,
    ),
    "no_agent": Advice(
        Phrase("No agent has used this memory yet. `memwall connect claude` (or codex, openclaw) wires one up.")
    ),
    "agents_silent": Advice(Phrase("No agent has come since {agent}, {n} days ago: run `memwall doctor`.")),
}


def level_mark(level: str) -> tuple[str, str]:
    return LEVEL_MARKS[level], "faint" if level == "off" else level


def worded(concern: Concern, wall: WallBase) -> tuple[Line, Line]:
    """Its cause, and the key that clears it if there is one."""
    advice, facts = ADVICE[concern.name], dict(concern.facts)
    if "layer" in facts:
        facts["layer"] = labels.LAYERS[facts["layer"]]()
    cause = advice.cause(**facts)
    role = {"alert": "bold", "off": "muted"}.get(concern.level, "")
    line = [level_mark(concern.level), (f" {cause[:1].upper()}{cause[1:]}", role)]
    if advice.verb is None:
        return line, []
    return line, [(f" {wall.key_for(advice.binding)}", "accent bold"), (f" {advice.verb()}", "accent")]


def wrapped(cause: Line, cure: Line, width: int) -> list[Line]:
    """The key is never parted from what it does."""
    *lines, last = wrap(cause, width, indent=2)
    return [*lines, last + cure] if width_of(last + cure) <= width else [*lines, last, [(" ", ""), *cure]]


def reassurance(health: Health) -> Line:
    """For when there is no fault so far."""
    if health.complete:
        return [level_mark("ok"), (f" {tr('All is well.')}", "ok bold")]
    return [level_mark("off"), (f" {tr('Checking…')}", "muted")]


def all_concerns(health: Health, wall: WallBase, width: int) -> list[Line]:
    well = [reassurance(health)] if health.level == "ok" else []
    return [*well, *(line for concern in health.concerns for line in wrapped(*worded(concern, wall), width))]
