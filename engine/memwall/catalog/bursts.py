"""Telling a bulk change, such as a linter's or a checkout's, from work on notes."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import pairwise

from memwall.catalog.database import Database

_AT_ONCE = 30.0  # seconds: files written this close together are one change
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.01, 5.0


class Burst:
    """The files that one pass found rewritten, each with the moment of its writing.

    An open wall looks while a slow tool is still at work, and sees a few files each time. So files that go on at the
    pace of the last pass's are counted with them.
    """

    def __init__(self, database: Database, written: Mapping[str, float], limit: int) -> None:
        self._db, self._limit = database, limit
        self._moments = sorted(written.values())
        ends, paths, uses = json.loads(database.get("burst") or "[0, [], []]")
        goes_on = bool(written) and ends - _AT_ONCE < self._moments[0] <= ends
        self._earlier: list[str] = [path for path in paths if path not in written] if goes_on else []
        self._uses: list[str] = uses if goes_on else []
        self._paths = [*self._earlier, *written]

    def is_bulk(self, moment: float) -> bool:
        near = bisect_right(self._moments, moment + _AT_ONCE) - bisect_left(self._moments, moment - _AT_ONCE)
        return near + len(self._earlier) > self._limit

    def close(self, uses: list[str]) -> list[str]:
        """Takes the ids of this pass's uses. Returns those of earlier passes that have turned out to be none."""
        mistaken = self._uses if self._earlier and self.is_bulk(self._moments[0]) else []
        if len(self._moments) > 1:
            pace = max(later - earlier for earlier, later in pairwise(self._moments[-5:]))
            ends = self._moments[-1] + min(max(3 * pace, _SHORTEST_PAUSE), _LONGEST_PAUSE)
            standing = uses if mistaken else [*self._uses, *uses]
            self._db.put("burst", json.dumps([ends, self._paths[-self._limit - 1 :], standing]))
        return mistaken
