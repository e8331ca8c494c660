"""Whether the vault already knows a text, says otherwise, or must not be given it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from memwall.catalog import Catalog, Note, Text
from memwall.search.resident.client import Client
from memwall.search.results import Neighbour
from memwall.system.errors import UsageError
from memwall.text import markdown
from memwall.text.addresses import address
from memwall.text.boilerplate import blocks_of, shared, without_blocks
from memwall.text.strings import caseless
from memwall.text.tokens import estimate_tokens
from memwall.vault.frontmatter import without_header
from memwall.vault.records import COLD_STATUSES, SecretAt
from memwall.vault.secrets import scan
from memwall.vault.walk import MAX_NOTE_BYTES
from memwall.writing.reconcile.announcing import announcement
from memwall.writing.reconcile.compare import OVERLAP_WEIGHT, Comparison, as_text, compare, is_outright
from memwall.writing.reconcile.difference import diff, marked, places_changed
from memwall.writing.reconcile.nearest import Candidate, foreign, in_order, is_replaceable, quotation, replaced_by
from memwall.writing.reconcile.reasoning import AGREES, Judge, claim_of, question
from memwall.writing.reconcile.statements import Statement, statements, without_stamp

CANDIDATES = 6
MOST_MATCHES = 3
# Characters of a text that find its neighbours or are quoted, and of a text or a note that are compared.
_ASKED = 2_000
_COMPARED = 40_000
_SMALL_PART = 1 / 3  # of a document


class Match(NamedTuple):
    """A note that bears on a text. `passage` is what it says at `line`; `diff` marks what the text changes."""

    path: str
    line: int
    title: str
    kind: str
    state: str
    relation: str  # "duplicate", "conflict" or "update"; or "related", which is only near and decides nothing
    # For a conflict: negation, value, opposite, order, name, word, superseded or meaning. For an update, "changed" if
    # the text says that something has.
    reason: str
    passage: str
    diff: str
    entry: str = ""  # its id, where the match is an entry of the file at `path`

    @property
    def address(self) -> str:
        return address(self.path, self.entry)


class Verdict(NamedTuple):
    verdict: str  # "new", "duplicate", "update", "conflict" or "secret"
    matches: tuple[Match, ...] = ()  # the one that decided the verdict first, and the related ones last
    secrets: tuple[SecretAt, ...] = ()


class Nearby(NamedTuple):
    """The notes nearest to a text, and the digest that every note had when they were looked for."""

    neighbours: list[Neighbour]
    template: set[str]  # the blocks of the text that are a template's
    digests: dict[str, str]

    def changed_since(self, catalog: Catalog) -> list[str]:
        return [path for path, digest in catalog.memory_digests().items() if digest != self.digests.get(path)]


def check(
    catalog: Catalog, text: str, *, project: str = "", keyword: bool = False, deep: bool = False, client: Client
) -> Verdict:
    """Compare `text` with the notes, dormant and archived ones too. It writes nothing and warms nothing.

    An agent is answered as if the notes that it may not read were not there: even "duplicate" would tell it their text.
    """
    if not text.strip():
        raise UsageError("There is no text", "Give it as an argument, or on standard input.")
    if len(text) > MAX_NOTE_BYTES:
        raise UsageError("The text is over the limit of 5 MB for a note", "Check what matters in it.")
    if secrets := scan(text, catalog.vault.config.allow_secrets):
        return Verdict("secret", secrets=tuple(SecretAt(secret.rule, secret.line) for secret in secrets))
    near, template = _neighbours(catalog, client, text, keyword)
    candidates = _candidates(catalog, near, project)
    found = _verdict(catalog, text, template, candidates, [])
    return _reasoned(found, text, candidates, client.contradictions) if deep else found


def find_nearby(catalog: Catalog, text: str, keyword: bool, client: Client) -> Nearby:
    """Find the nearest notes: the half of a check that may wait for the model, so it runs without the lock."""
    digests = catalog.memory_digests()
    return Nearby(*_neighbours(catalog, client, text, keyword), digests)


def judge(catalog: Catalog, text: str, nearby: Nearby, project: str, among: Callable[[Note], bool]) -> Verdict:
    """Give the verdict: the half that runs under the lock. It asks no process, and reads notes written meanwhile."""
    late = [_as_neighbour(text, *written) for written in catalog.texts(nearby.changed_since(catalog)).items()]
    found, unseen = (
        [each for each in _candidates(catalog, near, project) if among(each[0])] for near in (nearby.neighbours, late)
    )
    return _verdict(catalog, text, nearby.template, found, unseen)


def _neighbours(catalog: Catalog, client: Client, text: str, keyword: bool) -> tuple[list[Neighbour], set[str]]:
    """The nearest notes, and the blocks of the text that are a template's, which are no sign of a shared subject."""
    ask = partial(client.neighbours, limit=2 * CANDIDATES, keyword=keyword)
    near = ask(text[:_ASKED])
    catalog.trust()
    if foreign(catalog, catalog.notes(found.path for found in near)):
        ask = partial(ask, exclude=foreign(catalog, catalog.notes()))
        near = ask(text[:_ASKED])
    own = set(blocks_of(text)) if len(text) <= _COMPARED else set()
    bodies = catalog.texts(found.path for found in near).values() if len(own) > 1 else ()
    template = own & shared([blocks_of(old.body[-_COMPARED:]) for old in bodies])
    if not template or template == own:
        return near, set()
    return ask(without_blocks(text, template)[:_ASKED]), template


