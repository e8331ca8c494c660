"""Saving a memory: reconcile first, then write it, hold it for the caller's choice, or leave it for a person."""

import shlex
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.search.resident.client import Client
from memwall.system.errors import ChangedMeanwhile, MemwallError, UsageError
from memwall.text.addresses import address, split_address
from memwall.vault.frontmatter import is_private
from memwall.vault.records import SecretAt
from memwall.writing import new_notes
from memwall.writing.new_notes import NewNote
from memwall.writing.proposals import CHANGES_IDENTITY, WAITING, propose
from memwall.writing.reconcile.check import Match, Verdict, find_nearby, judge

_TRIES = 5  # where others keep changing the note under us


class Outcome(NamedTuple):
    """`action`: "created", "appended", "superseded", "warmed"; or, with no path, "held", "unconfirmed", "proposed"."""

    verdict: str
    action: str
    path: str | None  # the note that now holds the text
    message: str
    matches: tuple[Match, ...] = ()
    secrets: tuple[SecretAt, ...] = ()
    finding: str | None = None  # a proposal's id in the review queue
    entry: str = ""  # its id, where an entry of the file at `path` holds the text

    @property
    def address(self) -> str:
        return address(self.path or "", self.entry)

    @property
    def waiting(self) -> bool:
        return self.path is None


def remember(
    catalog: Catalog,
    text: str,
    *,
    kind: str | None = None,
    title: str | None = None,
    importance: int | None = None,
    project: str | None = None,
    tags: Iterable[str] = (),
    when: Iterable[str] = (),
    new: bool = False,
    update: str | None = None,
    supersede: str | None = None,
    confirmed: bool = False,
    keyword: bool = False,
    client: Client,
) -> Outcome:
    """An update or a conflict is held until `new`, `update` or `supersede` decides; nothing lets a secret in.

    A person's change of identity needs `confirmed`. An agent's, like its rules and supersessions, becomes a proposal.
    """
    catalog.vault.require_recording()
    if new + (update is not None) + (supersede is not None) > 1:
        raise UsageError("Only one of new, update and supersede can be chosen", "Drop the others.")
    globs = (when,) if isinstance(when, str) else tuple(when)
    asked = NewNote(text, kind or "", title or "", importance, project or "", tuple(tags), globs)
    memo = asked.tidied()
    # Tidying can join a secret's halves, and can cut a long one in a tag down to something that no rule knows.
    if refusal := _refused_for_secrets(catalog, memo) or _refused_for_secrets(catalog, asked._replace(text="")):
        return refusal
    given = supersede if update is None else update
    change = "create" if given is None else "supersede" if update is None else "update"
    is_logged = memo.kind == "daily" and given is None and not is_private(memo.text)  # today's log is for every agent
    if is_logged and memo.when:
        raise UsageError("An item of today's log has no `when`", "Save it as a case, or drop `when`.")

    def save(is_first_try: bool) -> Outcome:
        if is_logged:
            return _logged(catalog, memo, new)
        catalog.catch_up()
        if given is not None:
            new_notes.target(catalog, given)  # a wrong name need not wait for the model
        nearby = find_nearby(catalog, memo.text, keyword, client)
        with Action(catalog):
            if is_first_try and not keyword and nearby.changed_since(catalog):
                raise ChangedMeanwhile("The notes that have just been written were not compared by meaning")
            note = None if given is None else new_notes.target(catalog, given)
            if note and (refusal := _refused_for_secrets(catalog, memo, note)):
                return refusal
            found = judge(catalog, memo.text, nearby, memo.project, _may_repeat)
            return _decided(catalog, found, change, memo, note, new, confirmed)

    for tried in range(_TRIES - 1):
        with suppress(ChangedMeanwhile):
            return save(is_first_try=not tried)
    return save(is_first_try=False)


def _may_repeat(other: Note) -> bool:
    """A log fades in days, so a memory that is to last does not repeat it."""
    return other.kind != "daily"


def _decided(
    catalog: Catalog, found: Verdict, change: str, memo: NewNote, note: Note | None, new: bool, confirmed: bool
) -> Outcome:
    if found.verdict == "duplicate" and not new and _adds_nothing(found.matches[0], change, note, memo):
        catalog.use([found.matches[0].address], "duplicate")
        return _outcome(found, "warmed", found.matches[0].address, _already(found.matches[0], memo))
    if found.verdict in ("update", "conflict") and note is None and not new:
        return _outcome(found, "held", None, _choices(found.matches[0]))
    return _written(catalog, found, change, memo, note, confirmed)


