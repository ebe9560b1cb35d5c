"""Fits the classifier. After changing the examples or the features: `python -m agent.reading.training`."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agent.reading.classifier import KINDS, SUBJECTS, WEIGHTS_PATH, softmax
from agent.reading.features import Floats, features
from agent.reading.numbers.order_ids import find_orders
from agent.reading.text import labelled_lines, tidy
from refunds.search.embeddings import DIMENSIONS, Embedder, embedder

EXAMPLES_DIR = Path(__file__).with_name("examples")
PENALTY = 1e-5
STEPS = 400


@dataclass(frozen=True)
class Example:
    text: str
    language: str
    kind: str
    subject: str  # a claim is its own, which teaches the subject of questions about it


def load_examples() -> Iterator[Example]:
    """A file is a language; a label is a kind, and perhaps a subject. Ids are blanked, as in `read`."""
    for path in sorted(EXAMPLES_DIR.glob("*.txt")):
        for label, line in labelled_lines(path):
            kind, _, subject = label.partition(" ")
            yield Example(find_orders(tidy(line), (), None).rest, path.stem, kind, subject or kind)


def fit(examples: Sequence[Example], model: Embedder | None) -> dict[str, Floats]:
    rows = np.stack([features(example.text) for example in examples])
    weights = {"ngrams_only": _fit_kind_and_subject(rows, examples)}
    if model:
        embeddings = np.zeros((len(examples), DIMENSIONS), dtype=np.float32)
        english = [place for place, example in enumerate(examples) if example.language == "en"]
        embeddings[english] = model.embed([examples[place].text for place in english])
        weights["with_embeddings"] = _fit_kind_and_subject(np.hstack([rows, embeddings]), examples)
    return weights


def _fit_kind_and_subject(rows: Floats, examples: Sequence[Example]) -> Floats:
    about = [place for place, example in enumerate(examples) if example.subject in SUBJECTS]
    kinds = _regress(rows, [KINDS.index(example.kind) for example in examples], len(KINDS))
    subjects = _regress(rows[about], [SUBJECTS.index(examples[place].subject) for place in about], len(SUBJECTS))
    return np.hstack([kinds, subjects])


def _regress(rows: Floats, labels: list[int], label_count: int) -> Floats:
    """Logistic regression by Nesterov's method, with rare labels weighed up.

    There are fewer examples than features, so it finds each label's weights as a mix of the examples.
    """
    similarity = rows @ rows.T
    targets = np.eye(label_count, dtype=np.float32)[labels]
    importance = (targets / np.sqrt(np.maximum(targets.sum(axis=0), 1))).sum(axis=1, keepdims=True)
    importance /= importance.sum()
    step = 4 / float((np.abs(similarity) @ importance).max())
    mix: Floats = np.zeros_like(targets)
    previous = mix
    for count in range(STEPS):
        ahead = mix + count / (count + 3) * (mix - previous)
        slope = importance * (softmax(similarity @ ahead) - targets) + PENALTY * ahead
        previous, mix = mix, ahead - step * slope
    return rows.T @ mix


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
