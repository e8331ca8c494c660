"""A finding in a few words: its row in the queue."""

from memwall.api.auditing import Finding
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, fit, spread
from memwall_tui.wall.look.meters import compact
from memwall_tui.wall.views.review import wording

SEVERITY_MARKS = {"high": ("■", "alert"), "medium": ("▲", "warning"), "low": ("○", "muted")}
_KIND_CELLS = 14


def subject(found: Finding) -> str:
    """The few words that tell a finding from the others of its kind."""
    facts = found.facts
    if found.members:
        return f"{labels.FINDINGS(n=len(found.members)).strip()}: {' · '.join(map(subject, found.members[:6]))}"
    if found.kind == "layer_full":
        return f"{labels.LAYERS[facts['layer']]()} {tr('{fill:.0%} full', fill=facts['fill'])}"
    if found.kind == "file_cut":
        return f"{facts['name']} {tr('{fill:.0%} full', fill=facts['fill'])}"
    if found.kind == "unpushed":
        return tr("{n:,} commit", "{n:,} commits", n=facts["commits"])
    name = facts.get("path", "").rpartition("/")[2] or facts.get("path")
    return str(facts.get("title") or facts.get("label") or name or facts["titles"][0])


def queue_row(found: Finding, width: int, place: str = "") -> Line:
    mark, role = SEVERITY_MARKS[found.severity]
    kind = wording.KINDS[found.kind]()
    column = kind if place else fit(kind, _KIND_CELLS + (width > 56))
    figure = place or (figure_of(found) if width > 48 else "")
    row: Line = [(f"{mark} ", role), (f"{column} ", "muted"), (subject(found), "")]
    return spread(row, [(f" {figure}", "muted")], width) if figure else row


def figure_of(found: Finding) -> str:
    """The number by which findings of one kind differ."""
    facts = found.facts
    if found.kind in ("promotable", "oversized") and not found.members:
        return tr("{count} tokens", count=compact(facts["tokens"]))
    if "values" in facts:
        return f"{' / '.join(map(compact, facts['values'][:2]))}{' / …' * (len(facts['values']) > 2)} {facts['unit']}"
    if "times" in facts:
        return tr("{n:,} times", n=facts["times"])
    if found.kind == "broken_link" and not found.members:
        return tr("{n:,} link", "{n:,} links", n=len(found.evidence))
    if "overlap" in facts:
        return tr("{share:.0%} alike", share=facts["overlap"])
    return (
        wording.SPANS[found.kind](span=labels.days(facts["days"]))
        if "days" in facts and found.kind in wording.SPANS
        else ""
    )
