"""Splits a message into parts that each speak of one order or item, and finds what each part does with it.

People name what is fine along with what is not. So a part counts as claimed only if it says so itself, or says
nothing but the name. Any other is unclear, and is asked about.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from agent import reading
from agent.reading import Intent, Reading, Remark, Topic
from agent.reading.concepts import concept_of
from agent.reading.items import Item, Mention, find_items
from agent.reading.language import is_a_small_word
from agent.reading.numbers import numerals
from agent.reading.numbers.context import UNITS
from agent.reading.text import fold, tidy, vocabulary, words

ERRANDS = (Topic.WHERE_IS_ORDER, Topic.EXCHANGE, Topic.CHANGE_ORDER, Topic.PAID_NO_ORDER, Topic.REFUND_STATUS)

_EXCEPT = re.compile(r"\b(all|everything|all items|all of it) but\b|\bother than\b|\bapart from\b")
_OPENS_A_PART = vocabulary("the my that this for a not no except only just keep keeping return cancel got")
_MEASURES = vocabulary(UNITS.replace(",", " ")) - vocabulary("x item items piece pieces pcs unit units பொருட்கள்")
_NO_CONTENT = {"mine", "only", "all", "order", "goods", "give", "two", "variant", "bought"}
_DENIALS = {"not", "not not", "unwanted", "not unwanted"}
COMPLAINTS = {
    "fault",
    "wrong",
    "absent",
    "late",
    "cancel",
    "back",
    "return",
    "not work",
    "poor",
    "regret",
    "not fit",
    "not received",
}


class Stance(Enum):
    BARE = auto()  # it is only named
    CLAIMED = auto()
    ASIDE = auto()  # as fine, kept or not meant
    UNCLEAR = auto()


@dataclass(frozen=True)
class Part:
    text: str
    words: list[str]
    said: Reading
    mention: Mention | None
    stance: Stance = Stance.BARE

    @property
    def items(self) -> tuple[Item, ...]:
        return self.mention.items if self.mention else ()

    @property
    def order_ids(self) -> list[str]:
        """Those that it may be about."""
        return list(self.said.order_ids or dict.fromkeys(item.order_id for item in self.items))

    @property
    def is_meant(self) -> bool:
        return self.stance in (Stance.BARE, Stance.CLAIMED)

    @property
    def names_only_the_order(self) -> bool:
        """As in "the kettle order"."""
        places = self.mention.places if self.mention else (0,)
        after, before = self.words[places[-1] + 1 : places[-1] + 3], " ".join(self.words[: places[0]])
        is_followed = any(concept_of(word) == "order" for word in after) and not self.said.order_ids
        is_followed |= bool(self.said.order_ids) and after[:1] in (["one"], ["wala"])
        return is_followed or bool(re.search(r"(?:order|one) (?:with|that has|having)(?: the)?$", before))

    @property
    def counts(self) -> list[int]:
        """Small numbers that may count units. "The blue one" has none, nor has "refund kar do"."""
        places, found = self.mention.places if self.mention else (), []
        for place, (word, following) in enumerate(pairwise([*self.words, ""])):
            if word in ("do", "दो"):
                found += [2] * (place + 1 in places or (place == 0 and not places))
            elif not (following in _MEASURES or place in places or (word == "one" and place - 1 in places)):
                value = numerals.value_of([word]) if numerals.end_of_number([word, ""], 0) else None
                found += [int(value)] if value and value < 100 else []
        return found


def split(
    text: str, whole: Reading, *, items: Sequence[Item], order_ids: Sequence[str], is_missing: bool
) -> list[Part]:
    """`is_missing` says that the claim is for what did not come, which turns "not the mugs" around."""
    clauses = reading.clauses_of(_EXCEPT.sub(lambda match: f"{match[1] or ''} except", text.lower()))
    pieces = [piece for clause in clauses for piece in _one_item_each(clause, items)]
    parts = [
        Part(
            piece,
            said,
            whole if piece == text.lower() else reading.read(piece, order_ids=order_ids, may_answer=True),
            mention,
        )
        for piece, said, mention in pieces
    ]
    parts = [replace(part, mention=None) if _is_a_stray_adjective(part, parts) else part for part in parts]
    parts = [replace(part, stance=_stance(part, is_missing=is_missing)) if part.order_ids else part for part in parts]
    return [_beside_its_neighbours(part, parts[place + 1 :]) for place, part in enumerate(parts)]


def _one_item_each(clause: str, items: Sequence[Item]) -> Iterator[tuple[str, list[str], Mention | None]]:
    said = words(fold(tidy(clause)))
    mentions = find_items(said, items)
    if len(mentions) < 2:
        yield clause, said, next(iter(mentions), None)
        return
    cuts = [_cut_between(said, one, other) for one, other in pairwise(mentions)]
    for mention, (start, end) in zip(mentions, pairwise([0, *cuts, len(said)]), strict=True):
        places = tuple(place - start for place in mention.places if start <= place < end) or (0,)
        yield " ".join(said[start:end]), said[start:end], replace(mention, places=places)


def _cut_between(said: list[str], one: Mention, other: Mention) -> int:
    cut = max(other.places[0], one.places[0] + 1)
    while cut - 1 > one.places[-1] and (
        said[cut - 1] in _OPENS_A_PART or concept_of(said[cut - 1]) in ("all", "only", "two") or said[cut - 1].isdigit()
    ):
        cut -= 1
    return cut + (said[cut] == "only" and cut == one.places[-1] + 1 and cut < other.places[0])  # "saree only"


def _is_a_stray_adjective(part: Part, parts: Sequence[Part]) -> bool:
    """“Water is leaking” names no water bottle beside a kettle, but “the blue and the red kurta” names two."""
    nouns = {other.items[0].name for other in parts if other.mention and other.mention.is_by_noun}
    is_an_adjective = nouns and part.mention and not part.mention.is_by_noun and part.items[0].name not in nouns
    return bool(is_an_adjective) and _stance(part, is_missing=False) != Stance.BARE


def _stance(part: Part, *, is_missing: bool) -> Stance:
    said, places = part.said, part.mention.places if part.mention else ()
    rest = [
        word for place, word in enumerate(part.words) if place not in places and word.isalpha() | (not word.isascii())
    ]
    unknown = [word for word in rest if len(word) > 1 and not (concept_of(word) or is_a_small_word(word))]
    content = {concept for concept in said.concepts if concept.removeprefix("not ") not in _NO_CONTENT}
    has_a_complaint = bool(content & COMPLAINTS)
    is_denied = _is_denied(part) and content <= _DENIALS | {"not refund", "not cancel"} and not unknown
    is_denied |= bool(places and places[0] and part.words[places[0] - 1] == "not" and not has_a_complaint)
    if ("except" in content and (part.mention or not unknown)) or (
        is_denied and not (said.claim == Topic.UNWANTED and "unwanted" in content)
    ):
        return Stance.CLAIMED if is_missing and part.mention else Stance.ASIDE
    if content & {"not fault", "not cancel", "not refund"} and not has_a_complaint and not said.claim:
        return Stance.ASIDE
    tells_what_came = "received" in content or ("only" in said.concepts and bool(unknown))
    has_come = is_missing and part.mention and tells_what_came and not content & (_DENIALS | {"absent", "less"})
    is_praised = said.remark in (Remark.FINE, Remark.KEEP) or ("keep" in content and not said.names_amount)
    is_praised |= "fine" in content and concept_of(part.words[0]) != "fine"
    if (has_come or is_praised) and not has_a_complaint and (content or unknown):
        return Stance.CLAIMED if part.counts else Stance.ASIDE  # "4 are fine" leaves the rest
    if not (
        unknown
        or content - {"refund", "money", "want"} - (set() if _is_denied(part) or is_missing else {"not", "not not"})
    ):
        return Stance.BARE
    is_asked_for = said.sure and (said.intent == Intent.REFUND_REQUEST or said.topic in ERRANDS)
    return Stance.CLAIMED if has_a_complaint or is_asked_for else Stance.UNCLEAR


def _is_denied(part: Part) -> bool:
    """English puts "not" before what it denies, and Hindi and Tamil after. "No, the jeans" denies nothing."""
    numbered = [place for place, word in enumerate(part.words) if word.isdigit()]
    first = next(iter(part.mention.places if part.mention else numbered), 0)
    is_followed = any(concept_of(word) in ("not", "unwanted") for word in part.words[first:])
    return is_followed or not {"not", "dont"}.isdisjoint(part.words[:first])


def _beside_its_neighbours(part: Part, following: Sequence[Part]) -> Part:
    """“A and B are fine” sets both aside, and “A, B is fine” does not. We can't tell them apart."""
    next_said = next((other.stance for other in following if other.order_ids and other.stance != Stance.BARE), None)
    is_only_a_name = part.stance == Stance.BARE and part.said.concepts.isdisjoint({"only", "refund", "money"})
    is_in_doubt = part.mention and is_only_a_name and next_said in (Stance.ASIDE, Stance.UNCLEAR)
    is_contrasted = any(other.words[:1] in (["not"], ["except"]) for other in following)
    return replace(part, stance=Stance.UNCLEAR) if is_in_doubt and not is_contrasted else part
