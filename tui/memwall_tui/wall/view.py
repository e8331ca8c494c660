"""What a numbered view is, and where each is found."""

from importlib import import_module
from typing import ClassVar, NamedTuple

from textual.geometry import Size

from memwall_tui.wall.language import Phrase
from memwall_tui.wall.widgets.drawing import Part

SIZES = ("tiny", "small", "medium", "large")


class View(Part):
    """Fills the wall between its top bar and its footer. It is imported and mounted when first asked for, then kept.

    It carries one of the classes `-tiny`, `-small`, `-medium` and `-large`, for its stylesheet.
    """

    ABOUT: ClassVar[Phrase]
    """A sentence or two for the top of the help."""

    def entered(self) -> None:
        """Called each time the view comes to the front. Keys reach a view through whatever has the focus in it."""
        self.screen.set_focus(next((part for part in self.query("*") if part.focusable and part.display), self))

    def reveal(self, subject: str) -> None:
        """Put the cursor on a note's path, or whatever else `Wall.go` was given."""

    def allow_focus(self) -> bool:
        return not any(part.can_focus for part in self.walk_children(Part))


class Place(NamedTuple):
    name: str
    label: Phrase
    class_name: str

    def load(self) -> View:
        view: View = getattr(import_module(f"memwall_tui.wall.views.{self.name}.view"), self.class_name)(id=self.name)
        return view


PLACES = (
    Place("overview", Phrase("wall"), "OverviewView"),
    Place("memories", Phrase("memories"), "MemoriesView"),
    Place("curve", Phrase("curve"), "CurveView"),
    Place("stars", Phrase("stars"), "StarsView"),
    Place("review", Phrase("audit"), "ReviewView"),
    Place("promote", Phrase("promote"), "PromoteView"),
    Place("reflect", Phrase("reflect"), "ReflectView"),
)


def size_class(terminal: Size) -> str:
    """40x10 is tiny, 80x24 small, 120x36 medium and 200x55 large."""
    width, height = terminal
    if width < 60 or height < 16:
        return "tiny"
    if width < 110 or height < 30:
        return "small"
    return "medium" if width < 170 or height < 44 else "large"
