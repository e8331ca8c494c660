"""Which files are collections."""

import re

from memwall.text import markdown
from memwall.vault.config import Config
from memwall.vault.entries.cutting import Piece, split
from memwall.vault.globs import matches
from memwall.vault.kinds import plain_name
from memwall.vault.note import Reading
from memwall.vault.records import NO, YES

_NAMES = r"memory|lessons(?: learn(?:ed|t))?|learnings|pitfalls|knowledge|anti ?patterns|tools"
_LINK_TO_FILE = r"\**\[[^\[\]]*\]\(<?(?:\./)?([^()<>:/]+\.md)>?\)\**\s*(?:[-–—:：].*)?"


def pieces_of(path: str, reading: Reading, config: Config) -> list[Piece]:
    """The file's entries, or none if it is no collection."""
    if not _may_be_collection(path, reading, config):
        return []
    pieces = (piece for piece in split(reading.body) if not re.fullmatch(_LINK_TO_FILE, piece.text))
    return [piece for piece in pieces if any(map(str.isalnum, piece.text)) and markdown.prose(piece.text).strip()]


def _may_be_collection(path: str, reading: Reading, config: Config) -> bool:
    said = reading.details.fields.get("entries", "").lower()
    if said in YES | NO:
        return said in YES
    if "trimmed_from" in reading.details.fields or matches(path, config.collections):
        return True
    *folders, name = path.split("/")
    return path == "USER.md" or ".learnings" in folders or bool(re.fullmatch(_NAMES, plain_name(name[:-3])))
