"""Which notes are worth comparing, found in time that grows with the vault and not with its square."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

from memwall.writing.reconcile.compare import Statements, subject

# A line that this many notes have, whatever its numbers, is a template's.
_TEMPLATED = 4
_RAREST_TERMS = 24
_MOST_HOLDERS = 12
_PARTNERS = 3


def without_templates(texts: Mapping[str, Statements]) -> dict[str, Statements]:
    """Each note's statements less those of a template. A note that would have no prose left is kept whole."""
    shapes = {path: [statement.shape for statement in text] for path, text in texts.items()}
    holders = Counter(shape for found in shapes.values() for shape in set(found))
    own = {
        path: [statement for statement, shape in zip(text, shapes[path], strict=True) if holders[shape] < _TEMPLATED]
        for path, text in texts.items()
    }
    return {path: text if any(each.role == "prose" for each in text) else texts[path] for path, text in own.items()}


def likely_pairs(texts: Mapping[str, Statements]) -> list[tuple[str, str]]:
    """Each note with the few that share most of its rarest terms, or one of its sentences but for a value."""
    subjects = {path: subject(text) for path, text in texts.items()}
    uses = Counter(term for terms in subjects.values() for term in terms)
    holders: dict[Hashable, list[str]] = defaultdict(list)
    pairs: set[tuple[str, str]] = set()
    for path, text in texts.items():
        rare = sorted((term for term in subjects[path] if uses[term] > 1), key=lambda term: (uses[term], term))
        shapes = {shape for statement in text if statement.role == "prose" and (shape := statement.shape)}
        votes: Counter[str] = Counter()
        for keys, weight in ((rare[:_RAREST_TERMS], 1), (shapes, _RAREST_TERMS // 2)):
            for key in keys:
                for other in holders[key][-_MOST_HOLDERS:]:
                    votes[other] += weight
                holders[key].append(path)
        enough = min(len(subjects[path]), _RAREST_TERMS) / 5
        best = sorted(votes, key=lambda other: (-votes[other], other))[:_PARTNERS]
        pairs.update((other, path) for other in best if votes[other] >= enough)
    return sorted(pairs)
