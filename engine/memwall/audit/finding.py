"""What an audit finds."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from memwall.text.addresses import file_in
from memwall.text.strings import digest

SEVERITIES = ("high", "medium", "low")

# Each kind, in the order of the queue within one severity, with what many of it are called.
KINDS = {
    "secret": "notes that hold a secret",
    "sync_conflict": "sync conflicts",
    "proposal": "proposals from agents",
    "file_cut": "files that their host cuts short",
    "written_back": "files that hold their trimmed entries again",
    "layer_full": "layers nearly full",
    "contradiction": "likely contradictions",
    "outdated_rule": "rules made from a case that no longer holds",
    "lost_rule": "rules that have gone while their cases are archived",
    "source_changed": "edited copies whose source has changed",
    "stale_figure": "figures that disagree",
    "repeated_loop": "to-dos that are listed more than once",
    "finished": "memories that say that they are over",
    "promotable": "groups of cases ready to promote",
    "duplicate": "near-duplicates",
    "frontmatter": "notes with unreadable frontmatter",
    "unreadable": "files that could not be read",
    "cooling_core": "cooling core memories",
    "open_loop": "memories with open loops left too long",
    "review_due": "memories past their review date",
    "unpushed": "commits long unpushed",
    "woken": "trimmed entries that are in use again",
    "fits_rule": "cases that fit an existing rule",
    "skill_candidate": "skill candidates",
    "oversized": "oversized notes",
    "crowded": "collections with too many entries",
    "broken_link": "places with broken links",
    "encoding": "notes not saved as Unicode",
    "bad_value": "notes with a field that makes no sense",
}


class Evidence(NamedTuple):
    """A line of a note, secrets masked. `line` is 0 where the note as a whole is meant."""

    path: str
    line: int
    text: str


class Finding(NamedTuple):
    """One thing for a person to decide.

    `message` is English; `facts` holds its parts, for wording it in another language. `fixes` are what accepting it
    can do, the default first. `marks` name the pieces of its evidence: a dismissal holds until a new one appears.
    A finding that rolls up a flood has the others as `members`. `paths` names an entry by its address.
    """

    id: str
    kind: str
    severity: str
    paths: tuple[str, ...]
    message: str
    facts: Mapping[str, Any] = MappingProxyType({})
    evidence: tuple[Evidence, ...] = ()
    fixes: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    members: tuple["Finding", ...] = ()

    @property
    def singles(self) -> tuple["Finding", ...]:
        return self.members or (self,)

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(file_in, self.paths)))


def finding(
    kind: str,
    severity: str,
    paths: Iterable[str],
    message: str,
    *,
    about: str | None = None,
    evidence: Iterable[Evidence] = (),
    fixes: Iterable[str] = (),
    marks: Iterable[object] = (),
    **facts: Any,
) -> Finding:
    """A finding whose id depends only on its kind and its paths, or on what it is `about` if that is given."""
    paths = tuple(paths)
    name = finding_id(kind, paths if about is None else [about])
    named = tuple(sorted({digest(mark) for mark in marks}))
    return Finding(name, kind, severity, paths, message, facts, tuple(evidence), tuple(fixes), named)


def finding_id(kind: str, paths: Iterable[str]) -> str:
    return digest(kind, *sorted(paths))


def urgency(found: Finding) -> tuple[int, int]:
    return SEVERITIES.index(found.severity), list(KINDS).index(found.kind)
