"""What a heading says of the entries under it."""

import re
from functools import lru_cache
from typing import NamedTuple

from memwall.text.dates import MONTHS
from memwall.text.labels import DAY_PATTERN, FIELDS, label_of, role_of
from memwall.text.strings import caseless
from memwall.text.tokens import estimate_tokens

FACTS = "facts"  # in place of a kind: whatever the file's entries usually are
BOLD_TITLE = r"\*\*([^*\n]{0,59}[^*\n.!。！])\*\*"  # a line that stands for a heading
# The word that a heading ends in; in Vietnamese, that it begins with.
_NOUNS = {
    "identity": "preferences?|prefs|identity|boundaries|persona|personality|(?:user|personal|my|owner) (?:profile|info)"
    "|communication style|about (?:me|(?:the |my |your )?(?:user|human|owner))|^(?:the )?(?:user|profile|owner)"
    "|偏好|喜好|身份|用户(?:画像|信息|档案)|个人信息|关于(?:我|用户|主人)|^用户|sở thích|danh tính"
    "|về người dùng|thông tin người dùng",
    "case": "lessons?(?: learn(?:ed|t))?|learnings|gotchas?|pitfalls?|mistakes|anti ?patterns?|traps|caveats"
    "|limitations|quirks"
    "|(?<!open )issues|errors|incidents|corrections|^(?:user )?feedback|troubleshooting|workarounds|takeaways|^cases"
    "|things (?:i |we )?learn(?:ed|t)|教训|教訓|经验(?:总结)?|坑|坑点|踩坑记录|陷阱|反模式|已知问题|常见问题"
    "|错误记录|案例"
    "|bài học|kinh nghiệm|cạm bẫy|lỗi thường gặp|sai lầm",
    "rule": "rules?|conventions?|principles?|polic(?:y|ies)|guidelines|philosophy|red lines|cod(?:e"
    "|ing) (?:style|standards)"
    "|规则|约定|原则|规范|准则|铁律|红线|哲学|quy tắc|quy ước|nguyên tắc",
    "decision": "decisions?(?: log| made)?|决策(?:记录)?|决定|quyết định",
    "workflow": "workflows?|procedures?|playbooks?|runbooks?|routines|工作流程?|流程|quy trình",
    "loop": "to ?dos?(?: list)?|open (?:items|questions|tasks|issues|loops|threads)|next (?:steps|actions)|action items"
    "|follow ?ups?|backlog|roadmap|^pending(?: \\w+)?|^tasks|待办(?:事项)?|下一步(?:计划)?|待开发|未完成|待处理"
    "|未闭环(?:事项)?"
    "|việc cần làm|việc dang dở|bước tiếp theo",
    "project": "projects?|current (?:focus|status|state|work)|project (?:status|state)|in progress|项目"
    "|当前(?:焦点|重点|状态|进度)|进行中|dự án",
    "daily": "change ?log|history|timeline|achievements|accomplishments|milestones|^(?:done|completed(?: \\w+)?|log)"
    "|(?:daily|session|work|activity|progress) (?:logs?|notes)|recent (?:changes|activity|events|work|updates|sessions)"
    "|(?:key|important|significant) events|^journal|(?:更新|变更|工作|每日)(?:日志|记录)|历史(?:记录)?|时间线"
    "|成就|成果|里程碑|已完成|大事记|重要事件"
    "|nhật k[ýí]|lịch sử|thành tựu|đã hoàn thành",
    FACTS: "^notes|facts|findings|discoveries|insights|references?|knowledge|^context|^misc|^other|^general|^memories"
    "|^directives|^about|^(?:high|medium|low) priority|发现|洞察|参考|笔记|备忘|^其他|ghi chú|tham khảo",
}
_EMPTY_WORDS = (
    r"\b(?:key|core|main|important|critical|general|common|known|active|current|ongoing|recent|quick|hard|new|my|our"
    r"|the|user|personal|agent|design|architecture|architectural|technical|and|và|của|người dùng|đã|học|được"
    r"|quan trọng|chính|gần đây)\b"
    r"|重要|关键|核心|主要|用户|个人|当前|最近|近期|常见|我的|的|与|和|及|\W"
)
_ORDERS = r"(?:always|never|don t|do not|avoid|use|prefer|luôn|đừng|không được)\b|不要|不能|禁止|必须|永远|务必|别"
_SPAN = r"(?:(?:session|sessions|update|updates|log|notes|day|week of|week|ngày|tuần|phiên|会话|更新|日志)\W*)?"
_MONTH = rf"(?:{MONTHS})[a-z]{{0,6}}\.?"
_WHEN = rf"{DAY_PATTERN}|\d{{4}}[-年]w?\d\d?月?(?!\d)"
_WHEN += rf"|(?:\d\d? )?(?:{_MONTH}|tháng \d\d?,?(?: năm)?) (?:\d\d?\w?\w?,? )?\d{{4}}"
_NUMBER = r"(?:#?\d{1,3}[.):、]|#\d{1,4}|\[?[A-Z]{1,4}-?\d{1,4}\]?[.:]| ?[一二三四五六七八九十]{1,3}、)(?!\d)\s*"
_STATEMENT = 9  # tokens