def _written(
    catalog: Catalog, found: Verdict, change: str, memo: NewNote, note: Note | None, confirmed: bool
) -> Outcome:
    kinds = {memo.kind if change != "update" else "", note.kind if note else ""}
    if change == "supersede" and note and "daily" in kinds:
        raise MemwallError("A day's log is a record, and is not superseded", "Keep both: save this as a new note.")
    if not catalog.vault.by_person and (change == "supersede" or kinds & {"identity", "rule"}):
        name = propose(catalog, change, memo, [note.path] if note else [])
        return _outcome(found, "proposed", None, WAITING.format(name))._replace(finding=name)
    if "identity" in kinds and not confirmed:
        return _outcome(found, "unconfirmed", None, CHANGES_IDENTITY)
    if note is None:
        path = new_notes.create(catalog, memo)
        return _outcome(found, "created", path, f"Saved {path}{_how_to_replace(found, path)}")
    if change == "update":
        cold = ", which is archived" if note.state == "archived" else ""
        return _outcome(found, "appended", new_notes.add_to(catalog, memo, note), f"Added to {note.path}{cold}")
    path = new_notes.supersede(catalog, memo, note)
    return _outcome(found, "superseded", path, f"Saved {path}; {note.path} is archived, and links to it")


def _refused_for_secrets(catalog: Catalog, memo: NewNote, note: Note | None = None) -> Outcome | None:
    labels = (note.title, catalog.texts([note.path])[note.path].body) if note else ("", "")
    secrets = memo.secrets(catalog.vault.config.allow_secrets, *labels)
    if not secrets:
        return None
    places = ", ".join(
        f"{s.rule} {f'on line {s.line}' if s.line else 'in the title, project or tags'}" for s in secrets[:5]
    )
    message = f"Not saved, since it holds a secret: {places}. Say where the secret is kept instead."
    return Outcome("secret", "held", None, message, secrets=secrets)


def _logged(catalog: Catalog, memo: NewNote, again: bool) -> Outcome:
    path, grew = new_notes.log(catalog, memo, again)
    if grew:
        return Outcome("new", "appended", path, f"Added to {path}")
    catalog.use([path], "duplicate")
    return Outcome("duplicate", "warmed", path, f"Already in {path}")


def _adds_nothing(match: Match, change: str, note: Note | None, memo: NewNote) -> bool:
    """Making a known fact part of identity, or a rule, adds something; so does putting it in a note that was named."""
    if note is not None:
        return change == "update" and note.path == match.address and not memo.when
    return memo.kind not in ("identity", "rule") or match.kind == memo.kind


def _already(match: Match, memo: NewNote) -> str:
    effects = {"dormant": "is now awake", "archived": "stays archived until `memwall unarchive`"}
    told = f"Already in {match.address}, which {effects.get(match.state, 'is now warmer')}"
    if memo.when:
        return f"{told}. Its `when` was left alone; to add to that, save this again as an update of it."
    if memo.kind not in ("", match.kind) or memo.importance or memo.tags:
        return f"{told}. Its kind, importance and tags were left alone; to have others, edit it or save this as new."
    return told


def _choices(match: Match) -> str:
    if match.reason == "superseded":
        return f"Not saved: {match.address} said this, and is no longer held true. If it is again, save it as new."
    if match.reason == "changed":
        told = f"Not saved: it says that something has changed, and {match.address} is on that subject."
        return f"{told} Supersede that note, add it to that note, or keep both."
    meets = "conflicts with" if match.relation == "conflict" else "is close to"
    return f"Not saved: it {meets} {match.address}. Add it to that note, supersede that note, or keep both."


def _how_to_replace(found: Verdict, path: str) -> str:
    if not found.matches:
        return ""
    return (
        f"\nIf that makes one of the nearest memories untrue, supersede it: memwall supersede OLD {shlex.quote(path)}"
    )


def _outcome(found: Verdict, action: str, path: str | None, message: str) -> Outcome:
    file, entry = split_address(path or "")
    return Outcome(found.verdict, action, file or None, message, found.matches, entry=entry)
