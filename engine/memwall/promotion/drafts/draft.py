"""Drafting a rule from cases in the vault. Nothing here writes."""

from collections.abc import Sequence
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.promotion.drafts.extractive import extract, title_for
from memwall.promotion.groups.find import name_for
from memwall.promotion.groups.reading import read_texts
from memwall.promotion.groups.sizes import check_size, rule_budget
from memwall.system.errors import MemwallError, UsageError


class Draft(NamedTuple):
    title: str
    text: str
    budget: int  # tokens
    left_out: tuple[str, ...] = ()  # the cases whose lesson is not in the text
    drafter: str = ""  # the command that wrote it, if one did


def chosen_cases(catalog: Catalog, paths: Sequence[str]) -> list[Note]:
    """The cases that `paths` name, each once. It refuses what cannot be promoted."""
    check_size(len(set(paths)))
    cases = list({note.path: note for note in map(catalog.note, paths)}.values())
    if not cases:
        raise UsageError("No cases were given", "Name some; `memwall groups` lists those that belong together.")
    for note in cases:
        if refusal := _refusal(note):
            raise refusal
    return cases


def is_promotable(note: Note) -> bool:
    return note.kind == "case" and _refusal(note) is None


def draft(catalog: Catalog, paths: Sequence[str]) -> Draft:
    """The extractive draft: the cases' own words, within the budget."""
    cases = by_importance(chosen_cases(catalog, paths))
    texts = read_texts(catalog, cases)
    budget = rule_budget(cases)
    text, left_out = extract([(case, body) for case, (_, body) in zip(cases, texts, strict=True)], budget)
    return Draft(title_for(name_for(catalog, cases)), text, budget, left_out)


def draft_addition(catalog: Catalog, rule: str, paths: Sequence[str]) -> Draft:
    """The lines that later cases would add to a rule; none if it says it all already."""
    cases = chosen_cases(catalog, paths)
    [(title, body)] = read_texts(catalog, [catalog.note(rule)])
    bodies = [(case, text) for case, (_, text) in zip(cases, read_texts(catalog, cases), strict=True)]
    text, left_out = extract(bodies, budget := rule_budget(cases), body)
    return Draft(title, text, budget, left_out)


def _refusal(note: Note) -> MemwallError | None:
    if note.kind != "case":
        cure = "Leave it out, or give it `kind: case`."
        return MemwallError(f"{note.path} is of kind {note.kind}, and only cases become rules", cure)
    if note.state == "archived":
        return MemwallError(f"{note.path} is already archived", "Leave it out, or `memwall unarchive` it.")
    return MemwallError(f"{note.path} is pinned", "Leave it out, or `memwall unpin` it.") if note.pinned else None


def by_importance(cases: list[Note]) -> list[Note]:
    """The cases in the order in which their lessons get room: by importance, then by use."""
    return sorted(cases, key=lambda note: (-note.importance, -note.days_used, note.path))
