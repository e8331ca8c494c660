"""Searching for a case to add to a group."""

from collections.abc import Callable, Collection

from memwall.api.promoting import OPEN_CASES, is_promotable
from memwall.api.searching import Answer
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.view import View
from memwall_tui.wall.widgets.dialogs import Choice, Question

_OFFERED = 12


def find_case(view: View, present: Collection[str], then: Callable[[str], None]) -> None:
    """Ask for some words, and offer the cases that they find. It warms none of them."""
    wall = view.wall

    def search(text: str) -> None:
        wall.pool.index.search(text, _OFFERED + min(len(present), 300), OPEN_CASES, offer, view)

    def offer(answer: Answer) -> None:
        notes = wall.notes_of(hit.address for hit in answer.hits if hit.address not in present)
        options = [(note.path, note.title, labels.STATES[note.state]()) for note in notes if is_promotable(note)]
        if not view.display:
            return
        if options:
            wall.ask(Choice(tr("Add which case?"), options[:_OFFERED]), then)
        else:
            wall.tell(tr("No other case matches."), "warning")

    wall.ask(Question(tr("Search for a case to add")), search)
