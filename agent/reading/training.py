"""Fits the classifier. After changing the examples or the features: `python -m agent.reading.training`."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agent.reading.classifier import KINDS, REASONS, WEIGHTS_PATH, softmax
from agent.reading.features import Floats, features
from agent.reading.numbers.order_ids import find_orders
from agent.reading.text import labelled_lines, tidy
from refunds.search.embeddings import Embedder, embedder

EXAMPLES_DIR = Path(__file__).with_name("examples")
PENALTY = 5e-5
STEPS = 500


@dataclass(frozen=True)
class Example:
    text: str
    language: str
    kind: str
    reason: str


def load_examples() -> Iterator[Example]:
    """A file is a language; a label is a kind, and perhaps a reason. Ids are blanked, as in `read`."""
    for path in sorted(EXAMPLES_DIR.glob("*.txt")):
        for label, line in labelled_lines(path):
            kind, _, reason = label.partition(" ")
            yield Example(find_orders(tidy(line), (), None).rest, path.stem, kind, reason or "none")


def fit(examples: Sequence[Example], model: Embedder | None) -> dict[str, Floats]:
    rows = np.stack([features(example.text) for example in examples])
    weights = {"ngrams_only": _fit_kind_and_reason(rows, examples)}
    if model:
        embeddings = model.embed([example.text for example in examples])
        embeddings[[example.language != "en" for example in examples]] = 0
        weights["with_embeddings"] = _fit_kind_and_reason(np.hstack([rows, embeddings]), examples)
    return weights


def _fit_kind_and_reason(rows: Floats, examples: Sequence[Example]) -> Floats:
    kinds = np.array([KINDS.index(example.kind) for example in examples])
    reasons = np.array([REASONS.index(example.reason) for example in examples])
    similarity = rows @ rows.T
    mixes = [_regress(similarity, kinds, len(KINDS)), _regress(similarity, reasons, len(REASONS))]
    return rows.T @ np.hstack(mixes)


def _regress(similarity: Floats, labels: np.ndarray, label_count: int) -> Floats:
    """Class-balanced logistic regression, by Nesterov's method.

    There are far fewer examples than features, so it finds each label's weights as a mix of the examples.
    """
    targets = np.eye(label_count, dtype=np.float32)[labels]
    importance = (targets / (label_count * np.maximum(targets.sum(axis=0), 1))).sum(axis=1, keepdims=True)
    step = 1 / float((np.abs(similarity) @ importance).max())
    mix: Floats = np.zeros_like(targets)
    previous = mix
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
