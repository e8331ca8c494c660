"""Reconcile's evidence, as `check` and `remember` print it."""

from collections.abc import Iterable, Iterator

from memwall.api.writing import Match, SecretAt
from memwall.text.strings import one_line
from memwall_tui.cli.output import GLYPHS

_SHOWN, _GLIMPSE = 600, 200
_REASONS = {
    "negation": "one denies the other",
    "value": "a value differs",
    "opposite": "they say opposite things",
    "order": "the order or the roles differ",
    "name": "a name differs",
    "word": "a word differs",
    "superseded": "it said this, and is no longer held true",
    "meaning": "both can hardly be true",
    "changed": "it may be what has changed",
}


def explained(matches: Iterable[Match], secrets: Iterable[SecretAt] = ()) -> Iterator[str]:
    for secret in secrets:
        yield f"  line {secret.line}: {secret.rule}"
    for match in matches:
        if match.relation == "related":
            yield f"  {GLYPHS[match.state]} {match.address} (related): {one_line(match.passage, _GLIMPSE)}"
            continue
        why = _REASONS.get(match.reason) or ("says the same" if match.relation == "duplicate" else "same subject")
        where = match.address if match.entry else f"{match.path}:{match.line}"
        yield f"  {GLYPHS[match.state]} {where} ({match.state}): {why}"
        yield f"      says     {one_line(match.passage, _SHOWN)}"
        if match.diff:
            yield f"      changes  {one_line(match.diff, _SHOWN)}"
