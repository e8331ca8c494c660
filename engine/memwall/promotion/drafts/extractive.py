"""A rule drafted without a language model: one sentence on the subject, then the cases' own lessons."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from memwall.promotion.drafts.lessons import Lesson, lessons
from memwall.text.blocks import parse
from memwall.text.scripts import is_chinese, language
from memwall.text.tokens import estimate_tokens
from memwall.writing.reconcile.wording import NEGATIONS, is_value, keys

_LINE = 32  # tokens
_SAME_LESSON = 0.75
_LEADS = {
    "en": "Check these when working with {}.",
    "zh": "涉及{}时先核对这些。",
    "vi": "Lưu ý khi làm với {}.",
}
_COMMA = {"en": ", ", "zh": "、", "vi": ", "}
_AND = {"en": " and ", "zh": "和", "vi": " và "}


class Extract(NamedTuple):
    text: str
    left_out: int  # distinct lessons that there was no room for


def extract(cases: Sequence[tuple[str, str]], subject: Sequence[str], budget: int) -> Extract:
    """Draft from (title, body) pairs, most important first. The lead and one lesson are kept whatever the budget."""
    choices = _distinct([lessons(title, body) for title, body in cases])
    code = _language_of(cases)
    leads = [_LEADS[code].format(_listed(subject[:count], code)) for count in (3, 2, 1)]
    needed = sum(_shortest(options).tokens for options in choices)
    lead = next((lead for lead in leads if estimate_tokens(lead) + needed < budget), leads[-1])
    chosen = _fit(choices, budget - estimate_tokens(lead) - 1)
    return Extract(f"{lead}\n\n{_checklist(chosen)}", len(choices) - len(chosen))


def title_for(cases: Sequence[tuple[str, str]], subject: Sequence[str]) -> str:
    title = _listed(subject, _language_of(cases))
    return title[0].upper() + title[1:] if title.split()[0].islower() else title


def additions(cases: Sequence[tuple[str, str]], rule: str) -> str:
    """A checklist line for each case whose lesson the text of `rule` does not hold yet."""
    known = [[Lesson(line, 0.0)] for block in parse(rule).blocks for line in block.text.splitlines()]
    new = _distinct([lessons(title, body) for title, body in cases], known)
    return _checklist(_fit(new, sum(max(_shortest(options).tokens, _LINE) for options in new))) if new else ""


def _language_of(cases: Sequence[tuple[str, str]]) -> str:
    """Which of "en", "zh" and "vi" most of these are in. Any other language counts as English."""
    found = ((language(text), is_chinese(text)) for text in ((body or title)[:600] for title, body in cases))
    counts = Counter("zh" if name == "cjk" and chinese else "vi" if name == "vi" else "en" for name, chinese in found)
    return max(_LEADS, key=lambda code: counts[code])


def _listed(phrases: Sequence[str], code: str) -> str:
    """Join phrases as `a, b and c`. A leading name goes with the next, as in `Docker images and containers`."""
    if code == "en" and len(phrases) > 1 and phrases[0][0].isupper() and all(map(str.islower, phrases[1:])):
        phrases = [f"{phrases[0]} {phrases[1]}", *phrases[2:]]
    return _AND[code].join(filter(None, [_COMMA[code].join(phrases[:-1]), phrases[-1]]))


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
    """A lesson's numbers and negations. Lessons that differ in these are distinct, however alike the rest."""
    return frozenset(key for key in keys(lesson.text) if key in NEGATIONS or is_value(key))


def _shortest(options: list[Lesson]) -> Lesson:
    """The shortest wording that is still worth a line."""
    enough = min(2.0, max(lesson.worth for lesson in options))
    return min((lesson for lesson in options if lesson.worth >= enough), key=lambda lesson: lesson.tokens)


def _fit(choices: list[list[Lesson]], room: int) -> list[Lesson]:
    """Choose a line for as many cases as fit, then spend what room is left on the best longer wordings."""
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
