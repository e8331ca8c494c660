"""Days in the formats by which Obsidian names daily notes, such as `YYYY/MM-MMMM/YYYY-MM-DD-dddd`."""

import re
from datetime import date, datetime, timedelta
from functools import lru_cache

from memwall.text.dates import CHINESE_MONTHS
from memwall.text.strings import caseless

LOCALES = ("en", "zh", "vi")  # names of days and months are in the language of the user's Obsidian
_TOKEN = re.compile(r"\[[^\]]*\]|YYYY|YY|MMMM?|MM?|DDDD|Do|DD?|dddd|ddd?|d|gggg|GGGG|ww?|WW?|Q|.", re.DOTALL)
_READ = {"YYYY": ("year", r"\d{4}"), "YY": ("year", r"\d\d"), "MM": ("month", r"\d\d"), "M": ("month", r"\d\d?")}
_READ |= {"DD": ("day", r"\d\d"), "D": ("day", r"\d\d?"), "Do": ("day", r"\d\d?(?:st|nd|rd|th|日)?")}
_PASSED_OVER = {"dddd", "ddd", "dd", "d", "DDDD", "gggg", "GGGG", "ww", "w", "WW", "W", "Q"}
_VIETNAMESE_DAYS = ("thứ hai", "thứ ba", "thứ tư", "thứ năm", "thứ sáu", "thứ bảy", "chủ nhật")


def read_day(name: str, form: str) -> float | None:
    """The start of the day that `name` spells in this format, in any of the three languages."""
    pattern, fields = _pattern(form)
    if not (found := pattern.fullmatch(caseless(name))):
        return None
    said = dict(zip(fields, found.groups(), strict=True))
    try:
        year, day = int(said["year"]), int(re.sub(r"\D", "", said["day"]))
        month = int(said["month"]) if "month" in said else _months()[said["month name"]]
        return datetime(year + 2000 * (year < 100), month, day).timestamp()
    except (KeyError, ValueError):
        return None


def spell_day(day: date, form: str, locale: str) -> str:
    return "".join(_spelt(day, token, locale) for token in _TOKEN.findall(form))


@lru_cache(maxsize=8)
def _pattern(form: str) -> tuple[re.Pattern[str], list[str]]:
    """The pattern, and what each of its groups holds."""
    pieces, fields = [], []
    for token in _TOKEN.findall(form):
        if token in _READ or token.startswith("MMM"):
            field, shape = _READ.get(token) or ("month name", "|".join(map(re.escape, _months())))
            pieces.append(f"({shape})")
            fields.append(field)
        else:
            pieces.append(r"[^/]{1,10}?" if token in _PASSED_OVER else re.escape(caseless(_literal(token))))
    return re.compile("".join(pieces)), fields


@lru_cache(maxsize=1)
def _months() -> dict[str, int]:
    days = (date(2000, month, 1) for month in range(1, 13))
    return {caseless(_spelt(d, t, locale)): d.month for d in days for t in ("MMMM", "MMM") for locale in LOCALES}


def _spelt(day: date, token: str, locale: str) -> str:
    """pendulum has no weeks and no Vietnamese, and names some things in Chinese otherwise than Obsidian."""
    week = day.isocalendar()[:2]
    if token[0] in "gw" and locale == "en":  # weeks start on Sunday, and the first is the one with 1 January
        saturday = day + timedelta((5 - day.weekday()) % 7)
        week = saturday.year, (saturday.timetuple().tm_yday + 6) // 7
    own = {"gggg": f"{week[0]}", "ww": f"{week[1]:02}", "w": f"{week[1]}"}
    own |= {name.upper(): value for name, value in own.items()}
    if locale == "zh":
        own |= {"MMMM": f"{CHINESE_MONTHS[day.month - 1]}月", "MMM": f"{day.month}月", "Do": f"{day.day}日"}
    if locale == "vi":
        short = "CN" if day.weekday() == 6 else f"T{day.weekday() + 2}"
        own |= {"dddd": _VIETNAMESE_DAYS[day.weekday()], "ddd": short, "dd": short, "Do": f"{day.day}"}
        own |= {"MMMM": f"tháng {day.month}", "MMM": f"Thg {day.month:02}"}
    if token in own or not (token in _READ or token in _PASSED_OVER or token.startswith("MMM")):
        return own.get(token) or _literal(token)
    import pendulum

    return pendulum.datetime(day.year, day.month, day.day).format(token, "zh" if locale == "zh" else "en")


def _literal(token: str) -> str:
    return token[1:-1] if len(token) > 1 else token
