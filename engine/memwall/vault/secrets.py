"""The one secret scanner: it runs before a note is written, indexed, briefed or committed."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from memwall.vault.secrets_rules import RULES, Rule

MASK = "[redacted]"


class Secret(NamedTuple):
    """Where a secret is: `text[start:end]` is its value, and `line` counts from 1."""

    rule: str
    line: int
    start: int
    end: int


def scan(text: str, allow: Collection[str] = ()) -> list[Secret]:
    """The secrets in `text`, in order and never overlapping. `allow` holds values, or their fingerprints."""
    lowered = text.lower()
    spans = [
        (start, -end, rank)
        for rank, rule in enumerate(RULES)
        if any(hint in lowered for hint in rule.hints)
        for start, end in _spans(rule, text)
    ]
    secrets: list[Secret] = []
    line, counted = 1, 0
    for start, negative_end, rank in sorted(spans):
        end = -negative_end
        if allow and _allowed(text[start:end], allow):
            continue
        if secrets and start < secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=max(end, secrets[-1].end))
            continue
        line, counted = line + text.count("\n", counted, start), start
        secrets.append(Secret(RULES[rank].name, line, start, end))
    return secrets


def mask(text: str, allow: Collection[str] = ()) -> str:
    """`text` with each secret's value replaced. Every line keeps its number."""
    parts, done = [], 0
    for secret in scan(text, allow):
        parts += [text[done : secret.start], MASK, "\n" * text.count("\n", secret.start, secret.end)]
        done = secret.end
    return "".join([*parts, text[done:]])


def fingerprint(value: str) -> str:
    """A name for a false alarm that the allow-list can hold in place of the value."""
    import hashlib

    return "sha256:" + hashlib.sha256(value.encode(errors="replace")).hexdigest()[:16]


def _allowed(value: str, allow: Collection[str]) -> bool:
    return value in allow or fingerprint(value) in allow


def _spans(rule: Rule, text: str) -> Iterator[tuple[int, int]]:
    for match in re.finditer(rule.pattern, text):
        if rule.is_real(match):
            yield match.span("value")
