"""What the workers tell the wall. They know no widget."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from memwall.api.snapshot import Snapshot

if TYPE_CHECKING:
    from memwall.api.closing import Closeout


class VaultChanged(Message):
    """Something may have changed on disk."""


@dataclass
class SnapshotTaken(Message):
    """It is the one before, if that is still true. `awaited` if the person has just asked for it."""

    snapshot: Snapshot
    awaited: bool


@dataclass
class WorkerReported(Message):
    """A worker has a new result, or has met a new `problem`."""

    problem: str = ""


@dataclass
class CloseoutStepped(Message):
    step: str


@dataclass
class CloseoutEnded(Message):
    report: "Closeout | None"
    problem: str
