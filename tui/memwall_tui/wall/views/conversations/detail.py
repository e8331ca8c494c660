"""More about the row under the cursor: why a memory came or did not, and what it teaches."""

from collections.abc import Mapping

from memwall.api.notes import Note
from memwall.api.recalls import BRIEF, Missed
from memwall.text.dates import minute_of
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, clip_start, fit, paragraphs, wrap
from memwall_tui.wall.look.meters import bar, state_mark
from memwall_tui.wall.views.conversations import lines, wording
from memwall_tui.wall.views.conversations.feed import Row


def heading(row: Row) -> str:
    if not row.memory:
        return tr("Conversation")
    return tr("Nearly given") if isinstance(row.memory, Missed) else tr("Given")


def draw_detail(row: Row, notes: Mapping[str, Note], width: int, height: int) -> list[Line]:
    """In little room, only the reason."""
    if not (memory := row.memory):
        return _conversation(row, width, height)
    if isinstance(memory, Missed):
        reason = paragraphs(wording.why_not(memory.why)[1], width, "warning")
    elif memory.wrong:
        reason = paragraphs(tr("You said that this recall was wrong, so it warms nothing."), width, "alert")
    else:
        said = wording.GIVEN_AT.get(memory.moment)
        reason = paragraphs(said() if said else memory.moment, width, wording.moment(memory.moment)[1])
    if not (note := notes.get(memory.path)):
        return [*reason, *paragraphs(lines.title(memory.path, notes), width, "muted")]
    lesson = paragraphs(note.lesson or note.summary, width)
    if height < 6:
        return [*reason, clip_line([(note.lesson or note.summary, "muted")], width)]
    heat = [*bar(note.heat, 10, note.state), (f" {note.heat:.2f} {labels.STATES[note.state]()} ", note.state)]
    place = clip_line([*heat, (clip_start(note.file, width - 24), "faint")], width)
    top = [*wrap([state_mark(note.state), (f" {note.title}", "bold")], width, 2)[:2], place, *reason, []]
    if len(top) + len(lesson) > height > len(top):
        lesson[height - len(top) - 1] = clip_line([*lesson[height - len(top) - 1], (" …", "")], width)
    return [*top, *lesson]


def _conversation(row: Row, width: int, height: int) -> list[Line]:
    summary = row.summary
    about = [
        clip_line([(f"{minute_of(summary.began)}  ", "muted"), (summary.id, "faint")], width),
        [(clip_start(summary.folder, width), "muted")],
    ]
    if height < 6:
        return about
    spent = dict.fromkeys(wording.MOMENTS, 0) | {BRIEF: summary.brief_tokens}
    for each in summary.recalled:
        spent[each.moment] = spent.get(each.moment, 0) + each.tokens
    meters = []
    for moment, tokens in spent.items():
        name = lines.moment(moment)
        meter = bar(tokens / (summary.tokens or 1), max(1, min(40, width - len(name[0]) - 12)), name[1])
        meters.append([name, *meter, (fit(f"{tokens:,}", 7, "right"), "muted")])
    return [*about, *[[]] * (height > 6), *meters]
