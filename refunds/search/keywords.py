"""BM25, scaled so that a score means much the same in a short policy and a long one."""

import logging
import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import bm25s
import numpy as np
import Stemmer
from bm25s.stopwords import STOPWORDS_EN_PLUS
from numpy.typing import NDArray

from refunds.search.glossary import english_words

# Clauses are short and much of a length, so repetition and length count for less than is usual.
K1 = 0.9
B = 0.4
# Every question is scored as if it had this many more words that matched nothing. Otherwise the
# one-word question "refund" would be fully answered by every clause.
DOUBT_WORDS = 0.5

# "How long", "where" and "more than" are what tell one clause of a policy from the next.
_TELLING = {"how", "where", "more", "most"}
_ASKING = {"please", "tell", "get", "want", "would", "could", "many", "happens", "policy", "rule", "rules"}
_STOPWORDS = (set(STOPWORDS_EN_PLUS) | _ASKING) - _TELLING

logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets itself to DEBUG, and would log every search


def terms(text: str) -> list[str]:
    words = [word for word in english_words(text) if word not in _STOPWORDS]
    stems: list[str] = Stemmer.Stemmer("english").stemWords(words)  # a stemmer can't be shared by threads
    return stems


class _Corpus:
    def __init__(self, passages: tuple[str, ...]) -> None:
        stemmed = [terms(passage) for passage in passages]
        self.holders = Counter(term for passage in stemmed for term in set(passage))
        self.index = bm25s.BM25(k1=K1, b=B, method="lucene")
        if self.holders:
            self.index.index(stemmed, show_progress=False)


_corpus = lru_cache(maxsize=64)(_Corpus)  # keyed by the whole text, so it is never stale and never another tenant's


def coverage(query: str, passages: Sequence[str]) -> NDArray[np.float64]:
    """Each passage's BM25 score, as a share of what a passage with every word of the query would get."""
    wanted = sorted(set(terms(query)))
    corpus = _corpus(tuple(passages))
    holders = [corpus.holders[term] for term in wanted]
    if not any(holders):
        return np.zeros(len(passages))

    scores = np.asarray(corpus.index.get_scores(wanted), dtype=np.float64) * (K1 + 1)

    # A word that the policy never uses weighs as much as its rarest: "warranty" must count against a match.
    rarest = _idf(1, len(passages))
    attainable = sum(_idf(count, len(passages)) if count else rarest for count in holders)
    return np.minimum(scores / (attainable + DOUBT_WORDS * rarest), 1.0)


def _idf(holders: int, passages: int) -> float:
    """Lucene's weight for a word, which bm25s uses and does not expose."""
    return math.log(1 + (passages - holders + 0.5) / (holders + 0.5))
