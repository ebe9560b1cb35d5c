"""Normalises the many ways in which the same thing can be typed, and reads the reader's data files."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

# Python's \w leaves out the vowel signs of Indian scripts, and so would cut their words apart.
LETTER = r"[a-z\u00df-\u024f\u0900-\u0963\u0971-\u097f\u0b80-\u0be5]"
_WORD = re.compile(rf"{LETTER}+|[0-9]+")
_STRETCHED_LETTER = re.compile(r"([a-z])\1{2,}")
_VARIANTS = str.maketrans(
    {
        "\N{DEVANAGARI SIGN NUKTA}": "",
        "\N{DEVANAGARI SIGN CANDRABINDU}": "\N{DEVANAGARI SIGN ANUSVARA}",
        "\N{DEVANAGARI DANDA}": ".",
        "\N{VARIATION SELECTOR-16}": "",
        "\N{FRACTION SLASH}": "/",
        "\N{MINUS SIGN}": "-",
        "\N{HYPHEN}": "-",
        "\N{EN DASH}": "-",
        "\N{EM DASH}": " - ",
        "\N{TAMIL RUPEE SIGN}": "₹",
        "’": "'",
    }
)


def tidy(text: str) -> str:
    """The text with ASCII digits, single spaces and no invisible characters. Case is kept."""
    visible = "".join(map(_plain_character, unicodedata.normalize("NFKC", text)))
    return " ".join(visible.translate(_VARIANTS).split())


def fold(text: str) -> str:
    """Lower case of the same length, so that a span of one is a span of the other."""
    return text.replace("İ", "i").lower()


def words(text: str) -> list[str]:
    """The words and numbers of folded text: "don't" is "dont", and "yesss" is "yes"."""
    return _WORD.findall(_STRETCHED_LETTER.sub(r"\1", text.replace("'", "")))


def vocabulary(entries: str) -> frozenset[str]:
    """A word list, spelled as messages are once tidied."""
    return frozenset(fold(tidy(entries)).split())


def any_of(entries: str) -> str:
    """A pattern for any one of the comma-separated phrases, as whole words."""
    phrases = sorted((fold(tidy(entry)) for entry in entries.split(",")), key=len, reverse=True)
    return rf"(?<!{LETTER})(?:{'|'.join(map(re.escape, phrases))})(?!{LETTER})"


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if not character.isspace() and unicodedata.category(character) in {"Cc", "Cf", "Cs"}:
        return ""
    return character


def labelled_lines(path: Path) -> Iterator[tuple[str, str]]:
    """In a data file, a "[label]" line labels the lines under it."""
    label = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            yield label, line
