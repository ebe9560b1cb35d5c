"""The lists in words.txt, each as a pattern to search for in what `plain` returns."""

import re
import unicodedata
from pathlib import Path

from agent.output_check.characters import LETTERS

WORDS_PATH = Path(__file__).with_name("words.txt")

# Hindi is written with or without the nukta, and with either nasal sign.
_SPELLINGS = str.maketrans({"\u093c": None, "\u0901": "\u0902", "’": "'"})
_WORD = re.compile(rf"[{LETTERS}]+(?:'[a-z]+)?")


def plain(text: str) -> str:
    """The words alone, in lower case and one spelling, with a space between each."""
    text = unicodedata.normalize("NFC", text).lower().translate(_SPELLINGS)
    return " ".join(_WORD.findall(text.replace("'ll", " will")))


def _entry(entry: str) -> str:
    words = [r"\S*" * word.startswith("*") + plain(word) + r"\S*" * word.endswith("*") for word in entry.split("_")]
    return "^" * entry.startswith("^") + " ".join(words) + "$" * entry.endswith("$")


def _read() -> dict[str, re.Pattern[str]]:
    lists: dict[str, list[str]] = {}
    for line in WORDS_PATH.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            entries = lists[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            entries.extend(line.split())
    # Longest first, so that a phrase wins over the word it begins with. \b would end a word at a vowel sign.
    return {
        name: re.compile(rf"(?<!\S)(?:{'|'.join(map(_entry, sorted(entries, key=len, reverse=True)))})(?![^ '])")
        for name, entries in lists.items()
    }


LISTS = _read()
