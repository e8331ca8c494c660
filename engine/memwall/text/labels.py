"""The labels that agents put on what they write: `[GOTCHA]`, `Why:`, `教训：`, `Bài học:`."""

import re
from functools import lru_cache

from memwall.text.strings import caseless

_LESSON = "lesson|lesson learned|lessons learned|lesson learnt|gotcha|pitfall|教训|经验教训|教訓|踩坑|bài học"
# Each group of words, under the part that it plays in a record, or the kind that it gives an entry.
_WORDS = {
    "problem": "problem|issue|symptom|symptoms|mistake|error|bug|failure|incident|what happened|what went wrong|wrong"
    "|问题|现象|症状|错误|报错|问题描述|失败模式|vấn đề|triệu chứng|hiện tượng|lỗi|sai lầm",
    "reason": "why|reason|rationale|because|cause|root cause|how to apply|why it matters"
    "|原因|根因|根本原因|为什么|理由|如何应用|lý do|lí do|nguyên nhân|vì sao|tại sao|cách áp dụng",
    "fix": "fix|solution|workaround|resolution|remedy|prevention|action|suggested action|suggested fix|right|correct"
    "|correct approach|do instead|what to do instead|next time|prevention rule|what fixed it|what worked|fixes"
    "|solutions|how to fix"
    "|解决|解决方案|解决办法|解决方法|修复|做法|正确做法|对策|预防|预防规则|建议|giải pháp|cách sửa|cách khắc phục"
    "|cách xử lý|phòng tránh",
    "summary": "summary|title|requested capability|tl dr|摘要|概要|标题|tóm tắt",
    "date": "date|logged|observed|added|learned|recorded|created|日期|时间|记录时间|ngày",
    "detail": "details|detail|context|background|trigger|situation|pattern|example|examples|impact|evidence|result"
    "|status|priority|severity|importance|area|source|metadata|tags|see also|applies to|when|scope|steps|user context"
    "|详情|细节|背景|场景|示例|影响|结果|状态|优先级|来源|步骤|chi tiết|bối cảnh|ví dụ|kết quả|trạng thái"
    "|ưu tiên|các bước",
    "case": f"{_LESSON}|learning|takeaway|trap|caveat|correction|anti pattern|til|经验|坑|kinh nghiệm|cạm bẫy",
    "rule": "rule|reusable rule|rule of thumb|convention|principle|policy"
    "|规则|约定|原则|铁律|quy tắc|quy ước|nguyên tắc",
    "decision": "decision|decided|决策|决定|quyết định",
    "loop": "todo|to do|follow up|open question|待办|cần làm|việc cần làm",
    "identity": "preference|preferences|pref|偏好|用户偏好|sở thích",
    "workflow": "workflow|procedure|how to|howto|流程|工作流|quy trình",
    "daily": "done|completed|shipped|已完成|đã xong",
}
ROLES = {word: role for role, words in _WORDS.items() for word in words.split("|")}
FIELDS = ("problem", "reason", "fix", "summary", "date", "detail")
RECORD_ID = r"\W{0,3}(LRN|ERR|FEAT)-(\d{8})-\w+\W{0,3}"

DAY_PATTERN = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[/.]\d\d?[/.]\d{4}"
_BEFORE = rf"[^\w\[【`]{{0,12}}(?:[\[(（]?(?:{DAY_PATTERN})[^\w\[【`]{{0,12}})?_{{0,2}}"  # ornament, and a date
_LABEL = re.compile(
    rf"{_BEFORE}(?:[\[【]!?([^\[\]【】\n]{{1,24}})[\]】](?![(\[\]])"
    r"|([^\W\d_][^:：*\n(（]{0,23}?)(?: ?#?\d{1,4})? ?(?:[(（][^()（）\n]{0,30}[)）])?[*_]{0,2} ?[:：])[*_:： ]*"
)
_INNER_LESSON = (
    rf"(?im)(?:^|\*\*|[-.;,!。；，！—(（] ?)(?:key |关键|重要)?({_LESSON})\**[:：][* ]*+(.+)|\[({_LESSON})\] ?(\w.*)"
)


@lru_cache(maxsize=1024)
def role_of(words: str) -> str:
    """What a label or a heading is, if it is one of the known words and no more."""
    plain = " ".join(re.sub(r"[\W\d_]+", " ", caseless(words[:60])).split())
    return ROLES.get(plain.removeprefix("the ").removeprefix("key "), "")


def label_of(text: str) -> tuple[str, str, str]:
    """The known label that opens a text: its role, its words, and what follows it. Without one, only the text."""
    found = _LABEL.match(text) if ":" in text or "：" in text or "]" in text or "】" in text else None
    if found and (role := role_of(words := found[1] or found[2])):
        return role, words.strip("_ "), text[found.end() :]
    return "", "", text


def lesson_in(text: str) -> tuple[str, str]:
    """A label that marks a lesson anywhere in a text, and the rest of its line."""
    found = re.search(_INNER_LESSON, text)
    return (found[1] or found[3], (found[2] or found[4]).replace("**", "").strip()) if found else ("", "")
