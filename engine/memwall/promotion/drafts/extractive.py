"""A rule drafted without a language model: a checklist with the lesson of each case, in the case's own words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from memwall.catalog import Note
from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.lesson import SHORT, in_one_line
from memwall.text.phrases import runs, stem
from memwall.text.scripts import is_chinese, language
from memwall.text.tokens import estimate_tokens
from memwall.vault.secrets import MASK
from memwall.writing.reconcile.statements import without_stamp
from memwall.writing.reconcile.wording import NEGATIONS, is_value, keys

_SAME_LESSON = 0.9
_SAYS_THE_TITLE = 0.7
_COMPARED = 300  # lines

_Gist = tuple[frozenset[str], frozenset[str]]


class Extract(NamedTuple):
    text: str
    left_out: tuple[str, ...]  # the cases whose lesson it does not hold


def extract(cases: Sequence[tuple[Note, str]], budget: int, rule: str = "") -> Extract:
    """From each case with its body, the most important first. What the text of `rule` holds is not said again."""
    held = [_gist(line) for block in parse(rule).blocks for line in block.text.splitlines()]
    lines: list[str] = []
    left_out = []
    for note, body in cases:
        line = checklist_line(note, body)
        gist = _gist(line)
        if line and any(_repeats(gist, other) for other in held[-_COMPARED:]):
            continue
        if not line or MASK in line or (lines and estimate_tokens(f"- {line}\n") > budget):
            left_out.append(note.path)
            continue
        lines.append(f"- {line}")
        held.append(gist)
        budget -= estimate_tokens(f"- {line}\n") + 1
    return Extract("\n".join(lines), tuple(left_out))


def checklist_line(note: Note, body: str) -> str:
    """A case's lesson, after the title that says when it holds. A short case is given whole, so its cure is too."""
    is_short = note.tokens <= SHORT and not any(block.level > 1 for block in parse(body).outermost)
    said = in_one_line(without_stamp(body) if note.entry else body) if is_short else note.lesson
    title = markdown.plain_text(note.title).rstrip(".。")
    about = _gist(title)[0]
    if not said or len(about) < 2 or len(about & _gist(said)[0]) >= _SAYS_THE_TITLE * len(about):
        return said or (title if len(about) > 1 else "")
    return f"{title}。{said}" if is_chinese(title) else f"{title}. {said}"


def title_for(label: str) -> str:
    """It takes a capital, unless it begins with a name such as `agent-store` or `iOS`."""
    first = label.partition(" ")[0]
    return label[0].upper() + label[1:] if first.isalpha() and first.islower() else label


def language_of(cases: Sequence[tuple[str, str]]) -> str:
    """Which of "en", "zh" and "vi" most of these are in. Any other language counts as English."""
    found = ((language(text), is_chinese(text)) for text in ((body or title)[:600] for title, body in cases))
    counts = Counter("zh" if name == "cjk" and chinese else "vi" if name == "vi" else "en" for name, chinese in found)
    return max(("en", "zh", "vi"), key=lambda code: counts[code])


def _repeats(line: _Gist, other: _Gist) -> bool:
    return bool(line[0]) and line[1] == other[1] and len(line[0] & other[0]) >= _SAME_LESSON * len(line[0])


def _gist(text: str) -> _Gist:
    """Its terms; and its numbers and negations, in which lessons that are alike in all else may differ."""
    terms = frozenset(stem(word) for run in runs(text) for word in run)
    return terms, frozenset(key for key in keys(text) if key in NEGATIONS or is_value(key))
