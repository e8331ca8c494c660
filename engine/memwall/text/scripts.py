"""The ranges of the scripts that memwall tells apart, and which language a text is in."""

import re
from functools import lru_cache

from memwall.text.strings import nfc

HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HIRAGANA = "\u3041-\u309f"
_KANA_AND_HANGUL = f"{HIRAGANA}\u30a1-\u30fa\u30fc-\u30ff\uac00-\ud7a3"
# Read a character at a time: those above, and Thai, Lao, Myanmar and Khmer.
UNSPACED = f"{HAN}{_KANA_AND_HANGUL}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
# `\w` leaves out combining marks, which are letters to a reader of Arabic or Hindi.
MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
PICTURES = "\u2600-\u27bf\U0001f300-\U0001faff"
_NARROW = "\x00-\u2e7f"
_ONLY_VIETNAMESE = "ăđơưĂĐƠƯ\u1ea0-\u1ef9"
_ALSO_VIETNAMESE = "âêôàáãèéìíòóõùúýĩũ"


def language(text: str) -> str:
    """Gives "cjk", "vi" or "other". A few words decide, since notes in any language quote English and code."""
    if text.isascii():
        return "other"
    text = nfc(text)
    if _count(HAN + _KANA_AND_HANGUL, text) * 12 >= len(text):
        return "cjk"
    return "vi" if _count(_ONLY_VIETNAMESE, text) * 40 >= len(text) else "other"


def is_chinese(text: str) -> bool:
    """Whether it holds Han characters, and none of those that Japanese and Korean add."""
    return bool(_count(HAN, text)) and not _count(_KANA_AND_HANGUL, text)


def may_be_vietnamese(word: str) -> bool:
    return bool(_count(_ONLY_VIETNAMESE + _ALSO_VIETNAMESE, word.lower()))


@lru_cache(maxsize=1 << 16)
def is_unspaced(word: str) -> bool:
    """Whether it begins in a script that is written without spaces."""
    return bool(_count(UNSPACED, word[:1]))


def count_wide(text: str) -> int:
    """Its characters that take two cells: those of East Asia with their punctuation, and emoji."""
    return 0 if text.isascii() else len(re.sub(f"[{_NARROW}]+", "", text))


def _count(ranges: str, text: str) -> int:
    return 0 if text.isascii() else len(re.findall(f"[{ranges}]", text))
