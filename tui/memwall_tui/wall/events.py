"""The ledger's events, and a closeout's steps and outcome, in words."""

import time
from typing import TYPE_CHECKING

from memwall.api.snapshot import Event
from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase, tr

if TYPE_CHECKING:
    from memwall.api.closing import Closeout

_USES = {
    "search": Phrase("recalled"),
    "hook": Phrase("recalled"),
    "wake": Phrase("warmed"),
    "edit": Phrase("edited", context="event"),
    "duplicate": Phrase("repeated"),
}
_TYPES = {
    "create": (Phrase("wrote"), "ok"),
    "move": (Phrase("moved"), "muted"),
    "closeout": (Phrase("closeout"), "accent"),
    "audit": (Phrase("audit"), "muted"),
    "brief": (Phrase("brief"), "accent"),
    "action": (Phrase("did"), "warning"),
    "promote": (Phrase("promoted"), "core"),
    "proposal": (Phrase("proposed"), "warning"),
    "skill": (labels.KINDS["skill"], "core"),
    "reflect": (Phrase("reflect"), "muted"),
}
# Bookkeeping, or told by the event beside it.
UNSHOWN = ("seen", "retract", "proposal_note", "answer", "import", "trim", "wrote", "mark")
CLOSEOUT_STEPS = {
    "find": Phrase("finding changes"),
    "scan": Phrase("scanning for secrets"),
    "index": Phrase("indexing"),
    "reconcile": Phrase("reconciling"),
    "map": Phrase("writing INDEX.md"),
    "commit": Phrase("committing"),
    "audit": Phrase("auditing"),
}
_HELD_NAMED = 2


def verb(event: Event) -> tuple[str, str]:
    """What happened, and its role."""
    if event.type == "use" and event.data.get("woke") is True:
        return tr("woke"), "hot bold"
    if event.type == "use":
        return _USES.get(str(event.data.get("how")), Phrase("read"))(), "cooling"
    phrase, role = _TYPES.get(event.type, (None, "muted"))
    return phrase() if phrase else event.type, role


def moment(when: float, now: float) -> str:
    """Five cells: the time if it is today, else the day."""
    then = time.localtime(when)
    return time.strftime("%H:%M" if then[:3] == time.localtime(now)[:3] else "%m-%d", then)


def details(event: Event) -> str:
    """What to say of an event, if not the title of its note."""
    data = event.data
    notes = [labels.NOTES(n=data["notes"])] if isinstance(data.get("notes"), int) else []
    if event.type == "audit":
        return tr("{n} open", n=data.get("open", 0))
    if event.type == "reflect" and isinstance(themes := data.get("themes"), list):
        return " · ".join(str(theme[0]) for theme in themes if isinstance(theme, list) and theme)
    told = [str(data.get("commit", ""))[:7], *(str(data.get(key, "")) for key in ("label", "message", "title"))]
    return ", ".join([*notes, *filter(None, told)])


def closeout_step(step: str) -> str:
    number = list(CLOSEOUT_STEPS).index(step) + 1
    return f"{tr('closeout').capitalize()} {number}/{len(CLOSEOUT_STEPS)}: {CLOSEOUT_STEPS[step]()}…"


def closeout_outcome(report: "Closeout", review_key: str) -> str:
    parts = [tr("Closed out: no note to commit.")]
    if report.commit and report.committed:
        notes = labels.NOTES(n=len(report.committed))
        parts = [tr("Committed {notes} as {commit}.", notes=notes, commit=report.commit[:7])]
    for held in report.held[:_HELD_NAMED]:
        parts.append(tr("Held back {path}: {reason}", path=held.path, reason=held.reason))
    if report.findings:
        parts.append(tr("{n} to review ({key}).", n=len(report.findings), key=review_key))
    return " ".join([*parts, *report.notices])
