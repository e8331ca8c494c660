"""The lines of that window: what the parts add up to, a row for each, and more about the one under the cursor."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from memwall.api.first_look import Correction, Part
from memwall.api.notes import KINDS, LIBRARY
from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, clip_line, clip_start, fit, fit_line, joined, wrap
from memwall_tui.wall.reasons import reason

ENTRIES = Phrase("{n:,} entry", "{n:,} entries")
_LONG_REASON = 44  # cells
_GAP = ("  ", "")


class Row(NamedTuple):
    """A part, and what the person has so far chosen for it."""

    part: Part
    own: Correction = Correction()
    around: Correction = Correction()  # for a folder that holds it

    @property
    def chosen(self) -> Correction:
        return Correction(
            self.own.kind or self.around.kind,
            self.around.left_out or self.own.left_out,
            self.around.private or self.own.private,
        )

    @property
    def left_out(self) -> bool:
        return self.part.shape == "ignored" if self.chosen.left_out is None else self.chosen.left_out

    @property
    def private(self) -> bool:
        return self.part.private == self.part.files if self.chosen.private is None else self.chosen.private

    @property
    def kinds(self) -> Sequence[tuple[str, int]]:
        """A collection's entries, and notes with a kind of their own, may keep theirs whatever is chosen."""
        is_plain = self.part.shape != "collection" and not self.part.fixed
        return [(self.chosen.kind, self.part.memories)] if self.chosen.kind and is_plain else self.part.kinds


def with_folders(rows: Sequence[Row]) -> list[Row]:
    """A collection has a row of its own, but what is chosen for its folder holds for it too."""
    folders = [row for row in rows if row.part.shape == "folder" and row.own != Correction()]

    def around(row: Row) -> Correction:
        holders = (each for each in folders if each is not row and row.part.place.startswith(each.part.place))
        return next((each.own for each in holders if row.part.shape != "ignored"), Correction())

    return [row._replace(around=around(row)) for row in rows]


class Columns(NamedTuple):
    place: int
    holds: int
    kind: int


def columns(rows: Sequence[Row], width: int) -> Columns:
    count = max(cell_len(text) for text in (tr("holds"), *map(_count, rows)))
    kind = max(cell_len(text) for text in (tr("taken for"), *(_kind(row)[0] for row in rows)))
    longest = max(cell_len(text) for text in (tr("part"), *(name_of(row.part) for row in rows)))
    room = width - count - kind - 7
    return Columns(max(8, min(longest, room if width < 70 else max(room // 2, room - _LONG_REASON))), count, kind)


def summary(rows: Sequence[Row], width: int) -> list[Line]:
    layers: Counter[str] = Counter()
    for kind, count in (pair for row in rows if not row.left_out for pair in row.kinds):
        layers[KINDS[kind].layer] += count
    counts = [
        [
            (f"{layers[layer]:,} ", "bold" if layers[layer] else "faint"),
            (label(), "muted" if layers[layer] else "faint"),
        ]
        for layer, label in labels.LAYERS.items()
    ]
    if layers[LIBRARY] == layers.total():
        hint = tr("The library is searched, but fills no gauge. Give a part a kind to make it memory.")
    else:
        hint = tr("Correct what is wrong, or just go on. No note is changed.")
    return [
        *wrap([(tr("Memories, awake or not:") + " ", "muted"), *joined(counts, " · ")], width),
        *wrap([(hint, "muted")], width),
    ]


def header(sizes: Columns, width: int) -> Line:
    cells = [
        " " + fit(tr("part"), sizes.place),
        fit(tr("holds"), sizes.holds, "right"),
        fit(tr("taken for"), sizes.kind),
    ]
    return [("  ".join([*cells, tr("why")]), "faint")]


def row_line(row: Row, sizes: Columns, width: int) -> Line:
    is_memory = not row.left_out and any(KINDS[kind].layer != LIBRARY for kind, _ in row.kinds[:1])
    role = "faint strike" if row.left_out else "" if is_memory else "muted"
    mark = ("•" if row.chosen != Correction() else " ", "accent bold")
    hidden = [(tr("private") + " · ", "warning")] if row.private and not row.left_out else []
    return [
        mark,
        (fit(clip_start(name_of(row.part), sizes.place), sizes.place), role),
        _GAP,
        (fit(_count(row), sizes.holds, "right"), "faint" if row.left_out else "muted"),
        _GAP,
        *fit_line([_kind(row)], sizes.kind),
        _GAP,
        *hidden,
        (_why(row), "muted"),
    ]


def about(row: Row, width: int, height: int) -> list[Line]:
    """What its row has no room for."""
    part = row.part
    mix = [[(labels.KINDS[kind](), KINDS[kind].tier), (f" {count:,}", "muted")] for kind, count in row.kinds]
    said = [_why(row)]
    if 0 < part.private < part.files and not row.private:
        said.append(tr("{n:,} private", n=part.private))
    if row.private:
        said.append(tr("no agent sees it"))
    if row.chosen.kind and part.fixed:
        said.append(tr("{n:,} with a kind in their header keep it", n=part.fixed))
    lines = wrap([(part.place if part.name else name_of(part), "bold"), (": " + "; ".join(said), "")], width)[:2]
    lines += [clip_line(joined(mix, " · "), width)] if len(mix) > 1 else []
    lines += [clip_line([("· ", "faint"), (title, "muted")], width) for title in part.examples if part.shape != "file"]
    return [[("─" * width, "border")], *lines][:height]


def name_of(part: Part) -> str:
    if part.shape == "loose":
        return tr("other files in {folder}", folder=part.place) if part.place else tr("other files")
    return part.name or part.place or tr("the whole vault")


def _count(row: Row) -> str:
    return ENTRIES(n=row.part.memories) if row.part.shape == "collection" else labels.NOTES(n=row.part.files)


def _kind(row: Row) -> tuple[str, str]:
    if row.left_out:
        return tr("left out"), "faint"
    if not (kind := row.chosen.kind or row.part.kind):
        return tr("read again"), "accent"
    if row.part.shape == "collection" and not row.chosen.kind:
        return tr("collection"), "accent"
    is_library = KINDS[kind].layer == LIBRARY
    name = labels.LAYERS[LIBRARY]() if is_library else labels.KINDS[kind]()
    is_mixed = len(row.kinds) > 1 and not row.chosen.kind
    return tr("mostly {kind}", kind=name) if is_mixed else name, "muted" if is_library else KINDS[kind].tier


def _why(row: Row) -> str:
    if row.chosen.kind or row.chosen.left_out is not None:
        return tr("your choice")
    if row.left_out:
        return tr("the config leaves it out")
    if row.part.shape == "collection":
        return tr("each entry is a memory")
    return reason(row.part.why)
