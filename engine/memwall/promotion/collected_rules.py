"""A rule made from a collection's entries is written into that collection, near its top, where the host reads it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from memwall.catalog import Catalog, Note
from memwall.catalog.access import may_copy
from memwall.catalog.entry_ids import ID_LENGTH, free_id, likeness
from memwall.catalog.rows import signs
from memwall.changes.action import Action
from memwall.text.addresses import address
from memwall.text.blocks import parse
from memwall.text.decode import decode
from memwall.text.strings import line_end, split_lines
from memwall.vault.config import Config
from memwall.vault.entries import Piece, pieces_of, read_entry
from memwall.vault.note import Reading, read_note

_WORDS = {"en": ("Rules", "Rule: "), "zh": ("规则", "规则："), "vi": ("Quy tắc", "Quy tắc: ")}


def collection_of(catalog: Catalog, cases: Sequence[Note]) -> str:
    """The one collection that all these cases are entries of, or were trimmed from; else nothing."""
    details = catalog.details({case.file for case in cases})
    homes = {found.fields.get("trimmed_from", file) for file, found in details.items()}
    is_one = len(homes) == 1 and all(case.entry for case in cases)
    kept = [note for note in catalog.notes(homes) if note.entries and note.state != "archived"] if is_one else []
    return next((note.path for note in kept if all(may_copy(case, note) for case in cases)), "")


def write_rule(catalog: Catalog, action: Action, file: str, title: str, text: str, sources: list[str]) -> str:
    """The rule's address; nothing if there is no place where it would be one entry and leave the others as they are."""
    config, data = catalog.vault.config, action.read(file) or b""
    reading, lines = read_note(file, data, config), split_lines(decode(data).text)
    before, end = pieces_of(file, reading, config), line_end("".join(lines[:1]))
    for at, added in _placings(reading, before, config, title, text):
        changed = "".join([*lines[:at], added.replace("\n", end), *lines[at:]])
        after = read_note(file, changed.encode(errors="replace"), config)
        if piece := _only_new(before, pieces_of(file, after, config)):
            break
    else:
        return ""
    action.rewrite(file, lambda _: changed)
    rule, taken = read_entry(piece, file, after, config), {note.path for note in catalog.whole.entries_of(file)}
    path = address(file, free_id(rule.prose_hash[:ID_LENGTH], file, taken))
    known_by = signs(rule.prose_hash, likeness(rule.body, rule.details.headings), rule.private)
    action.record("mark", path, set={"kind": "rule", "sources": sources}, **known_by)
    return path


def _placings(file: Reading, pieces: list[Piece], config: Config, title: str, text: str) -> Iterator[tuple[int, str]]:
    """Where the rule might go, as the number of lines above it, and what would be added there."""
    heading, label = _WORDS[config.language]
    body = "".join(f"  {line}\n" if line.strip() else "\n" for line in text.split("\n"))
    named = {piece.headings[0] for piece in pieces if piece.headings}
    outermost, above = parse(file.body).outermost, file.body_line - 2
    sections = [block for block in outermost if block.level > 1 or (block.level and block.text in named)]
    for piece in pieces:
        if sections and piece.headings == (heading,) and sections[0].text == heading:
            yield above + piece.line, f"- **{title}**\n\n{body}\n"
    for first in sections[:1]:
        yield above + first.line, f"{'#' * first.level} {heading}\n\n- **{title}**\n\n{body}\n"
    for piece in pieces[:3]:
        yield above + piece.line, f"- **{label}{title}**\n\n{body}\n"


def _only_new(before: list[Piece], after: list[Piece]) -> Piece | None:
    old, new = (Counter((piece.text, piece.headings) for piece in pieces) for pieces in (before, after))
    if old - new or len(after) != len(before) + 1:
        return None
    return next(piece for piece in after if (piece.text, piece.headings) in new - old)
