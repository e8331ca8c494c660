"""How conversations and their memories are drawn, in the view and on the wall alike."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len

from memwall.api.notes import Note
from memwall.api.snapshot import Snapshot
from memwall.text.addresses import file_in
from memwall_tui.wall import events, labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, Span, fit, spread
from memwall_tui.wall.look.meters import compact, state_mark
from memwall_tui.wall.views.conversations import wording

if TYPE_CHECKING:
    from memwall.api.recalls import Missed, Summary

FRESH_SECONDS = 10


def clock(when: float, snapshot: Snapshot, role: str = "faint") -> Span:
    """It is lit for a moment after it happens."""
    is_fresh = not snapshot.days_away and 0 <= snapshot.clock - when < FRESH_SECONDS
    return events.moment(when, snapshot.clock), "accent bold reverse" if is_fresh else role


def moment(name: str, is_dim: bool = False) -> Span:
    text, role = wording.moment(name)
    width = max(cell_len(wording.moment(each)[0]) for each in wording.MOMENTS)
    return f"{fit(text, width)} ", "faint" if is_dim else role


def title(path: str, notes: Mapping[str, Note]) -> str:
    return notes[path].title if path in notes else tr("{path} (gone)", path=file_in(path))


def token_count(tokens: int, width: int) -> Span:
    """A narrow row leaves the unit to the heading above it."""
    return f" {labels.TOKENS(n=tokens)}" if width >= 56 else f" {tokens:,}", "muted"


def given(lead: Line, path: str, tokens: int, notes: Mapping[str, Note], width: int, wrong: bool = False) -> Line:
    if wrong:
        right = [(tr("wrong"), "alert"), token_count(tokens, width)]
        return spread([*lead, ("✗ ", "alert"), (title(path, notes), "muted strike")], right, width)
    mark = state_mark(notes[path].state) if path in notes else (" ", "")
    return spread([*lead, mark, (f" {title(path, notes)}", "")], [token_count(tokens, width)], width)


def missed(lead: Line, miss: "Missed", notes: Mapping[str, Note], width: int) -> Line:
    left = [*lead, ("◌ ", "muted"), (title(miss.path, notes), "muted")]
    return spread(left, [(f" {wording.why_not(miss.why)[0]}", "muted italic")], width)


def at_a_glance(summaries: Sequence["Summary"], snapshot: Snapshot, width: int) -> list[Line]:
    """A line for each: who, where, the last thing recalled and, if there is room, the tokens."""
    agents = min(max(cell_len(each.agent) for each in summaries), width // 5)
    projects = min(max(cell_len(each.project) for each in summaries), width // 5) if width >= 56 else 0
    rows = []
    for each in summaries:
        left = [clock(each.time, snapshot), (f" {fit(each.agent, agents)} ", "bold")]
        left += [(f"{fit(each.project, projects)} ", "muted")] * bool(projects)
        right: Line = [(f" {tr('{count} tokens', count=compact(each.tokens).rjust(4))}", "muted")]
        if standing := [recall for recall in each.recalled if not recall.wrong]:
            left += [("● ", wording.moment(standing[-1].moment)[1]), (title(standing[-1].path, snapshot.by_path), "")]
            more = tr("+{n} more", n=len(standing) - 1)
            right = [(more, "faint")] * (len(standing) > 1 and width >= 64) + right
        else:
            left.append((tr("only the brief") if each.brief_tokens else tr("nothing"), "faint"))
        rows.append(spread(left, right if width >= 50 else [], width))
    return rows
