"""The lesson of a case in its own words: the sentence that says what to do, and the title that says when."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.phrases import runs, stem
from memwall.text.scripts import is_chinese
from memwall.text.strings import one_line
from memwall.text.tokens import estimate_tokens
from memwall.writing.reconcile.statements import statements

_CHARACTERS_READ = 6000
_LONGEST = 70  # tokens; more than that is a paragraph, not a checklist item

_LESSON = "lessons?|rule|takeaway|next time|prevention|tl;dr|教训|经验|规则|结论|以后|下次|bài học|quy tắc|lần sau"
_FIX = (
    "fix|solution|remedy|workaround|resolution|do|解决(?:方案|办法|方法)?|做法|修复|对策|办法"
    "|cách (?:sửa|xử lý|khắc phục|làm)|giải pháp"
)
_STORY = (
    "symptoms?|(?:root )?cause|why|problem|context|what happened|sources?|see(?: also)?|related|references?"
    "|现象|症状|原因|问题|背景|参考|相关|triệu chứng|hiện tượng|nguyên nhân|vấn đề|bối cảnh|xem thêm|liên quan"
)
_LABEL = re.compile(
    rf"\W*(?:the )?(?:(?P<lesson>{_LESSON})|(?P<fix>{_FIX})|(?P<story>{_STORY}))"
    r"(?: learn(?:ed|t))?[*_]*(?:[:：.][*_]*\s*|$)",
    re.IGNORECASE,
)
_SECTION_WORTH = {"lesson": 4.0, "fix": 3.0, "story": -1.5}
_IMPERATIVES = (
    "add allow always ask assert avoid back build bump cache call cap catch change check clear close commit compare"
    " configure convert copy create declare define delete deploy disable do don't drop enable encode escape exclude"
    " export fetch filter freeze generate give guard handle include install keep key let limit list load lock log look"
    " make mark match measure mount move name never normalise normalize open order parse pass pin point prefer push put"
    " quote raise read rebuild refresh register remove rename replace request require reset restart retry return rotate"
    " run save schedule seed send serve set sign skip sort split start stop store strip take test treat turn update use"
    " validate verify wait watch wrap write hãy luôn đừng dùng đặt thêm kiểm chạy gửi lưu"
)
_IMPERATIVE = re.compile(
    r"(?:^|[;:] |, (?:so|then) |^(?:if|when|whenever|where|to|before|after|for|in|on|khi|nếu)\b[^,]*, )"
    rf"(?:{_IMPERATIVES.replace(' ', '|')}) (?!is |are |was |of )",
    re.IGNORECASE,
)
_ADVICE = re.compile(
    r"\b(?:must|should|always|never|instead|make sure|(?:need|have|has) to|phải|cần|nên|không được|thay vì)\b"
    r"|必须|务必|一定要|不要|不能|应该|需要|记得|改用|改成|一律|统一|避免|先.+再|要",
    re.IGNORECASE,
)
_NEEDS_CONTEXT = re.compile(
    r"(?:this|that|these|those|it|they|here|there|then|now|so|also|and|but|or|however|otherwise|instead|for (?:example"
    r"|instance)|both|let's)\b|这|那|它|其|然后|但|而|另外|比如|(?:nó|vậy|nhưng|điều này|sau đó)\b",
    re.IGNORECASE,
)
_CROSS_REFERENCE = re.compile(
    r"\b(?:examples?|above|below|following|check out|look at|for more)\b|(?:上|下)(?:面|图|文)|如下"
)
_PRONOUN = re.compile(r"\b(?:it|its|them|this|that|these|those|afterwards|too|there|nó|đó)\b|[这那它该]")
_ANECDOTE = re.compile(
    r"\b(?:I|my|was|were|had|đã)\b|^(?:The|An?|Our|We) [^.;]{0,60}?\b(?:\w{3,}ed|ran|got|sent)\b|了[，。]"
)


class Lesson(NamedTuple):
    text: str
    worth: float  # about 1 for a plain statement, 3 and more for advice

    @property
    def tokens(self) -> int:
        return estimate_tokens(f"- {self.text}\n ") + 1

    @property
    def terms(self) -> frozenset[str]:
        return _terms(self.text)


def lessons(title: str, body: str) -> list[Lesson]:
    """Ways to put a case in one line, from its bare title to its title with its advice."""
    title = one_line(markdown.plain_text(title))
    about = _terms(title)
    found = [_scored(text, section, about) for text, section in _sentences(body)]
    # The first piece of advice is mostly the main one, and the rest are asides.
    asides = [lesson for lesson in found if lesson.worth >= 3.0][1:]
    found = [lesson._replace(worth=lesson.worth - 0.75) if lesson in asides else lesson for lesson in found]
    advice = sorted((lesson for lesson in found if lesson.tokens <= _LONGEST), key=lambda lesson: -lesson.worth)[:3]
    if len(about) < 2:  # a file name such as `12` or `untitled`
        return advice or [Lesson(title, 0.1)]
    heading = Lesson(title, 2.0 + (1.5 if _IMPERATIVE.match(title) or _ADVICE.search(title) else 0.0))
    options = [heading]
    for lesson in advice:
        shared = len(about & lesson.terms)
        # Without its title a sentence must name the situation itself.
        if shared >= 0.7 * len(about) or (shared * 2 >= len(about) and not _PRONOUN.search(lesson.text)):
            options.append(lesson)
        if lesson.worth > 2.0 and shared < 0.7 * len(about):
            stop = "。" if is_chinese(title) else ". "
            options.append(Lesson(title.rstrip(".。") + stop + lesson.text, max(heading.worth + 0.5, lesson.worth + 1)))
    return options


def _sentences(body: str) -> Iterator[tuple[str, str]]:
    """Whole sentences, each with the kind of section that it stands in."""
    section, inline_at, begun = "", 0, ""
    for statement in statements(markdown.prose(body[:_CHARACTERS_READ])):
        text = markdown.plain_text(statement.text)
        if inline_at and statement.line != inline_at:
            section, inline_at = "", 0
        if label := _LABEL.match(text):
            section, text = label.lastgroup or "", text[label.end() :]
            inline_at = statement.line if text else 0
        elif statement.role == "frame" and not text.endswith((":", "：")):
            section = ""
        # What stands under "Never:" or "Wrong:" would say the opposite out of its place.
        if statement.role != "prose" or statement.denied or text.startswith("|") or "[redacted]" in text:
            begun = ""
        elif text.endswith((";", "；")):
            begun += text + " " * text.endswith(";")
        elif len(_terms(begun + text)) > 1 and (begun + text).count("`") % 2 == 0:
            yield one_line(re.sub(r"^\[.\] ", "", begun + text)), section
            begun = ""


def _scored(text: str, section: str, about: frozenset[str]) -> Lesson:
    worth = 1.0 + _SECTION_WORTH.get(section, 0.0)
    worth += 2.0 if _IMPERATIVE.search(text) else 0.0
    worth += 1.0 if _ADVICE.search(text) else 0.0
    worth += 0.25 * min(len(about & _terms(text)), 2)
    worth -= 2.0 if _NEEDS_CONTEXT.match(text) or text.endswith(("?", "？")) else 0.0
    worth -= 2.0 if _CROSS_REFERENCE.search(text) else 0.0
    worth -= 1.0 if _ANECDOTE.search(text) else 0.0
    worth -= 2.0 if len(_terms(text)) < 4 else 0.0
    return Lesson(text[0].upper() + text[1:] if section and text.split()[0].isalpha() else text, worth)


def _terms(text: str) -> frozenset[str]:
    return frozenset(stem(word) for run in runs(text) for word in run)
