"""Each concern in words: its cause, and the key or command that clears it."""

from memwall.api.health import Concern, Health
from memwall_tui.wall import labels
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.glyphs import LEVEL_MARKS
from memwall_tui.wall.look.lines import Line, width_of, wrap

CAUSES = {
    "layer_promotable": Phrase(
        "{layer} memory is {fill:.0%} full: {n} group of cases is ready.",
        "{layer} memory is {fill:.0%} full: {n} groups of cases are ready.",
    ),
    "layer_full": Phrase("{layer} memory is {fill:.0%} full."),
    "file_cut": Phrase("{host} reads only {limit:,} of {name}'s {size:,} {unit}."),
    "file_full": Phrase("{host} will soon cut {name} short: it is {fill:.0%} full."),
    "index_failed": Phrase("{error}"),
    "keywords_only": Phrase("Search is by keyword only, because the model is set to none."),
    "no_resident": Phrase(
        "No resident process can run here, so the wall searches by keyword. `memwall index` embeds the notes."
    ),
    "embedding_paused": Phrase(
        "Embedding is paused with {n:,} passage to go.", "Embedding is paused with {n:,} passages to go."
    ),
    "no_git": Phrase("The vault is not in git, so notes have no history. `memwall init` adds it."),
    "git_blocked": Phrase("{error}"),
    "closeout_failed": Phrase("The last closeout could not commit."),
    "uncommitted": Phrase("{n:,} changed note is not committed.", "{n:,} changed notes are not committed."),
    "secret": Phrase("{n} note holds a secret.", "{n} notes hold secrets."),
    "sync_conflict": Phrase("{n} sync conflict.", "{n} sync conflicts."),
    "proposal": Phrase("{n} agent's proposal waits.", "{n} agents' proposals wait."),
    "cooling_core": Phrase("{n} core memory is cooling.", "{n} core memories are cooling."),
    "findings": Phrase("{n} finding is open.", "{n} findings are open."),
    "no_agent": Phrase(
        "No agent has used this memory yet. `memwall connect claude` (or codex, openclaw) wires one up."
    ),
    "agents_silent": Phrase("No agent has come since {agent}, {n} days ago: run `memwall doctor`."),
}
CURES = {
    "layer_promotable": ("view_6", Phrase("promote")),
    **dict.fromkeys(("layer_full", "file_cut", "file_full"), ("room", Phrase("make room"))),
    "index_failed": ("reindex", Phrase("try again")),
    "embedding_paused": ("pause", Phrase("resume")),
    "git_blocked": ("closeout", Phrase("closeout")),
    "closeout_failed": ("closeout", Phrase("try again, and see why")),
    "uncommitted": ("closeout", Phrase("closeout")),
    **dict.fromkeys(("secret", "sync_conflict", "proposal", "cooling_core", "findings"), ("view_5", Phrase("review"))),
}
"""The id of the key that clears a concern, and what that key does."""


def level_mark(level: str) -> tuple[str, str]:
    return LEVEL_MARKS[level], "faint" if level == "off" else level


def cause_and_cure(concern: Concern, wall: WallBase) -> tuple[Line, Line]:
    """Its cause, and the key that clears it if there is one."""
    facts = dict(concern.facts)
    if "layer" in facts:
        facts["layer"] = labels.LAYERS[facts["layer"]]()
    if "unit" in facts:
        facts["unit"] = labels.UNITS[facts["unit"]]()
    cause = CAUSES[concern.name](**facts)
    role = {"alert": "bold", "off": "muted"}.get(concern.level, "")
    line = [level_mark(concern.level), (f" {cause[:1].upper()}{cause[1:]}", role)]
    if concern.name not in CURES:
        return line, []
    binding, verb = CURES[concern.name]
    return line, [(f" {wall.key_for(binding)}", "accent bold"), (f" {verb()}", "accent")]


def wrapped(cause: Line, cure: Line, width: int) -> list[Line]:
    """The key is never parted from what it does."""
    *lines, last = wrap(cause, width, indent=2)
    return [*lines, last + cure] if width_of(last + cure) <= width else [*lines, last, [(" ", ""), *cure]]


def all_well(health: Health) -> Line:
    """For when there is no fault so far."""
    if health.complete:
        return [level_mark("ok"), (f" {tr('All is well.')}", "ok bold")]
    return [level_mark("off"), (f" {tr('Checking…')}", "muted")]


def all_concerns(health: Health, wall: WallBase, width: int) -> list[Line]:
    well = [all_well(health)] if health.level == "ok" else []
    return [*well, *(line for concern in health.concerns for line in wrapped(*cause_and_cure(concern, wall), width))]
