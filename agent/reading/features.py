"""A message as hashed n-grams. Letter n-grams forgive typos; word pairs see order and negation."""

import re
import zlib
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from agent.reading.text import vocabulary, words

Floats = NDArray[np.float32]

BUCKETS = 2**14
_CLAUSE_BREAK = re.compile(r"[,.;!?]| (?:but|lekin|bas|लेकिन|ஆனால்) ")
# English puts "not" before what it denies; Hindi and Tamil put it after.
_DENIES_WHAT_FOLLOWS = vocabulary("not no never dont didnt doesnt wasnt werent isnt havent hasnt")
_DENIES_WHAT_PRECEDES = vocabulary("nahi nahin nhi mat नहीं नही मत இல்லை இல்ல வேண்டாம் வேணாம் அல்ல")
_DENIAL_REACH = 3


def ngram_counts(text: str) -> Floats:
    """1 in the bucket of each n-gram of the folded text."""
    present = np.zeros(BUCKETS, dtype=np.float32)
    # crc32, because hash() differs from one process to the next.
    present[[zlib.crc32(ngram.encode()) % BUCKETS for ngram in _ngrams(text)]] = 1
    return present


def unit_length(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), np.float32(1e-6))
    return scaled


def _ngrams(text: str) -> Iterator[str]:
    message = _plain_words(text)
    for word in message:
        yield f"word {word}"
        padded = f"<{word}>"
        for size in (2, 3, 4):
            yield from (padded[start : start + size] for start in range(len(padded) - size + 1))
    for left, right in pairwise(["^", *message, "$"]):
        yield f"pair {left} {right}"
        yield f"stems {left[:4]} {right[:4]}"
    for word in _denied_words(text):
        yield f"denied {word}"
        yield f"denied stem {word[:3]}"
        yield f"denied stem {word[:5]}"


def _plain_words(text: str) -> list[str]:
    return ["0" if word.isdigit() else word for word in words(text)]


def _denied_words(text: str) -> Iterator[str]:
    for clause in map(_plain_words, _CLAUSE_BREAK.split(text)):
        for position, word in enumerate(clause):
            if word in _DENIES_WHAT_FOLLOWS:
                yield from clause[position + 1 : position + 1 + _DENIAL_REACH]
            elif word in _DENIES_WHAT_PRECEDES:
                yield from clause[max(0, position - _DENIAL_REACH) : position]
