"""One entry, read into what the catalog keeps of a note."""

import re
from contextlib import suppress

from memwall.text import markdown
from memwall.text.dates import date_in_name, parse_date
from memwall.text.strings import nfc, one_line
from memwall.text.titles import title_from
from memwall.text.tokens import estimate_tokens
from memwall.vault.config import Config
from memwall.vault.entries.cutting import Piece
from memwall.vault.kinds import KINDS, kind_of_folder, plain_name
from memwall.vault.links import find_links
from memwall.vault.note import Reading, prose_hash

# Headings that name a kind of memory, and not its subject.
_HEADINGS = {
    "identity": r"(?:user |personal |my )?(?:preferences?|profile|boundaries)|(?:about )?(?:the )?user|about me"
    r"|(?:用户)?偏好|关于用户|sở thích",
    "case": r"(?:key )?lessons?(?: learn(?:ed|t))?|learnings|gotchas?|mistakes|known issues|feedback|corrections"
    r"|troubleshooting|(?:经验)?教训|踩坑记录|bài học",
    "decision": r"(?:key|architecture|design|important) decisions?|重要决[策定]",
    "project": r"(?:active|current|ongoing) projects?",
    "loop": r"to ?dos?|open (?:items|questions|tasks)|next steps|follow ?ups?",
}


def read_entry(piece: Piece, path: str, reading: Reading, config: Config) -> Reading:
    """The entry's own facts, over those of its file's `reading`."""
    prose, line = markdown.prose(piece.text), reading.body_line + piece.line - 1
    usual = "workflow" if reading.kind == "note" else reading.kind
    named = ((kind, ("heading", heading)) for heading in reversed(piece.headings) if (kind := kind_named(heading)))
    kind, why = next(named, (usual, reading.details.why))
    details = reading.details._replace(
        tags=tuple(dict.fromkeys([*reading.details.tags, *markdown.inline_tags(prose)])),
        aliases=(),
        links=tuple(find_links(prose, line)),
        problems=(),
        secrets=(),
        fields={},
        why=why,
        headings=piece.headings,
    )
    return reading._replace(
        title=nfc(title_of(piece)),
        kind=kind,
        tier=KINDS[kind].tier,
        summary=markdown.first_sentence(prose),
        tokens=estimate_tokens(piece.text),
        updated=None,
        created=next(filter(None, (date_in(text, config) for text in (piece.text, *reversed(piece.headings)))), None),
        prose_hash=prose_hash(piece.text),
        body=piece.text,
        body_line=line,
        details=details,
    )


def title_of(piece: Piece) -> str:
    """An entry's title, with its heading: `Listens on 7001` is no use without `Staging`."""
    subjects = [name for heading in piece.headings if (name := _undated(heading)) and not kind_named(heading)]
    if subjects and piece.whole:
        return one_line(": ".join(subjects[-2:]), 100)
    own = title_from(_undated(piece.text) or piece.text).rstrip(":：")
    return f"{one_line(subjects[-1], 40)}: {own}" if subjects and subjects[-1].lower() not in own.lower() else own


def kind_named(heading: str) -> str:
    name = plain_name(_undated(heading))
    return kind_of_folder(name) or next((kind for kind, names in _HEADINGS.items() if re.fullmatch(names, name)), "")


def _undated(text: str) -> str:
    day = r"[\[(（*]{0,4}\d{4}[-/.年]\d\d?[-/.月]\d\d?日?[\])）*]*"
    text = re.sub(rf"^{day}[\s:：–—*-]*", "", text)
    last = re.search(rf"{day}\.?$", text)
    return (text[: last.start()].rstrip(" \t\n,–—-") if last else text).strip()


def date_in(text: str, config: Config) -> float | None:
    """When a text was written, by a date at either end or in brackets. A date elsewhere is what it is about."""
    first = text.partition("\n")[0][:2_000]
    asides = re.findall(r"[(（\[](?:[a-z ]{0,12}:? )?([^()（）\[\]]{8,30})[)）\]]", first, re.I)
    closing = re.findall(r"[–—,-] +([^–—]{8,20})$", first)
    for candidate in (first.lstrip("*_[(（ "), *asides, *closing):
        with suppress(ValueError):
            if not candidate[:8].isdigit():  # a long number is more likely an id
                return parse_date(candidate, config.date_order)
    named = date_in_name(first) if first == text and len(first) < 60 and _undated(first) != first else None
    return named[0] if named else None
