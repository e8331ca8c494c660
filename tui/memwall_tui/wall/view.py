"""What a numbered view is, and where each is found."""

from importlib import import_module
from typing import ClassVar, NamedTuple

from textual import events
from textual.widget import Widget

from memwall_tui.wall.language import Phrase
from memwall_tui.wall.widgets.drawing import Part


class View(Part):
    """Fills the wall between its top bar and its footer. It is imported and mounted when first asked for, then kept.

    It carries one of the classes `-tiny`, `-small`, `-medium` and `-large`, for its stylesheet.
    """

    ABOUT: ClassVar[Phrase]
    """A sentence or two for the top of the help."""

    PANES: ClassVar[tuple[str, ...]] = ()
    """The ids of its panes. The first has the focus at the start; the view's class `-on-ID` says which has it."""

    def entered(self) -> None:
        """Called each time the view comes to the front. Keys reach a view through whatever has the focus in it."""
        self.action_leave()

    def focus_on(self, pane: Widget) -> None:
        """Unless another view has come to the front meanwhile, whose keys this must not take."""
        self.update_classes({f"-on-{name}": name == pane.id for name in self.PANES})
        if self.display:
            self.screen.set_focus(pane)
            self.refresh_bindings()

    def action_leave(self) -> None:
        """Back to the first pane."""
        self.focus_on(self.get_widget_by_id(self.PANES[0]) if self.PANES else self)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is self.screen.focused:
            self.focus_on(event.widget)

    def reveal(self, subject: str) -> None:
        """Put the cursor on a note's path, or whatever else `WallBase.go` was given."""

    def allow_focus(self) -> bool:
        return not self.PANES


class ViewSpec(NamedTuple):
    name: str
    label: Phrase
    class_name: str

    def load(self) -> View:
        view: View = getattr(import_module(f"memwall_tui.wall.views.{self.name}.view"), self.class_name)(id=self.name)
        return view


VIEWS = (
    ViewSpec("overview", Phrase("wall"), "OverviewView"),
    ViewSpec("memories", Phrase("memories"), "MemoriesView"),
    ViewSpec("curve", Phrase("curve"), "CurveView"),
    ViewSpec("stars", Phrase("stars"), "StarsView"),
    ViewSpec("review", Phrase("audit"), "ReviewView"),
    ViewSpec("promote", Phrase("promote"), "PromoteView"),
    ViewSpec("reflect", Phrase("reflect"), "ReflectView"),
    ViewSpec("conversations", Phrase("recall"), "ConversationsView"),
)
