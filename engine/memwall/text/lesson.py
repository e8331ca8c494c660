"""What a memory teaches: its fix, rule or decision, and not the story that led to it."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.advice import best_advice
from memwall.text.blocks import Block, Document, parse
from memwall.text.labels import label_of, lesson_in, role_of
from memwall.text.sentences import sentences
from memwall.text.strings import caseless, one_line
from memwall.text.tokens import estimate_tokens

SHORT = 70  # tokens; a text of this size is its own lesson
_READ = 20_000  # characters
_ENOUGH, _LONGEST = 15, 70  # tokens, of a line
_STORY = 4  # paragraphs
_INLINE_CODE = 100  # characters
# The parts that teach, the one that stands best for the whole first.
_TEACHING = ("case", "rule", "decision", "fix", "prevention")
_PREVENTION = re.compile(r"\W*(?:prevention|next time|how to apply|预防|如何应用|phòng tránh|cách áp dụng)")
# A heading over the attempts that failed. One that only tells of a failure, as "The build failed" does, is not.
_WRONG = re.compile(
    r"(?:\b(?:what(?: still| else)?|that|which|why (?:it|this|they)) |^)"
    r"(?:(?:did|does|do|will|wo)(?:n['’]t| not) work|failed$)"
    r"|\b(?:failed (?:attempts?|approach(?:es)?|fix(?:es)?|ideas?|solutions?)|tried and failed)\b"
    r"|^(?:never|don['’]t|wrong|avoid)$"
)
_PLURALS = {"lessons": "case", "learnings": "case", "takeaways": "case", "rules": "rule", "checklist": "rule"}
# How rules began that memwall once drafted. It says nothing of what to do.
_EMPTY_LEAD = re.compile(r"Check these when working with .*|涉及.*时先核对这些。|Lưu ý khi làm với .*")


class Lesson(NamedTuple):
    line: str = ""  # a sentence or two of plain text
    parts: tuple[str, ...] = ()  # all that the memory marks as its lesson, as it is written


class _Said(NamedTuple):
    role: str
    block: Block
    text: str  # less its label


def lesson_of(body: str, stated: str = "", is_case: bool = False) -> Lesson:
    """From the parts marked as a lesson, rule, decision or fix; else all of a short text; else its clearest advice.

    What its writer has `stated` in the header comes before any guess.
    """
    document = parse(prose := markdown.prose(body[:_READ]))
    said = list(_said(document))
    by_role = {role: [each for each in said if each.role == role] for role in _TEACHING}
    if not any(by_role[role] for role in _TEACHING[:-1]) and not any(each.role == "problem" for each in said):
        # A statement, followed by why it holds and how to apply it.
        is_explained = any(each.role in ("reason", "prevention") and not each.block.level for each in said)
        by_role["rule"] = [each for each in said[:1] if is_explained and not each.role]
    taught = [part for part in by_role.values() if part]
    latest = markdown.latest_addition(prose)
    if taught:
        line = next(filter(None, map(_line, taught)), "")
        return Lesson(f"{latest} {line}".strip(), tuple(_written(document, part) for part in taught))
    if stated:
        return Lesson(f"{latest} {stated}".strip())
    if estimate_tokens(prose) <= SHORT and not latest:
        return Lesson(in_one_line(prose))
    told = [each for each in said if each.role not in ("problem", "wrong")]
    line = lesson_in(prose)[1] or _advice(told) or (_after_the_story(document, told) if is_case else "")
    return Lesson(f"{latest} {_cut(markdown.plain_text(line))}".strip() if line else "")


def in_one_line(body: str) -> str:
    """All that a short text says, less its title."""
    blocks = [block for block in parse(markdown.prose(body)).blocks if block.text and block.level != 1]
    return _joined(
        [_plain(block, block.text) + ":" * bool(block.level) for block in blocks if not _is_empty_lead(block)]
    )


def _said(document: Document) -> Iterator[_Said]:
    """Each paragraph, item and piece of code, with the part that its heading or its label gives it."""
    for section in document.sections():
        above = next(filter(None, (_role(heading.text) for heading in reversed(section.trail))), "")
        lasting = ""  # of a label that stands alone, or leads in to a list
        for block in (inner for outer in section.blocks for inner in outer.walk() if inner.text):
            if block.kind == "table" or _is_empty_lead(block):
                continue
            lasting = "" if block.kind == "paragraph" and not block.depth and lasting.startswith("list ") else lasting
            for label, text in _by_label(block):
                role = label or lasting.removeprefix("list ") or above
                if label and (not text or text.rstrip("*").endswith((":", "：")) or not block.depth):
                    lasting = f"list {label}" if text and block.kind == "paragraph" else label if not text else ""
                if text:
                    yield _Said(role, block, text)


def _by_label(block: Block) -> list[tuple[str, str]]:
    """A block's text, cut before each line or sentence that has a label."""
    if block.kind == "code" or not re.search(r"[:：\]】]", block.text):
        return [("", block.text)]
    parts = [("", "")]
    for line in block.text.splitlines(keepends=True):
        for sentence in sentences(line):
            role, name, rest = label_of(sentence)
            if role:
                parts.append((_role(name), rest))
            else:
                parts[-1] = parts[-1][0], parts[-1][1] + sentence
    return [(role, text.strip()) for role, text in parts if role or text.strip()]


