"""Under a plot: which memory the cursor is on, how warm it is and how far from sleep."""

from collections.abc import Sequence

from memwall.api.notes import Note
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, joined, spread, width_of
from memwall_tui.wall.look.meters import bar, state_mark


def readout(note: Note, sharing: Sequence[Note], place: str, width: int) -> list[Line]:
    """`sharing` are the notes in its cell, and `place` names the part of the picture that it is in."""
    paths, roomy = [other.path for other in sharing], width >= 70
    aside = [[(place, "muted")]] if place and roomy else []
    if len(paths) > 1 and note.path in paths:
        aside.append([(tr("{n:,} of {total:,} here", n=paths.index(note.path) + 1, total=len(paths)), "accent")])
    first, *others = filter(None, _facts(note))
    facts = [heat_line(note, 10 * roomy), [(first, "")], *([(fact, "muted")] for fact in others)]
    while len(facts) > 2 and width_of(joined(facts, " · ")) > width:
        facts.pop()
    title = spread([state_mark(note.state), (f" {note.title}", "bold")], joined(aside), width)
    return [title, clip_line(joined(facts, " · "), width), clip_line([(note.lesson or note.summary, "muted")], width)]


def heat_line(note: Note, cells: int) -> Line:
    """Its heat as a bar of `cells`, a figure and a state."""
    meter = [*bar(note.heat, cells, note.state), (" ", "")] if cells else []
    return [(f"{tr('heat')} ", "muted"), *meter, (f"{note.heat:.2f} {labels.STATES[note.state]()}", note.state)]


def outlook(note: Note) -> str:
    if (days := note.sleeps_in) is None:
        return tr("never sleeps") if note.awake else ""
    return tr("sleeps in {span}", span=labels.days(days)) if days >= 1 else tr("sleeps within a day")


def _facts(note: Note) -> list[str]:
    """The most telling first."""
    return [
        outlook(note),
        tr("idle {span}", span=labels.days(note.idle_days)),
        labels.KINDS[note.kind](),
        tr("half-life {span}", span=labels.days(note.half_life)),
        tr("used on {n:,} day", "used on {n:,} days", n=note.days_used),
        note.path,
    ]
