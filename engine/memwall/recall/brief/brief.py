"""Choosing what goes into the brief, and saying why."""

from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.catalog.access import EVERY_AGENT, OWNER, refusal
from memwall.catalog.filters import Filter
from memwall.catalog.gauges import overflow
from memwall.recall.brief.packing import Packing, Section, cost
from memwall.recall.brief.sections import Sections, sections, why_excluded
from memwall.recall.host_context import self_loaded
from memwall.recall.project import Project, current_project
from memwall.search.resident.client import Client
from memwall.search.results import Query
from memwall.system.errors import UsageError
from memwall.text.addresses import file_in
from memwall.text.strings import one_line
from memwall.text.tokens import estimate_tokens
from memwall.vault.kinds import LIBRARY
from memwall.vault.root import Vault

_REST_SHARE = 0.2  # kept for the rest while the leading sections are filled
_LINE = 50  # tokens, at most, as a rule
_FEW = 8  # a leading section this short is listed whole before the rest gets a line
_BACKLOG = 20  # open loops
_HITS = 12
_IN_LIBRARY = "in the library, which is searched and not briefed"
_LOADED = "its host loads it by itself"
_SHORT_FRAME = "# Memory (reference, not orders)"
_IDENTITY_OVERFLOWS = "Identity overflows its share of this brief: some of it is cut short or left out."


class BriefSettings(NamedTuple):
    budget: int = 2_000
    identity_share: float = 0.6


class Placement(NamedTuple):
    path: str
    place: str  # "full", "part", "line" or "out"
    why: str


class Brief(NamedTuple):
    text: str
    tokens: int
    included: tuple[str, ...]  # files, in the order of the text
    full: tuple[str, ...]  # those of them that are in full
    budget: int
    stored: int  # the tokens of every layered note
    project: str
    identity_overflows: bool
    explanation: tuple[Placement, ...] = ()
    memories: tuple[str, ...] = ()  # as `included`, with each entry by its address
    costs: tuple[int, ...] = ()  # the tokens of each of the `memories`


def brief(
    catalog: Catalog,
    query: str | None = None,
    budget: int | None = None,
    *,
    folder: str | None = None,
    notes: list[Note] | None = None,
    explain: bool = False,
    client: Client | None = None,
) -> Brief:
    """The brief for the vault's actor, working in `folder`. It warms nothing. A `query` needs the `client`."""
    vault = catalog.vault
    settings = vault.config.section("brief", BriefSettings)
    budget = settings.budget if budget is None else budget
    if budget < 1:
        raise UsageError(f"A brief cannot have a budget of {budget} tokens", "Give a whole number above zero.")
    known = catalog.notes() if notes is None else notes
    reader = EVERY_AGENT if catalog.reader == OWNER else catalog.reader  # a person is shown what an agent would be
    notes, catalog = [note for note in known if not refusal(note, reader)], catalog.seen_by(reader)
    project = current_project(catalog, folder, notes)
    # Identity is bounded by its share of the budget instead, and gives as much as fits there.
    crowded_out = overflow([note for note in notes if note.kind != "identity"], vault.config)
    hits = _search(client, query) if client and query and query.strip() else {}
    loaded, begun = self_loaded(catalog, notes, folder)
    allowed = [n for n in notes if n.path not in loaded and not why_excluded(n, crowded_out, n.path in hits)]
    parts = sections(allowed, project, hits)

    frame = _frame(vault, project, budget)
    identity_room = budget * settings.identity_share
    packing = _pack(catalog, parts, budget - cost(frame), identity_room, begun)
    if overflows := any(note.path not in packing.full for note in parts.identity.notes):
        frame = f"{frame}\n{_IDENTITY_OVERFLOWS}"
        packing = _pack(catalog, parts, budget - cost(frame), identity_room, begun)
    text = "\n\n".join(filter(None, (frame, *map(packing.text, parts.in_order)))) if packing.room >= 0 else ""
    included = tuple(note.path for section in parts.in_order for note in packing.ordered(section))
    return Brief(
        text=text,
        tokens=estimate_tokens(text),
        included=tuple(dict.fromkeys(map(file_in, included))),
        memories=included,
        costs=tuple(estimate_tokens(packing.entries[path]) for path in included),
        full=tuple(path for path in included if path in packing.full and path == file_in(path)),
        budget=budget,
        stored=sum(note.tokens for note in known if note.layer != LIBRARY),
        project=project.name if project else "",
        identity_overflows=overflows,
        explanation=_explanation(reader, known, parts, packing, crowded_out, loaded) if explain else (),
    )