def _role(words: str) -> str:
    """Of a label, or of a heading that is one or begins with one."""
    plain = caseless(words).strip("*:： ")
    if _PREVENTION.match(plain):
        return "prevention"
    if _WRONG.search(plain):
        return "wrong"
    return role_of(plain) or _PLURALS.get(plain.removeprefix("key "), "") or label_of(words)[0]


def _line(part: list[_Said]) -> str:
    """How a part begins: whole sentences until they say enough, with the list or the command that they lead in to."""
    pieces: list[str] = []
    for each in part:
        said, leads_in = _joined(pieces), bool(pieces) and pieces[-1].endswith((":", "："))
        goes_on = each.block.kind == "item" or (each.block.kind == "paragraph" and each.text[0].islower())
        is_listed = goes_on and any(piece.endswith((":", "：")) for piece in pieces)  # "When: a; b; then do this."
        if estimate_tokens(said) >= (_LONGEST if leads_in or is_listed else _ENOUGH):
            break
        if each.block.kind != "code" or (len(each.text) <= _INLINE_CODE and each.text.count("\n") < 2):
            pieces.append(_plain(each.block, each.text))
        elif leads_in:
            pieces[-1] = pieces[-1][:-1] + ("." if pieces[-1][-1] == ":" else "。")
    return _cut(_joined(pieces))


def _advice(told: list[_Said]) -> str:
    """A list is advice as a whole. What stands under "Never:" would say the opposite by itself."""
    if told and told[0].block.kind == "item":
        return _line(told)
    led_in = False
    candidates = []
    for each in told:
        if each.block.kind == "paragraph" or (each.block.kind == "item" and not led_in):
            candidates += _sentences(_plain(each.block, each.text))
        led_in = led_in if each.block.kind == "item" else each.text.rstrip("*").endswith((":", "："))
    return best_advice([sentence.strip() for sentence in candidates])


def _after_the_story(document: Document, told: list[_Said]) -> str:
    """A case of a few plain paragraphs tells what happened in the first, and what cured it in the next."""
    is_plain = all(each.block.kind == "paragraph" for each in told) and all(b.level < 2 for b in document.blocks)
    return _line(told[1:2]) if is_plain and len(told) <= _STORY else ""


def _sentences(text: str) -> list[str]:
    """None ends inside inline code, as at `SELECT ... FOR UPDATE`."""
    found: list[str] = []
    for sentence in sentences(text):
        if found and found[-1].count("`") % 2:
            found[-1] += sentence
        else:
            found.append(sentence)
    return found


def _plain(block: Block, text: str) -> str:
    if block.kind == "code":
        return f"`{one_line('; '.join(text.splitlines())).replace('`', '')}`"
    return one_line(markdown.plain_text(text).replace("**", ""))


def _joined(pieces: list[str]) -> str:
    ended = [piece if re.search(r"[.!?;:,。！？；：，]$", piece) else f"{piece};" for piece in pieces[:-1] if piece]
    return " ".join([*ended, *pieces[-1:]]).rstrip(":：;；, ")


def _cut(line: str) -> str:
    """At the first full stop by which it has said enough; failing that, at the last pause that fits a line."""
    ends = [len(line[:end].rstrip()) for end in accumulate(map(len, _sentences(line)))]
    full = (end for end in ends if line[end - 1] not in ";；" and estimate_tokens(line[:end]) >= _ENOUGH)
    end = next(full, len(line))
    if (tokens := estimate_tokens(line[:end])) <= _LONGEST:
        return line[:end].rstrip(";；")
    room = end * _LONGEST // tokens
    pause = max((place for place in ends if room / 2 < place <= room), default=0)
    return f"{line[: pause - 1]}…" if pause else one_line(line, room)


def _written(document: Document, part: list[_Said]) -> str:
    blocks = {each.block for each in part}
    lines = sorted({line for block in blocks for line in range(block.line, block.end + 1)})
    apart = {block.line for block in blocks if block.kind == "paragraph"}  # or it would run on from what is above
    return "\n".join("\n" * (line in apart) + document.lines[line - 1] for line in lines).lstrip("\n")


def _is_empty_lead(block: Block) -> bool:
    return block.kind == "paragraph" and _EMPTY_LEAD.fullmatch(block.text) is not None
