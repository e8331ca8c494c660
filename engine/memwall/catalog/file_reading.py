"""What the catalog keeps of a file that depends on nothing but its bytes and the config."""

from collections.abc import Mapping
from typing import NamedTuple

from memwall.catalog.cue_rows import Cues, cues_of
from memwall.vault.config import Config
from memwall.vault.entries import as_library_if_empty, may_be_collection
from memwall.vault.note import NotANote, Reading, read_notes


class FileReading(NamedTuple):
    reading: Reading | None
    left_out: str | None = None  # why it is no note
    cues: Cues | None = None  # None where it may be a collection, whose entries would have them instead


def read_files(files: Mapping[str, bytes], config: Config) -> dict[str, FileReading]:
    return {path: _with_cues(path, reading, config) for path, reading in read_notes(files, config).items()}


def _with_cues(path: str, reading: Reading | NotANote, config: Config) -> FileReading:
    if isinstance(reading, NotANote):
        return FileReading(None, str(reading))
    reading = as_library_if_empty(path, reading, config)
    return FileReading(reading, cues=None if may_be_collection(path, reading, config) else cues_of(reading))