def _as_neighbour(text: str, path: str, note: Text) -> Neighbour:
    """A note that no search has seen, as a neighbour at the text's first line or else at its own end."""
    opening = text.partition("\n")[0][:_ASKED]
    before = note.body.partition(opening)[0]
    return Neighbour(path, note.line + before.count("\n"), opening, None, None, 0.0, 0.0)


def _verdict(
    catalog: Catalog, text: str, template: set[str], found: list[Candidate], unseen: list[Candidate]
) -> Verdict:
    """`found` are the neighbours, and `unseen` the notes that were written too late to be looked for."""
    whole = statements(text[:_COMPARED])
    new = statements(without_blocks(text, template)) if template else whole
    compared = _comparisons(catalog, text, template, whole, new, found[:CANDIDATES] + unseen)
    best: dict[str, tuple[Note, Comparison]] = {}
    for _, note, comparison in sorted(compared, key=lambda each: -each[0]):
        best.setdefault(note.path, (note, comparison))
    matches = [_match(*each) for each in list(best.values())[:MOST_MATCHES]]
    others = in_order([each for each in found if each[0].path not in best and not _is_retired(catalog, each[0])])
    said = announcement(whole)
    if said and matches and matches[0].relation == "update":
        matches[0] = matches[0]._replace(reason="changed")
    elif said and not matches and (old := replaced_by(said.text, others)):
        others.remove(old)
        matches = [_quoted(*old, [said], "update", "changed")]
    verdict = matches[0].relation if matches else "new"
    return Verdict(verdict, (*matches, *(_quoted(*each, new) for each in others[: MOST_MATCHES - len(matches)])))


def _reasoned(found: Verdict, text: str, candidates: list[Candidate], ask: Judge) -> Verdict:
    """The verdict, once the entailment model has read the first match. Whatever was held stays held."""
    if found.verdict == "duplicate" or not found.matches or (first := found.matches[0]).reason == "superseded":
        return found
    note, near = next(each for each in candidates if each[0].path == first.address)
    if not (asked := question(claim_of(statements(without_header(text[:_COMPARED]))), note, near)):
        return found
    is_one_swap = places_changed(asked.premise, asked.claim) <= 1  # words are surer of that than the model is
    [likelihood] = ask([(asked.premise, asked.claim)])
    if found.verdict != "conflict" and likelihood >= asked.bar:
        first = first._replace(relation="conflict", reason="meaning")
    elif found.verdict == "conflict" and likelihood < AGREES and not is_one_swap:
        first = first._replace(relation="update", reason="")
    else:
        return found
    return Verdict(first.relation, (first, *found.matches[1:]))


def _candidates(catalog: Catalog, near: list[Neighbour], project: str) -> list[Candidate]:
    """The neighbours with their notes, less those of another project, which neither repeat nor contradict."""
    notes = {
        note.path: note
        for note in catalog.notes(found.path for found in near)
        if not (project and note.project) or caseless(note.project) == caseless(project)
    }
    return [(notes[found.path], found) for found in near if found.path in notes]


