"""INDEX.md, the agent's cheap map. Only what lies between its two markers is memwall's to write."""

import re
from collections.abc import Collection

from memwall.catalog import Catalog, Note
from memwall.catalog.gauges import overflow
from memwall.system import shared_files
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.text.addresses import address
from memwall.text.decode import decode
from memwall.text.strings import line_end, one_line
from memwall.vault.kinds import KINDS, LIBRARY
from memwall.vault.walk import INDEX_PAGE

PAGE = INDEX_PAGE
START, END = "<!-- memwall:start -->", "<!-- memwall:end -->"
EMPTY_BLOCK = f"{START}\n{END}\n"
# For .gitattributes. Two clones' lists merge, and closeout then tidies them; so do their logs of one day.
ATTRIBUTE = f"{PAGE} merge=union\n20[0-9][0-9]-[01][0-9]-[0-3][0-9].md merge=union"
_SUMMARY_LENGTH = 100


def has_block(text: str) -> bool:
    return _block(text) is not None


class IndexPage:
    """The page as it was when this was made."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._file = catalog.vault.root / PAGE
        self._data = None if self._file.is_symlink() else read_if_there(self._file)
        self._decoded = decode(self._data or b"")
        self._span = _block(self._decoded.text)

    @property
    def is_marked(self) -> bool:
        return self._span is not None

    @property
    def is_blank(self) -> bool:
        return self._span is not None and self._span[0] == self._span[1]

    def lists(self, path: str) -> bool:
        return re.search(re.escape(f"]({_target(path).removesuffix('>')}") + "[#>)]", self._decoded.text) is not None

    def regenerated(self, leave_out: Collection[str] = ()) -> bytes | None:
        """The page's new bytes, or None if it has no markers or is up to date."""
        if self._span is None:
            return None
        text, (start, stop) = self._decoded.text, self._span
        block = "".join(line + line_end(text) for line in _lines(self._catalog, leave_out))
        if block == text[start:stop]:
            return None
        try:
            if self._decoded.encode(text) != self._data:
                raise UnicodeError
            return self._decoded.encode(text[:start] + block + text[stop:])
        except UnicodeError as error:
            raise MemwallError(f"{PAGE} cannot be rewritten in its encoding", "Save it as UTF-8.") from error

    def write(self, data: bytes) -> None:
        shared_files.update(self._file, self._data, data)


def _block(text: str) -> tuple[int, int] | None:
    """With a stray start marker above, the nearer one counts: the text between them is the user's."""
    start = None
    for marker in re.finditer(rf"^[ \t]*(?:({START})|{END})[ \t]*(?:\r?\n|\Z)", text, re.M):
        if marker[1]:
            start = marker.end()
        elif start is not None:
            return start, marker.start()
    return None


def _lines(catalog: Catalog, leave_out: Collection[str]) -> list[str]:
    """By kind, then by path, with no heat or date: the page changes only when the set of awake notes does."""
    notes = catalog.publishable().notes()
    hidden = {*leave_out, *overflow(notes, catalog.vault.config)}
    listed = [
        note for note in notes if note.layer != LIBRARY and note.awake and hidden.isdisjoint((note.path, note.file))
    ]
    lines = []
    for kind in KINDS:
        if of_kind := [_line(note) for note in listed if note.kind == kind]:
            lines += ["", f"### {kind}", *of_kind]
    return [*lines, ""] if lines else []


def _line(note: Note) -> str:
    title = re.sub(r"([\[\]\\<])", r"\\\1", note.title)
    summary = (
        one_line(note.lesson, _SUMMARY_LENGTH if note.lesson == note.summary else None)
        .replace("<", r"\<")
        .replace("%%", r"\%\%")
    )
    repeats_title = note.lesson.rstrip(".。") in note.title
    return f"- [{title}]({_target(note.file, note.entry)})" + ("" if repeats_title else f": {summary}")


def _target(path: str, entry: str = "") -> str:
    escaped = re.sub(r"[%#<>\x00-\x1f\x7f]", lambda found: f"%{ord(found[0]):02X}", path)
    escaped = address(escaped, entry)
    return f"<{escaped}>" if re.search(r"[ ()]", escaped) else escaped
