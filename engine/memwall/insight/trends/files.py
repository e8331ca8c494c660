"""The trend of a file that a host loads: by its commits, or else by the dates of its entries. Nothing in it sleeps."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.loaded import UNITS, LoadedFile, as_host_reads
from memwall.changes.undo import TRIM_EVENT
from memwall.insight.trends.lives import undated_since
from memwall.insight.trends.trend import (
    DAYS_AHEAD,
    ENOUGH_DAYS,
    Change,
    Past,
    Trend,
    known_since,
    trend,
    usual_share,
    window_start,
)
from memwall.system.files import read_if_there
from memwall.system.git import GitError, Repository
from memwall.text.dates import DAY, day_of
from memwall.text.strings import split_lines

_MOST_COMMITS = 2_000
_LEAP = 0.1  # of the limit: after a week without a commit, git cannot tell when so much was added


class _Size(NamedTuple):
    time: float
    size: int


def file_trend(catalog: Catalog, file: LoadedFile) -> Trend:
    now = catalog.vault.now()
    start, cold = window_start(now), _cold_file(catalog, file)
    try:
        saved = min((catalog.vault.root / file.path).stat().st_mtime, now)
    except OSError:  # it has just gone
        saved = now
    trims, trimmed = [], set[str]()
    for event in catalog.events(TRIM_EVENT, path=cold, since=start):
        freed, paths = event.data.get("freed"), event.data.get("paths")
        if not isinstance(freed, dict) or not isinstance(freed.get(file.unit), int) or not isinstance(paths, list):
            start = event.time  # it does not say how much it took
            break
        trims.append(Change(event.time, -freed[file.unit]))
        trimmed.update(map(str, paths))

    past = _by_git(catalog.vault.root, file, trims, start, saved)
    if past is None or now - past.since < ENOUGH_DAYS * DAY:
        entries = [*catalog.entries_of(file.path), *(n for n in catalog.entries_of(cold) if n.path in trimmed)]
        dated = _by_dates(catalog, file, entries, start, min([saved, *(trim.time for trim in trims)]))
        past = past if past and past.since <= dated.since else dated
    growth = [change for change in past.changes if change.time > past.since]
    shares = usual_share(growth)
    rate = sum(change.size * shares[day_of(change.time)] for change in growth) / max((now - past.since) / DAY, 1)
    ahead = [file.size + rate * day for day in range(DAYS_AHEAD + 1)]
    return trend(past._replace(changes=past.changes + trims), ahead, len(shares), file.limit, now)


def _cold_file(catalog: Catalog, file: LoadedFile) -> str:
    loaded = catalog.vault.config.layout.loaded(file.path)
    assert loaded is not None
    return loaded.cold


def _by_git(root: Path, file: LoadedFile, trims: list[Change], start: float, saved: float) -> Past | None:
    """What changed between one commit and the next, besides the trims. None where git has no such file."""
    repository, sizes = Repository.find(root), list[_Size]()
    with suppress(GitError):
        if repository and (head := repository.head()):
            sizes = list(_committed(root, head, file.path, file.unit, start))
    if not sizes:
        return None
    since, changes = max(sizes[0].time, start), []
    for before, after in pairwise([*sizes, _Size(max(saved, sizes[-1].time), file.size)]):
        between = [trim for trim in trims if before.time < trim.time <= after.time]
        when = min((trim.time - 1 for trim in between), default=after.time)
        growth = after.size - before.size - sum(trim.size for trim in between)
        if abs(growth) > _LEAP * file.limit and when - before.time > ENOUGH_DAYS * DAY:
            since = max(since, when + 0.5)  # just after it
        changes += [Change(when, growth)] * bool(growth)
    return Past(since, changes, "git")


@lru_cache(256)
def _committed(root: Path, head: str, path: str, unit: str, start: float) -> tuple[_Size, ...]:
    """The file's size at each day's last commit, oldest first, from the last one before `start`."""
    repository, sizes = Repository(root), dict[str, _Size]()
    for commit in repository.log(f"--max-count={_MOST_COMMITS}", "--first-parent", head, "--", path):
        if (day := day_of(commit.time)) not in sizes:
            # Not `file_at`: a look at a vault must not run the filters of its repository.
            data = repository.run_bytes("cat-file", "blob", f"{commit.id}:./{path}", ok=[128])
            if not data or b"\0" in data:  # deleted then, or encrypted
                break
            sizes[day] = _Size(commit.time, UNITS[unit](as_host_reads(data)))
        if commit.time < start:
            break
    return tuple(sorted(sizes.values()))


def _by_dates(catalog: Catalog, file: LoadedFile, entries: list[Note], start: float, saved: float) -> Past:
    """Each entry arrived on its date. Of a file without entries, all that is known is when it was last saved."""
    if not entries:
        return Past(max(saved, start), [], "dates")
    undated = undated_since(catalog, start)
    arrivals = list(zip(entries, _arrivals(catalog, entries, file.unit), strict=True))
    doubtful = (arrival for entry, arrival in arrivals if entry.path in undated)
    since = known_since(max(start, min(entry.born for entry in entries) - 1), doubtful, file.size, file.limit)
    return Past(min(since, max(saved, start)), [at for entry, at in arrivals if entry.path not in undated], "dates")


def _arrivals(catalog: Catalog, entries: list[Note], unit: str) -> Iterator[Change]:
    """An entry is charged with the headings and blank lines above it, so that all of them add up to the file."""
    file, lines, end = "", list[str](), 0
    for entry in entries:
        if entry.file != file:
            file, end = entry.file, 0
            lines = split_lines(as_host_reads(read_if_there(catalog.vault.root / file) or b""))
        yield Change(entry.born, UNITS[unit]("".join(lines[end : entry.end])))
        end = entry.end
