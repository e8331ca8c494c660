"""Telling a sentence that says what to do from one that tells a story."""

import re

from memwall.text.tokens import estimate_tokens

_IMPERATIVES = (
    "add allow always ask assert avoid back build bump cache call cap catch change check clear close commit compare"
    " configure convert copy create declare define delete deploy disable do don't drop enable encode escape exclude"
    " export fetch filter freeze generate give guard handle include install keep key let limit list load lock log look"
    " make mark match measure mount move name never normalise normalize open order parse pass pin point prefer push put"
    " quote raise read rebuild refresh register remove rename replace request require reset restart retry return rotate"
    " run save schedule seed send serve set sign skip sort split start stop store strip take test treat turn update use"
    " validate verify wait watch wrap write hãy luôn đừng dùng đặt thêm kiểm chạy gửi lưu"
)
_IMPERATIVE = re.compile(rf"(?:{_IMPERATIVES.replace(' ', '|')}) (?!is |are |was |of )", re.IGNORECASE)
_CONDITION = re.compile(r"(?:if|when|whenever|where|to|before|after|for|in|on|khi|nếu)\b[^,]*, ", re.IGNORECASE)
_NEW_CLAUSE = re.compile(r"; |: |, (?i:so|then) ")
_ADVICE = re.compile(
    r"\b(?:must|should|always|never|instead|make sure|(?:need|have|has) to|phải|cần|nên|không được|thay vì)\b",
    re.IGNORECASE,
)
_CHINESE_ADVICE = re.compile("必须|务必|一定要|不要|不能|应该|需要|记得|改用|改成|一律|统一|避免|先[^先]+再|要")
_NEEDS_CONTEXT = re.compile(
    r"(?:this|that|these|those|it|they|here|there|then|now|so|also|and|but|or|however|otherwise|instead|for (?:example"
    r"|instance)|both|let's)\b|这|那|它|其|然后|但|而|另外|比如|(?:nó|vậy|nhưng|điều này|sau đó)\b",
    re.IGNORECASE,
)
_CROSS_REFERENCE = re.compile(
    r"\b(?:examples?|above|below|following|check out|look at|for more)\b|(?:上|下)(?:面|图|文)|如下"
)
_ANECDOTE = re.compile(
    r"\b(?:I|my|was|were|had|đã)\b|^(?:The|An?|Our|We) [^.;]{0,60}?\b(?:\w{3,}ed|ran|got|sent)\b|了[，。]"
)
_SHORTEST = 6  # tokens
_READ = 40  # sentences


def best_advice(sentences: list[str]) -> str:
    """The first of those that most clearly advise, and make sense alone; nothing if none does."""
    best, most = "", 0
    for sentence in sentences[:_READ]:
        if (worth := _signs_for(sentence)) > most and (worth := worth - _signs_against(sentence)) > most:
            best, most = sentence, worth
    return best


def _signs_for(sentence: str) -> int:
    openings = filter(None, [_CONDITION.match(sentence), *_NEW_CLAUSE.finditer(sentence)])
    commands = any(_IMPERATIVE.match(sentence, start) for start in (0, *(found.end() for found in openings)))
    return 2 * commands + bool(_ADVICE.search(sentence) or _CHINESE_ADVICE.search(sentence))


def _signs_against(sentence: str) -> int:
    is_partial = (
        _NEEDS_CONTEXT.match(sentence) or _CROSS_REFERENCE.search(sentence) or sentence.endswith(("?", "？", ":", "："))
    )
    return bool(_ANECDOTE.search(sentence)) + 2 * bool(is_partial or estimate_tokens(sentence) < _SHORTEST)
