"""Which language to answer in: the script tells Hindi and Tamil, and small words tell them in Latin letters."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from agent.reading.result import Language
from agent.reading.text import labelled_lines, vocabulary

SMALL_WORDS_PATH = Path(__file__).with_name("small_words.txt")

# Tamil adds its grammar to the end of a word, so no list could hold its forms.
_TAMIL_ENDING = re.compile(r"[a-z]{2,}(?:unga|inga|eenga|uchu|ichu|achu|chchu|ukku|anum|adhu|udhu|uthu|athu|nten|tten)")


def language_of(words: Sequence[str]) -> tuple[Language, bool]:
    """The language, and whether the message says enough to be sure of it."""
    counts = Counter(map(_language_of_word, words))
    english = counts["en"]
    if (in_script := max(counts["hi"], counts["ta"])) and in_script * 2 >= english:
        return ("ta" if counts["ta"] > counts["hi"] else "hi"), True
    in_latin = max(counts["hi-latn"], counts["ta-latn"])
    if in_latin > english or (in_latin >= 2 and in_latin * 2 >= english):
        return ("ta" if counts["ta-latn"] > counts["hi-latn"] else "hi-latn"), in_latin >= 2 or len(words) >= 3
    return "en", english >= 2 and len(words) >= 3


def is_a_small_word(word: str) -> bool:
    return word in _small_words()


def _language_of_word(word: str) -> str | None:
    if "\u0900" <= word[0] <= "\u097f":
        return "hi"
    if "\u0b80" <= word[0] <= "\u0bff":
        return "ta"
    return _small_words().get(word) or ("ta-latn" if _TAMIL_ENDING.fullmatch(word) else None)


@cache
def _small_words() -> dict[str, str]:
    return {word: language for language, line in labelled_lines(SMALL_WORDS_PATH) for word in vocabulary(line)}
