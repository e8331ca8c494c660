"""Answering findings: accept, snooze or dismiss. However many are answered at once, it is one step to undo."""

from collections.abc import Iterable, Sequence

from memwall.audit.finding import KINDS, Finding
from memwall.audit.fixes import RETIRES, run_fix
from memwall.audit.inspection import audit_settings
from memwall.audit.past_answers import EVENT, PastAnswers
from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.system.errors import MemwallError, UsageError
from memwall.text.dates import DAY
from memwall.text.strings import counted
from memwall.vault.root import require_person

ANSWERS = ("accept", "snooze", "dismiss")
_SHORTEST_ID = 4
_BY_HAND = {
    "secret": "Take the secret out of the note, and say where it is kept instead.",
    "sync_conflict": "Edit the note, keeping what matters of both versions.",
    "frontmatter": 'Correct the header. Put single quotes around a value that starts with `, @ or ", or holds a colon.',
    "stale_figure": "Correct the old figure in its file, or take it out.",
    "outdated_rule": "Edit the rule, so that it says what holds now.",
    "broken_link": "Correct the links, or put back what they led to.",
    "promotable": "Promote them with `memwall promote`, or on the wall (6).",
    "layer_full": "Press M on the wall for the steps that would make room.",
    "file_cut": "`memwall trim` moves its sleeping entries out; M on the wall shows the other steps.",
    "proposal": "A note that it names is gone, so it can only be dismissed.",
    "unpushed": "Run `git push`: memwall never does.",
}


def answer(
    catalog: Catalog, findings: Iterable[Finding], verdict: str, *, fix: str | None = None, days: int | None = None
) -> list[Finding]:
    """Record the verdict, and return the single findings that it answered. `accept` skips those without the fix."""
    require_person(catalog.vault.actor, "answers findings", "Ask the user to look at `memwall audit`.")
    if verdict not in ANSWERS:
        raise UsageError(f"`{verdict}` is no answer", f"Choose from {', '.join(ANSWERS)}.")
    singles = list({single.id: single for found in findings for single in found.singles}.values())
    with Action(catalog, verdict) as action:
        singles = list(filter(PastAnswers(catalog).is_open, singles))
        done = (
            _run_fixes(catalog, action, singles, fix) if verdict == "accept" else dict.fromkeys(f.id for f in singles)
        )
        answered = [single for single in singles if single.id in done]
        until = round(catalog.vault.now() + (days or audit_settings(catalog).snooze_days) * DAY)
        for found in answered:
            extra = {"until": until} if verdict == "snooze" else {"fix": done[found.id]} if verdict == "accept" else {}
            path = found.paths[0] if found.paths else ""
            action.record(EVENT, path, finding=found.id, kind=found.kind, answer=verdict, marks=found.marks, **extra)
            action.concerns(found.paths)
        action.label = _label(answered, verdict, set(filter(None, done.values())))
    return answered


def chosen(findings: Sequence[Finding], name: str) -> list[Finding]:
    """The findings that `name` means: one by its id, or the start of it; or all of a kind."""
    kind = name.replace("-", "_")
    if kind in KINDS:
        found = [each for each in findings if each.kind == kind]
    else:
        every = {each.id: each for outer in findings for each in (outer, *outer.members)}
        found = [each for known, each in every.items() if len(name) >= _SHORTEST_ID and known.startswith(name.lower())]
        if len(found) > 1:
            raise UsageError(f"Several findings start with {name}", "Give the whole id.")
    if not found:
        raise MemwallError(f"There is no open finding {name}", "`memwall audit` lists those that are open.")
    return found


def _run_fixes(catalog: Catalog, action: Action, findings: list[Finding], wanted: str | None) -> dict[str, str | None]:
    done: dict[str, str | None] = {}
    retired: set[str] = set()
    for found in findings:
        name = wanted or next(iter(found.fixes), "")
        # Of three notes alike, two must not each be archived in favour of the other. What is left comes up again.
        if name in found.fixes and retired.isdisjoint(found.paths):
            run_fix(catalog, action, found, name)
            done[found.id] = name
            if name in RETIRES or found.kind == "proposal":
                retired.update(found.paths)
    if findings and not done:
        raise _no_fix(findings[0], wanted)
    return done


def _no_fix(found: Finding, wanted: str | None) -> MemwallError:
    if wanted and found.fixes:
        return UsageError(f"`{wanted}` is no fix for this finding", f"Choose from {', '.join(found.fixes)}.")
    return MemwallError("This finding has no fix to accept", by_hand(found))


def by_hand(found: Finding) -> str:
    """What to do about a finding that has no fix."""
    return _BY_HAND.get(found.kind, "Edit the note, or snooze or dismiss the finding.")


def _label(answered: list[Finding], verdict: str, fixes: set[str]) -> str:
    verb = fixes.pop() if len(fixes) == 1 else verdict
    if len(answered) == 1:
        return f"{verb}: {answered[0].message}"
    return f"{verb}: {counted(len(answered), 'finding')}"
