"""The only uses of Textual's private names, and the reason why its version is capped.

Textual has no public way to go on after an exception, to send only the cells that changed, or to relabel a footer.
"""

from typing import Any, TypeVar

from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets._footer import FooterKey as FooterKey

Outcome = TypeVar("Outcome")


class FaultTolerant(MessagePump):
    """A widget, screen or app that goes on handling messages after one of its handlers has raised."""

    async def _dispatch_message(self, message: Message) -> None:
        try:
            await super()._dispatch_message(message)
        except Exception as error:  # noqa: BLE001
            self.app._handle_exception(error)


class HookedApp(FaultTolerant, App[Outcome]):
    def handle_fault(self, error: Exception) -> None:
        """Called, in place of exiting, with any exception from a handler, a timer or a repaint."""
        raise NotImplementedError

    def _handle_exception(self, error: Exception) -> None:
        self.handle_fault(error)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, narrowed(renderable))


def blank_footer_key() -> FooterKey:
    key = FooterKey(key="", key_display="", description="", action="")
    key.set_reactive(FooterKey.compact, False)  # assigning it would restyle the key twice
    return key


def narrowed(update: RenderableType | None) -> RenderableType | None:
    """Textual sends each changed span together with all of its row to the left of it. This sends the span alone.

    On the animated star map that is 0.9 KB a second in place of 19.
    """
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
