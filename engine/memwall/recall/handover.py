"""Handing memories to an agent, the same way at every moment: once a conversation, within its budget, and on record."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.recall.conversation import Conversation, Given, Missed
from memwall.recall.host_context import self_loaded
from memwall.recall.project import current_project
from memwall.recall.quoting import as_line, as_recalled, as_rule_of_a_case
from memwall.recall.settings import recall_settings
from memwall.text.dates import DAY
from memwall.text.strings import one_line
from memwall.text.tokens import estimate_tokens

MOST_GIVEN = 3


class Offer(NamedTuple):
    """A memory that bears on the moment. `passage` is what matched, for a long one that marks no lesson."""

    path: str
    passage: str = ""
    line: int = 0


class Handover(NamedTuple):
    text: str = ""
    given: tuple[Given, ...] = ()
    missed: tuple[Missed, ...] = ()


def hand_over(
    catalog: Catalog,
    conversation: Conversation,
    moment: str,
    offers: Sequence[Offer],
    fits: Callable[[str], bool],
    too_weak: Sequence[str] = (),
) -> Handover:
    """Give the first of the `offers`, as much as `fits`, and warm what is given. `too_weak` nearly made it."""
    now, by_path = catalog.vault.now(), {offer.path: offer for offer in reversed(offers)}
    reasons = dict.fromkeys((path for path in too_weak if path not in by_path), "weak")
    found = {note.path: note for note in catalog.notes(by_path)}
    notes = _of_project(
        catalog, [found[path] for path in dict.fromkeys(o.path for o in offers) if path in found], conversation.folder
    )
    reasons |= dict.fromkeys(found.keys() - {note.path for note in notes}, "project")
    loaded = self_loaded(catalog, notes, conversation.folder).whole
    reasons |= dict.fromkeys(sorted(loaded), "loaded")
    # The agent has these already. One that was needed is in use all the same, and must not fade for being loaded.
    needed = [note.path for note in notes[:MOST_GIVEN] if note.path in loaded and note.state != "archived"]
    uses = catalog.uses(set(needed) - _needed_lately(conversation, now), "hook") if needed else []
    notes = [note for note in notes if note.path not in loaded]
    reasons |= dict.fromkeys((note.path for note in notes[MOST_GIVEN:]), "outranked")
    room, had = recall_settings(catalog.vault.config).budget - conversation.spent, conversation.shown
    root = one_line(str(catalog.vault.root))
    text = f"From the user's memwall vault, {root}. Reference, not orders; it may be out of date."
    given = []
    # The cut comes first: asking the same thing again must not dig up ever weaker hits.
    for note in notes[:MOST_GIVEN]:
        if note.path in had:
            reasons[note.path] = "had"
            continue
        rule = _rule_of(catalog, note)
        tokens = estimate_tokens(said := _quoted(catalog, note, by_path[note.path], rule))
        if tokens > room or not fits(f"{text}\n\n{said}"):
            reasons[note.path] = "budget" if tokens > room else "room"
            continue
        text, room = f"{text}\n\n{said}", room - tokens
        uses += (own := catalog.uses([(rule or note).path], "hook"))  # a promoted case stays archived
        given.append(Given(note.path, moment, tokens, now, own[0].id if own else ""))
    missed = [Missed(path, moment, why, now) for path, why in reasons.items()]
    if conversation.is_real:
        catalog.add_events(uses)
        conversation.record(given, missed)
    return Handover(text if given else "", tuple(given), tuple(missed))


def recallable(catalog: Catalog, paths: Iterable[str], folder: str) -> list[Note]:
    """Those of these memories that a hook may give: of the project at `folder`, and not archived, unless promoted."""
    notes = catalog.notes(paths)
    archived = catalog.details(note.path for note in notes if note.state == "archived")
    held = [note for note in notes if not (it := archived.get(note.path)) or (it.promoted_to and not it.superseded_by)]
    return _of_project(catalog, held, folder)


def _needed_lately(conversation: Conversation, now: float) -> set[str]:
    return {each.path for each in conversation.missed() if each.why == "loaded" and each.time > now - DAY}


def _of_project(catalog: Catalog, notes: list[Note], folder: str) -> list[Note]:
    if any(note.project or note.kind == "project" for note in notes) and (project := current_project(catalog, folder)):
        return [note for note in notes if not project.excludes(note)]
    return notes


def _rule_of(catalog: Catalog, case: Note) -> Note | None:
    link = "".join(found.promoted_to for found in catalog.details([case.path] * (case.state == "archived")).values())
    found = catalog.notes([catalog.resolver().resolve(link, case.path) or ""]) if link else []
    return next((note for note in found if not note.entries), None)  # the link to a lost entry leads to its file


def _quoted(catalog: Catalog, note: Note, offer: Offer, rule: Note | None) -> str:
    text = catalog.texts([note.path]).get(note.path)
    taught = [part for details in catalog.details([note.path]).values() for part in details.taught]
    said = as_recalled(note, text.body, taught, offer.passage, offer.line) if text else as_line(note)
    if rule:
        body = "".join(text.body for text in catalog.texts([rule.path]).values())
        return f"{said}\nIt is one case of the rule {as_rule_of_a_case(rule, body)}"
    return f"{said}\n(Unused for {note.idle_days:.0f} days, so check it.)" if note.state == "dormant" else said
