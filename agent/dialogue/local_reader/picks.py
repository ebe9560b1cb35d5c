"""Which items and how many, from the parts of a message that speak of one order."""

import re
from collections.abc import Sequence

from agent.dialogue.conversation import Conversation
from agent.dialogue.items import Picker, Picks
from agent.dialogue.local_reader import orders
from agent.dialogue.local_reader.parts import COMPLAINTS, Part, Stance
from agent.reading import Cue, Reading, Remark, Topic
from agent.reading.text import any_of, fold, tidy
from refunds.claims import goods
from refunds.models import Order

_BOTH = any_of("both, dono, दोनों, rendum, ரெண்டும், இரண்டும்")
_OUT_OF = re.compile(any_of("from, one, ek, se, remove, एक, से, oru, irundhu, ஒரு") + "|இருந்து")


def of(order: Order, parts: Sequence[Part], said: Reading, claim: str | None, conversation: Conversation) -> Picks:
    """Empty if the message does not say, or leaves a doubt."""
    state = conversation.state
    so_far = state.picks if order == conversation.order else Picks()
    was_asked = state.expecting == "items" and order == conversation.order
    adds = was_asked or Cue.LIKEWISE in said.cues
    picker = Picker(order, so_far.model_copy(update={"is_done": False}) if adds else Picks())
    naming = [part for part in parts if part.mention and not part.names_only_the_order]
    if said.order_ids and order != conversation.order and conversation.card:  # "I meant 1274, the pan one"
        naming = [part for part in naming if part.words[-1] not in ("one", "wala")]
    if (
        claim == Topic.CANCEL
        and "order" in said.concepts
        and any(_means_all(part) for part in parts if not part.mention)
    ):
        naming = [part for part in naming if not part.is_meant]
    singled_out = [part for part in naming if "only" in part.said.concepts and part.is_meant]
    if singled_out and (claim != Topic.MISSING_ITEM or was_asked):
        naming = [part for part in naming if part in singled_out or naming.index(part) > naming.index(singled_out[0])]
    if _is_in_doubt(naming, parts, said, conversation):
        return Picks()
    aside = {item.id for part in naming if part.stance == Stance.ASIDE for item in part.items}
    named = {item.id for part in naming for item in part.items} - aside
    loose = [part for part in parts if not part.mention and len(named) == 1]
    units = {
        item.id: _count(picker.most(item.id), [part for part in naming if item in part.items] + loose, claim)
        for each in naming
        for item in each.items
        if item.id in named
    }
    # "No, I have the belt, the wallet is missing" names the card's item only to take it off.
    if (
        conversation.card
        and said.opposes
        and Cue.LIKEWISE not in said.cues
        and set() < so_far.units.keys() < units.keys()
    ):
        return Picks()
    if units:
        rules_out = claim in (Topic.LATE, Topic.NOT_RECEIVED) and bool(aside or singled_out)
        return picker.picking(units).model_copy(update={"rules_out_the_rest": rules_out})
    if aside:
        return _all_but(aside, order, so_far, said)
    if was_asked and (answer := _answer(picker, so_far, parts, said, claim, conversation.text)):
        return answer
    if item_id := _priced(order, conversation.text, marked_only=not was_asked):
        return picker.picking({item_id: None})
    if conversation.card and len(so_far.units) == 1 and (counts := [n for part in parts for n in part.counts]):
        return picker.picking(dict.fromkeys(so_far.units, counts[0] if len(counts) == 1 else None))
    if conversation.card and len(so_far.units) == 1 and re.search(_BOTH, conversation.text.lower()):
        [item_id] = so_far.units
        return picker.picking({item_id: 2}) if picker.most(item_id) == 2 else Picks()
    return Picks(is_done=True) if is_for_everything(said, claim, conversation) else Picks()


def _is_in_doubt(naming: Sequence[Part], parts: Sequence[Part], said: Reading, conversation: Conversation) -> bool:
    was_asked = conversation.state.expecting == "items"
    if any(len(part.items) > 1 and not _means_all(part) for part in naming):
        return True
    if not (was_asked or conversation.card) and any(part.mention and not part.mention.is_by_noun for part in naming):
        return not any(part.mention and part.mention.is_by_noun for part in naming) or len(naming) > 1
    if len({part.items for part in naming}) > 1:
        is_corrected = Cue.INSTEAD in said.cues and not any(part.stance == Stance.ASIDE for part in naming)
        return is_corrected or any(part.stance == Stance.UNCLEAR for part in naming)
    # The complaint may be about a thing that they call by a word we don't know.
    is_elsewhere = any(part.said.claim and not part.mention for part in parts)
    return not was_asked and is_elsewhere and all(part.stance == Stance.UNCLEAR for part in naming) and bool(naming)


