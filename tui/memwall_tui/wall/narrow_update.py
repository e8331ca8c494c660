"""Textual sends each changed span together with all of its row to the left of it. This sends the span alone."""

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate
from textual.strip import Strip


def narrowed(update: RenderableType | None) -> RenderableType | None:
    return _NarrowUpdate(update.chops, update.spans, update.chop_ends) if isinstance(update, ChopsUpdate) else update


class _NarrowUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        sent = []
        for y, start, end in self.spans:
            for chop_end, (left, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip and left < end and chop_end > start:
                    skipped, part = _part(strip, start - left, end - left)
                    sent.append(f"\x1b[{y + 1};{left + skipped + 1}H{part.render(console)}")
        return "".join(sent)


def _part(strip: Strip, start: int, end: int) -> tuple[int, Strip]:
    """The segments that touch a span, and where they begin. They stay whole: a cut could split a wide character."""
    skipped = column = 0
    touched = []
    for segment in strip:
        if column >= end:
            break
        column += segment.cell_length
        if column > start:
            touched.append(segment)
        else:
            skipped = column
    return skipped, Strip(touched)
