"""Fits the classifier. After changing the examples or the features: `python -m agent.reading.training`."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agent.reading.classifier import KINDS, REASONS, WEIGHTS_PATH, softmax
from agent.reading.features import Floats, ngram_counts, unit_length
from agent.reading.orders import find_orders
from agent.reading.text import tidy
from refunds.search.embeddings import Embedder, embedder

EXAMPLES_DIR = Path(__file__).with_name("examples")
PENALTY = 2e-5
STEPS = 500


@dataclass(frozen=True)
class Example:
    text: str
    language: str
    kind: str
    reason: str


def load_examples() -> Iterator[Example]:
    """Each file is a language; a line such as "[refund_request delay]" labels the lines under it."""
    for path in sorted(EXAMPLES_DIR.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                kind, _, reason = line.strip("[]").partition(" ")
            elif line and not line.startswith("#"):
                yield Example(find_orders(tidy(line), (), None).rest, path.stem, kind, reason or "none")


def fit(examples: Sequence[Example], model: Embedder | None) -> dict[str, Floats]:
    counts = np.stack([ngram_counts(example.text) for example in examples])
    rarity = 1 + np.log((1 + len(examples)) / (1 + counts.sum(axis=0)))
    ngrams = unit_length(counts * rarity)
    weights = {"rarity": rarity, "ngrams_only": _fit_kind_and_reason(ngrams, examples)}
    if model:
        # One at a time, as messages are read: a quantised model's output depends on the rest of its batch.
        embeddings = np.stack([model.embed([example.text])[0] for example in examples])
        weights["with_embeddings"] = _fit_kind_and_reason(np.hstack([ngrams, embeddings]), examples)
    return weights


def _fit_kind_and_reason(features: Floats, examples: Sequence[Example]) -> Floats:
    kinds = np.array([KINDS.index(example.kind) for example in examples])
    reasons = np.array([REASONS.index(example.reason) for example in examples])
    similarity = features @ features.T
    mixes = [_regress(similarity, kinds, len(KINDS)), _regress(similarity, reasons, len(REASONS))]
    return features.T @ np.hstack(mixes)


def _regress(similarity: Floats, labels: np.ndarray, label_count: int) -> Floats:
    """Class-balanced logistic regression, by Nesterov's method.

    There are far fewer examples than features, so it finds each label's weights as a mix of the examples.
    """
    targets = np.eye(label_count, dtype=np.float32)[labels]
    importance = (targets / (label_count * np.maximum(targets.sum(axis=0), 1))).sum(axis=1, keepdims=True)
    step = 1 / float((np.abs(similarity) @ importance).max())
    mix = previous = np.zeros_like(targets)
    for count in range(STEPS):
        ahead = mix + count / (count + 3) * (mix - previous)
        slope = importance * (softmax(similarity @ ahead) - targets) + PENALTY * ahead
        previous, mix = mix, ahead - step * slope
    return mix


def main() -> None:
    model = embedder()
    if model is None:
        sys.exit("Fitting needs the embedding model. Unset NIMBUS_EMBEDDINGS and try again.")
    examples = list(load_examples())
    weights = {name: values.astype(np.float16) for name, values in fit(examples, model).items()}
    np.savez_compressed(WEIGHTS_PATH, allow_pickle=False, **weights)
    print(f"Fitted {len(examples)} examples into {WEIGHTS_PATH.name}")


if __name__ == "__main__":
    main()
