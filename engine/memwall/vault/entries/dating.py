"""The day on which an entry says that it was written."""

import re
from contextlib import suppress

from memwall.text import markdown
from memwall.text.dates import parse_date
from memwall.text.labels import RECORD_ID, role_of
from memwall.vault.entries.record import Record

_WRITTEN = (
    r"(?:added|updated|learn(?:ed|t)|since|as of|observed|noted|on|date|from|logged|created|decided|confirmed|session"
    r"|week of|ngày|更新于|记录于)"
)


def written_on(entry: Record, order: str) -> float | None:
    """By its comment or its date field, else by its first line, else by the nearest heading that has a date."""
    remarks = (value for key, value in entry.remarks.items() if role_of(key) == "date")
    texts = (*remarks, *entry.values("date"), entry.heading or entry.text, *reversed(entry.piece.headings))
    return next(filter(None, (date_in(text, order) for text in texts)), None)


def date_in(text: str, order: str) -> float | None:
    """When a text was written, by a date in brackets or at either end of its first line. Any other is its subject."""
    first = text.partition("\n")[0][:2_000]
    if not re.search(r"\d{4}", first):
        return None
    if record := re.match(RECORD_ID, first):
        return _date(record[2][:4] + f"-{record[2][4:6]}-{record[2][6:]}", order)
    first = re.sub(r"^[\W_]*(?:\[.\] )?", "", markdown.without_markup(re.sub(r"!?\[[^\[\]]*\]\([^()]*\)", "", first)))
    asides = re.findall(r"[(（\[]([^()（）\[\]]{8,40})[)）\]]", first)
    closing = re.findall(r"(?:[–—] ?|[,-] +)([^–—]{8,30})$", first)
    after_label = re.findall(r"^[^\W\d]{1,16}[\]】:：]+ ?(\d{4}-.{5}) ", first)
    candidates = (re.sub(rf"(?i)^{_WRITTEN}[:：]? ?", "", each) for each in (first, *asides, *closing, *after_label))
    return next(filter(None, (_date(each, order) for each in candidates if not each[:8].isdigit())), None)


def _date(text: str, order: str) -> float | None:
    """An ISO date is cut from the words after it, which spares a search the import of a date parser."""
    iso = re.match(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?(?!\d)", text)
    with suppress(ValueError):
        return parse_date(iso[0] if iso else text, order)
    return None
