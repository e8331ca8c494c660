"""The one secret scanner: it runs before a note is written, indexed, briefed or committed."""

import hashlib
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from memwall.vault.secrets_labels import LABEL_HINTS, Span, in_columns, under_title
from memwall.vault.secrets_rules import RULES, Rule

MASK = "[redacted]"
_HINTS = {hint for rule in RULES for hint in rule.hints}.union(LABEL_HINTS)


class Secret(NamedTuple):
    """Where a secret is: `text[start:end]` is its value, and `line` counts from 1."""

    rule: str
    line: int
    start: int
    end: int


def scan(text: str, allow: Collection[str] = (), titles: str = "") -> list[Secret]:
    """The secrets in `text`, in order and never overlapping.

    `allow` holds values, or their fingerprints. `titles` are what the text goes by, one to a line: any may be a label.
    """
    lowered = text.lower()
    hints = set(filter(lowered.__contains__, _HINTS))
    spans = [span for rule in RULES if not hints.isdisjoint(rule.hints) for span in _spans(rule, text)]
    if labels := [hint for hint in LABEL_HINTS if hint in hints]:
        spans += in_columns(text, lowered, labels)
    if labels or any(map(titles.lower().__contains__, LABEL_HINTS)):
        spans += under_title(text, titles)
    secrets: list[Secret] = []
    line, counted = 1, 0
    for start, end, name in sorted(spans, key=lambda span: (span[0], -span[1])):
        if allow and _allowed(text[start:end], allow):
            continue
        if secrets and start < secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=max(end, secrets[-1].end))
            continue
        line, counted = line + text.count("\n", counted, start), start
        secrets.append(Secret(name, line, start, end))
    return secrets


def mask(text: str, allow: Collection[str] = (), titles: str = "") -> str:
    """`text` with each secret's value replaced. Every line keeps its number."""
    parts, done = [], 0
    for secret in scan(text, allow, titles):
        parts += [text[done : secret.start], MASK, "\n" * text.count("\n", secret.start, secret.end)]
        done = secret.end
    return "".join([*parts, text[done:]])


def title_in(path: str) -> str:
    """A file's name is one of its note's titles."""
    return path.rpartition("/")[2][:-3]


def fingerprint(value: str) -> str:
    """A name for a false alarm that the allow-list can hold in place of the value."""
    return "sha256:" + hashlib.sha256(value.encode(errors="replace")).hexdigest()[:16]


def _allowed(value: str, allow: Collection[str]) -> bool:
    return value in allow or fingerprint(value) in allow


def _spans(rule: Rule, text: str) -> Iterator[Span]:
    for match in re.finditer(rule.pattern, text):
        if rule.is_real(match):
            yield *match.span("value"), rule.name
