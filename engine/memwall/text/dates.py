"""Dates as people write them. A date or time with no zone is local.

pendulum reads them. It is slow to import, so ISO dates, which the hot paths meet, are left to the standard library.
"""

import re
import time
import unicodedata
from contextlib import suppress
from datetime import datetime

from memwall.system.errors import UsageError

DAY = 86_400.0

_ZONE = r"(?:Z|UTC|[+-]\d\d(?::?\d\d)?)"
_ISO = re.compile(r"[2-8]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?", re.ASCII)
_YEAR_FIRST = r"(\d{4})\s?[-/._年]\s?(\d{1,2})\s?[-/._月]\s?(\d{1,2})(?!\d)\s?[日号]?"
_COMPACT = r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[T_ -]?(\d\d)(\d\d)(\d\d)?)?(?!\d)"
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTH = rf"({MONTHS})[a-z]{{0,6}}\.?"
CHINESE_MONTHS = ("一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二")
_WEEKDAY = r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?|星期.|thứ \w+|chủ nhật),? "
_HALF, _AFTERNOON = r"[ap]m|[上中下]午|[早晚]上|凌晨|sa\b|ch\b", ("pm", "下午", "晚上", "ch")
_ORDINAL = r"(\d{1,2})(?:st|nd|rd|th)?"
_CLOCK = rf"[T\s_,-]*(\d\d?)[:.时h](\d\d)(?:[:.分](\d\d))?(?:[.,]\d+)?秒?\s?({_HALF})?\s?({_ZONE})?"
# What counts as a day, and how to put it to pendulum, which would take `10:30` or `May` for one of this year.
_SPELLINGS = {
    _YEAR_FIRST: "{0}-{1}-{2}",
    _COMPACT: "{0}-{1}-{2} {3:0>2}:{4:0>2}:{5:0>2}",
    r"(?:ngày )?(\d{1,2}) tháng (\d{1,2}),? (?:năm )?(\d{4})": "{2}-{1}-{0}",
    r"tháng (\d{1,2}) (\d{1,2})日? (\d{4})": "{2}-{0}-{1}",  # Obsidian Linter's default, in Vietnamese or Chinese
    rf"{_MONTH}[ -]{_ORDINAL},?[ -]([1-9]\d{{3}})": "{0} {1} {2}",
    rf"{_ORDINAL}[ -](?:of )?{_MONTH},?[ -]([1-9]\d{{3}})": "{1} {0} {2}",
}


class AmbiguousDate(ValueError):
    """Day and month could be either way round."""


def parse_date(text: str, order: str = "") -> float:
    """The moment that a text starts with; `order` is "dmy" or "mdy". Raises ValueError where there is none."""
    text = unicodedata.normalize("NFKC", text[:80]).strip().strip("[]\"'“”‘’").replace("–", "-")
    if _ISO.fullmatch(text):
        return datetime.fromisoformat(text).replace(microsecond=0).timestamp()
    if re.fullmatch(r"1\d{9}(\d{3})?", text):  # Unix time, as some note apps write it
        return float(text[:10])
    text = re.sub(_WEEKDAY, "", text, flags=re.I)
    text = re.sub(
        r"^(十[一二]|[一二三四五六七八九十])月", lambda month: f"tháng {CHINESE_MONTHS.index(month[1]) + 1}", text
    )
    text = re.sub(r"^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(?!\d)", lambda day: _year_first(day, order), text)
    for pattern, form in _SPELLINGS.items():
        if day := re.match(pattern, text, re.I):
            clock = "" if pattern == _COMPACT else _clock(text[day.end() :])
            return _parse(form.format(*day.groups("")) + clock)
    raise ValueError(text)


def date_in_name(name: str) -> tuple[float, bool] | None:
    """The day in a file's name, and whether the name starts with it."""
    for pattern in (_YEAR_FIRST, _COMPACT):
        if found := re.search(r"(?<!\d)" + pattern, name):
            with suppress(ValueError):
                return _within_reason(datetime(int(found[1]), int(found[2]), int(found[3]))), found.start() == 0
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


def minute_of(moment: float) -> str:
    import pendulum

    return pendulum.instance(datetime.fromtimestamp(moment), tz=None).format("YYYY-MM-DD HH:mm")


def _year_first(day: re.Match[str], order: str) -> str:
    first, second = int(day[1]), int(day[2])
    if not order and first != second and max(first, second) <= 12:
        raise AmbiguousDate(f"{first}/{second}")
    is_day_first = first > 12 or (second <= 12 and order == "dmy")
    return f"{day[3]}-{second:02}-{first:02}" if is_day_first else f"{day[3]}-{first:02}-{second:02}"


def _clock(text: str) -> str:
    """The time of day that a text starts with, as pendulum reads one."""
    if not (found := re.match(_CLOCK, text, re.I)):
        return ""
    hour, minute, second, half, zone = found.groups("")
    half = "pm" if half.lower() in _AFTERNOON else "" if half in ("", "中午") else "am"
    return f" {hour}:{minute}:{second:0>2} {half * (int(hour) <= 12)} {zone.upper()}".rstrip()


def _parse(text: str) -> float:
    import pendulum

    moment = pendulum.parse(text, strict=False, tz=None)
    assert isinstance(moment, datetime)
    return _within_reason(moment)


def _within_reason(moment: datetime) -> float:
    if not 1900 <= moment.year <= 9000:
        raise ValueError(moment.year)
    return moment.timestamp()
