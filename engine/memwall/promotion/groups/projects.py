"""The projects and products that notes are about, found from how their writer heads and files them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from memwall.promotion.groups.gists import Gist
from memwall.promotion.groups.sizes import SMALLEST
from memwall.promotion.groups.spelling import capitals
from memwall.text.phrases import is_vague, runs, stem

_SLUG = r"[a-z][a-z\d]+(?:[-.][a-z][a-z\d]+)+"
_CAPITALS = r"[A-Z][A-Za-z\d]+(?:[-.][A-Za-z\d]+)*"
# Other words take a capital at the start of a title, and seldom end one after "on".
_HEADS_WITH_SLUG = re.compile(rf"^\W*({_SLUG})(?![\w(/-])|\b(?:on|in|for|of) ({_SLUG})\W*$")
_HEADS_WITH_CAPITALS = re.compile(rf"\W*({_CAPITALS}(?: {_CAPITALS}| v\d+(?![.\d])){{0,3}})")
_GOES_ON = re.compile(r" (?:[a-z]{4}|v\d|[^\x00-\u2e7f])")  # as a sentence does, so that its capitals mean something
_HEADING = re.compile(r"^#.*", re.MULTILINE)
_FILE = re.compile(r"\.(?:md|json|ya?ml|toml|txt|tsv|csv|py|sh|ts)$")
_KEEPS_TOGETHER = 0.7
_EVERYWHERE = 0.15  # a single word that this share of the notes use in passing is no project
_MOST_NAMES = 60
_NOTES_READ = 400


class Projects:
    """`filed` gives the project that each note is filed under, if any. One with the share `widest` sorts nothing."""

    def __init__(self, notes: Sequence[Gist], filed: Sequence[str], widest: float) -> None:
        headings = [note.heading for note in notes]
        counts = _slugs(headings) + _proper_names(notes) + Counter(filter(None, filed))
        counts = Counter(
            {name: n for name, n in counts.most_common(_MOST_NAMES) if SMALLEST <= n < widest * len(notes)}
        )
        self._names = _by_spelling(counts, headings)
        spellings = sorted(self._names, key=lambda spelling: (-len(spelling), spelling))
        either = "|".join(re.escape(spelling).replace(r"\ ", "[ _-]") for spelling in spellings) or "(?!)"
        self._pattern = re.compile(rf"(?<![a-z\d-])(?:{either})(?![a-z\d]|-[a-z])")
        self.headed = [
            self._names.get(_plain(project)) or next(self._in(heading), "")
            for heading, project in zip(headings, filed, strict=True)
        ]
        """For each note, the project that it is filed under or headed with; empty if none."""

    def named(self, text: str) -> str:
        """The project's usual name, if the text is one of its names; else the text."""
        return self._names.get(_plain(text), text)

    def told_of(self, note: Gist) -> str:
        """The project that a note's text names more than all others together; empty if none."""
        counts = Counter(self._in(note.text))
        return next((name for name, count in counts.most_common(1) if count * 2 > counts.total()), "")

    def _in(self, text: str) -> Iterator[str]:
        return (self._names[_plain(found)] for found in self._pattern.findall(text.lower()))


def _slugs(headings: list[str]) -> Counter[str]:
    found = Counter(match[1] or match[2] for heading in headings if (match := _HEADS_WITH_SLUG.search(heading)))
    return Counter({slug: count for slug, count in found.items() if count >= SMALLEST and not _FILE.search(slug)})


def _proper_names(notes: Sequence[Gist]) -> Counter[str]:
    """What several titles open with, in capitals that are not just those of a title or a sentence."""
    matches = [match for note in notes if (match := _HEADS_WITH_CAPITALS.match(note.heading))]
    openings = [tuple(match[1].split()) for match in matches]
    starts = Counter(words[:length] for words in openings for length in range(1, len(words) + 1))
    texts = [_HEADING.sub("", note.text.partition("\n")[2]) for note in notes[:: len(notes) // _NOTES_READ + 1]]
    text = "\n".join(texts)
    common = {
        first
        for (first, *more), count in starts.items()
        if not more and count >= SMALLEST and not _is_own_word(first, count / len(notes), texts, text)
    }
    names = [_name_in(words, starts, words[0] in common) for words in openings]
    goes_on = {name for name, match in zip(names, matches, strict=True) if _GOES_ON.match(match.string, match.end())}
    return Counter(
        {
            name: count
            for name, count in Counter(filter(None, names)).items()
            if count >= SMALLEST and _keeps_capitals(name, text, " " in name and name in goes_on)
        }
    )


def _is_own_word(word: str, heads: float, texts: list[str], text: str) -> bool:
    """Whether it can name a project by itself, which `Agent` and `API` cannot."""
    return sum(word in each for each in texts) / len(texts) - heads < _EVERYWHERE and _keeps_capitals(word, text)


def _name_in(words: tuple[str, ...], starts: Counter[tuple[str, ...]], is_common: bool) -> str:
    """The shortest opening that is a name, with the words that mostly follow it."""
    least = words[: 1 + is_common]
    enough = max(SMALLEST, _KEEPS_TOGETHER * starts[least])
    shared = [length for length in range(1 + is_common, len(words) + 1) if starts[words[:length]] >= enough]
    return " ".join(words[: max(shared, default=0)])


def _keeps_capitals(name: str, text: str, in_a_sentence: bool = False) -> bool:
    if _FILE.search(name) or all(is_vague(stem(word)) for run in runs(name) for word in run):
        return False
    inside, lowered = capitals(name, text)
    return inside + in_a_sentence > 2 * lowered


def _by_spelling(counts: Counter[str], headings: list[str]) -> dict[str, str]:
    """Each way in which a name is written, with the name."""
    same: dict[str, list[str]] = defaultdict(list)
    for name in counts:
        same[_plain(max((other for other in counts if _is_short_for(name, other)), key=len, default=name))].append(name)
    found: dict[str, str] = {}
    for names in same.values():
        found |= dict.fromkeys(map(_plain, names), max(names, key=lambda name: (not name.isupper(), counts[name])))
    openings = Counter(" ".join(heading.split()[:length]) for heading in headings for length in (1, 2))
    for opening in (opening for opening, count in openings.items() if count > 1 and not opening.islower()):
        if len(meant := {found[_plain(name)] for name in counts if _is_short_for(opening, name)}) == 1:
            found.setdefault(_plain(opening), meant.pop())
    return found


def _is_short_for(name: str, other: str) -> bool:
    """`AMS` is short for `Agent Memory Service`, and `Mail Bridge` for `mail-bridge-core`."""
    words, others = _plain(name).split(), _plain(other).split()
    if len(words) == 1:
        return name.isupper() and len(others) > 2 and words[0] == "".join(word[0] for word in others)
    return f" {_plain(name)} " in f" {_plain(other)} " and len(others) == len(words) + 1 and "-" in other


def _plain(name: str) -> str:
    return re.sub(r"[-_]", " ", name.lower())
