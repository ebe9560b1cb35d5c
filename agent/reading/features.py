"""A message as hashed features: its spelling, which forgives typos, and its concepts, which translate."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from agent.reading.concepts import concept_of
from agent.reading.text import vocabulary, words

Floats = NDArray[np.float32]

SPELLING_BUCKETS = 2**13
CONCEPT_BUCKETS = 2**12
_CLAUSE_BREAK = re.compile(r"[,.;!?]| (?:but|just|lekin|bas|लेकिन|बस|ஆனால்) ")
# English puts "not" before what it denies; Hindi and Tamil put it after.
_DENIES_WHAT_FOLLOWS = vocabulary("not no never dont didnt doesnt wasnt werent isnt havent hasnt nothing")
_DENIES_WHAT_PRECEDES = vocabulary("nahi nahin nhi mat नहीं नही मत இல்லை இல்ல வேண்டாம் வேணாம் அல்ல vendam venam")
_DENIAL_REACH = 3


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
        yield f"word {word}"
        padded = f"<{word}>"
        for size in (3, 4):
            yield from (padded[start : start + size] for start in range(len(padded) - size + 1))
    for left, right in pairwise(["^", *message, "$"]):
        yield f"pair {left} {right}"
        yield f"stems {left[:4]} {right[:4]}"


def _concepts(text: str) -> Iterator[str]:
    sequence = [
        f"not {concept}" if is_denied else concept
        for word, is_denied in _with_denials(text)
        if (concept := concept_of(word))
    ]
    present = sorted(set(sequence))
    yield "any message"
    for concept in present:
        yield from (concept, f"{concept}.", f"about {concept.removeprefix('not ')}")
    yield from (f"{one} with {other}" for one, other in combinations(present, 2))
    yield from (f"{one} then {other}" for one, other in pairwise(sequence))


def _with_denials(text: str) -> Iterator[tuple[str, bool]]:
    for clause in map(words, _CLAUSE_BREAK.split(text)):
        for position, word in enumerate(clause):
            before = clause[max(0, position - _DENIAL_REACH) : position]
            after = clause[position + 1 : position + 1 + _DENIAL_REACH]
            yield word, bool(_DENIES_WHAT_FOLLOWS.intersection(before) or _DENIES_WHAT_PRECEDES & set(after))
