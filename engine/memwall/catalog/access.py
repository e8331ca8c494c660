"""The access policy: which memories exist for whoever is asking, under any name that they have had.

A `Catalog` applies it to everything that it hands out, so code that reads through one need not ask.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, Protocol

from memwall.catalog.database import Database
from memwall.catalog.event_table import EventTable
from memwall.heat.events import Event
from memwall.heat.moves import Moves
from memwall.text.addresses import file_in
from memwall.text.strings import caseless, nfc
from memwall.vault.root import Vault

# A reader is one of these, or an agent's name.
OWNER = "<owner>"
EVERY_AGENT = "<every agent>"  # for what any agent may come to read, such as INDEX.md
CHOSEN_AGENT = "<chosen agent>"  # for a drafter or a skill, where a person has chosen who gets the text
_UNNAMED = "a private file"


class Restricted(Protocol):
    @property
    def private(self) -> bool: ...
    @property
    def secret(self) -> bool: ...
    @property
    def scope(self) -> str: ...


class Privacy(NamedTuple):
    private: bool
    secret: bool
    scope: str


def reader_of(vault: Vault) -> str:
    """An agent cannot become one of the three readers above by taking its name."""
    return OWNER if vault.by_person else vault.actor.replace("<", "")


def refusal(note: Restricted, reader: str) -> str:
    """Why `reader` may not have a note's text; empty if it may."""
    if reader == OWNER:
        return ""
    if note.private or note.secret:
        return "private" if note.private else "holds a secret"
    return "" if in_scope(note.scope, reader) else f"scoped to {note.scope}"


def in_scope(scope: str, reader: str) -> bool:
    """`claude` and `claude-code` are one agent."""
    return not scope or reader == CHOSEN_AGENT or _family(caseless(reader)) in map(_family, scope.split(", "))


def audience(note: Restricted) -> tuple[bool, str]:
    """Notes with the same audience can be grouped into one rule."""
    return note.private, note.scope


def may_copy(source: Restricted, target: Restricted) -> bool:
    """Whether text can go from one note into another without reaching a new reader."""
    return target.private or (not source.private and source.scope in ("", target.scope))


def closed_notes(database: Database, reader: str) -> set[str]:
    """The paths of the notes whose text `reader` may not have."""
    if reader == OWNER:
        return set()
    rows = database.rows("SELECT path, private, secret, scope FROM notes WHERE private OR secret OR scope != ''")
    return {path for path, *marks in rows if refusal(Privacy(*marks), reader)}


class Names:
    """The names that a reader may hear: those of notes that are, or last were, open to it.

    A secret closes a note's text but not its name, so that its writer can be told to take the secret out. A file
    that was never read as a note may be private for all that anyone knows, so it is not named.
    """

    def __init__(self, database: Database, vault: Vault, reader: str) -> None:
        self._db, self._config, self._reader = database, vault.config, reader
        self._known: dict[str, bool] = {}

    def knows(self, *paths: str) -> bool:
        if self._reader == OWNER:
            return True
        for path in paths:
            if path not in self._known:
                self._known[path] = self._judge(nfc(path))
        return all(self._known[path] for path in paths)

    def hears_of(self, event: Event) -> bool:
        """An action's label is free text, so one that names no note is told only to the agent that did it."""
        if self._reader == OWNER:
            return True
        names = names_in(event)
        return self.knows(*names) if names else event.type != "action" or event.actor == self._reader

    def censor(self, text: str, files: Iterable[str] = ()) -> str:
        """Free text, such as git's own words, without the names of closed notes or of these other `files`."""
        if self._reader == OWNER:
            return text
        notes = (path for (path,) in self._db.rows("SELECT path FROM files UNION SELECT key FROM gone"))
        for path in sorted((path for path in {*notes, *files} if path in text), key=len, reverse=True):
            text = text if self.knows(path) else text.replace(path, _UNNAMED)
        return text

    @cached_property
    def _moves(self) -> Moves:
        return EventTable(self._db).moves()

    def _judge(self, key: str) -> bool:
        if key != file_in(key):  # an entry is as open as its file, and as the file that it has gone to
            return self.knows(file_in(key), file_in(self._moves.follow(key, float("inf"))))
        if self._config.is_private(key):
            return False
        query = "SELECT private, scope FROM notes WHERE key = ?1 UNION SELECT private, scope FROM gone WHERE key = ?1"
        marks = [row for name in {key, self._moves.follow(key, float("inf"))} for row in self._db.rows(query, name)]
        return bool(marks) and not any(
            refusal(Privacy(private, False, scope), self._reader) for private, scope in marks
        )


def git_ignored(vault: Vault, paths: Iterable[str]) -> set[str]:
    from memwall.system.git import Repository

    repository = Repository.find(vault.root)
    files = {path: file_in(path) for path in paths} if repository else {}
    ignored = repository.ignores(set(files.values())) if repository else set()
    return {path for path, file in files.items() if file in ignored}


def kept_out_of_git(database: Database, vault: Vault, events: list[Event]) -> set[str]:
    """The ids of the events that may not be committed: those that name a git-ignored note, as it is or as it was."""
    moves = EventTable(database).moves()
    names = {event.id: moves.related(names_in(event)) for event in events}
    ignored = git_ignored(vault, (name for some in names.values() for name in some))
    return {event_id for event_id, some in names.items() if not ignored.isdisjoint(some)}


def names_in(event: Event) -> list[str]:
    more = [event.data.get("was")] if event.type == "move" else event.data.get("paths")
    return [name for name in (event.path, *(more if isinstance(more, list) else ())) if name and isinstance(name, str)]


def _family(agent: str) -> str:
    return agent.replace("_", "-").replace(" ", "-").removesuffix("-code").removesuffix("-cli")
