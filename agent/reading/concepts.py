"""Maps words to concepts, so that what is learned from "twice" also holds for "दोबारा" and "twcie"."""

from functools import cache
from pathlib import Path

from agent.reading.listings import labelled_lines
from agent.reading.text import vocabulary

CONCEPTS_PATH = Path(__file__).with_name("concepts.txt")
# Shorter words are too often one slip away from another word: "late" and "date".
SHORTEST_CORRECTED = 5
LONGEST_WORD = 24


def concept_of(word: str) -> str | None:
    listed, misspelled = _lexicon()
    word = word[:LONGEST_WORD]
    for entry in (word, *(f"{word[:length]}*" for length in range(len(word), 1, -1))):
        if entry in listed:
            return listed[entry]
    return misspelled.get(word)


def _slips(word: str) -> list[str]:
    """The word with one letter dropped, doubled, swapped with the next, or changed for another vowel."""
    slips = []
    for position in range(1, len(word)):
        head, letter, tail = word[:position], word[position], word[position + 1 :]
        slips += [head + tail, head + letter * 2 + tail, head + tail[:1] + letter + tail[1:]]
        if letter in "aeiou":
            slips += [head + vowel + tail for vowel in "aeiou"]
    return slips


@cache
def _lexicon() -> tuple[dict[str, str], dict[str, str]]:
    listed = {
        entry: concept
        for concept, line in labelled_lines(CONCEPTS_PATH)
        for entry in sorted(vocabulary(line))
    }
    misspelled = {
        slip: concept
        for entry, concept in listed.items()
        if len(word := entry.removesuffix("*")) >= SHORTEST_CORRECTED
        for slip in _slips(word)
    }
    return listed, misspelled
