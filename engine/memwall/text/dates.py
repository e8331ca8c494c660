"""Dates as people write them. A date or time with no zone is local."""

import re
import time
import unicodedata
from datetime import datetime

from memwall.system.errors import UsageError

DAY = 86_400.0

_ZONE = r"(Z|UTC|[+-]\d\d(?::?\d\d)?)"
_CLOCK = rf"(?:[T\s_,-]*(\d\d?)[:.时h](\d\d)(?:[:.分](\d\d))?(?:[.,]\d+)?秒?\s?([ap]m)?\s?{_ZONE}?)?"
_YEAR_FIRST = r"(\d{4})\s?[-/._年]\s?(\d{1,2})\s?[-/._月]\s?(\d{1,2})(?!\d)\s?[日号]?"
_COMPACT = r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[T_ -]?(\d\d)(\d\d)(\d\d)?)?(?!\d)"
_YEAR_LAST = r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(?!\d)"
_VIETNAMESE = r"(?:ngày )?(\d{1,2}) tháng (\d{1,2}),? (?:năm )?(\d{4})"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_ORDINAL = r"(\d{1,2})(?:st|nd|rd|th)?"
_WEEKDAY = r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? "


class AmbiguousDate(ValueError):
    """Day and month could be either way round."""


def parse_date(text: str, order: str = "") -> float:
    """The moment that a text starts with; `order` is "dmy" or "mdy". Raises ValueError where there is none."""
    text = unicodedata.normalize("NFKC", text[:80]).strip().strip("[]\"'").replace("–", "-")
    text = re.sub(_WEEKDAY, "", text, flags=re.I)
    if found := re.match(_YEAR_FIRST + _CLOCK, text, re.I):
        return _moment(*found.groups())
    if re.fullmatch(r"1\d{9}(\d{3})?", text):  # Unix time, as some note apps write it
        return float(text[:10])
    if found := re.match(_COMPACT, text):
        return _moment(*found.groups())
    if found := re.match(_YEAR_LAST + _CLOCK, text, re.I):
        first, second, year, *clock = found.groups()
        return _moment(year, *_month_and_day(first, second, order), *clock)
    if found := re.match(_VIETNAMESE, text, re.I):
        return _moment(*reversed(found.groups()))
    return _with_month_name(text)


def date_in_name(name: str) -> tuple[float, bool] | None:
    """The day in a file's name, and whether the name starts with it."""
    for pattern in (_YEAR_FIRST, _COMPACT):
        if found := re.search(r"(?<!\d)" + pattern, name):
            try:
                return _moment(*found.groups()[:3]), found.start() == 0
            except ValueError:
                continue
    return None


def parse_moment(text: str) -> float:
    """A date from the command line, or an offset from now such as `+90d` or `-2w`."""
    if found := re.fullmatch(r"([+-]\d{1,4})([dw])", text.strip()):
        return time.time() + int(found[1]) * (7 if found[2] == "w" else 1) * DAY
    try:
        return parse_date(text)
    except ValueError as error:
        raise UsageError(
            f"`{text}` is not a clear date", "Write it as 2026-01-31, 2026-01-31T14:00 or +90d."
        ) from error


def day_of(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def timestamp(moment: float) -> str:
    """ISO 8601 with the local offset, so that the text names both the instant and the user's day."""
    return datetime.fromtimestamp(moment).astimezone().isoformat(timespec="seconds")


def _month_and_day(first: str, second: str, order: str) -> tuple[str, str]:
    if int(first) > 12 or int(first) == int(second):
        return second, first
    if int(second) > 12:
        return first, second
    if not order:
        raise AmbiguousDate(f"{first}/{second}")
    return (second, first) if order == "dmy" else (first, second)


def _with_month_name(text: str) -> float:
    if found := re.match(rf"{_MONTH}[ -]{_ORDINAL},?[ -](\d{{4}}){_CLOCK}", text, re.I):
        name, day, year, *clock = found.groups()
    elif found := re.match(rf"{_ORDINAL}[ -](?:of )?{_MONTH},?[ -](\d{{4}}){_CLOCK}", text, re.I):
        day, name, year, *clock = found.groups()
    else:
        raise ValueError(text)
    import pendulum

    return _moment(year, str(pendulum.from_format(name.title(), "MMM", locale="en").month), day, *clock)


def _moment(*parts: str | None) -> float:
    """From year, month, day, hour, minute, second, am or pm, and zone."""
    padded = list(parts) + [None] * (8 - len(parts))
    numbers, (half, zone) = padded[:6], padded[6:]
    year, month, day, hour, minute, second = (int(number or 0) for number in numbers)
    if not 1900 <= year <= 9000:
        raise ValueError(year)
    if half:
        hour = hour % 12 + (12 if half.lower() == "pm" else 0)
    offset = "Z" if zone and zone.isalpha() else zone or ""
    return datetime.fromisoformat(datetime(year, month, day, hour, minute, second).isoformat() + offset).timestamp()
