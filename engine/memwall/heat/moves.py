"""Following a note through its renames, so that its uses stay with it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Move(NamedTuple):
    time: float
    was: str
    path: str


class Moves:
    def __init__(self, moves: Iterable[Move], exists: Callable[[str], bool]) -> None:
        self._exists = exists
        self._out: dict[str, list[Move]] = defaultdict(list)
        self._joined: dict[str, set[str]] = defaultdict(set)
        for move in sorted(moves):
            self._out[move.was].append(move)
            self._joined[move.was].add(move.path)
            self._joined[move.path].add(move.was)

    def __contains__(self, path: str) -> bool:
        """Whether a rename has led from or to this path."""
        return path in self._joined

    def follow(self, path: str, time: float, late: bool = True) -> str:
        """Where the note is now that had this path at this time. With `late`, the path may be out of date by then."""
        taken: set[Move] = set()
        while path in self._out:
            open_moves = [move for move in self._out[path] if move not in taken]
            move = next((move for move in open_moves if move.time >= time), None)
            if move is None:
                # Another clone may use the old name until it pulls the rename.
                if not late or not open_moves or self._exists(path):
                    break
                move = open_moves[-1]
                if any(last.was == move.path and last.time > move.time for last in taken):
                    break  # it went back once, and has come here again since
            taken.add(move)
            path, time = move.path, max(time, move.time)
        return path

    def related(self, paths: Iterable[str]) -> set[str]:
        """These paths, and all that renames connect them with."""
        found, waiting = set(), list(paths)
        while waiting:
            if (path := waiting.pop()) not in found:
                found.add(path)
                waiting += self._joined.get(path, ())
        return found
