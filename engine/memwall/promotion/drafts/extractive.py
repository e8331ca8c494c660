"""A rule drafted without a language model: one sentence on the subject, then the cases' own lessons."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from memwall.promotion.drafts.enumeration import enumeration, language_of
from memwall.promotion.drafts.lessons import Lesson, lessons
from memwall.text.blocks import parse
from memwall.text.tokens import estimate_tokens
from memwall.writing.reconcile.wording import NEGATIONS, is_value, keys

_LINE = 32  # tokens
_SAME_LESSON = 0.75
_LEADS = {
    "en": "Check these when working with {}.",
    "zh": "涉及{}时先核对这些。",
    "vi": "Lưu ý khi làm với {}.",
}


class Extract(NamedTuple):
    text: str
    left_out: int  # distinct lessons that there was no room for


def extract(cases: Sequence[tuple[str, str]], subject: Sequence[str], budget: int) -> Extract:
    """From (title, body) pairs, the most important first. The lead and one lesson are kept whatever the budget."""
    choices = _distinct([lessons(title, body) for title, body in cases])
    language = language_of([body or title for title, body in cases])
    leads = [_LEADS[language].format(enumeration(subject[:count], language)) for count in (3, 2, 1)]
    needed = sum(_shortest(options).tokens for options in choices)
    lead = next((lead for lead in leads if estimate_tokens(lead) + needed < budget), leads[-1])
    chosen = _fit(choices, budget - estimate_tokens(lead) - 1)
    return Extract(f"{lead}\n\n{_checklist(chosen)}", len(choices) - len(chosen))


def additions(cases: Sequence[tuple[str, str]], rule: str) -> str:
    """A checklist line for each case whose lesson the text of `rule` does not hold yet."""
    known = [[Lesson(line, 0.0)] for block in parse(rule).blocks for line in block.text.splitlines()]
    new = _distinct([lessons(title, body) for title, body in cases], known)
    return _checklist(_fit(new, sum(max(_shortest(options).tokens, _LINE) for options in new))) if new else ""


def _checklist(chosen: list[Lesson]) -> str:
    return "\n".join(f"- {lesson.text}" for lesson in chosen)


def _distinct(cases: list[list[Lesson]], known: Sequence[list[Lesson]] = ()) -> list[list[Lesson]]:
    """The cases that teach something which neither an earlier one nor any of `known` does."""
    seen: dict[frozenset[str], list[frozenset[str]]] = defaultdict(list)

    def repeats(lesson: Lesson) -> bool:
        terms = lesson.terms
        return any(len(terms & other) > _SAME_LESSON * len(terms | other) for other in seen[_values(lesson)][-300:])

    kept = []
    for position, options in enumerate([*known, *cases]):
        if position >= len(known):
            if repeats(max(options, key=lambda lesson: lesson.worth)) or repeats(_shortest(options)):
                continue
            kept.append(options)
        for lesson in options:
            seen[_values(lesson)].append(lesson.terms)
    return kept


def _values(lesson: Lesson) -> frozenset[str]:
    """A changed number or a negation makes another lesson, however alike the rest."""
    return frozenset(key for key in keys(lesson.text) if key in NEGATIONS or is_value(key))


def _shortest(options: list[Lesson]) -> Lesson:
    """The shortest that still says something."""
    enough = min(2.0, max(lesson.worth for lesson in options))
    return min((lesson for lesson in options if lesson.worth >= enough), key=lambda lesson: lesson.tokens)


def _fit(choices: list[list[Lesson]], room: int) -> list[Lesson]:
    """A line for as many cases as fit; what room is left goes where it buys the most."""
    chosen: dict[int, Lesson] = {}
    for case, options in enumerate(choices):
        if (lesson := _shortest(options)).tokens <= room:
            chosen[case], room = lesson, room - lesson.tokens
    while upgrades := [
        ((lesson.worth - now.worth) / max(lesson.tokens - now.tokens, 1), case, lesson)
        for case, now in chosen.items()
        for lesson in choices[case]
        if lesson.worth > now.worth and lesson.tokens - now.tokens <= room
    ]:
        _, case, lesson = max(upgrades)
        room -= lesson.tokens - chosen[case].tokens
        chosen[case] = lesson
    return list(chosen.values()) or [min(map(_shortest, choices), key=lambda lesson: lesson.tokens)]