def _count(most: int, parts: Sequence[Part], claim: str | None) -> int | None:
    """Of "2 of the 4", the 2. Of "I ordered 4 and got 3", the one that is missing."""
    counts, arrived = set(), set()
    for part in parts:
        concepts = part.said.concepts
        says_it_came = "received" in concepts or ("only" in concepts and len(part.words) > 3)
        tells_what_came = (
            claim == Topic.MISSING_ITEM and says_it_came and not concepts & {"absent", "less", "not received"}
        )
        if tells_what_came or (concepts & {"fine", "keep"} and "fault" not in concepts):
            arrived.update(part.counts)
        else:
            counts.update(part.counts)
    fewer, rest = {count for count in counts if count < most}, {most - count for count in arrived if count < most}
    if (
        claim == Topic.MISSING_ITEM
        and len(counts) > 1
        and not any(part.said.concepts & {"absent", "less"} for part in parts)
    ):
        return None  # either could be what came
    if len(meant := fewer or rest) == 1:
        return meant.pop()
    is_all_they_say = counts == {most} and any(part.said.concepts & COMPLAINTS for part in parts if part.counts)
    is_an_answer = counts == {most} and sum(len(part.words) for part in parts) <= 5
    says_all = any(map(_means_all, parts)) or is_an_answer or (is_all_they_say and claim != Topic.MISSING_ITEM)
    return most if says_all and not (fewer or arrived) else None


def _means_all(part: Part) -> bool:
    return "all" in part.said.concepts and not part.said.wants_everything


def _all_but(aside: set[str], order: Order, so_far: Picks, said: Reading) -> Picks:
    picker = Picker(order, Picks())
    rest = [item.id for item in goods.items_of(order) if item.id not in aside]
    if so_far.is_done and (kept := {id: n for id, n in (so_far.units or dict.fromkeys(rest)).items() if id in rest}):
        return picker.picking({id: count or picker.most(id) for id, count in kept.items()})
    if rest and (said.concepts & {"all", "except"} or Cue.THE_REST in said.cues):
        return picker.picking({id: picker.most(id) for id in rest})
    return Picks()


def _answer(
    picker: Picker, so_far: Picks, parts: Sequence[Part], said: Reading, claim: str | None, text: str
) -> Picks | None:
    """To "which item?" or "how many?", when it names none."""
    if picker.counting:
        count = _count(picker.most(picker.counting), parts, claim)
        return picker.picking({picker.counting: count}) if count else None
    if so_far.units and said.remark == Remark.NO:
        return so_far.model_copy(update={"is_done": True})
    places = [int(n) for n in re.findall(r"\d\d?", text)] if re.fullmatch(r"(?:\d\d?\W*(?:and )?)+", text) else []
    item_ids = [picker.at(place) for place in places or [said.list_position or 0]]
    return picker.picking(dict.fromkeys(filter(None, item_ids))) if all(item_ids) else None


def _priced(order: Order, text: str, *, marked_only: bool) -> str | None:
    prices = orders.prices_in(fold(tidy(text)), marked_only=marked_only) - {order.total_paise}
    fitting = [
        item.id for item in goods.items_of(order) if {item.paid_paise, item.paid_paise // item.quantity} & prices
    ]
    return fitting[0] if len(fitting) == 1 else None


def is_for_everything(said: Reading, claim: str | None, conversation: Conversation) -> bool:
    order = conversation.order
    if re.search(_BOTH, conversation.text.lower()) and order and len(order.items or ()) > 2:
        return False
    if (
        "all" in said.concepts
        and "except" not in said.concepts
        and not (conversation.card and (said.names_amount or said.opposes))
    ):
        return conversation.state.expecting == "items" or not (
            said.wants_everything or said.concepts & {"received", "fine"}
        )
    names_the_order = said.order_ids or (said.concepts & {"order", "delivery"} and Cue.ANOTHER not in said.cues)
    is_of_a_part = said.concepts & {"goods", "only", "except"} or _OUT_OF.search(conversation.text.lower())
    is_whole_by_nature = claim == Topic.CANCEL or conversation.state.expecting == "items"
    return bool(is_whole_by_nature and names_the_order and not is_of_a_part)
