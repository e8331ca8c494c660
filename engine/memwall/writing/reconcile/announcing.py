"""Texts that say that something has changed. Such a text replaces a memory, however differently it is worded."""

import re

from memwall.text.scripts import is_unspaced
from memwall.text.stop_words import NO_SUBJECT, VAGUE
from memwall.text.terms import fold, split
from memwall.text.variants import simplified
from memwall.text.words import find_words
from memwall.writing.reconcile.statements import Statement

_SHORT = 6  # statements; a longer text tells a story, and announces only with its opening
_OPENING = 2
_CLAUSE = r"(?:^|[,，:：;；(（]\s*)"
_ENGLISH = (
    r"\b(?:from (?:now|today|here|this point) on|from today|(?:going|moving) forwards?|hence(?:forth|forward)"
    r"|(?:as of|starting|effective) (?:now|today|tomorrow|immediately)|in future|no longer|any ?more(?! \w)"
    r"|(?:switched|(?<!before )(?<!after )(?<!when )switching"
    r"|changed|moved|migrated|renamed|upgraded|downgraded)(?: \S+){0,4}? to"
    r"|(?:switch|change) (?:over )?to|(?:been|was|were|is|are) (?:replaced|superseded|deprecated|retired)"
    r"|replaced \S+ with|stop(?:ped)? using|changed (?:my|our) minds?|(?:is|are|we|i) now|we(?:'ve)? dropped"
    r"|now (?:use|run|live|listen|require|prefer|go|want|need|start)(?:e?s)?)\b"
    rf"|{_CLAUSE}(?:correction|update|actually|scratch that)[,:]|\bnow[.!]?$"
)
_CHINESE = (
    r"改[为成用到在由]|换[为成用到]|不再|再也不|今后|从现在|从今|即日起|[迁搬][移]?[到至]|[弃停]用|废弃|取消了|更正|改主意"
    rf"|现在[是用改要都]|{_CLAUSE}(?:那|我们?|你|请)?(?:以后|往后)"
)
_VIETNAMESE = (
    r"\b(?:từ (?:nay|giờ|bây giờ|hôm nay)|không còn|(?:không|đừng|thôi)(?: [^ ]+){1,8}? nữa|(?:chuyển|đổi) (?:sang|qua)"
    r"|(?:chuyển|đổi)(?: [^ ]+){0,4}? thành|đã (?:chuyển|đổi|bỏ)|thay (?:thế )?bằng"
    r"|(?:ngừng|ngưng|thôi) (?:dùng|sử dụng)|đính chính|giờ (?:là|dùng))\b"
)
_HISTORY = r"\b(?:in|năm) 1\d{3}\b|(?<!\d)1\d{3} ?年"  # a change of another century is no news
_CUE = "|".join((_ENGLISH, _CHINESE, _VIETNAMESE))


def announcement(text: list[Statement]) -> Statement | None:
    """The first statement that says that something has changed, in English, Chinese or Vietnamese."""
    said = [statement for statement in text if statement.role in ("prose", "title", "frame")]
    return next((each for each in (said if len(said) <= _SHORT else said[:_OPENING]) if _has_cue(each.text)), None)


def shares_subject(text: str, passage: str) -> bool:
    """Whether a passage has much of what an announcement is about. It stands in for a model's opinion."""
    plain = re.sub(_CUE, " ", _plain(text))
    telling = " ".join(word[0] for word in find_words(plain) if word[0] not in NO_SUBJECT | VAGUE)
    wanted = {term for term in split(telling)[0] if len(term) > 1 and term not in NO_SUBJECT}
    found = wanted.intersection(split(passage)[0])
    # Half of the pairs of characters in Chinese straddle two words.
    return len(found) >= 2 and sum(1.5 if is_unspaced(term) else 1 for term in found) >= len(wanted) / 2


def _has_cue(text: str) -> bool:
    plain = _plain(text)
    if re.search(_HISTORY, plain):
        return False
    return bool(re.search(_CUE, plain) or (plain.isascii() and re.search(fold(_VIETNAMESE), plain)))


def _plain(text: str) -> str:
    return (text if text.isascii() else simplified(text)).lower().replace("’", "'").replace("*", "").strip()
