"""How old an entry is before the ledger knows it: by its own date or its heading's, by git, or by its file."""

from functools import cached_property

from memwall.catalog.dating import Dates
from memwall.system.git import Repository
from memwall.text.dates import DAY
from memwall.vault.root import Vault


class EntryDating:
    """For the entries of one file. `written` is when it was last saved, and `file_date` its last use as a whole."""

    def __init__(self, vault: Vault, path: str, written: float, file_date: float, is_local: bool) -> None:
        self._vault, self._path = vault, path
        self._written, self._file_date, self._is_local = written, file_date, is_local

    def first(self, declared: float | None, lines: range, just_written: bool) -> Dates:
        """A date in the future is what the entry is about, and not when it was written."""
        if declared is not None and declared < self._written + DAY:
            dated = self._written if declared <= self._written < declared + DAY and just_written else declared
            return Dates(dated, dated, dated, declared)
        if just_written:
            return Dates(self._written, self._written, self._written, declared)
        if not self._blamed:
            return Dates(self._file_date, self._file_date, self._file_date, declared, self._is_local)
        times = [self._blamed.get(line, self._written) for line in lines]
        return Dates(max(times), min(times), max(times), declared)

    @cached_property
    def _blamed(self) -> dict[int, float]:
        repository = Repository.find(self._vault.root)
        return repository.line_times(self._path) if repository else {}
