"""Similarity of meaning. A model's cosines are crowded and favour the query's language, so both ends are centred."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from memwall.embedding.network import Vectors, unit

ANCHOR_WEIGHT = 12  # in passages


class Background:
    """The mean vector of each language in a vault."""

    def __init__(self, anchors: Mapping[str, Vectors], batches: Iterable[tuple[list[str], Vectors]]) -> None:
        sums = {language: ANCHOR_WEIGHT * vector for language, vector in anchors.items()}
        counts = dict.fromkeys(anchors, ANCHOR_WEIGHT)
        for languages, vectors in batches:
            for language in set(languages):
                sums[language] = sums[language] + vectors[np.array(languages) == language].sum(axis=0)
                counts[language] += languages.count(language)
        self._means = {language: sums[language] / counts[language] for language in sums}
        self.size = sum(counts.values()) - ANCHOR_WEIGHT * len(anchors)

    def centred(self, vectors: Sequence[Vectors], languages: Sequence[str]) -> Vectors:
        return unit(np.array(vectors) - np.array([self._means[language] for language in languages]))
