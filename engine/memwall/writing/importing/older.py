"""Recognising the copies that the first release made. It cut files and chose kinds otherwise, and kept no sketch."""

import re
from collections import Counter
from collections.abc import Iterator

from memwall.catalog import Catalog
from memwall.text import likeness, markdown
from memwall.text.strings import caseless
from memwall.vault.kinds import KINDS
from memwall.writing.importing.copies import Copy, is_edited, read_copy
from memwall.writing.importing.memories import Incoming, digest_of


class OlderCopies:
    def __init__(self, catalog: Catalog, copies: list[Copy]) -> None:
        self._catalog = catalog
        self._copies = [copy for copy in copies if not copy.machine and not copy.archived]
        paths = [copy.path for copy in self._copies]
        self._texts = {path: text.body for path, text in catalog.texts(paths).items()}
        self._notes = {note.path: note for note in catalog.notes(paths)}
        self._by_digest = {copy.digest: copy for copy in self._copies}
        self._projects: dict[str, set[str]] = {}
        for copy in self._copies:
            self._projects.setdefault(copy.source, set()).add(getattr(self._notes.get(copy.path), "project", ""))

    def sketch(self, copy: Copy) -> str:
        return copy.sketch or likeness.sketch(self._texts.get(copy.path, ""))

    def same_as(self, memory: Incoming) -> Copy | None:
        """The copy whose digest is one that the first release may have given this memory."""
        found = (self._by_digest.get(digest) for digest in self._digests(memory)) if self._copies else ()
        return next((copy for copy in found if copy and self._is_as_closed(copy, memory)), None)

    def covering(self, memories: list[Incoming], wanted: list[int], free: list[Copy]) -> dict[int, list[Copy]]:
        """For those of one file's memories that are `wanted`, the `free` copies that hold their lines between them."""
        present = {line for memory in memories for line in _lines(memory.text, memory.fields.get("section", ""))}
        holders: dict[str, list[Copy]] = {}
        for copy in free:
            lines = _lines(self._texts.get(copy.path, "")) if not copy.machine and not copy.archived else []
            if lines and (present.issuperset(lines) or is_edited(copy, read_copy(self._catalog, copy) or b"")):
                for line in lines:
                    holders.setdefault(line, []).append(copy)
        covered = {}
        for place in wanted:
            text = memories[place].text
            lines = _lines(re.sub(r"\A#+ .*\n", "", text)) or _lines(text)  # its heading was left out of the text
            if lines and all(len(holders.get(line, ())) >= count for line, count in Counter(lines).items()):
                copies = [holders[line].pop(0) for line in lines]
                if all(self._is_as_closed(copy, memories[place]) for copy in copies):
                    covered[place] = copies
        return covered

    def _is_as_closed(self, copy: Copy, memory: Incoming) -> bool:
        """A copy that is open to agents, or awake, does not stand for a memory that is no longer so."""
        note, fields = self._notes.get(copy.path), memory.fields
        if note is None:
            return True
        return (note.private or not fields.get("private")) and (note.state == "archived" or not fields.get("archived"))

    def _digests(self, memory: Incoming) -> Iterator[str]:
        ours = ("kind", "project", "origin", "updated")
        stated = {key: value for key, value in memory.fields.items() if key not in ours}
        guesses = {"", memory.project, memory.project.rpartition("-")[2]}
        for project in guesses | self._projects.get(memory.source.origin, set()):
            if memory.line:
                sections = (stated["section"], stated["section"].partition(" / ")[2])  # the title was never in it
                yield from (digest_of(project, section, memory.text) for section in sections)
                continue
            for kind in KINDS:
                fields = {"kind": kind, **({"project": project} if project else {}), **stated}
                yield digest_of(project, f"{memory.name}\0{fields}", memory.text)


def _lines(text: str, section: str = "") -> list[str]:
    """Each line's letters and digits, without its number in a list or its comments."""
    lines = [*markdown.prose(text).split("\n"), *section.split(" / ")]
    return [words for line in lines if (words := re.sub(r"^\s*\d+[.)] |[\W_]+", "", caseless(line)))]
