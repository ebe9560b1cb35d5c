"""Logistic regression for a message's kind and reason, with the weights that `training` fits."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from agent.reading.features import Floats, ngram_counts, unit_length
from refunds.search.embeddings import embedder

KINDS = ("refund_request", "refund_status", "policy_question", "human", "other", "appeal", "withdraw")
REASONS = ("none", "delay", "duplicate", "courtesy")
WEIGHTS_PATH = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Guess:
    label: str
    probability: float


def classify(text: str, *, is_english: bool) -> tuple[Guess, Guess]:
    """The likeliest kind and reason of the folded text."""
    weights = _weights()
    ngrams = unit_length(ngram_counts(text) * weights["rarity"])
    # The embedding model knows only English: its view of any other language is noise.
    if is_english and (model := embedder()):
        features = np.concatenate([ngrams, model.embed([text])[0]])
        matrix = weights["with_embeddings"]
    else:
        features, matrix = ngrams, weights["ngrams_only"]
    present = np.flatnonzero(features)
    scores = features[present] @ matrix[present]
    return _best(KINDS, scores[: len(KINDS)]), _best(REASONS, scores[len(KINDS) :])


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


def _best(labels: tuple[str, ...], scores: Floats) -> Guess:
    return Guess(labels[int(scores.argmax())], float(softmax(scores).max()))


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS_PATH) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
