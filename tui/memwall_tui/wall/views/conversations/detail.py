"""More about the row under the cursor: why a memory came or did not."""

from collections.abc import Mapping

from rich.cells import cell_len

from memwall.api.notes import Note
from memwall.api.recalls import BRIEF, Missed
from memwall.text.dates import minute_of
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, clip_start, fit, paragraphs, width_of
from memwall_tui.wall.look.meters import bar
from memwall_tui.wall.views.conversations import lines, wording
from memwall_tui.wall.views.conversations.feed import Row
from memwall_tui.wall.widgets.readout import heat_line


def heading(row: Row) -> str:
    if not row.memory:
        return tr("Conversation")
    return tr("Nearly given") if isinstance(row.memory, Missed) else tr("Given")


def draw_detail(row: Row, notes: Mapping[str, Note], width: int, is_small: bool) -> list[Line]:
    """In little room there is no pane for the lesson, so it is told here."""
    if not (memory := row.memory):
        return _conversation(row, width, is_small)
    if isinstance(memory, Missed):
        reason = paragraphs(wording.why_not(memory.why)[1], width, "warning")
    elif memory.wrong:
        reason = paragraphs(tr("You said that this recall was wrong, so it warms nothing."), width, "alert")
    else:
        said = wording.GIVEN_AT.get(memory.moment)
        reason = paragraphs(said() if said else memory.moment, width, wording.moment(memory.moment)[1])
    if not (note := notes.get(memory.path)):
        return [*reason, *paragraphs(lines.title(memory.path, notes), width, "muted")]
    if is_small:
        return [*reason, clip_line([(note.lesson, "muted")], width)]
    heat = [*heat_line(note, 10), ("  ", "")]
    return [*reason, clip_line([*heat, (clip_start(note.file, width - width_of(heat)), "faint")], width)]


def _conversation(row: Row, width: int, is_small: bool) -> list[Line]:
    summary = row.summary
    about = [
        clip_line(
            [(tr("began {time}", time=minute_of(summary.began)), "muted"), (f"  id {summary.id}", "faint")], width
        ),
        *[[(clip_start(summary.folder, width), "muted")]] * bool(summary.folder),
    ]
    if is_small:
        return about
    spent = dict.fromkeys(wording.MOMENTS, 0) | {BRIEF: summary.brief_tokens}
    for each in summary.recalled:
        spent[each.moment] = spent.get(each.moment, 0) + each.tokens
    meters = []
    for moment, tokens in spent.items():
        name = lines.moment(moment)
        meter = bar(tokens / (summary.tokens or 1), max(1, min(40, width - cell_len(name[0]) - 15)), name[1])
        meters.append([name, *meter, (fit(labels.TOKENS(n=tokens), 15, "right"), "muted")])
    return [*about, *meters]
