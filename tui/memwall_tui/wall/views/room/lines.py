"""The parts of a plan as lines: the gauges to choose from, a step, and what fills the gauge."""

from collections.abc import Mapping, Sequence

from memwall.api.notes import Note, gauge_level
from memwall.api.room import RoomPlan, Share, Step
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, clip_start, fit, paragraphs, spread, width_of
from memwall_tui.wall.look.markdown import markdown_lines
from memwall_tui.wall.look.meters import LEVEL_ROLES, bar, compact, percent, state_mark
from memwall_tui.wall.views.room import wording

_MOST_LISTED = 300
_PARTS_SHOWN = 6


def tabs(snapshot: Snapshot, chosen: str, width: int) -> Line:
    """Every gauge, or as many as fit with the chosen one in sight."""
    gauges, parts = snapshot.status.gauges, []
    for name, label in labels.gauge_names(snapshot.status).items():
        ground = " on accent/20" if name == chosen else ""
        figure = (f"{percent(gauges[name].fill)} ", LEVEL_ROLES[gauges[name].level] + ground)
        parts.append([(f" {label} ", f"accent bold{ground}" if ground else "muted"), figure])
    place = list(gauges).index(chosen)
    first = next((at for at in range(place) if sum(map(width_of, parts[at : place + 1])) < width - 2), place)
    return clip_line([("…" * bool(first), "muted"), *(span for part in parts[first:] for span in part)], width)


def meter(left: Line, fill: float | None, plan: RoomPlan, snapshot: Snapshot, width: int) -> Line:
    """All of a plan's bars have one scale, so that they can be compared."""
    if fill is None:
        return clip_line(left, width)
    role = LEVEL_ROLES[gauge_level(fill, snapshot.memory.config)]
    cells = bar(fill / max(plan.fill, 1), min(width // 4, 30), role) if width >= 56 else []
    return spread(left, [*cells, (fit(percent(fill), 5, "right"), f"{role} bold")], width)


def about(step: Step, plan: RoomPlan, notes: Mapping[str, Note], promote_key: str, width: int) -> list[Line]:
    """What a step does, and to which memories."""
    concerned = [notes[path] for path in step.paths if path in notes]
    lines = [*paragraphs(wording.effect(step, plan, sum(note.awake for note in concerned), promote_key), width), []]
    if step.rules:
        return lines + markdown_lines("\n\n".join(f"#{rule.markdown}" for rule in step.rules), width)
    concerned.sort(key=lambda note: (not note.awake, -note.heat))  # the one that would be missed most comes first
    for note in concerned[:_MOST_LISTED]:
        lines.append(
            spread([state_mark(note.state), (f" {note.title}", "")], [(labels.KINDS[note.kind](), "faint")], width)
        )
    return [*lines, *_more(len(concerned) - _MOST_LISTED)]


def shares(found: Sequence[Share], width: int) -> list[Line]:
    """Each folder or section, with the largest of what it holds."""
    total, lines = sum(share.size for share in found) or 1, []
    shown = _MOST_LISTED if len(found) == 1 else _PARTS_SHOWN if len(found) < _PARTS_SHOWN else _PARTS_SHOWN // 2
    for share in found[:_MOST_LISTED]:
        figures = [
            (fit(f"{share.size / total:.0%}", 4, "right"), "muted"),
            (fit(compact(share.size), 6, "right"), "bold"),
        ]
        # Folders differ at their ends, so a long one loses its start.
        name = clip_start(share.name, width - width_of(figures) - 1) if share.name.endswith("/") else share.name
        lines.append(spread([(name, "bold")], figures, width))
        lines += [
            spread([(f"  {part.name}", "")], [(compact(part.size), "muted")], width) for part in share.parts[:shown]
        ]
        lines += _more(len(share.parts) - shown)
    return lines


def _more(count: int) -> list[Line]:
    return [[(f"  {tr('{n} more', n=count)}", "faint")]] if count > 0 else []
