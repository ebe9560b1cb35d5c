"""How well each passage answers a question, and how well is well enough."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from refunds.search import keywords
from refunds.search.embeddings import embedder
from refunds.search.glossary import english_words

Method = Literal["hybrid", "bm25"]

# Chosen by `python -m benchmarks.retrieval`. Run it again after any change to the scoring.
FLOORS: dict[Method, float] = {"hybrid": 0.49, "bm25": 0.56}
MEANING_WEIGHT = 0.75
MAX_QUERY_CHARS = 1000


@dataclass(frozen=True)
class Ranking:
    confidences: list[float]  # from 0 to 1, in the order of the passages
    floor: float  # a passage below this is no answer
    method: Method


def rank(query: str, passages: Sequence[str], vectors: NDArray[np.float32] | None) -> Ranking:
    """Score each passage. `vectors` holds their embeddings, a row each, or None to use keywords alone."""
    if vectors is not None and len(vectors) != len(passages):
        raise ValueError(f"Got {len(vectors)} vectors for {len(passages)} passages. Embed them again.")
    query = query[:MAX_QUERY_CHARS]
    coverage = keywords.coverage(query, passages)
    similarity = _similarity(query, vectors)
    if similarity is None:
        return Ranking(coverage.tolist(), FLOORS["bm25"], "bm25")
    confidences = MEANING_WEIGHT * similarity + (1 - MEANING_WEIGHT) * coverage
    return Ranking(confidences.tolist(), FLOORS["hybrid"], "hybrid")


def _similarity(query: str, vectors: NDArray[np.float32] | None) -> NDArray[np.float32] | None:
    words = english_words(query)
    readable = [word for word in words if word.isascii()]
    # The model knows only English. To it, any two Hindi sentences look alike.
    if vectors is None or not len(vectors) or len(readable) <= len(words) / 2:
        return None
    if (model := embedder()) is None:
        return None
    cosines: NDArray[np.float32] = vectors @ model.embed([" ".join(readable)])[0]
    return cosines.clip(0, 1)
