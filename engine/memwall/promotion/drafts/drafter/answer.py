"""Reading a model's answer, less what chat models wrap it in: reasoning, chatter, a fence, frontmatter."""

import re
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.strings import nfc, one_line
from memwall.vault import frontmatter

_THOUGHTS_END = r"(?im)</(?:think(?:ing)?|thought|reasoning)>(?!`)|^\.\.\.done thinking\.$"
_THOUGHTS_START = r"(?i)<(?:think(?:ing)?|thought|reasoning)>|Thinking\.\.\.\n"
_LEFT_OUT = re.compile(
    r"(?im)^(?:[#*_> \t]*(?:(?:cases? (?:that )?)?(?:do(?:es)? not belong|excluded)|outliers?|排除|不属于|不相关|未纳入"
    r"|không thuộc|loại (?:ra|trừ)|bỏ qua)|[-#*_> \t]*(?:cases? )?left[ _-]out)(?: cases?|的?案例)?[*_ \t]*(?:[:：]|$)"
)
_NOBODY = r"(?i)\W*(?:none|no\b|n/a|all\b|无|没有|không)"
_NUMBER = (
    r"(?im)(?:^|[,;，、；&和]|\band\b|\bvà\b)[^\w\n]{0,20}+(?:cases?|案例|第|trường hợp)?[ #]{0,5}"
    r"(\d{1,3})(?:[-–](\d{1,3}))?(?!\d)"
)
_FAREWELL = (
    r"(?i)\W*(?:let me know|(?:i )?hope (?:this|that)|feel free|would you like|do you want|if you(?:'d| would) like"
    r"|希望(?:这|对)|如需|如果你(?:需要|想)|需要我|hy vọng|bạn có muốn|nếu bạn (?:muốn|cần))"
)


class Answer(NamedTuple):
    title: str  # empty if it gave none
    text: str
    left_out: frozenset[int] = frozenset()  # the numbers of the cases that do not belong


def read_answer(output: str) -> Answer:
    text = re.split(_THOUGHTS_END, nfc(output))[-1].strip()
    if re.match(_THOUGHTS_START, text):  # it never finished thinking
        return Answer("", "")
    text, left_out = _without_left_out(_unfenced(text))
    if (header := frontmatter.split(text)).fields:
        text = header.body.strip()
    title, text = _titled(text)
    return Answer(title, _without_farewell(text), left_out)


def _unfenced(text: str) -> str:
    """A fence that wraps the answer closes on the last line like it, whatever fences it holds."""
    document = parse(text)
    first = next((block for block in document.outermost if block.kind != "paragraph"), None)
    if not (first and first.is_fenced and first.info in ("", "markdown", "md", "text")):
        return text
    if first.line > 1 and not first.info and not first.text.lstrip().startswith("# "):
        return text  # a command that the rule quotes
    lines = document.lines[first.line :]
    end = max((place for place, line in enumerate(lines) if line.strip() == first.marker), default=len(lines))
    after = "\n".join(lines[end + 1 :])
    told = _LEFT_OUT.search(after)
    return "\n".join([*lines[:end], after[told.start() :] if told else ""]).strip()


def _without_left_out(text: str) -> tuple[str, frozenset[int]]:
    """The list stands after its label, or in the paragraph below. Whatever follows that is chatter."""
    if not (labels := list(_LEFT_OUT.finditer(text))):
        return text, frozenset()
    before = text[: labels[-1].start()]
    listed, _, after = text[labels[-1].end() :].lstrip("*_ \n").partition("\n\n")
    listed = re.sub(r"[(（][^()（）]*[)）]", "", listed)
    spans = [] if re.match(_NOBODY, listed) else re.findall(_NUMBER, listed)
    numbers = frozenset(number for low, high in spans for number in range(int(low), int(high or low) + 1))
    return (before.strip() or after.strip()), numbers


def _titled(text: str) -> tuple[str, str]:
    """What comes before a top heading is chatter. A lower one is the title only if next to nothing comes before it."""
    document = parse(text)
    for place, block in enumerate(document.outermost):
        if place and not block.level and block.kind != "item":
            continue
        rest = document.source(block.end + 1, len(document.lines)).strip()
        lead_in = document.source(1, block.line - 1).strip()
        is_bold = not place and block.kind == "paragraph" and re.fullmatch(r"\*\*[^*\n]{1,80}[^*.。\n]\*\*", block.text)
        is_introduced = "\n" not in lead_in and lead_in[-1:] in ("", ":", "：")
        if rest and (block.level == 1 or (block.level and is_introduced) or is_bold):
            return one_line(re.sub(r"(?i)^(?:title|rule)[:：]", "", markdown.plain_text(block.text))), rest
        if block.level or block.kind == "item":
            break
    return "", text


def _without_farewell(text: str) -> str:
    parts = text.split("\n\n")
    while len(parts) > 1 and (re.match(_FAREWELL, parts[-1]) or not parts[-1].strip("-*_ \n")):
        parts.pop()
    return "\n\n".join(parts).strip()
