"""Text in a collection that is no memory: footers, blanks left to be filled in, and words about the file itself."""

import re

from memwall.text.strings import caseless

_FOOTER = (
    r"(?:last (?:updated?|modified|edited|reviewed|consolidated)|updated|next review|最后更新|最近更新|上次更新"
    r"|更新时间|更新于|下次回顾"
    r"|cập nhật(?: lần cuối)?)[^\w\n]{0,6}(?:on |at |于|时间\W*)?"
    r"(?:[a-z]{3,9} )?\d[\d\W年月日tz]{3,30}(?:utc|gmt|cst|[ap]m)?[\d\W]{0,8}"
)
_NOTHING = (
    r"none(?: yet| so far)|n/a|tbd|todo|empty|nothing (?:here )?yet|no (?:memories|entries|lessons|learnings"
    r"|notes|items) yet|prefer \.\.\."
    r"|暂无\w{0,4}|待补充|待填写|chưa có(?: gì)?"
)
_INVITATION = (
    r"\b(?:empty|none|yet|add|fill(?:ed)?|populated|optional|unknown|to be|over time|here|pick)\b|\?|暂无|待|可选|chưa"
)
_NO_NEWS = re.compile(rf"(?i)[\W_]*+(?:{_FOOTER}_*|(?:{_NOTHING}|none)[\W_]*)|[\W_]*")
_UNFILLED = re.compile(
    r"(?i)[^:：]{1,30}[:：][*_ ]*[(（](?:optional|unknown|to be \w+|可选)[)）][*_]*"
    rf"|[*_]*[(（](?=.*(?:{_INVITATION}))[^()（）]*[)）][*_]*"
)
_THE_FILE = (
    r"this (?:file|document|index|log)|\b(?:memory|user|tools|lessons|learnings)\.md|future (?:sessions|conversations)"
    r"|across sessions|(?:long.term|persistent|curated) memor|session start|captured during"
    r"|^command failures\b.{0,60}\b(?:errors|behaviou?rs)\b|\bcapabilities requested by\b"
    r"|本文件|此文件|这个文件|本文档|长期记忆|写在这里|记录在这里|(?:tệp|file) này"
)
_HOW_TO_WRITE = r"(?:\w+ )?entry (?:format|template)s?|status definitions|skill extraction fields"


def is_blank(line: str) -> bool:
    """Whether a line, less its bullet, is a footer or a placeholder."""
    line = line.strip().replace("\xa0", " ")
    if line.endswith((")", "）", "*", "_")) and len(line) < 200 and _UNFILLED.fullmatch(line):
        return True
    return _NO_NEWS.fullmatch(line) is not None


def is_empty_field(item: str) -> bool:
    return item.startswith("**") and re.fullmatch(r"\*\*[^*]{1,24}(?:[:：]\*\*|\*\*[:：])", item) is not None


def is_about_file(text: str) -> bool:
    """Whether the words that open a collection only introduce it."""
    return re.search(_THE_FILE, caseless(text[:600])) is not None


def is_legend(text: str) -> bool:
    """Whether it opens with the values that a field may have: `**Categories**: correction | insight | gap`."""
    return re.match(r"\*\*\w{1,20}(?::\*\*|\*\*:) [\w-]+(?: \| [\w-]+){2,}$", text, re.MULTILINE) is not None


def explains_format(heading: str, has_records: bool) -> bool:
    """Whether a section only tells the agent how to write an entry."""
    words = f"{_HOW_TO_WRITE}|format|template|categories" if has_records else _HOW_TO_WRITE
    return re.fullmatch(words, heading.lower()) is not None
