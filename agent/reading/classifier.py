"""Logistic regression for a message's label and its subject, with the weights that `training` fits."""

from functools import cache
from pathlib import Path

import numpy as np

from agent.reading.features import Floats, features
from refunds.search.embeddings import embedder

# examples/README.md says what each means.
CLAIMS = ("late", "not_received", "cancel", "unwanted", "damaged", "wrong_item", "missing_item", "charged_twice")
KINDS = (
    *CLAIMS,
    *("other_reason", "refund", "where_is_order", "exchange", "change_order", "paid_no_order", "refund_status"),
    *("withdraw", "policy_question", "human", "appeal", "other"),
    *("agree", "object", "keep", "stall", "fine", "why", "bot", "help"),
)
SUBJECTS = (*CLAIMS, "exchange", "shipping", "window", "timing", "general", "none")
WEIGHTS_PATH = Path(__file__).with_name("weights.npz")


def classify(text: str, *, is_english: bool) -> tuple[dict[str, float], str]:
    """The probability of each kind for the folded text, and its subject if it should be a question."""
    row, weights = features(text), _weights()["ngrams_only"]
    # The embedding model knows only English: its view of any other language is noise.
    if is_english and (model := embedder()):
        row, weights = np.concatenate([row, model.embed([text])[0]]), _weights()["with_embeddings"]
    present = np.flatnonzero(row)
    scores = row[present] @ weights[present].astype(np.float32)
    kinds = dict(zip(KINDS, softmax(scores[: len(KINDS)]).tolist(), strict=True))
    return kinds, SUBJECTS[scores[len(KINDS) :].argmax()]


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return probabilities


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS_PATH) as stored:
        return dict(stored)
