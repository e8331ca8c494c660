"""Reranking by a cross-encoder, which reads the query and a passage together."""

from concurrent.futures import ThreadPoolExecutor

from memwall.embedding import prepare
from memwall.embedding.embedder import load_network
from memwall.search.ranking.fusion import Scored
from memwall.system.cores import core_count

PASSAGES = 12
WEIGHT = 0.1  # of a logit, beside the fused score


class Reranker:
    def __init__(self, name: str, on_step: prepare.OnStep) -> None:
        self._network = load_network(prepare.download(name, on_step), "rerank", on_step)

    def rerank(self, query: str, passages: list[Scored], titles: dict[str, str]) -> list[Scored]:
        """Add to each of the best passages by how far it is judged above the worst of them, so none loses."""
        ordered = sorted(passages, key=lambda scored: -scored.score)
        best, rest = ordered[:PASSAGES], ordered[PASSAGES:]
        texts = [f"{titles.get(scored.candidate.path, '')}\n{scored.candidate.text}" for scored in best]
        with ThreadPoolExecutor(core_count()) as pool:
            logits = [float(output[-1]) for output in pool.map(self._network.run, [query] * len(texts), texts)]
        gains = [WEIGHT * (logit - min(logits)) for logit in logits]
        return [one._replace(parts=one.parts | {"deep": gain}) for one, gain in zip(best, gains, strict=True)] + rest
