"""How old a note is before the ledger knows it. A fresh clone must not make everything hot."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from memwall.catalog.commit_dates import CommitDates, commit_dates
from memwall.catalog.database import Database
from memwall.system.git import GitError, Repository
from memwall.text.dates import DAY
from memwall.vault.note import NotANote, Reading, read_note
from memwall.vault.root import Vault


class Dates(NamedTuple):
    dated: float  # its last use, while the ledger has none
    born: float
    changed: float
    declared: float | None  # what the note itself said at that reading
    local: bool = False  # neither git nor an `updated` key gave the date, so a first commit would change it

    def after_reading(self, reading: Reading) -> "Dates":
        """Only a change in what the note says of itself moves its date; a new mtime or commit does not."""
        declared = reading.updated or reading.created
        if declared is None or declared == self.declared:
            return self._replace(declared=declared)
        born = min(self.born, reading.created or declared)
        return Dates(declared, born, min(self.changed, declared), declared, self.local)


class Dating:
    def __init__(self, vault: Vault, database: Database, whole_history: bool) -> None:
        self._vault, self._db, self._whole_history = vault, database, whole_history

    def first(self, path: str, reading: Reading, modified: float) -> Dates:
        if reading.updated:
            return Dates(
                reading.updated,
                min(reading.updated, reading.created or reading.updated),
                min(reading.updated, modified),
                reading.updated,
            )
        commits = self._commits.get(path)
        created = reading.created
        if created and not commits and created <= modified < created + DAY:
            created = modified  # the day that it names, to the second: of two notes of one day, one is the later
        worked_on = max(filter(None, [created, commits and commits.last_small]), default=None)
        dated = worked_on or (commits.last if commits else modified)
        born = min(filter(None, [dated, created, commits and commits.first]), default=dated)
        return Dates(dated, born, min(dated, modified), reading.created, local=commits is None)

    def uncommitted_edits(self) -> dict[str, str]:
        """For a new catalog, which saw no edit happen: the text that git has for each note modified since."""
        repository = Repository.find(self._vault.root)
        if repository is None:
            return {}
        texts = {}
        with suppress(GitError):
            modified = [p for p, state in repository.changed().items() if "M" in state and p[-3:].lower() == ".md"]
            few = 0 < len(modified) <= self._vault.config.heat.bulk
            for path, data in repository.stored(modified).items() if few else ():
                with suppress(NotANote):
                    texts[path] = read_note(path, data, self._vault.config).prose_hash
        return texts

    @cached_property
    def _commits(self) -> dict[str, CommitDates]:
        """A file that appears later came with a commit made since the last look, unless git went back or aside."""
        repository = Repository.find(self._vault.root)
        try:
            head = repository.head() if repository else ""
            last = None if self._whole_history else self._db.get("head")
            if not repository or not head or head == last:
                return {}
            since_last = last and repository.is_ancestor(last, head)
            commits = repository.log(f"{last}..{head}" if since_last else head, "--", ".")
        except GitError:
            return {}  # reading needs no git; closeout and doctor say what is wrong with it
        self._db.put("head", head)
        return commit_dates(commits, self._vault.config.heat.bulk)
