"""An entry's title and summary, each of which must make sense away from its file."""

import re

from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.labels import RECORD_ID, label_of, lesson_in
from memwall.text.markers import BOX
from memwall.text.strings import one_line
from memwall.text.titles import title_from
from memwall.text.tokens import estimate_tokens
from memwall.vault.entries.headings import FACTS, read_heading, undated
from memwall.vault.entries.record import Record
from memwall.vault.entries.units import cells

_NAME = 4  # tokens; bold words of this length name their entry
_WORD = 3  # a shorter title needs its heading, even one that only names a kind
_NEXT_FIELD = r"(?<=[^\n:：.。])\n(?=\*\*[^*\n]{1,30}(?:[:：]\*\*|\*\*[:：]))"


def title_of(entry: Record) -> str:
    """With the subject of its heading: `Listens on 7001` is no use without `Staging`."""
    title, is_named = _own_title(entry)
    headings = [(read_heading(text), text) for text in reversed(entry.piece.headings)]
    about = next((heading.subject for heading, _ in headings if heading.subject), "")
    if not about and not entry.heading and estimate_tokens(title) < _WORD:
        about = next((undated(text) for heading, text in headings if heading.kind not in ("", FACTS, "daily")), "")
    is_whole = is_named or not about or about.lower() in title.lower()
    return one_line(title if is_whole else f"{one_line(about, 40)}: {title}", 120)


def summary_of(entry: Record, kind: str) -> str:
    """What to do, where a case says so; else how it begins."""
    advice = [*entry.values("case", "rule", "fix"), lesson_in(entry.text)[1]] if kind == "case" else entry.values(kind)
    if stated := next(filter(None, [*advice, *entry.values("summary")]), ""):
        return _opening(stated)
    if entry.piece.columns:
        return _opening(" · ".join(cells(entry.text)))
    return _opening(said_in(entry)) or entry.heading


def said_in(entry: Record) -> str:
    """Its text, less its own heading or the ornament that it begins with."""
    return entry.text if entry.heading else _words(entry.text)


def _own_title(entry: Record) -> tuple[str, bool]:
    """The title, and whether its writer gave it as one."""
    heading = read_heading(entry.heading)
    if heading.subject and not re.match(RECORD_ID, entry.heading):
        return heading.subject, heading.is_claim
    is_record = entry.heading or entry.piece.columns or label_of(entry.text)[0] in ("date", "detail")
    gist = entry.values("summary", "problem", "case", "rule", "decision") if is_record else []
    if not gist and re.match(RECORD_ID, entry.heading):
        return entry.heading, True
    words = _words(gist[0] if gist else max(cells(entry.text), key=len) if entry.piece.columns else entry.text)
    opening = _opening(re.split(_NEXT_FIELD, words, maxsplit=1)[0]) or entry.heading or words
    title = re.sub(r" ?[(（][^()（）]*$", "", title_from(opening)).strip(" -—")
    name = re.match(r"\*\*([^*\n]{1,80}[^*:：\n])\*\*(?![:：])", words)
    if name and estimate_tokens(name[1]) >= _NAME:
        return (title_from(name[1]) if title.endswith("…") else title), True
    return title or title_from(opening), False


def _words(text: str) -> str:
    """An entry less its box, ornament, date and a label that only tells its kind."""
    first, _, rest = re.sub(f"^{BOX}", "", text).partition("\n")
    plain = undated(re.sub(r"^(?:[✅☑✔⚠💡🎯🚀📌🔥⭐\ufe0f]\s*)+", "", first.replace("~~", "")))
    plain = plain.strip("_") if re.fullmatch(r"_[^_]+ [^_]+_", plain) else plain
    role, _, unlabelled = label_of(plain)
    if role and role != "detail" and unlabelled:
        plain = undated(unlabelled if unlabelled.count("**") % 2 == 0 else f"**{unlabelled}")
    return f"{plain}\n{rest}".strip() or text


def _opening(text: str) -> str:
    """Its first sentence, or the list that it is or announces."""
    text = re.sub(_NEXT_FIELD, "; ", text[:4_000])
    opening, blocks = markdown.first_sentence(text), parse(text).blocks[:12]
    if not opening or opening.endswith((":", "：")) or blocks[0].kind == "item":
        opening = re.sub(r"([:：]\**);", r"\1", "; ".join(block.text for block in blocks if block.text)[:1_000])
    return one_line(markdown.plain_text(opening), markdown.SUMMARY_LENGTH)