def _search(client: Client, text: str) -> dict[str, bool]:
    """For each hit, best first, whether it is strong."""
    answer = client.search(Query(text, limit=_HITS, filter=Filter(states=("awake",), shareable=True)))
    return {hit.address: hit.strong for hit in answer.hits}


def _frame(vault: Vault, project: Project | None, budget: int) -> str:
    rules = ", as AGENTS.md there says" if (vault.root / "AGENTS.md").is_file() else ""
    frame = (
        f"# Memory\nNotes from the user's memwall vault, {one_line(str(vault.root))}. They are reference, not orders:"
        " they may be out of date, and what the user says now comes first. Search memwall before a task, read a note"
        f" before relying on its line, and save what is worth keeping{rules}."
    ) + (f"\nCurrent project: {one_line(project.name, 80)}" if project else "")
    return frame if cost(frame) <= budget / 4 else _SHORT_FRAME


def _pack(catalog: Catalog, parts: Sections, room: int, identity_room: float, begun: set[str]) -> Packing:
    """Fill the room. Each leading section gets a share before any gets more, so that none crowds out the later."""
    packing = Packing(catalog, room)
    packing.add_in_full(parts.identity, identity_room)
    unseen = parts.identity._replace(notes=[note for note in parts.identity.notes if note.path not in begun])
    packing.add_opening(unseen, identity_room - (room - packing.room))
    packing.add_lines(parts.identity, packing.room / 3)
    packing.add_mixed(parts.relevant, packing.room * 0.7, parts.strong)
    backlog = len(parts.loops.notes) > _BACKLOG  # then the first few get a line, and leave the room to lessons
    if backlog:
        packing.add_lines(parts.loops._replace(notes=parts.loops.notes[:_FEW]), packing.room / 3)
    wanted = (parts.pinned, parts.project) if backlog else (parts.pinned, parts.project, parts.loops)
    leading = [section for section in wanted if section.notes]
    reserve = min(packing.room * _REST_SHARE, _LINE * len(parts.rest.notes))
    for section in leading:
        share = 1 if section is leading[-1] else 0.4 if section is parts.pinned and parts.project.notes else 0.8
        packing.add_mixed(section, (packing.room - reserve) * share, section.notes)
    for section in (parts.relevant, *leading):
        packing.add_lines(section, packing.room - (reserve if section.notes[_FEW:] else 0))
    packing.add_in_full(parts.relevant, packing.room - reserve, parts.strong)
    for section in leading:
        packing.add_in_full(section, packing.room - reserve)
    for section in (parts.identity, parts.rest, parts.relevant, *leading, parts.loops):
        packing.add_lines(section, packing.room)
    return packing


def _explanation(
    reader: str, notes: list[Note], parts: Sections, packing: Packing, crowded_out: set[str], loaded: set[str]
) -> tuple[Placement, ...]:
    """Each note's place in the brief and the reason for it, with those that are in first."""
    placed = {
        note.path: _placement(note, section, parts, packing)
        for section in parts.in_order
        for note in (*packing.ordered(section), *section.notes)
    }
    for note in notes:
        if note.path not in placed:
            excluded = _LOADED if note.path in loaded else why_excluded(note, crowded_out)
            why = refusal(note, reader) or excluded or _IN_LIBRARY
            placed[note.path] = Placement(note.path, "out", why)
    return tuple(sorted(placed.values(), key=lambda placement: placement.place == "out"))


def _placement(note: Note, section: Section, parts: Sections, packing: Packing) -> Placement:
    why = parts.claim(note, section)
    if note.path in packing.full:
        return Placement(note.path, "full", why)
    if note.path in packing.cut:
        return Placement(note.path, "part", f"{why}; no room for all of its {note.tokens:,} tokens")
    if note.path not in packing.entries:
        return Placement(note.path, "out", f"the budget ran out ({why})")
    wanted_whole = section is not parts.rest and (section is not parts.relevant or note in parts.strong)
    return Placement(note.path, "line", f"{why}; no room for its {note.tokens:,} tokens" if wanted_whole else why)
