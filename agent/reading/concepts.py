"""Maps words to concepts, so that what is learned from "twice" also holds for "दोबारा" and "twcie"."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path

from agent.reading.text import labelled_lines, vocabulary, words

CONCEPTS_PATH = Path(__file__).with_name("concepts.txt")
# Shorter words are too often one slip away from another word: "late" and "date".
SHORTEST_CORRECTED = 5
LONGEST_WORD = 24

_RETURN_OF_MONEY = re.compile(r"return(?= (?:my |the |our )?(?:money|amount|payment|cash))")
_CLAUSE_BREAK = re.compile(r"[,.;!?]| (?:but|just|lekin|bas|लेकिन|बस|ஆனால்) ")
# English puts "not" before what it denies; Hindi and Tamil put it after.
_DENIES_WHAT_FOLLOWS = vocabulary("not no never dont didnt doesnt wasnt werent isnt havent hasnt nothing")
_DENIES_WHAT_PRECEDES = vocabulary(
    "nahi nahin nhi nai ni mat नहीं नही मत இல்லை இல்ல வேண்டாம் வேணாம் அல்ல vendam vendaam venam venaam illa illai"
)
_ENDS_A_CLAUSE = vocabulary("do kardo krdo karo kro dijiye दो करो दीजिए pannunga pannidunga பண்ணுங்க பண்ணிடுங்க")
_VERBS = ("received", "work", "want")
_DENIAL_REACH = 3


def concepts_in(text: str) -> list[str]:
    """The concepts of the folded text, in order. A denied one is "not late"."""
    return [
        f"not {concept}" if is_denied else concept
        for word, is_denied in _with_denials(_RETURN_OF_MONEY.sub("back", text))
        if (concept := concept_of(word))
    ]


def _with_denials(text: str) -> Iterator[tuple[str, bool]]:
    for clause in map(words, _CLAUSE_BREAK.split(text)):
        for position, word in enumerate(clause):
            before = set(clause[max(0, position - _DENIAL_REACH) : position])
            before -= {"no"} - set(clause[max(0, position - 2) : position])  # "no use now refund" denies no refund
            # An order such as "kardo" ends its clause: "cancel kardo nahi chahiye" denies no cancelling.
            following = clause[position + 1 : position + 1 + _DENIAL_REACH]
            after = set(takewhile(lambda each: each not in _ENDS_A_CLAUSE, following))
            # Hindi denies a verb from before it: "nahi aaya".
            is_a_denied_verb = position and clause[position - 1] in _DENIES_WHAT_PRECEDES and concept_of(word) in _VERBS
            yield word, bool(before & _DENIES_WHAT_FOLLOWS or after & _DENIES_WHAT_PRECEDES or is_a_denied_verb)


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
    listed = {entry: concept for concept, line in labelled_lines(CONCEPTS_PATH) for entry in sorted(vocabulary(line))}
    misspelled = {
        slip: concept
        for entry, concept in listed.items()
        if len(word := entry.removesuffix("*")) >= SHORTEST_CORRECTED
        for slip in _slips(word)
    }
    return listed, misspelled


def is_listed(word: str) -> bool:
    """Spelled just so, unlike a word that only may be a slip for one."""
    return word in _lexicon()[0] or (not word.isascii() and concept_of(word) is not None)
