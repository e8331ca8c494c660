"""Two ways of writing one word: Traditional and Simplified Chinese, and where a Vietnamese tone mark stands."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

_EARLY_TONE = r"(?i)([òóỏõọ][ae]|[ùúủũụ]y)(?![^\W\d_])"


def with_late_tone(text: str) -> str:
    """`hóa` as `hoá`, and `thủy` as `thuỷ`. The text is NFC, and every character keeps its place."""
    return text if text.isascii() else re.sub(_EARLY_TONE, _moved_tone, text)


def simplified(run: str) -> str:
    """A character at a time, so that a word is the same whatever stands around it, and each keeps its place."""
    return "".join(map(_simplified, run))


def in_mainland_words(run: str) -> str:
    """Traditional Chinese as the mainland would put it: `資料庫` is `数据库`."""
    return simplified(_converter("tw2sp").convert(run))


def _moved_tone(found: re.Match[str]) -> str:
    first, tone, second = list(unicodedata.normalize("NFD", found[0]))
    return unicodedata.normalize("NFC", first + second + tone)


@lru_cache(maxsize=1 << 15)
def _simplified(character: str) -> str:
    converted: str = _converter("tw2s").convert(character)
    return converted if len(converted) == 1 else character


@cache
def _converter(tables: str) -> Any:
    import opencc

    return opencc.OpenCC(tables)
