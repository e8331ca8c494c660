"""One entry, read into what the catalog keeps of a note."""

import re
import unicodedata

from memwall.text import markdown
from memwall.text.lesson import Lesson, lesson_of
from memwall.text.markers import MARKER
from memwall.text.strings import nfc
from memwall.text.tokens import estimate_tokens
from memwall.vault.config import Config
from memwall.vault.entries.cutting import Piece
from memwall.vault.entries.dating import written_on
from memwall.vault.entries.kinds import kind_of
from memwall.vault.entries.record import Record, record_of
from memwall.vault.entries.wording import said_in, summary_of, title_of
from memwall.vault.kinds import KINDS, TEACHING
from memwall.vault.links import find_links
from memwall.vault.note import IMPORTANCE, Reading, prose_hash
from memwall.vault.records import COLD_STATUSES

_WEIGHTS = ("importance", "priority", "severity", "优先级", "ưu tiên")
_LAYOUT = rf"(?m)^[^\S\n]*+(?:[-=|: \t]++$|{MARKER})"  # an underline, the line under a table's head, or a bullet
_PUNCTUATION = str.maketrans("。、“”‘’【】", ".,\"\"''[]", "*_#|:\\")


def read_entry(piece: Piece, path: str, reading: Reading, config: Config) -> Reading:
    """The entry's own facts, over those of its file's `reading`."""
    prose, line = markdown.prose(piece.text), reading.body_line + piece.line - 1
    entry, header = record_of(piece, prose), reading.details.fields
    kind, why = kind_of(entry, path, reading)
    tags = re.findall(r"[^#,，、;；\s]+", f"{header.get('tags', '')} {entry.stated('tags')}")
    lesson = lesson_of(said_in(entry), is_case=kind == "case") if kind in TEACHING and not piece.columns else Lesson()
    details = reading.details._replace(
        tags=tuple(dict.fromkeys([*tags, *markdown.inline_tags(prose)])),
        aliases=(),
        links=tuple(find_links(prose, line)),
        sources=(),
        problems=(),
        secrets=(),
        fields={},
        why=why,
        headings=piece.headings,
        taught=lesson.parts,
    )
    return reading._replace(
        title=nfc(title_of(entry)),
        kind=kind,
        tier=reading.tier if "tier" in header else KINDS[kind].tier,
        importance=next(filter(None, (IMPORTANCE.get(entry.stated(key)) for key in _WEIGHTS)), reading.importance),
        archived=reading.archived or _is_withdrawn(entry),
        summary=summary_of(entry, kind),
        lesson=lesson.line,
        tokens=estimate_tokens(piece.text),
        updated=None,
        created=written_on(entry, config.date_order),
        prose_hash=_wording_hash(prose),
        body=piece.text,
        body_line=line,
        symptoms=(),
        details=details,
    )


def _wording_hash(prose: str) -> str:
    """Stays the same when a formatter or another keyboard changes the bullets, emphasis, tables or punctuation."""
    bare = unicodedata.normalize("NFKC", re.sub(_LAYOUT, "", prose)).casefold().translate(_PUNCTUATION)
    return prose_hash(bare) or prose_hash(prose)


def _is_withdrawn(entry: Record) -> bool:
    """Outside a comment, `Status: deprecated` is more likely about its subject than about the entry."""
    if re.fullmatch(r"~~[^~]+~~", entry.heading or entry.text):
        return True
    status = entry.stated("status").partition(" ")[0]
    return status in COLD_STATUSES if "status" in entry.remarks else status == "superseded"
