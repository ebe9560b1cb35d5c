from collections import Counter

import numpy as np
import pytest

from agent.reading.classifier import KINDS, WEIGHTS_PATH
from agent.reading.training import fit, load_examples
from refunds.search.embeddings import embedder

# The quantised embedding model rounds differently from one processor to the next.
TOLERANCE = {"ngrams_only": 0.002, "with_embeddings": 0.1}


@pytest.mark.slow
def test_the_shipped_weights_are_those_of_the_examples():
    fitted = fit(list(load_examples()), embedder())

    with np.load(WEIGHTS_PATH) as shipped:
        for name, weights in fitted.items():
            drift = np.linalg.norm(weights - shipped[name]) / np.linalg.norm(weights)
            assert drift < TOLERANCE[name], "Run: python -m agent.reading.training"


@pytest.mark.parametrize("language", ["en", "hi", "hi-latn", "ta", "ta-latn"])
def test_every_language_has_examples_of_every_kind(language):
    assert {example.kind for example in load_examples() if example.language == language} == set(KINDS)


def test_no_example_has_two_labels():
    labelled = {(example.text, example.kind, example.subject) for example in load_examples()}

    assert [text for text, count in Counter(text for text, *_ in labelled).items() if count > 1] == []
