"""Maps words to concepts, so that what is learned from "twice" also holds for "दोबारा" and "twcie"."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from agent.reading.text import labelled_lines, vocabulary, words

CONCEPTS_PATH = Path(__file__).with_name("concepts.txt")
# Shorter words are too often one slip away from another word: "late" and "date".
SHORTEST_CORRECTED = 5
LONGEST_WORD = 24

_CLAUSE_BREAK = re.compile(r"[,.;!?]| (?:but|just|lekin|bas|लेकिन|बस|ஆனால்) ")
# English puts "not" before what it denies; Hindi and Tamil put it after.
_DENIES_WHAT_FOLLOWS = vocabulary("not no never dont didnt doesnt wasnt werent isnt havent hasnt nothing")
_DENIES_WHAT_PRECEDES = vocabulary("nahi nahin nhi mat नहीं नही मत இல்லை இல்ல வேண்டாம் வேணாம் அல்ல vendam venam")
_DENIAL_REACH = 3


def concepts_in(text: str) -> list[str]:
    """The concepts of the folded text, in order. A denied one is "not late"."""
    return [
        f"not {concept}" if is_denied else concept
        for word, is_denied in _with_denials(text)
        if (concept := _concept_of(word))
    ]


def _with_denials(text: str) -> Iterator[tuple[str, bool]]:
    for clause in map(words, _CLAUSE_BREAK.split(text)):
        for position, word in enumerate(clause):
            before = set(clause[max(0, position - _DENIAL_REACH) : position])
            after = set(clause[position + 1 : position + 1 + _DENIAL_REACH])
            yield word, bool(before & _DENIES_WHAT_FOLLOWS or after & _DENIES_WHAT_PRECEDES)


def _concept_of(word: str) -> str | None:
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
    listed = {entry: concept for concept, line in labelled_lines(CONCEPTS_PATH) for entry in sorted(vocabulary(line))}
    misspelled = {
        slip: concept
        for entry, concept in listed.items()
        if len(word := entry.removesuffix("*")) >= SHORTEST_CORRECTED
        for slip in _slips(word)
    }
    return listed, misspelled
