"""The kind of an entry, and why it has that kind."""

import re

from memwall.text.blocks import parse
from memwall.text.labels import FIELDS, RECORD_ID, label_of, lesson_in
from memwall.text.markers import BOX
from memwall.vault.classify import Classed
from memwall.vault.entries.collection import usual_kind
from memwall.vault.entries.headings import FACTS, read_heading
from memwall.vault.entries.record import Record
from memwall.vault.note import Reading

_LASTING = ("case", "rule", "decision")  # among these, a day only says when each was learnt
_SETTLED = ("resolved", "done", "wont_fix", "completed")


def kind_of(entry: Record, path: str, file: Reading) -> Classed:
    """The config's glob, else its label, else its headings, else its file."""
    if file.details.why[0] == "config":
        return Classed(file.kind, file.details.why)
    if entry.piece.is_preface:
        return Classed("note", ("index", path.rpartition("/")[2]))
    usual = usual_kind(path, file)
    found = _by_label(entry) or _by_headings((*entry.piece.headings, entry.heading), usual.kind) or usual
    is_instruction = file.kind == "rule" and found.kind == "case"  # in a file of rules, a pitfall is one to keep
    return Classed(file.kind, file.details.why) if is_instruction else found


def _by_label(entry: Record) -> Classed | None:
    if record := re.match(RECORD_ID, entry.heading):
        wish = "daily" if entry.stated("status") in _SETTLED else "loop"
        return Classed(wish if record[1] == "FEAT" else "case", ("label", record[1]))
    box = None if entry.heading else re.match(BOX, entry.text)
    if box and box[1] not in "xX-":
        return Classed("loop", ("label", f"[{box[1]}]"))
    names = {field.role: field.name for field in reversed(entry.fields)}
    if "problem" in names and not names.keys().isdisjoint(("fix", "reason", "case", "rule")):
        return Classed("case", ("label", names["problem"]))
    for role, label, _ in (label_of(entry.heading), label_of(entry.text[box.end() if box else 0 :])):
        if role and role not in FIELDS and not (box and role == "loop"):
            return Classed(role, ("label", label))
    if label := lesson_in(parse(entry.text).without_code)[0]:
        return Classed("case", ("label", label))
    return Classed("daily", ("label", f"[{box[1]}]")) if box else None


def _by_headings(headings: tuple[str, ...], usual: str) -> Classed | None:
    """The nearest that names a kind. Within a day or a changelog, only what outlasts the day is no history."""
    read = [(read_heading(text), text) for text in reversed(headings) if text]
    named = [Classed(heading.kind, ("heading", text)) for heading, text in read if heading.kind]
    day = next((Classed("daily", ("dated_heading", text)) for heading, text in read if heading.is_day), None)
    if not day and all(each.kind != "daily" for each in named):
        return named[0] if named and named[0].kind != FACTS else None
    for each in named:
        if each.kind in (*_LASTING, "identity", "loop", "daily"):
            return (day or each) if each.kind == "daily" else each
    return None if usual in _LASTING else day
