"""A word by its consonants, so that "शर्ट", "ஷர்ட்", "shirt" and "shrt" are alike."""

import re
from functools import lru_cache

from anyascii import anyascii

# Tamil has one letter for each of k and g, t and d, p and b, and s, ch and j.
_ALIKE = str.maketrans("gqdbfjzw", "kktppssv", "aeiouyh")
_RESPELLED = {
    r"(?<=i)gh|(?<=o)w": "",
    r"g(?=e)": "j",
    r"c(?=[eiyh])": "s",
    "c": "k",
    "x": "ks",
    r"m(?=[cdgjkstz])": "n",
}


@lru_cache(maxsize=4096)
def sound_of(word: str) -> str:
    latin = anyascii(word).lower()
    if not word.isascii():
        latin = latin.replace("c", "ch")
    for written, spoken in _RESPELLED.items():
        latin = re.sub(written, spoken, latin)
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[^a-z0-9]", "", latin).translate(_ALIKE))
