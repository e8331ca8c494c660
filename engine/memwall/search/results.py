"""What is asked of the index and what it answers. Light to import: the thin client needs nothing else of it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from memwall.system.errors import UsageError
from memwall.text.addresses import address

if TYPE_CHECKING:
    from memwall.catalog.filters import Filter

LONGEST_QUERY = 8_000
MOST_HITS = 1_000


class Query(NamedTuple):
    text: str
    limit: int = 10
    keyword: bool = False  # leave the model out
    deep: bool = False  # rerank the best candidates with a cross-encoder
    wait: bool = True  # for a model that is loading; if not, keywords answer meanwhile
    explain: bool = False
    entries: bool = True  # each entry of a collection is a hit of its own; else only its best one is
    unasked: bool = False  # it is a prompt, so a hit is strong only if it beats what small talk finds in this vault
    filter: "Filter | None" = None

    def check(self) -> None:
        if len(self.text) > LONGEST_QUERY:
            cause = f"The query has {len(self.text):,} characters, and the limit is {LONGEST_QUERY:,}"
            raise UsageError(cause, "Search for the words that matter.")
        if not 1 <= self.limit <= MOST_HITS:
            raise UsageError(f"The limit is {self.limit}", f"Ask for 1 to {MOST_HITS:,} hits.")


class Hit(NamedTuple):
    path: str
    line: int  # of the snippet, in the file
    title: str
    snippet: str  # one line of plain text
    marks: tuple[tuple[int, int], ...]  # where in the snippet the query matched: start, end
    score: float
    strong: bool
    state: str  # as found, before any waking
    heat: float
    kind: str
    layer: str
    promoted_to: str  # the path of the rule that this case went into, if any
    superseded_by: str
    parts: Mapping[str, float]  # they add up to the score; empty unless the query asked to explain
    evidence: Mapping[str, float]  # likewise: coverage, and the model's own cosine
    entry: str = ""  # its id and its last line, where the hit is an entry of the file at `path`
    end: int = 0

    @property
    def address(self) -> str:
        return address(self.path, self.entry)


class Answer(NamedTuple):
    mode: str  # "hybrid" or "keyword"
    hits: list[Hit]
    notices: tuple[str, ...] = ()


class Neighbour(NamedTuple):
    """The passage of a note that is nearest to some text."""

    path: str
    line: int
    text: str
    cosine: float | None  # as the model gives it; None without a vector
    similarity: float | None  # the cosine once the vault's background is taken away: unrelated texts are near 0
    coverage: float  # the share of the text's informative terms that the passage holds
    score: float
    strong: bool = False  # as a hit would be


class Progress(NamedTuple):
    step: str  # reading, downloading, converting, loading, embedding, paused or idle
    notes: int = 0
    passages: int = 0
    embedded: int = 0  # passages that have a vector
    computed: int = 0  # of those, how many the model had to work out, rather than find in the cache
    seconds_left: float | None = None
    model: str = "none"
    problem: str = ""  # why there are no vectors, with the cure
    notice: str = ""  # how far a download has got, or why the GPU was given up
