"""Logistic regression for a message's kind and reason, with the weights that `training` fits."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from agent.reading.features import Floats, features
from refunds.search.embeddings import embedder

KINDS = ("refund_request", "refund_status", "policy_question", "human", "other", "appeal", "withdraw")
REASONS = ("none", "delay", "duplicate", "courtesy")
WEIGHTS_PATH = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class Guess:
    label: str
    probability: float


def classify(text: str, *, is_english: bool, ruled_out: Collection[str] = ()) -> tuple[Guess, Guess]:
    """The likeliest kind and reason of the folded text."""
    row, weights = features(text), _weights()["ngrams_only"]
    # The embedding model knows only English: its view of any other language is noise.
    if is_english and (model := embedder()):
        row, weights = np.concatenate([row, model.embed([text])[0]]), _weights()["with_embeddings"]
    present = np.flatnonzero(row)
    scores = row[present] @ weights[present]
    return _best(KINDS, scores[: len(KINDS)], ruled_out), _best(REASONS, scores[len(KINDS) :])


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


def _best(labels: tuple[str, ...], scores: Floats, ruled_out: Collection[str] = ()) -> Guess:
    guesses = map(Guess, labels, softmax(scores).tolist())
    return max((guess for guess in guesses if guess.label not in ruled_out), key=lambda g: g.probability)


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS_PATH) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
