"""At each prompt: the few memories that clearly bear on it, each once a conversation."""

from collections.abc import Callable

from memwall.catalog import Catalog
from memwall.catalog.filters import Filter
from memwall.recall.conversation import Conversation
from memwall.recall.handover import MOST_GIVEN, Handover, Offer, hand_over
from memwall.recall.own_words import own_words
from memwall.recall.remarks import asked, remarks, without_filler
from memwall.recall.settings import recall_settings
from memwall.search.resident.client import Client
from memwall.search.results import Answer, Hit, Query
from memwall.vault.kinds import LAYERS

_NEAR_BEST = 0.6  # of the best hit's score: one further behind is a bystander, and must not be kept warm
_PATIENCE = 8.0  # seconds, for a resident that has to start first
_ONLY = Filter(layers=LAYERS, states=("awake", "dormant"), or_promoted=True)


def recall(
    catalog: Catalog, client: Client, conversation: Conversation, prompt: str, fits: Callable[[str], bool]
) -> Handover:
    if not recall_settings(catalog.vault.config).prompt or not (hits := _strong_hits(client.within(_PATIENCE), prompt)):
        return Handover()
    catalog.trust()  # the search has just caught it up
    return hand_over(
        catalog, conversation, "prompt", [Offer(path, hit.snippet, hit.line) for path, hit in hits.items()], fits
    )


def _strong_hits(client: Client, prompt: str) -> dict[str, Hit]:
    """Hits in order: the best for the whole prompt, the best for one remark in it (by keyword), then the rest."""
    text = asked(own_words(prompt))
    if not text:
        return {}
    query = Query(text, 2 * MOST_GIVEN, wait=False, filter=_ONLY)
    whole, *more = client.peek_at_each(query, *(query._replace(text=said, keyword=True) for said in remarks(text)))
    found = _near_best(whole)
    if whole.mode == "keyword" and not found and (plain := without_filler(text)) != text:
        more = [client.search(query._replace(text=plain, keyword=True)), *more]
    extra = [hit for answer in more for hit in _near_best(answer)]
    hits: dict[str, Hit] = {}
    for hit in (*found[:1], *sorted(extra, key=lambda hit: -hit.score)[:1], *found, *extra):
        hits.setdefault(hit.address, hit)
    return hits


def _near_best(answer: Answer) -> list[Hit]:
    strong = [hit for hit in answer.hits if hit.strong]
    return [hit for hit in strong if hit.score >= _NEAR_BEST * strong[0].score]