class Heading(NamedTuple):
    kind: str = ""  # that it names
    subject: str = ""  # what it is about, less its date and number; empty where it names a kind or a day and no more
    is_broad: bool = True  # it gathers many things: `Lessons`, `Docker gotchas`, a day
    is_day: bool = False  # it opens with a date; one in brackets after a subject is only when that was written
    is_claim: bool = False  # it is a memory itself, which the lines under it spell out


@lru_cache(maxsize=2048)
def read_heading(text: str) -> Heading:
    text = re.sub(r"^\w+\.md\s[-–—]\s", "", text[:300]).rstrip(":：")  # as in `USER.md - About the user`
    day = re.match(rf"\W*{_SPAN}(?:{_WHEN})(?:[ T]\d\d?:\d\d)?(?:\W*[(（][^()（）]*[)）])?[^\w`\[【]*", text, re.I)
    subject = re.sub(rf"^{_NUMBER}", "", undated(re.sub(r"^[^\w`\[【#.]+", "", text[day.end() if day else 0 :])))
    role, _, rest = label_of(subject)
    if rest and role and role not in ("date", "detail", "summary"):
        return Heading("case" if role in FIELDS else role, undated(rest), False, False, True)
    aside_free = caseless(re.sub(r"[(（][^()（）]*[)）]", "", subject))
    parts = [
        " ".join(re.sub(r"[\W\d_]+", " ", part).split()) for part in re.split(r"[&/:：—与]| - | and | và ", aside_free)
    ]
    is_claim = estimate_tokens(aside_free) >= _STATEMENT or bool(re.match(_ORDERS, parts[0]))
    for part in () if re.match(_ORDERS, parts[0]) else parts:
        kind, noun = _named(part) if len(part.split()) <= 5 and estimate_tokens(part) < 12 else ("", "")
        if kind:
            is_bare = not any(re.sub(_EMPTY_WORDS, "", _without_kinds(each)) for each in parts)
            is_broad = is_bare or noun.endswith("s") or kind in ("daily", "loop", "identity")
            return Heading(kind, "" if is_bare else subject, is_broad, bool(day))
    is_named = any(parts) and role_of(subject) != "summary"
    return Heading("", subject * is_named, not is_named, bool(day), is_claim)


def undated(text: str) -> str:
    """Less a date at either end, with its brackets and the word before it."""
    day = rf"[\[(（*]{{0,4}}(?:(?:added|updated|learned|since):? )?(?:{DAY_PATTERN})[\])）*]*"
    text = re.sub(rf"(?i)^{day}[\s:：–—*-]*", "", text)
    last = re.search(rf"(?i){day}\.?$", text[-60:])
    is_aside = last and (last[0][0] in "[(（" or text[: -len(last[0])].rstrip().endswith((*",–—-",)))
    return (text[: -len(last[0])].rstrip(" \t\n,–—-") if last and is_aside else text).strip()


def _without_kinds(words: str) -> str:
    while noun := _named(words)[1]:
        words = words.replace(noun, "").strip()
    return words


def _named(words: str) -> tuple[str, str]:
    """The kind that these words name, and those of them that do."""
    for kind, nouns in _NOUNS.items():
        found = re.search(rf"(?<![a-z])(?:{nouns})$", words) or (
            not words.isascii() and re.match(rf"(?:{nouns}) ", words)
        )
        if found and (found.end() == len(words) or not found[0].isascii()):
            return kind, found[0].strip()
    return "", ""
