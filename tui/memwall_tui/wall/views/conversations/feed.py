"""The list of view 8: each conversation, and under it what it was given and nearly given, newest first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memwall.api.recalls import BRIEF, Handed, Missed, Summary
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import labels
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, restyled, spread, width_of
from memwall_tui.wall.views.conversations import lines, wording
from memwall_tui.wall.widgets.rows import Rows

_MISSES_SHOWN = 3
_NEAR_TOP = 6  # rows
_HEAD, _MORE = "conversation", "more"


class Row(NamedTuple):
    summary: Summary
    memory: Handed | Missed | None = None
    fold: str = ""  # in a row that is no memory: what it opens and closes

    @property
    def identity(self) -> tuple[object, ...]:
        memory = self.memory
        return self.summary.id, self.fold, memory and (memory.path, memory.time)

    @property
    def paths(self) -> list[str]:
        """The memories that it stands for."""
        inside: dict[str, Sequence[Handed | Missed]] = {
            _HEAD: (*self.summary.recalled, *self.summary.briefed),
            _MORE: self.summary.missed,
            BRIEF: self.summary.briefed,
        }
        return list(dict.fromkeys(each.path for each in ([self.memory] if self.memory else inside[self.fold])))


class Feed(Rows[Row]):
    BINDINGS = [key("enter", "choose", "open", about="open the memory, or fold and unfold", id="open")]

    def __init__(self, id: str) -> None:
        super().__init__(self._row, lambda row: row.identity, id)
        self._summaries: list[Summary] = []
        self._placed: object = None  # the row that the cursor was put on, by no key
        self._toggled: set[tuple[str, str]] = set()

    def show(self, snapshot: Snapshot) -> None:
        found = self.wall.pool.conversations.result
        hint = wording.NONE_THEN if snapshot.days_away < 0 else wording.NONE_YET
        trying = tr("Press {key} to try a prompt here, with no agent.", key=self.wall.key_for("try", "t"))
        self.empty = "" if found is None else f"{hint()}\n{trying}"
        if found is not None and found != self._summaries:
            self._take(found)
            self.set_timer(lines.FRESH_SECONDS, self.redraw)
        recalls = wording.RECALLS(n=sum(len(each.recalled) for each in self._summaries))
        tokens = labels.TOKENS(n=sum(each.tokens for each in self._summaries))
        self.entitle(tr("Conversations"), f"{recalls} · {tokens}" if self._summaries else "")
        self.redraw()

    def toggle(self, row: Row) -> None:
        self._toggled ^= {(row.summary.id, row.fold)}
        self._list()

    def _take(self, found: list[Summary]) -> None:
        """The cursor stays on its row. But one that nobody has moved does not drag the newest rows out of sight."""
        is_first, self._summaries = not self._summaries, found
        self._list()
        if self.items and (is_first or (self.selected.identity == self._placed and self.cursor >= self.page)):
            self.move_to(0)
            self.move_to(next((at for at, row in enumerate(self.items[:_NEAR_TOP]) if row.memory), 0))
            self._placed = self.selected.identity

    def _is_open(self, summary: Summary, fold: str) -> bool:
        return ((summary.id, fold) in self._toggled) != (fold == _HEAD)

    def _list(self) -> None:
        self.replace([row for summary in self._summaries for row in self._rows_of(summary)])

    def _rows_of(self, summary: Summary) -> Iterator[Row]:
        yield Row(summary, fold=_HEAD)
        if not self._is_open(summary, _HEAD):
            return
        is_long = len(summary.missed) > _MISSES_SHOWN + 1
        older = summary.missed[:-_MISSES_SHOWN] if is_long else ()
        memories: list[Handed | Missed] = [*summary.recalled, *summary.missed[len(older) :]]
        yield from (Row(summary, memory) for memory in sorted(memories, key=lambda memory: -memory.time))
        for fold, inside in ((_MORE, older[::-1]), (BRIEF, summary.briefed)):
            if inside:
                yield Row(summary, fold=fold)
                yield from (Row(summary, memory) for memory in inside if self._is_open(summary, fold))

    def _row(self, row: Row, width: int) -> Line:
        snapshot, (summary, memory, fold) = self.wall.snapshot, row
        assert snapshot is not None
        arrow = "▾ " if self._is_open(summary, fold) else "▸ "

        def lead(when: float, moment: str, is_dim: bool = False) -> Line:
            timed = [("  ", ""), lines.clock(when, snapshot)] if width >= 50 else []
            return [*timed, (" ", ""), lines.moment(moment, is_dim)]

        def blank(indent: int = 0) -> Line:
            return [(" " * (width_of(lead(0, BRIEF)) + indent), "")]

        if isinstance(memory, Missed):
            return lines.missed(lead(memory.time, memory.moment, is_dim=True), memory, snapshot.by_path, width)
        if memory:
            start = blank(2) if memory.moment == BRIEF else lead(memory.time, memory.moment)
            return lines.given(start, memory.path, memory.tokens, snapshot.by_path, width, memory.wrong)
        if fold == _MORE:
            more = tr("{n:,} earlier near misses", n=len(summary.missed) - _MISSES_SHOWN)
            return [*blank(), (arrow + more, "faint")]
        if fold == BRIEF:
            told = f"{arrow}{tr('brief')} · {labels.MEMORIES(n=len(summary.briefed))}"
            left = [*lead(summary.briefed[0].time, BRIEF), (told, "muted")]
            return spread(left, [lines.token_count(summary.brief_tokens, width)], width)
        head = [(arrow, "muted"), lines.clock(summary.time, snapshot, "muted"), (f" {summary.agent}", "bold")]
        head += [(" · ", "faint"), (summary.project, "accent")] * bool(summary.project)
        recalls = [(f"{wording.RECALLS(n=len(summary.recalled))} · ", "muted")] * (width >= 50)
        line = spread(head, [*recalls, (labels.TOKENS(n=summary.tokens), "bold")], width)
        return line if self.wall.palette.theme.native else restyled(line, "on border/25")
