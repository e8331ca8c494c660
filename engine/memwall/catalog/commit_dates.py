"""When each note was last really worked on, as far as git knows."""

from typing import NamedTuple

from memwall.system.git import Commit


class CommitDates(NamedTuple):
    first: float
    last: float
    last_small: float | None  # the last commit that was not a bulk one


def commit_dates(commits: list[Commit], bulk: int) -> dict[str, CommitDates]:
    """From a log, newest first. A plain rename carries the dates along and adds none."""
    dates: dict[str, CommitDates] = {}
    for commit in reversed(commits):
        changes = [change for change in commit.changes if change.path[-3:].lower() == ".md"]
        small = commit.time if len(changes) <= bulk else None
        for change in changes:
            if change.status == "R":
                dates[change.path] = dates.pop(change.was, CommitDates(commit.time, commit.time, None))
            elif change.status != "D":
                known = dates.get(change.path, CommitDates(commit.time, commit.time, small))
                dates[change.path] = CommitDates(known.first, commit.time, small or known.last_small)
    return dates
