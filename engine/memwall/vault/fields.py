"""Frontmatter values, read as their writer meant them. One that makes no sense gives the default and a problem."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from memwall.text.dates import AmbiguousDate, parse_date
from memwall.text.strings import caseless, one_line, split_lines
from memwall.vault.dialects import PLACEHOLDER
from memwall.vault.frontmatter import Split
from memwall.vault.records import NO, NOTHING, YES, Problem


def plain_key(key: str) -> str:
    """`Date Modified`, `date-modified` and `dateModified` are all `date_modified`."""
    return re.sub(r"[\s_-]+", "_", caseless(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", "_", key.strip())))


class Fields:
    def __init__(self, parts: Split, date_order: str = "") -> None:
        self._parts = parts
        self._date_order = date_order
        self.problems: list[Problem] = []
        self.values: dict[str, list[str]] = {}
        self._lists: set[str] = set()
        for written, value in parts.fields.items():
            nested = value.items() if isinstance(value, dict) else ()
            for key, inner in [(written, value), *((f"{written}.{name}", inner) for name, inner in nested)]:
                if texts := [text for text in _texts(inner) if not _says_nothing(key, text)]:
                    self.values[plain_key(key)] = texts
                    if isinstance(inner, list):
                        self._lists.add(plain_key(key))

    def text(self, *keys: str) -> str:
        """The first value under the first of these keys that has one."""
        return next((self.values[key][0] for key in keys if key in self.values), "")

    def texts(self, *keys: str, separators: str = ",，、;；") -> tuple[str, ...]:
        """The items under all these keys, from YAML lists or from lines of separated values."""
        items: list[str] = []
        for key in keys:
            for text in self.values.get(key, ()):
                links = re.findall(r"\[\[.*?\]\]", text[:4000])
                whole = key in self._lists or not separators
                items += [text] if whole else links or re.split(f"[{separators}]", text)
        return tuple(dict.fromkeys(filter(None, map(str.strip, items))))

    def word(self, key: str) -> str:
        return caseless(self.values[key][0]).strip("[]# ") if key in self.values else ""

    def choice(self, key: str, choices: Collection[str]) -> str:
        word = self.word(key)
        for form in (word, word.removesuffix("s")):
            if not word or form in choices:
                return form
        self.complain(key, "is not one of " + ", ".join(choices))
        return ""

    def flag(self, key: str, doubtful: bool = False) -> bool:
        word = self.word(key)
        if word and word not in YES | NO:
            self.complain(key, "is neither true nor false")
            return doubtful
        return word in YES

    def is_set(self, key: str) -> bool:
        return bool(self.word(key)) and self.word(key) not in NO

    def number(self, key: str, low: int, high: int, words: dict[str, int] | None = None) -> int | None:
        word = self.word(key)
        if not word or (words and word in words):
            return words.get(word) if words else None
        found = re.fullmatch(r"\+?(\d{1,6})(?:[.,]0+)?(?: ?(?:d|days?|天|ngày|/ ?5))?", word)
        if found and low <= int(found[1]) <= high:
            return int(found[1])
        self.complain(key, f"is not a whole number from {low} to {high}")
        return None

    def dates(self, *keys: str) -> list[float]:
        found = []
        for key in filter(self.values.__contains__, keys):
            try:
                found.append(parse_date(self.text(key), self._date_order))
            except AmbiguousDate:
                why = 'could be day first or month first; set date_order = "dmy" or "mdy" in .memwall/config.toml'
                self.complain(key, why, "date")
            except ValueError:
                self.complain(key, "is not a date; write it as 2026-01-31")
        return found

    def complain(self, key: str, why: str, kind: str = "value") -> None:
        keys = [plain_key(re.split("[:=]", line)[0].strip("\"' -")) for line in split_lines(self._parts.block)]
        line = self._parts.block_line + (keys.index(key) if key in keys else 0)
        problem = Problem(kind, line, f"`{key}: {one_line(self.text(key), 40)}` {why}")
        if problem not in self.problems:
            self.problems.append(problem)


def _says_nothing(key: str, text: str) -> bool:
    """An unfilled placeholder is no value, except where it may stand for "keep this from agents"."""
    is_unfilled = text.startswith("{{") and re.fullmatch(rf"(?:{PLACEHOLDER}[\sT]*)+", text)
    return text.lower() in NOTHING or bool(is_unfilled and plain_key(key) not in ("private", "agent_scope"))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value.strip()
    elif isinstance(value, list):
        inner = value[0] if len(value) == 1 else None
        if isinstance(inner, list) and inner and all(isinstance(item, str) for item in inner):
            yield f"[[{', '.join(inner)}]]"  # YAML reads an unquoted [[link]] as a list in a list
        else:
            for item in value:
                yield from _texts(item)
