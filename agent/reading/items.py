"""Which of a customer's items some words name: by name, variant or colour, misspelt, or in another script."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from agent.reading.concepts import is_listed
from agent.reading.language import is_a_small_word
from agent.reading.sounds import sound_of
from agent.reading.text import fold, labelled_lines, tidy, vocabulary, words

GOODS_PATH = Path(__file__).with_name("goods.txt")
ALIKE_FROM = 0.8

_AFTER_THE_NOUN = re.compile(r" (?:with|for|of|in|by|-) |[(,|]")
_PACKAGING = vocabulary("set pack combo pair piece pcs kit box pro max plus mini ml kg gb inch cm litre new")
_TAMIL_ENDING = re.compile(r"(?:u|a|ah|um|yum|vum|la|le|ku|kku|uku|ukku|ai|va|ya|oda|ula)?")


@dataclass(frozen=True)
class Item:
    order_id: str
    id: str
    name: str
    variant: str = ""


@dataclass(frozen=True)
class Mention:
    items: tuple[Item, ...]  # several, if the words fit each as well
    places: tuple[int, ...]  # of its words
    is_by_noun: bool  # "kurta" is, and "cotton" and "blue" are not


def find_items(said: Sequence[str], items: Sequence[Item]) -> list[Mention]:
    """In order of mention. Words that only describe an item count if no noun names one."""
    fits = {item: dict(_fitting(said, item)) for item in items}
    nouns = sorted({place for places in fits.values() for place, is_noun in places.items() if is_noun})
    described = sorted({place for places in fits.values() for place in places})
    found: dict[tuple[Item, ...], Mention] = {}
    for place in nouns or described:
        others = [other for other in nouns if abs(other - place) > 1]
        near = {item: _nearest(place, places, others) for item, places in fits.items() if place in places}
        scores = {
            item: (len(places), fits[item][place], _singular(said[place]) in _words_of(item)[1])
            for item, places in near.items()
        }
        best = tuple(item for item in near if scores[item] == max(scores.values()))
        found.setdefault(best, Mention(best, near[best[0]], is_by_noun=bool(nouns)))
    # A cushion cover is no cushion.
    return [one for one in found.values() if not any(set(one.places) < set(other.places) for other in found.values())]


def _nearest(place: int, places: dict[int, bool], other_nouns: Sequence[int]) -> tuple[int, ...]:
    """In "blue kurta red kurta", each colour goes with the noun that follows it."""
    start = max((other for other in other_nouns if other < place), default=-1)
    end = place + 1 if any(other > place for other in other_nouns) else max(places) + 1
    return tuple(sorted(each for each in places if start < each <= end))


def _fitting(said: Sequence[str], item: Item) -> Iterator[tuple[int, bool]]:
    nouns, describing = _words_of(item)
    for place, word in enumerate(said):
        joined = "".join(said[place - 1 : place + 1]) if place else ""
        if any(_is_same(word, noun) or _singular(joined) == noun for noun in nouns):
            yield place, True
        elif any(_is_same(word, each) for each in describing) and _may_describe(said, place):
            yield place, False


def _may_describe(said: Sequence[str], place: int) -> bool:
    """Not the "fit" of "it does not fit", for slim-fit jeans, nor the "m" of "i m sad"."""
    word = said[place]
    if word.isdigit() or len(word) < 3:
        return (word.isdigit() and len(word) > 1) or "size" in said[max(place - 1, 0) : place + 2]
    return not (is_listed(word) or is_a_small_word(word) or word in _PACKAGING)


@lru_cache(maxsize=1024)
def _words_of(item: Item) -> tuple[frozenset[str], frozenset[str]]:
    """The noun is the last word of the name proper: the "pan" of "Frying pan with lid"."""
    name = fold(tidy(item.name))
    phrases = [
        [word for word in words(phrase) if not word.isdigit() and word not in _PACKAGING]
        for phrase in _AFTER_THE_NOUN.split(name)
    ]
    proper = next(filter(None, phrases), [])
    while len(proper) > 1 and len(proper[-1]) < 2:
        proper.pop()
    nouns = {*proper[-1:], "".join(proper[-2:])}
    rest = words(f"{name} {fold(tidy(item.variant))}")
    if len(proper) > 1 and len(proper[-2]) == 1:  # a T-shirt is no shirt, unless there is no other
        nouns.remove(proper[-1])
    return frozenset(map(_singular, nouns)), frozenset(map(_singular, [*rest, *map("".join, pairwise(rest))]))


@lru_cache(maxsize=65536)
def _is_same(typed: str, name: str) -> bool:
    if _singular(typed) == name or _things(typed) & _things(name):
        return True
    if len(name) < 3 or is_listed(typed) or is_a_small_word(typed) or (_things(typed) and not _things(name)):
        return False
    if not typed.isascii():
        sound = sound_of(name)
        ending = sound_of(typed).removeprefix(sound)
        return (
            len(sound) > 1 and sound_of(typed).startswith(sound) and len(ending) <= (len(sound) > 2) + (len(sound) > 3)
        )
    if len(typed) > 4 and typed.startswith(name) and _TAMIL_ENDING.fullmatch(typed.removeprefix(name)):
        return True
    is_a_slip = len(name) > 4 and typed[0] == name[0] and not _things(typed)
    return is_a_slip and SequenceMatcher(None, _singular(typed), name).ratio() >= ALIKE_FROM


def _singular(word: str) -> str:
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=\w\w[^s])s$", "", word)


def _things(word: str) -> frozenset[int]:
    entries = (word, _singular(word), *(f"{word[:length]}*" for length in range(2, len(word) + 1)))
    return frozenset(line for entry in entries for line in _lines_by_word().get(entry, ()))


@cache
def _lines_by_word() -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for number, (_, line) in enumerate(labelled_lines(GOODS_PATH)):
        for entry in vocabulary(line):
            found.setdefault(entry, []).append(number)
    return found
