"""One note as a page: why it has its heat, its text, its links and its history."""

import re
from collections.abc import Sequence

from memwall.api.browsing import About, Links
from memwall.api.fading import Config, half_life_of
from memwall.api.history import HistoryRow
from memwall.api.notes import LIBRARY, Note
from memwall.api.snapshot import Snapshot
from memwall.text.dates import DAY
from memwall.text.markdown import without_title
from memwall_tui.wall import labels
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, joined, paragraphs, width_of, wrap
from memwall_tui.wall.look.markdown import markdown_lines
from memwall_tui.wall.look.meters import bar, state_mark
from memwall_tui.wall.reasons import reason

LONGEST_LINES = 2_000
LONGEST_CHARACTERS = 150_000


def heading(note: Note, about: About, snapshot: Snapshot, width: int) -> list[Line]:
    state = [state_mark(note.state), (f" {labels.STATES[note.state]()}", f"{note.state} bold")]
    state.append((f" · {tr('heat')} {note.heat:.2f} ", note.state))
    heat = [*state, *bar(note.heat, max(1, width - width_of(state)), note.state)]
    outlook, why = _outlook(note, snapshot.now), _why(note, snapshot.memory.config)
    told = [(outlook[:1].upper() + outlook[1:], "")], [(why, "muted")], _facts(note, about), *_place(note, about)
    return [heat, *(part for line in told for part in wrap(line, width))]


def body_lines(body: str, title: str, width: int) -> list[Line]:
    """The frame shows the title, so a heading that only repeats it is left out."""
    body = without_title(body, title)
    kept = "\n".join(body[:LONGEST_CHARACTERS].split("\n")[:LONGEST_LINES])
    lines = markdown_lines(kept, width)
    if len(kept) < len(body.rstrip()):
        rest = tr("… and {n:,} more lines, which your editor will show.", n=max(1, body.count("\n", len(kept))))
        lines += [[], *paragraphs(rest, width, "warning")]
    return lines


def highlighted(lines: list[Line], matches: Sequence[str]) -> list[Line]:
    if not matches:
        return lines
    longest_first = "|".join(map(re.escape, sorted(matches, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![a-z])({longest_first})", re.I)
    return [
        [
            (part, f"{role} warning bold" if index % 2 else role)
            for text, role in line
            for index, part in enumerate(pattern.split(text))
        ]
        for line in lines
    ]


def related_lines(
    links: Links, history: Sequence[HistoryRow], snapshot: Snapshot, width: int
) -> list[tuple[Line, str]]:
    """Each line with the path that a click on it opens, if any."""
    sections = {
        tr("Links"): [(_link("→", target, path, snapshot), path or "") for target, path in links.outward],
        tr("Backlinks"): [(_link("←", path, path, snapshot), path) for path in links.inward],
        tr("History"): [(_history_line(entry), "") for entry in history],
    }
    lines: list[tuple[Line, str]] = []
    for title, rows in sections.items():
        if rows:
            lines += [([], ""), ([(title, "bold")], "")]
            lines += [(part, path) for line, path in rows for part in wrap(line, width, indent=4)]
    return lines


def _outlook(note: Note, now: float) -> str:
    if note.sleeps_in is not None:
        span = labels.DAYS(n=max(1, round(note.sleeps_in)))
        return tr("sleeps in {span}, on {date}", span=span, date=labels.date(now + min(note.sleeps_in, 1e6) * DAY))
    if note.state == "dormant":
        return tr("asleep until it is found or woken")
    return tr("cools, but never sleeps") if note.awake else tr("archived, whatever its heat")


def _why(note: Note, config: Config) -> str:
    parts = half_life_of(note, config)
    factors = [tr("{days} for the {tier} tier", days=labels.days(parts.tier_days), tier=labels.TIERS[note.tier]())]
    if parts.importance != 1:
        factors.append(tr("{factor:.1f} for importance {level}", factor=parts.importance, level=note.importance))
    if note.days_used:
        use = Phrase("{factor:.1f} for {n} day of use", "{factor:.1f} for {n} days of use")
        factors.append(use(factor=parts.use, n=note.days_used))
    idle, half_life = labels.days(note.idle_days), labels.days(note.half_life)
    return tr("Idle for {idle} of a {half_life} half-life: ", idle=idle, half_life=half_life) + " × ".join(factors)


def _facts(note: Note, about: About) -> Line:
    facts = [
        (
            tr("{layer} layer", layer=labels.LAYERS[note.layer]())
            if note.layer != LIBRARY
            else labels.LAYERS[LIBRARY](),
            "muted",
        ),
        (labels.TOKENS(n=note.tokens), "muted"),
        (note.project, "muted"),
        (tr("pinned") if note.pinned else "", "accent"),
        (tr("private") if note.private else "", "warning"),
        (tr("holds a secret") if note.secret else "", "alert"),
        (" ".join(f"#{tag}" for tag in about.tags), "muted"),
    ]
    kind = [(labels.KINDS[note.kind](), note.tier), (f" ({reason(about.why)})", "muted")]
    return joined([kind, *([fact] for fact in facts if fact[0])], " · ")


def _place(note: Note, about: About) -> list[Line]:
    """Where an entry stands in its file."""
    lines = f"{note.line}-{note.end}" if note.end > note.line else note.line
    return [[(" → ".join([f"{note.file}:{lines}", *about.headings]), "muted")]] if note.entry else []


def _link(arrow: str, target: str, path: str | None, snapshot: Snapshot) -> Line:
    note = snapshot.by_path.get(path or "")
    if note is None:
        return [(f"{arrow} ", "faint"), (f"✗ {target}  {tr('no such note')}", "muted")]
    return [(f"{arrow} ", "faint"), state_mark(note.state), (f" {note.title}", "accent")]


def _history_line(entry: HistoryRow) -> Line:
    what = entry.what.removesuffix(f" {entry.paths[0]}") if len(entry.paths) == 1 else entry.what
    who = [(f"{entry.who} ", "muted")] if entry.who else []
    return [(f"{labels.date(entry.time)} ", "faint"), *who, (what, "")]
