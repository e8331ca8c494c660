"""The sample vault's conversations. Which memories come up is written down; the rest is worked out as a hook would."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from memwall.api.samples.past import moment
from memwall.catalog import Catalog
from memwall.heat.events import Event
from memwall.recall.brief import brief
from memwall.recall.conversation import Briefed, Conversation
from memwall.recall.handover import Offer, hand_over
from memwall.vault.root import Vault

_STEP = 0.04  # of a day's work, between two moments


class SampleConversation(NamedTuple):
    id: str
    agent: str
    project: str
    days: int  # ago
    start: float  # as a share of that day's work
    moments: Sequence[dict[str, Any]]  # each has its name as `at`, and the titles that it `offers` and finds `weak`


def hold(catalog: Catalog, sample: SampleConversation, now: float) -> Iterator[Event]:
    """Put it on record, and yield its uses."""
    folder, paths = f"/home/dev/{sample.project}", {note.title: note.path for note in catalog.notes()}
    conversation = Conversation.of(Vault(catalog.vault.root, actor=sample.agent), sample.id, folder)
    began = moment(now, sample.days, sample.start)
    told = brief(catalog.at(began), folder=folder)
    costs = dict(zip(told.memories, told.costs, strict=True))
    conversation.record_brief(Briefed(began, told.tokens, sample.project, costs))
    for count, step in enumerate(sample.moments, 1):
        then = catalog.at(moment(now, sample.days, sample.start + count * _STEP))
        offers, weak = ([paths[title] for title in step.get(key, ())] for key in ("offers", "weak"))
        trial = Conversation(then.vault, "", folder)
        handed = hand_over(then, trial, step["at"], list(map(Offer, offers)), lambda _: True, weak)
        conversation.record(handed.given, handed.missed)
        for each in handed.given:
            yield from (use._replace(id=each.use, actor=sample.agent) for use in then.uses([each.path], "hook"))