def _comparisons(
    catalog: Catalog,
    text: str,
    template: set[str],
    whole: list[Statement],
    new: list[Statement],
    candidates: list[Candidate],
) -> Iterator[tuple[float, Note, Comparison]]:
    """The comparison with each note that bears on the text, and its weight for the ranking."""
    texts = catalog.texts(note.path for note, _ in candidates)
    for note, near in candidates:
        if not (old := texts.get(note.path)):
            continue
        if note.entry and without_stamp(text) == text:
            old = old._replace(body=without_stamp(old.body))
        found = _against(text, new, old._replace(body=without_blocks(old.body, template)) if template else old, near)
        found = found or _by_title(new, note)
        if found and found.relation == "duplicate" and template:  # only if the note has those blocks too
            found = _against(text, whole, old, near) or found._replace(relation="update")
        if not found or _is_in_passing(text, found, note):
            continue
        retired = _is_retired(catalog, note)
        if retired and found.relation == "duplicate":  # saying it again reverses what replaced it
            found = found._replace(relation="conflict", reason="superseded")
        weight = (near.cosine or 0) + OVERLAP_WEIGHT * found.overlap + 0.02 * (found.relation == "conflict")
        yield weight + 4 * (found.relation == "duplicate") - 2 * retired, note, found


def _is_in_passing(text: str, found: Comparison, note: Note) -> bool:
    """A log or a long document mentions everything. Unless it repeats or denies a text, it is only related to it."""
    if is_replaceable(note) or found.relation == "duplicate" or is_outright(found):
        return False
    return note.kind == "daily" or estimate_tokens(text) < _SMALL_PART * note.tokens


def _against(text: str, new: list[Statement], old: Text, near: Neighbour) -> Comparison | None:
    """Compare with one note. A text too long to compare whole is a duplicate only if the note has all of it."""
    is_cut = len(text) > _COMPARED
    if is_cut and text.strip() in old.body:
        return Comparison("duplicate", 1.0, near.text, near.text, near.line)
    found = compare(new, _around(old, near.line), near.cosine)
    return found._replace(relation="update") if found and is_cut and found.relation == "duplicate" else found


def _around(text: Text, line: int) -> list[Statement]:
    """The whole note, or of a very long one the part around `line`."""
    body, first = markdown.prose(text.body), text.line
    if len(body) > _COMPARED:
        at = sum(len(each) + 1 for each in body.split("\n")[: max(line - first, 0)])
        start = body.rfind("\n", 0, max(at - _COMPARED // 10, 0)) + 1
        body, first = body[start : start + 2 * _COMPARED], first + body.count("\n", 0, start)
    return statements(body, first)


def _by_title(new: list[Statement], note: Note) -> Comparison | None:
    """Compare a single statement with the note's title, where many notes state their fact."""
    found = compare(new, title := statements(note.title)) if len(new) == 1 else None
    if found is None or len(title[0].topic) < 2 or (found.reason in ("", "word", "order") and found.overlap < 0.8):
        return None
    return found._replace(before=as_text(title), line=note.line or 1)


def _is_retired(catalog: Catalog, note: Note) -> bool:
    """Whether a note is archived as no longer true, rather than just put away."""
    return note.state == "archived" and any(
        details.superseded_by or caseless(details.fields.get("status", "")) in set(COLD_STATUSES) - {"archived"}
        for details in catalog.details([note.path]).values()
    )


def _match(note: Note, found: Comparison) -> Match:
    _, _, before, after, line, reason = found
    is_same = found.relation == "duplicate" or reason == "superseded"
    changes = "" if is_same else marked(diff(before[:_ASKED], after[:_ASKED]))
    return Match(
        note.file, line, note.title, note.kind, note.state, found.relation, reason, before[:_ASKED], changes, note.entry
    )


def _quoted(note: Note, near: Neighbour, new: list[Statement], relation: str = "related", reason: str = "") -> Match:
    """A match in other words, of which a diff would show nothing."""
    line, passage = quotation(new, near)
    return Match(note.file, line, note.title, note.kind, note.state, relation, reason, passage, "", note.entry)
