"""A finding's evidence, as lines."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import groupby
from operator import attrgetter

from memwall.api.auditing import Evidence, Finding
from memwall.api.notes import Note, weight
from memwall.api.writing import Piece, diff
from memwall.text.addresses import file_in
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, paragraphs, spread, width_of, wrap
from memwall_tui.wall.look.markdown import markdown_lines
from memwall_tui.wall.look.meters import bar, compact, state_mark
from memwall_tui.wall.views.review import wording
from memwall_tui.wall.views.review.row import SEVERITY_MARKS, figure_of, subject

# Signs as well as colours, so that a diff reads the same without colour.
_SIDES = {"removed": ("-", "alert bold on alert/20"), "added": ("+", "ok bold on ok/20")}
_UNCHANGED = ("│ ", "faint")
_BOLD = re.compile(r"\*\*(\w[^*]*)\*\*")
_OPENING_ROWS = 5
_MOST_LISTED = 200
_LARGEST_ENTRIES = 8
_PREVIEWED = ("review_due", "cooling_core", "skill_candidate")
_IN_SEVERAL_PLACES = ("stale_figure", "repeated_loop", "broken_link", "finished")

Notes = Mapping[str, Note]


def place_of(path: str, line: int) -> str:
    return file_in(path) + f":{line}" * bool(line)


def previews(found: Finding) -> bool:
    """Whether the question can only be answered by reading the note."""
    return found.kind in _PREVIEWED and not found.members


def memories_in(found: Finding, notes: Notes) -> list[str]:
    """Those that the finding is about. For a gauge, they are the largest in it."""
    if found.kind == "file_cut" and not found.members:
        entries = (note for note in notes.values() if note.entry and note.file == found.paths[0])
        return [note.path for note in nlargest(_LARGEST_ENTRIES, entries, key=attrgetter("tokens"))]
    paths = (path for each in found.singles for path in each.paths or [item.path for item in each.evidence])
    return [path for path in dict.fromkeys(paths) if path in notes]


def evidence_lines(found: Finding, notes: Notes, now: float, body: str, width: int, size: str) -> list[Line]:
    blocks = [paragraphs(_sentence(found), width, "bold"), *_blocks(found, notes, now, width)]
    if size == "tiny" and found.kind in ("contradiction", "duplicate") and not found.members:
        blocks = [
            [title, *([row for row in text if row[0] != _UNCHANGED] or text[:2])] for title, _, *text in blocks[1:]
        ]
    if body:
        blocks.append([_rule(tr("The note"), width), *markdown_lines(body, width)])
    gap: list[Line] = [[]] if size in ("medium", "large") else []
    return [line for block in blocks if block for line in (*gap, *block)][len(gap) :]


def _sentence(found: Finding) -> str:
    facts = found.facts
    if found.members:
        return tr("{n:,} findings of this kind, rolled up.", n=len(found.members))
    if found.kind == "proposal":
        return wording.PROPOSALS[facts["change"]](agent=facts["agent"], kind=labels.KINDS[facts["note_kind"]]())
    if found.kind == "file_cut":
        return labels.host_reads(facts["host"], facts["size"], facts["limit"], facts["unit"])
    if "folder" in facts:
        return tr("These links lead into {folder}/, which is not there.", folder=facts["folder"])
    if facts.get("stale"):
        return tr("It has changed since it was exported as the skill {name}.", name=facts["name"])
    return wording.SENTENCES[found.kind](n=facts.get("items"), **facts)


def _blocks(found: Finding, notes: Notes, now: float, width: int) -> Iterator[list[Line]]:
    facts, paths = found.facts, found.paths
    if found.members:
        members = found.members[:_MOST_LISTED]
        yield [spread([("· ", "faint"), (subject(each), "")], [(figure_of(each), "muted")], width) for each in members]
    elif found.kind == "layer_full":
        yield _meter(facts["fill"], SEVERITY_MARKS[found.severity][1], tr("within its capacity"), tr("over it"), width)
        yield [
            _rule(tr("Largest notes, and how much of each counts"), width),
            *_listed(memories_in(found, notes), notes, width, _weight),
        ]
    elif found.kind == "file_cut":
        yield from (
            _heading(paths[0], notes, now, width),
            _meter(facts["fill"], "alert", tr("read", context="of a file"), tr("not read", context="of a file"), width),
        )
        largest = _listed(memories_in(found, notes), notes, width)
        yield [_rule(tr("Largest entries"), width), *largest] if largest else []
    elif found.kind in _IN_SEVERAL_PLACES:
        for path, quotes in groupby(found.evidence[:_MOST_LISTED], lambda item: item.path):
            yield [*_heading(path, notes, now, width), *(line for item in quotes for line in _quoted(item, width))]
    elif found.kind == "promotable":
        yield _listed(paths, notes, width)
    elif found.kind == "fits_rule":
        yield from (_heading(paths[0], notes, now, width), _listed(paths[1:], notes, width))
    elif found.kind == "proposal" and not facts["before"]:
        yield [_rule(f"{tr('Proposed')}: {facts['title']}", width), *paragraphs(facts["after"], width)]
        yield _listed(paths, notes, width)
    elif "before" in facts:
        yield from _compared(found, notes, now, width)
    else:
        yield from (_heading(path, notes, now, width) for path in paths)
        yield from _quotes_and_problems(found, width)


def _compared(found: Finding, notes: Notes, now: float, width: int) -> list[list[Line]]:
    """Each side under its own note, with the words that the other lacks picked out. What is proposed comes first."""
    before, after = found.facts["before"], found.facts["after"]
    lines = {item.path: item.line for item in found.evidence}
    heads = [_heading(path, notes, now, width, lines.get(path, 0)) for path in found.paths]
    old, new = _side("removed", diff(after, before), width), _side("added", diff(before, after), width)
    if found.kind == "proposal":
        return [[_rule(tr("Proposed"), width), *new], [*heads[0], *old]]
    return [[*heads[0], *_shortened(old)], [*heads[1], *_shortened(new)]]


def _side(side: str, pieces: tuple[Piece, ...], width: int) -> list[Line]:
    sign, role = _SIDES[side]
    lines: list[Line] = [[]]
    for piece in pieces:
        spans = [(piece.gap, ""), (piece.text.lstrip(), role if piece.side == "added" else "")]
        for text, style in spans if piece.side != "removed" else ():
            first, *rest = text.expandtabs(4).split("\n")
            lines[-1].append((first, style))
            lines += [[(line, style)] for line in rest]
    rows = [row for line in lines if any(text.strip() for text, _ in line) for row in wrap(line, max(width - 2, 4))]
    gutters = [(f"{sign} ", role.split()[0]) if any(style for _, style in row) else _UNCHANGED for row in rows]
    return [[gutter, *row] for gutter, row in zip(gutters, rows, strict=True)]


def _shortened(rows: list[Line]) -> Iterator[Line]:
    """A long text as its opening and the rows around each difference."""
    changed = [at for at, row in enumerate(rows) if row[0] != _UNCHANGED]
    kept = {*range(_OPENING_ROWS), *(at + step for at in changed for step in (-1, 0, 1))}
    for at, row in enumerate(rows):
        if at in kept or len(rows) <= 2 * _OPENING_ROWS:
            yield row
        elif at - 1 in kept:
            yield [("┆ …", "faint")]


def _quotes_and_problems(found: Finding, width: int) -> Iterator[list[Line]]:
    facts = found.facts
    if not previews(found):
        yield [line for item in found.evidence[:_MOST_LISTED] for line in _quoted(item, width)]
    problems = facts.get("problems") or ([facts["reason"]] if "reason" in facts else [])
    yield [line for problem in problems for line in paragraphs(problem, width, "warning")]
    if prints := facts.get("fingerprints"):
        yield [
            *paragraphs(tr("If it is no secret, add this to allow_secrets in .memwall/config.toml:"), width, "muted"),
            *([(f'"{each}"', "accent")] for each in prints),
        ]


def _quoted(item: Evidence, width: int) -> list[Line]:
    return wrap([(f"{item.line or '':>4} │ ", "faint"), (_BOLD.sub(r"\1", item.text), "")], width, indent=7)


def _heading(path: str, notes: Notes, now: float, width: int, line: int = 0) -> list[Line]:
    note = notes.get(path)
    place: Line = [(f"  {place_of(path, line or (note.line if note else 0))}", "muted")]
    if note is None:
        name = file_in(path).rpartition("/")[2]
        return [clip_line([("▤ ", "faint"), (name, "accent")], width), *[clip_line(place, width)] * (name != path)]
    title = [state_mark(note.state), (f" {note.title}", "accent")]
    about = [(f"{labels.KINDS[note.kind]()} · {tr('written {ago}', ago=labels.ago(now - note.changed))}", "muted")]
    fits = width_of(title) + width_of(about) < width
    return [spread(title, about, width) if fits else clip_line(title, width), clip_line(place, width)]


def _size(note: Note) -> str:
    return labels.TOKENS(n=note.tokens)


def _weight(note: Note) -> str:
    part = tr("{used} of {limit} tokens", used=f"{weight(note):,}", limit=compact(note.tokens))
    return part if weight(note) < note.tokens else _size(note)


def _listed(paths: Sequence[str], notes: Notes, width: int, figure: Callable[[Note], str] = _size) -> list[Line]:
    listed = [notes[path] for path in paths[:_MOST_LISTED] if path in notes]
    return [
        spread([state_mark(note.state), (f" {note.title}", "")], [(figure(note), "muted")], width) for note in listed
    ]


def _meter(fill: float, role: str, within: str, beyond: str, width: int) -> list[Line]:
    """Past its limit, a gauge shows how much is on each side of that."""
    if fill <= 1:
        return [bar(fill, width, role)]
    inside = min(round(width / fill), width - 1)
    names = spread([(within, "muted")], [(beyond, role)], width)
    return [[("■" * inside, "muted"), ("■" * (width - inside), role)], names]


def _rule(label: str, width: int) -> Line:
    head = clip_line([(f"{label} ", "muted")], width)
    return [*head, ("─" * (width - width_of(head)), "faint")]
