"""What the catalog keeps of a file that depends on nothing but its bytes and the config."""

from typing import NamedTuple

from memwall.catalog.cue_rows import Cues, cues_of
from memwall.vault.config import Config
from memwall.vault.entries import as_library_if_empty, may_be_collection
from memwall.vault.note import NotANote, Reading, read_note


class FileReading(NamedTuple):
    reading: Reading | None
    left_out: str | None = None  # why it is no note
    cues: Cues | None = None  # None where it may be a collection, whose entries would have them instead


def read_file(path: str, data: bytes, config: Config) -> FileReading:
    try:
        reading = as_library_if_empty(path, read_note(path, data, config), config)
    except NotANote as refusal:
        return FileReading(None, str(refusal))
    return FileReading(reading, cues=None if may_be_collection(path, reading, config) else cues_of(reading))
