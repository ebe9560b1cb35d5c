"""Asks which items a claim is for, and how many units of each, and knows the buttons that answer."""

from collections.abc import Iterator, Mapping

from django.conf import settings
from django.utils import translation
from pydantic import BaseModel

from agent.dialogue import masking, phrases, quick_replies
from agent.dialogue.replies import Reply
from refunds.claims import goods
from refunds.ledger import parts
from refunds.models import Order

ITEMS_LISTED = 20  # any other can be typed by name
UNITS_LISTED = 6  # and any other number too


class Picks(BaseModel, frozen=True):
    """What the customer has picked so far. If they are done and there are no units, they mean everything."""

    units: dict[str, int] = {}
    to_count: tuple[str, ...] = ()  # items that are picked, but not yet how many
    is_several: bool = False
    is_done: bool = False
    rules_out_the_rest: bool = False  # "only the dupatta", unlike "my dupatta has not come"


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
        if len(items) == 1 and self._picks == Picks():
            self._picks = Picks(to_count=(items[0].id,))

    @property
    def has_a_choice(self) -> bool:
        return sum(self._most.values()) > 1

    def question(self) -> Reply:
        if self._picks.to_count:
            text = phrases.say("how_many", name=self._names[self._picks.to_count[0]])
        else:
            listed = "\n".join(f"{place}. {self._names[id]}" for place, id in enumerate(self._listed(), start=1))
            phrase = "any_other_item" if self._picks.units else "first_item" if self._picks.is_several else "which_item"
            text = phrases.say(phrase, order=self._number, items=listed)
        return Reply(text, "items", choices=tuple({"label": text, "text": text} for text, _ in self._buttons()))

    def tapped(self, text: str) -> Picks | None:
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                buttons = {quick_replies.spelling(label): picks for label, picks in self._buttons()}
            if picks := buttons.get(quick_replies.spelling(text)):
                return picks
        return None

    @property
    def counting(self) -> str | None:
        """The item whose units are being asked for."""
        return next(iter(self._picks.to_count), None)

    def at(self, place: int) -> str | None:
        """The item at that place in the list, counted from 1, or from the end."""
        listed = self._listed()
        return listed[place - 1 if place > 0 else place] if 0 < abs(place) <= len(listed) else None

    def picking(self, units: Mapping[str, int | None]) -> Picks:
        """With these as well. A count that is not given, or is more than there are, is asked for."""
        counted = {id: 1 if self._most[id] == 1 else count for id, count in units.items()}
        known = {id: count for id, count in counted.items() if count and count <= self._most[id]}
        to_count = dict.fromkeys(id for id in (*self._picks.to_count, *units) if id not in known)
        return self._next(self._picks.units | known, tuple(to_count))

    def most(self, item_id: str) -> int:
        return self._most[item_id]

    def _buttons(self) -> Iterator[tuple[str, Picks]]:
        if self._picks.to_count:
            item_id = self._picks.to_count[0]
            most = self._most[item_id]
            for units in [*range(1, min(most, UNITS_LISTED)), most]:
                yield f"{units} × {self._names[item_id]}", self.picking({item_id: units})
            return
        for item_id in self._listed():
            yield self._names[item_id], self.picking({item_id: None})
        if self._picks.units:
            yield quick_replies.text_of("no_more_items"), self._picks.model_copy(update={"is_done": True})
            return
        if not self._picks.is_several and sum(self._most.values()) > 2:
            yield quick_replies.text_of("several_items"), Picks(is_several=True)
        yield quick_replies.text_of("all_items"), Picks(is_done=True)

    def _listed(self) -> list[str]:
        return [item_id for item_id in self._names if item_id not in self._picks.units][:ITEMS_LISTED]

    def _next(self, units: dict[str, int], to_count: tuple[str, ...]) -> Picks:
        may_add = self._picks.is_several and len(units) < len(self._names)
        return Picks(
            units=units, to_count=to_count, is_several=self._picks.is_several, is_done=not (to_count or may_add)
        )


def _distinct(names: dict[str, str]) -> dict[str, str]:
    """A button's text must come back as it was sent, and be no other button's."""
    taken, distinct = set(quick_replies.by_spelling()), {}
    for place, (item_id, name) in enumerate(names.items(), start=1):
        name = masking.mask(" ".join(name.split()))
        while quick_replies.spelling(name) in taken:
            name = f"{name} [{place}]"
        taken.add(quick_replies.spelling(name))
        distinct[item_id] = name
    return distinct
