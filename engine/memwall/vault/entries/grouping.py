"""Which of the parts under one heading belong together."""

import re
from collections.abc import Iterator
from itertools import groupby

from memwall.text.labels import DAY_PATTERN, FIELDS, label_of
from memwall.text.strings import caseless
from memwall.vault.entries.headings import BOLD_TITLE, Heading
from memwall.vault.entries.units import Unit

_LIST_OF_FACTS = 4  # a paragraph before this many bullets opens a list of entries, unless it announces them
_LONGEST_LIST = 12  # more items than this are no parts of one thing
_STEPS = (
    r"\b(?:steps?|procedure|process|workflow|how to|checklist|set ?up|install\w*|runbook|in order|sequence"
    r"|quy trình|các bước|cách)\b"
    r"|步骤|流程|顺序|清单|如何|怎么"
)
_IN_SEQUENCE = r"\W*(?:(?:step|phase|first|then|next|finally|bước|sau đó|cuối cùng)\b|首先|然后|接着|最后|第.步)"
_GOES_ON = (
    r"(?:(?:this|that|it|so|but|then|also|otherwise|instead|however|nhưng|vì vậy|sau đó)\b|这样|所以|但|然后|否则|因此)"
)
_KEY = r"[^:：\n]{1,30}(?:：|:\W)"
_LISTED = ("bullet", "number", "line")


def with_steps_joined(units: list[Unit], title: str, heading: Heading, lists_things: bool) -> Iterator[Unit]:
    """Each list of steps as one part. `lists_things` says that a heading above, or the file's name, promises many."""
    above = ""
    for shape, run in groupby(_with_code_joined(units), lambda unit: unit.shape):
        items = list(run)
        is_checklist = shape == "bullet" and all(unit.item and unit.item.box for unit in items)
        if is_checklist:
            is_steps = heading.kind != "loop" and re.search("checklist|检查清单", caseless(above or title)) is not None
        else:
            is_steps = shape == "number" and _are_steps(items, above, title, heading, lists_things)
        yield from [Unit("aside", items[0].line, items[-1].end, items[0].text)] if is_steps and items[1:] else items
        above = items[-1].text if shape == "prose" else ""


def is_one(units: list[Unit], heading: Heading, lists_things: bool) -> bool:
    """Whether all that stands under a heading is one memory: a text, a rule with its steps and reason, a record."""
    if heading.is_broad or not units or any(unit.shape == "ruler" or unit.columns for unit in units):
        return False
    labels = [_label(unit) for unit in units if unit.role]
    listed = [unit for unit in units if unit.shape in _LISTED]
    if len(set(labels)) < len(labels) and labels.count(labels[0]) > 1:
        return False
    if not listed or sum(unit.shape == "prose" and unit.role in FIELDS for unit in units) > 1:
        return True
    if len(listed) > _LONGEST_LIST or any(_is_own_entry(unit) for unit in listed):
        return False
    fields = [unit for unit in units if unit.role in FIELDS]
    keyed = sum(re.match(_KEY, unit.text) is not None for unit in units) if fields else 0
    if any(unit.shape == "prose" or unit.role == "reason" for unit in fields) or 2 * keyed > len(units):
        return True
    if lists_things and heading.is_day and len(listed) <= _LIST_OF_FACTS:  # a lesson under its date and its subject
        return True
    return (heading.is_claim and (lists_things or not heading.is_day)) or (
        units[0].shape == "prose" and len(list(groups(units, heading))) == 1
    )


def groups(units: list[Unit], heading: Heading) -> Iterator[list[Unit]]:
    """The parts of each entry."""
    group: list[Unit] = []
    labels: set[str] = set()
    has_fields, place = False, 0
    while place < len(units):
        unit, end = units[place], place + 1
        if group and not _continues(group, unit, labels, has_fields, heading):
            yield group
            group, labels, has_fields = [], set(), False
        if unit.shape == "prose":
            end = _end_of_list(units, place)
        if unit.shape != "ruler":
            group += units[place:end]
        if unit.role:
            labels.add(_label(unit))
            has_fields |= unit.role in FIELDS
        place = end
    if group:
        yield group


def _continues(group: list[Unit], unit: Unit, labels: set[str], has_fields: bool, heading: Heading) -> bool:
    if unit.shape in ("aside", "ruler", "line"):
        return unit.shape == "aside"
    if unit.role:
        if (
            _label(unit) in labels
            or unit.role in ("loop", "daily", "identity")
            or (unit.role == "date" and not has_fields)
        ):
            return False
        is_sequel = unit.role == "reason" or (unit.shape == "prose" and unit.role in ("fix", "detail"))
        return (
            is_sequel
            or (has_fields and unit.role != "problem")
            or (bool(labels) and unit.role == "fix")
            or (has_fields and group[0].role in ("date", "detail", "summary"))
        )
    if unit.shape != "prose":
        return False
    is_led_in = _announces(group[-1]) or (len(group) == 1 and is_title(group[0]) and not is_title(unit))
    is_in_text = group[0].shape == "prose" and not heading.is_broad and not unit.text.startswith("**")
    return is_in_text or is_led_in or re.match(_GOES_ON, unit.text[:20].lower()) is not None


def _end_of_list(units: list[Unit], place: int) -> int:
    """Past the items that only spell out this paragraph: `Never deploy on:` and its bullets mean nothing apart."""
    end, intro = place + 1, units[place]
    while end < len(units) and units[end].shape in ("bullet", "number") and end - place <= _LONGEST_LIST + 1:
        end += 1
    items = units[place + 1 : end]
    if len(items) > _LONGEST_LIST or any(map(_is_own_entry, items)):
        return place + 1
    is_rule = bool(intro.role) or re.fullmatch(r"\*\*[^*]+\*\*\W?", intro.text) is not None
    has_reason = end < len(units) and units[end].role == "reason"
    return end if _announces(intro) or is_rule or has_reason or len(items) < _LIST_OF_FACTS else place + 1


def _with_code_joined(units: list[Unit]) -> Iterator[Unit]:
    """Code or a quotation under an item is part of it, so that it does not end the list."""
    last = None
    for unit in units:
        if last and last.item and unit.shape == "aside":
            last = last._replace(end=unit.end)
            continue
        yield from [last] if last else []
        last = unit
    yield from [last] if last else []


def _are_steps(items: list[Unit], above: str, title: str, heading: Heading, lists_things: bool) -> bool:
    if any(map(_is_own_entry, items)):
        return False
    if re.search(_STEPS, caseless(above[-200:])):
        return True
    if heading.is_broad and heading.kind not in ("", "workflow"):
        return False
    if re.search(_STEPS, caseless(title)) or any(re.match(_IN_SEQUENCE, unit.text[:20].lower()) for unit in items):
        return True
    are_named = 2 * sum(unit.text.startswith("**") or bool(unit.role) for unit in items) > len(items)
    return not (are_named or lists_things or heading.is_day or len(items) > _LONGEST_LIST)


def _is_own_entry(unit: Unit) -> bool:
    """Whether an item shows by its box or its date that it was written apart from its neighbours."""
    return bool(unit.item and unit.item.box) or re.match(rf"\W{{0,3}}(?:{DAY_PATTERN})", unit.text) is not None


def _announces(unit: Unit) -> bool:
    return unit.shape == "prose" and unit.text.rstrip("*_").endswith((":", "："))


def is_title(unit: Unit) -> bool:
    """A line of bold words that is no sentence."""
    return unit.shape == "prose" and re.fullmatch(BOLD_TITLE, unit.text) is not None


def _label(unit: Unit) -> str:
    return label_of(unit.text)[1].lower()
