"""Words as reconcile reads them. Search folds spellings together; here a sign, an accent or a unit is the fact."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from memwall.text.scripts import is_unspaced
from memwall.text.stop_words import FUNCTION_WORDS, listed
from memwall.text.terms import stem
from memwall.text.variants import simplified, with_late_tone
from memwall.text.words import LETTER

ARTICLES = listed("a an the")
NEGATIONS = listed(
    "not no never none nothing nobody nowhere neither nor without avoid"
    " 不 没 沒 别 別 勿 无 無 未 非 禁 không chưa đừng chẳng cấm tránh khong"
)
# Words that stand in for each other as values: one swapped for another is a changed fact, however alike the rest.
VALUES = listed(
    "zero one two three four five six seven eight nine ten eleven twelve twenty thirty hundred thousand million"
    " first second third last once twice true false yes hourly daily nightly weekly monthly yearly"
    " monday tuesday wednesday thursday friday saturday sunday weekday weekend"
    " january february march april june july august september october november december"
    " millisecond microsecond nanosecond minute hour day week month year ms kb mb gb tb"
    " 零 一 二 两 三 四 五 六 七 八 九 十 百 千 万 亿 毫 微 纳 秒 天 周 月 年"
    " hai ba bốn tư năm sáu bảy tám chín mười trăm nghìn triệu mili giây phút giờ ngày tuần tháng"
)
_OPPOSITES = (
    "before/after enable/disable enabled/disabled on/off allow/deny allowed/forbidden always/never include/exclude"
    " required/optional public/private up/down above/below more/less min/max minimum/maximum start/stop open/closed"
    " sync/async safe/unsafe left/right in/out into/out high/low big/small large/small old/new </> <=/>= ==/!= [x]/[]"
    " 前/后 开/关 启/停 上/下 左/右 大/小 多/少 高/低 新/旧 同/异 trước/sau bật/tắt mở/đóng trên/dưới trái/phải"
)
OPPOSITES = frozenset(frozenset(pair.split("/")) for pair in _OPPOSITES.split())
_CONTRACTED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}


class Word(NamedTuple):
    key: str
    start: int
    end: int


def words(text: str) -> list[Word]:
    """The words and meaningful signs of `text`, which is NFC. Chinese is read character by character."""
    return [Word(key, *match.span()) for match in _word().finditer(text) for key in _keys(match[0])]


def keys(text: str) -> tuple[str, ...]:
    """What `text` says, less what cannot change a fact: articles, punctuation, emphasis and capitals."""
    found = [key for written in _word().findall(text) for key in _keys(written)]
    return tuple([key for key in found[:-1] if key not in ARTICLES] + found[-1:])


def topic(said: tuple[str, ...]) -> frozenset[str]:
    """The terms that tell what some keys are about, in forms that let inflections meet."""
    found = {root(key) for key in said if key not in FUNCTION_WORDS and key not in NEGATIONS}
    found.update(root(one) + root(two) for one, two in pairwise(said) if is_unspaced(one) and is_unspaced(two))
    return frozenset(found - {""})


@lru_cache(maxsize=1 << 16)
def root(key: str) -> str:
    if not any(map(str.isalnum, key)):
        return ""
    return key if key.startswith("-") else simplified(key) if is_unspaced(key) else stem(key.lower())


@lru_cache(maxsize=1 << 16)
def is_value(key: str) -> bool:
    return key in VALUES or key.removesuffix("s") in VALUES or any(map(str.isdigit, key))


@lru_cache(maxsize=1 << 16)
def _keys(written: str) -> tuple[str, ...]:
    word = with_late_tone(unicodedata.normalize("NFKC", written)).replace("’", "'").replace(" ", "")
    if word.replace("'", "").isalpha() and (len(word) > 2 or word.istitle()):
        word = word.lower()  # but `MB`, `Mb` and `-R` keep their case
    if word in _CONTRACTED or word.endswith("n't"):
        return (_CONTRACTED.get(word, word[:-3]), "not")
    return (word[:-2], "'s") if word.endswith("'s") and len(word) > 2 else (word,)


@cache
def _word() -> re.Pattern[str]:
    letter = f"(?:{LETTER}|_)"
    return re.compile(
        rf"\[[ xX]\]|(?:(?<!{letter})(?<!\.)(?:--?|\.{{1,2}}/?|\*\.|\+))?"
        rf"(?:{letter}++(?:[-.:'’/](?=[A-Za-z0-9_])|(?<=\d),(?=\d))?)++"
        r"|[<>=!]=|->|<-|&&|\|\||!(?=\w)|(?<=[ (`])[*-](?=[ )`])"
        r"|[^\s.,;:!\"'`*()\[\]|\-“”‘’—–…。，、；：！（）「」《》]"
    )
