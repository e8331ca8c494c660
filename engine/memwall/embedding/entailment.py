"""A model that reads two statements together, and tells whether one rules the other out."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from memwall.embedding import prepare
from memwall.embedding.embedder import load_network
from memwall.system.cores import core_count
from memwall.system.errors import MemwallError

CURE = "Try again when online, or set `entailment` in your config to another model or a folder. Or leave --deep out."


class Entailment:
    def __init__(self, name: str, on_step: prepare.OnStep) -> None:
        self._network = load_network(prepare.download(name, on_step), "rerank", on_step)
        places = [place for place, label in enumerate(self._network.labels) if label.lower().startswith("contradict")]
        if not places:
            raise MemwallError(f"The model {name} is no entailment model: it has no label `contradiction`", CURE)
        self._place = places[0]

    def contradictions(self, pairs: Sequence[Sequence[str]]) -> list[float]:
        """For each premise and claim, the probability that the claim is false if the premise is true."""
        with ThreadPoolExecutor(core_count()) as pool:
            return list(pool.map(lambda pair: self._contradiction(*pair), pairs))

    def _contradiction(self, premise: str, claim: str) -> float:
        logits = self._network.run(premise, claim)
        odds = np.exp(logits - logits.max())
        return float(odds[self._place] / odds.sum())
