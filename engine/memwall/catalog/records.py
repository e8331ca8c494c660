"""What the catalog hands out."""

import json
from typing import NamedTuple

from memwall.catalog.access import CHOSEN_AGENT, refusal
from memwall.catalog.marks import marked_details
from memwall.heat.model import AWAKE
from memwall.vault.records import Details, Link, Problem, SecretAt


class Note(NamedTuple):
    """A memory as it stands at one moment. Times are seconds since the epoch."""

    path: str  # for an entry of a collection, its address: `PATH#ID`
    title: str
    kind: str
    layer: str
    tier: str
    state: str
    heat: float
    idle_days: float
    days_used: int
    tokens: int
    half_life: float
    sleeps_in: float | None  # days until it goes dormant; None if it never will, or is not awake
    last_used: float
    born: float  # the earliest that it is known to have existed
    changed: float  # when its text was last written
    importance: int
    pinned: bool
    private: bool
    secret: bool
    project: str
    scope: str  # the agents that it is for, with commas between; empty for all
    summary: str
    line: int = 0  # an entry's first and last line in its file
    end: int = 0
    entries: int = 0  # how many a collection holds
    lesson: str = ""  # what it teaches, in a line; for a kind that teaches nothing, its summary

    @property
    def file(self) -> str:
        return self.path.rpartition("#")[0] if self.line else self.path

    @property
    def entry(self) -> str:
        """An entry's id; empty for a whole file."""
        return self.path.rpartition("#")[2] if self.line else ""

    @property
    def awake(self) -> bool:
        return self.state in AWAKE

    @property
    def shareable(self) -> bool:
        """Whether its text may reach an agent."""
        return not refusal(self, CHOSEN_AGENT)


class Text(NamedTuple):
    body: str  # secrets masked, lines ended by line feeds
    line: int  # where the body starts in the file
    headings: str = ""  # those above an entry


def details_from_json(text: str, shift: int = 0, marks: str = "") -> Details:
    """`shift` is how many lines an entry has moved down since it was read."""
    found = Details(*(tuple(value) if isinstance(value, list) else value for value in json.loads(text)))  # type: ignore[arg-type]
    found = found._replace(
        links=tuple(Link(target, line + shift) for target, line in found.links),
        problems=tuple(Problem(kind, line + shift, message) for kind, line, message in found.problems),
        secrets=tuple(SecretAt(rule, line + shift) for rule, line in found.secrets),
    )
    return marked_details(marks, found) if marks else found
