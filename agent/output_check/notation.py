"""The notation for phrases, and its matcher.

    a b        these words, in order          (a | b)     one of them
    [a | b]    one of them, or nothing        (a | b)+    one or more; * for any number
    <slot>     a part defined by name         order{,s}   a word with one of these endings
    DAYS       a figure: see `reading.Kind`

A matcher takes every position at which its part might start, and returns every position at which it could
end. Phrases overlap so much that a backtracking regex takes exponential time to refuse some sentences.
"""

import re
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from agent.output_check.reading import Kind, folded

Matcher = Callable[[Sequence[str], set[int]], set[int]]

_PIECE = re.compile(r"[()\[\]|+*]|[^\s()\[\]|+*]+")


def word(spellings: Collection[str]) -> Matcher:
    return lambda words, starts: {at + 1 for at in starts if at < len(words) and words[at] in spellings}


def one_of(options: Sequence[Matcher]) -> Matcher:
    if len(options) == 1:
        return options[0]
    return lambda words, starts: {end for option in options for end in option(words, starts)}


def optional(part: Matcher) -> Matcher:
    return lambda words, starts: starts | part(words, starts)


def in_order(parts: Sequence[Matcher]) -> Matcher:
    if len(parts) == 1:
        return parts[0]

    def match(words: Sequence[str], positions: set[int]) -> set[int]:
        for part in parts:
            if not (positions := part(words, positions)):
                break
        return positions

    return match


def repeated(part: Matcher) -> Matcher:
    def match(words: Sequence[str], positions: set[int]) -> set[int]:
        ends: set[int] = set()
        while positions := part(words, positions) - ends:
            ends |= positions
        return ends

    return match


@dataclass(frozen=True)
class Parser:
    slots: Mapping[str, str]
    spellings: Mapping[str, str]
    _parsed_slots: dict[str, Matcher] = field(default_factory=dict, init=False)

    def parse(self, phrase: str) -> Matcher:
        pieces = deque([*_PIECE.findall(phrase), "\n"])
        return self._group(pieces, closer="\n")

    def _group(self, pieces: deque[str], closer: str) -> Matcher:
        options: list[list[Matcher]] = [[]]
        while (piece := pieces.popleft()) != closer:
            parts = options[-1]
            match piece:
                case "|":
                    options.append([])
                case "(":
                    parts.append(self._group(pieces, ")"))
                case "[":
                    parts.append(optional(self._group(pieces, "]")))
                case "+":
                    parts.append(repeated(parts.pop()))
                case "*":
                    parts.append(optional(repeated(parts.pop())))
                case ")" | "]" | "\n":
                    raise ValueError("A phrase has unbalanced brackets.")
                case _ if piece.startswith("<"):
                    parts.append(self._slot(piece.strip("<>")))
                case _:
                    parts.append(word(self._forms(piece)))
        return one_of([in_order(parts) for parts in options])

    def _slot(self, name: str) -> Matcher:
        if name not in self._parsed_slots:
            self._parsed_slots[name] = self.parse(self.slots[name])
        return self._parsed_slots[name]

    def _forms(self, piece: str) -> set[str]:
        if piece in Kind.__members__:
            return {piece}
        stem, _, endings = piece.removesuffix("}").partition("{")
        forms = [stem + ending for ending in endings.split(",")]
        return {folded(each) for form in forms for each in (form, *self.spellings.get(form, "").split())}
