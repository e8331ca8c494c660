"""At each prompt: the few memories that clearly bear on it, each once a conversation."""

from collections.abc import Callable

from memwall.catalog import Catalog
from memwall.catalog.filters import Filter
from memwall.recall.conversation import Conversation
from memwall.recall.failure import having_met
from memwall.recall.handover import MOST_GIVEN, Handover, Offer, hand_over
from memwall.recall.own_words import own_words
from memwall.recall.remarks import asked, remarks
from memwall.recall.settings import recall_settings
from memwall.search.resident.client import Client
from memwall.search.results import Answer, Hit, Query
from memwall.text.error_messages import reports_failure
from memwall.vault.kinds import LAYERS

_NEAR_BEST = 0.6  # of the best hit's score: one further behind is a bystander, and must not be kept warm
_NEARLY = 0.8  # of the bar
_MARGIN = 1.1  # times the bar: real working prompts range wider than the small talk that sets it
_RULE_BAR = 0.9  # times the bar: a rule that is missed costs more than one that is shown in vain
_REMARK_BAR = 1.3  # times the bar: each remark is one more chance to match by chance
_LONG = 400  # characters; the meaning of a longer prompt is no longer that of each remark in it
_PATIENCE = 8.0  # seconds, for a resident that has to start first
_ONLY = Filter(layers=LAYERS, states=("awake", "dormant"), or_promoted=True)


def recall(
    catalog: Catalog,
    client: Client,
    conversation: Conversation,
    prompt: str,
    fits: Callable[[str], bool],
    keyword: bool = False,
) -> Handover:
    if not recall_settings(catalog.vault.config).prompt or not (text := asked(words := own_words(prompt))):
        return Handover()
    query = Query(text, 2 * MOST_GIVEN, keyword, wait=False, explain=True, unasked=True, filter=_ONLY)
    parts = (query._replace(text=said, keyword=keyword or len(text) <= _LONG) for said in remarks(text))
    whole, *more = client.within(_PATIENCE).peek_at_each(query, *parts)
    found, extra = _near_best(whole, 1), [hit for answer in more for hit in _near_best(answer, _REMARK_BAR)]
    # The best for the whole prompt, the best for one remark in it, then the rest.
    hits = [*found[:1], *sorted(extra, key=_over_bar, reverse=True)[:1], *found, *extra]
    weak = [hit.address for hit in whole.hits[:MOST_GIVEN] if _over_bar(hit) >= _NEARLY]
    has_output = "\n" in words and reports_failure(words)
    if not (hits or weak or has_output):
        return Handover()
    catalog.trust()  # the search has just caught it up
    offers = having_met(catalog, words, conversation.folder)[0] if has_output else []
    offers += [Offer(hit.address, hit.snippet, hit.line) for hit in hits]
    return hand_over(catalog, conversation, "prompt", offers, fits, weak)


def _near_best(answer: Answer, times_the_bar: float) -> list[Hit]:
    rules = [hit for hit in answer.hits if hit.kind == "rule" and _over_bar(hit) >= _RULE_BAR * times_the_bar]
    least = max(times_the_bar, _MARGIN)
    strong = [hit for hit in answer.hits if hit in rules or (hit.strong and _over_bar(hit) >= least)]
    return [hit for hit in strong if hit.score >= _NEAR_BEST * strong[0].score]


def _over_bar(hit: Hit) -> float:
    return hit.score / hit.evidence["bar"]
