"""A message as hashed features: its spelling, which forgives typos, and its concepts, which translate."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from agent.reading.concepts import concepts_in
from agent.reading.sounds import sound_of
from agent.reading.text import words

Floats = NDArray[np.float32]

SPELLING_BUCKETS = 2**14
CONCEPT_BUCKETS = 2**12


def features(text: str) -> Floats:
    """One row for the folded text. Each half has unit length, so a long message is no louder."""
    spelling = _hashed(_spelling(text), SPELLING_BUCKETS)
    return np.concatenate([spelling, _hashed(_concepts(text), CONCEPT_BUCKETS)])


def _hashed(names: Iterable[str], buckets: int) -> Floats:
    row = np.zeros(buckets, dtype=np.float32)
    # crc32, because hash() differs from one process to the next.
    present = {zlib.crc32(name.encode()) % buckets for name in names}
    row[list(present)] = max(len(present), 1) ** -0.5
    return row


def _spelling(text: str) -> Iterator[str]:
    message = ["0" if word.isdigit() else word for word in words(text)]
    for word in message:
        yield from (f"word {word}", f"sound {sound_of(word)}", f"sound begins {sound_of(word)[:3]}")
        padded = f"<{word}>"
        for size in (3, 4):
            yield from (padded[start : start + size] for start in range(len(padded) - size + 1))
    for left, right in pairwise(["^", *message, "$"]):
        yield f"pair {left} {right}"
        yield f"stems {left[:4]} {right[:4]}"


def _concepts(text: str) -> Iterator[str]:
    sequence = concepts_in(text)
    present = sorted(set(sequence))
    yield "any message"
    for concept in present:
        yield from (concept, f"{concept} again")  # counted twice, or its many pairs would drown it
        yield f"about {concept.removeprefix('not ')}"
    yield from (f"{one} with {other}" for one, other in combinations(present, 2))
    yield from (f"{one} then {other}" for one, other in pairwise(sequence))
