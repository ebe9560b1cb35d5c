"""Asks which items a claim is for, and how many units of each, and reads the answers."""

import re
from collections.abc import Iterator

from django.conf import settings
from django.utils import translation
from pydantic import BaseModel

from agent.dialogue import masking, phrases, quick_replies
from agent.dialogue.replies import TemplateReply
from agent.reading import Act
from agent.reading.acts import plain_act
from agent.reading.text import fold, tidy, vocabulary
from refunds.claims import goods
from refunds.ledger import parts
from refunds.models import Order

ITEMS_LISTED = 20  # any other can be typed by name
UNITS_LISTED = 6  # and any other number too

_FILLERS = vocabulary("the and only just my of please x × aur sirf wala और सिर्फ वाला மற்றும் மட்டும்")
_ALL = vocabulary("all everything both sab sabhi dono सब सभी दोनों எல்லாம் அனைத்தும் இரண்டும்")
_NUMBERS = {
    word: number
    for number, words in enumerate(["one ek एक ஒன்று", "two दो இரண்டு", "three teen तीन மூன்று"], start=1)
    for word in vocabulary(words)
}


class Picks(BaseModel, frozen=True):
    """What the customer has picked so far. If they are done and there are no units, they mean everything."""

    units: dict[str, int] = {}
    to_count: tuple[str, ...] = ()  # items that are picked, but not yet how many
    is_several: bool = False
    is_done: bool = False


class Picker:
    def __init__(self, order: Order, picks: Picks) -> None:
        items, held = goods.items_of(order), parts.held_units(order)
        self._number = order.number
        # What is refunded already can be picked too: to leave it out would steer them to claim for something else.
        self._most = {item.id: max(item.quantity - held.get(item.id, 0), 1) for item in items}
        self._names = _distinct({item.id: str(item) for item in items})
        is_stale = any(
            units > self._most.get(id, 0) for id, units in (dict.fromkeys(picks.to_count, 1) | picks.units).items()
        )
        self._picks = Picks() if is_stale else picks
        if len(items) == 1 and not self._picks.is_done:
            self._picks = Picks(to_count=(items[0].id,))

    @property
    def has_a_choice(self) -> bool:
        return sum(self._most.values()) > 1

    def question(self) -> TemplateReply:
        if self._picks.to_count:
            text = phrases.say("how_many", name=self._names[self._picks.to_count[0]])
        else:
            listed = "\n".join(f"{place}. {self._names[id]}" for place, id in enumerate(self._listed(), start=1))
            phrase = "any_other_item" if self._picks.units else "first_item" if self._picks.is_several else "which_item"
            text = phrases.say(phrase, order=self._number, items=listed)
        return TemplateReply(text, "items", choices=tuple({"label": text, "text": text} for text, _ in self._buttons()))

    def answer(self, text: str) -> Picks | None:
        """None if the text is no answer to the question."""
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                tapped = {quick_replies.spelling(label): picks for label, picks in self._buttons()}
            if (spelling := quick_replies.spelling(text)) in tapped:
                return tapped[spelling]
        if self._picks.units and not self._picks.to_count and plain_act(fold(tidy(text))) == Act.NO:
            return self._picks.model_copy(update={"is_done": True})
        return self._typed_count(text) if self._picks.to_count else self._typed_items(text)

    def _buttons(self) -> Iterator[tuple[str, Picks]]:
        if self._picks.to_count:
            item_id = self._picks.to_count[0]
            most = self._most[item_id]
            for units in [*range(1, min(most, UNITS_LISTED)), most]:
                yield f"{units} × {self._names[item_id]}", self._counted(units)
            return
        for item_id in self._listed():
            yield self._names[item_id], self._with([item_id])
        if self._picks.units:
            yield quick_replies.text_of("no_more_items"), self._picks.model_copy(update={"is_done": True})
            return
        if not self._picks.is_several and sum(self._most.values()) > 2:
            yield quick_replies.text_of("several_items"), Picks(is_several=True)
        yield quick_replies.text_of("all_items"), Picks(is_done=True)

    def _listed(self) -> list[str]:
        return [item_id for item_id in self._names if item_id not in self._picks.units][:ITEMS_LISTED]

    def _with(self, item_ids: list[str]) -> Picks:
        units = self._picks.units | {item_id: 1 for item_id in item_ids if self._most[item_id] == 1}
        return self._next(units, tuple(item_id for item_id in item_ids if self._most[item_id] > 1))

    def _counted(self, units: int) -> Picks:
        return self._next(self._picks.units | {self._picks.to_count[0]: units}, self._picks.to_count[1:])

    def _next(self, units: dict[str, int], to_count: tuple[str, ...]) -> Picks:
        may_add = self._picks.is_several and len(units) < len(self._names)
        return Picks(
            units=units, to_count=to_count, is_several=self._picks.is_several, is_done=not (to_count or may_add)
        )

    def _typed_count(self, text: str) -> Picks | None:
        item_id = self._picks.to_count[0]
        said = _words(text)
        rest = [word for word in said if word not in _words(self._names[item_id])] if len(said) > 1 else said
        if len(rest) != 1:
            return None
        units = self._most[item_id] if rest[0] in _ALL else _number(rest[0])
        return self._counted(units) if 1 <= units <= self._most[item_id] else None

    def _typed_items(self, text: str) -> Picks | None:
        """Places in the list, or words that each fit one name. Any other word may be a "not", so it is asked again."""
        said, listed = _words(text), self._listed()
        if len(said) == 1 and said[0] in _ALL:
            return Picks(is_done=True)
        if said and all(word.isdecimal() and 1 <= _number(word) <= len(listed) for word in said):
            return self._with(list(dict.fromkeys(listed[_number(word) - 1] for word in said)))
        names = {item_id: set(_words(name)) for item_id, name in self._names.items()}
        picked = []
        for part in re.split(r",|&| (?:and|aur|और|மற்றும்) ", fold(text)):
            wanted = set(_words(part)) - {"one"}
            fitting = [item_id for item_id, name in names.items() if wanted <= name]
            if not wanted or len(fitting) != 1:
                return None
            picked += fitting
        return self._with(list(dict.fromkeys(picked)))


def _distinct(names: dict[str, str]) -> dict[str, str]:
    """A button's text must come back as it was sent, and be no other button's."""
    taken, distinct = set(quick_replies.by_spelling()), {}
    for place, (item_id, name) in enumerate(names.items(), start=1):
        name = masking.mask(" ".join(name.split()), is_order=lambda _: False, mistyped_too=True)
        while quick_replies.spelling(name) in taken:
            name = f"{name} [{place}]"
        taken.add(quick_replies.spelling(name))
        distinct[item_id] = name
    return distinct


def _words(text: str) -> list[str]:
    """Without plurals, and without the words that tell nothing."""
    found = re.findall(r"[^\s.,!()\[\]]+", fold(tidy(text)))
    return [word.removesuffix("s") if len(word) > 3 else word for word in found if word not in _FILLERS]


def _number(word: str) -> int:
    return int(word) if word.isdecimal() and len(word) < 10 else _NUMBERS.get(word, 0)
