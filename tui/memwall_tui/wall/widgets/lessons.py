"""What the selected memories teach."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from operator import attrgetter

from memwall.api.browsing import About, about
from memwall.api.notes import Note
from memwall.api.snapshot import Snapshot
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, wrap
from memwall_tui.wall.look.markdown import markdown_lines
from memwall_tui.wall.look.meters import state_mark
from memwall_tui.wall.widgets.scrolling import Pager

_MOST = 30  # memories at once
LESSON_KEYS = [
    key("greater_than_sign", "turn_lesson(1)", "more of the lesson", id="lesson_down", show=False),
    key("less_than_sign", "turn_lesson(-1)", "back up the lesson", id="lesson_up", show=False),
]
"""For a view that has the pane. It takes no focus, so the cursor can stay on the list while the lesson is read."""


class LessonPane(Pager, can_focus=False):
    """One memory's lesson in full, or a sentence or two for each of several."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._paths: Sequence[str] = ()
        self._shown: list[str] = []
        self._heading = ""

    def show(self, snapshot: Snapshot) -> None:
        self.present(self._paths)

    def present(self, paths: Sequence[str]) -> bool:
        """False if none of them has anything to say."""
        self._paths, snapshot = paths, self.wall.snapshot
        says = attrgetter("lesson") if len(paths) == 1 else beyond_title  # a list of bare titles would say nothing new
        notes = list(islice(filter(says, self.wall.notes_of(paths)), _MOST))
        if self.is_new([(note.path, note.state) for note in notes], snapshot and snapshot.revision):
            teaches = any(note.layer == "procedural" for note in notes)
            self._heading = tr("Lesson", "Lessons", n=len(notes)) if teaches else tr("In short")
            self.replace(partial(_lessons, notes))
            if len(notes) == 1:
                self.fetch(partial(about, path=notes[0].path), partial(self._in_full, notes[0]), queue="lesson")
            self._shown = [note.path for note in notes]
        return bool(notes)

    def scroll_to_row(self, top: int) -> None:
        super().scroll_to_row(top)
        keys = " ".join(self.wall.key_for(each.id or "", each.key) for each in reversed(LESSON_KEYS))
        self.entitle(self._heading, tr("{keys} scroll", keys=keys) if self.overflow else "")

    def _in_full(self, note: Note, found: About) -> None:
        if found.taught and self._shown == [note.path]:
            self.replace(lambda width: [*_title(note, width), [], *markdown_lines("\n\n".join(found.taught), width)])


def beyond_title(note: Note) -> str:
    """Its lesson or summary, less an opening that only repeats its title, as an entry's often does."""
    title, lesson = note.title.replace("`", ""), note.lesson.replace("`", "")
    opening = title.removesuffix("…")
    if not lesson.startswith(opening):
        return note.lesson
    rest = lesson[len(opening) :]
    if opening != title:
        return f"…{rest.lstrip()}" if rest.strip(" …") else ""
    return note.lesson if rest[:1].isalnum() else rest.lstrip(" .:;,。：；，—-")


def _title(note: Note, width: int) -> list[Line]:
    return wrap([state_mark(note.state), (f" {note.title}", "bold")], width, indent=2)


def _lessons(notes: Sequence[Note], width: int) -> list[Line]:
    lines: list[Line] = []
    for note in notes:
        lesson = markdown_lines(beyond_title(note), width - 2)
        lines += [*_title(note, width), *([("  ", ""), *line] for line in lesson), []]
    return lines[:-1]
