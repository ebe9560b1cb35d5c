"""What a message does to the open card: whether it opposes it, and what it says is wrong."""

from collections.abc import Sequence

from agent.dialogue.conversation import Conversation
from agent.dialogue.items import Picks
from agent.dialogue.local_reader.claims import NAMES_THE_REFUND
from agent.dialogue.local_reader.parts import Part, Stance
from agent.dialogue.replies import Slot
from agent.dialogue.understanding import OrderRequest
from agent.reading import Cue, Reading, Remark, Topic


def opposes(said: Reading, requests: Sequence[OrderRequest], conversation: Conversation) -> bool:
    card = conversation.card
    if card and card.claim == Topic.CANCEL and said.topic == Topic.CANCEL and "not cancel" not in said.concepts:
        return not said.concepts.isdisjoint(
            {"not", "not not", "unwanted", "drop", "only"}
        )  # it is what the card offers
    if said.concepts & {"photo", "not photo"} and said.concepts.isdisjoint(
        {"cancel", "drop", "not refund", "not want"}
    ):
        return False  # they can say so again once they have confirmed
    adds = Cue.LIKEWISE in said.cues and Cue.INSTEAD not in said.cues and any(request.order_id for request in requests)
    return (said.opposes or Cue.INSTEAD in said.cues or said.remark == Remark.KEEP) and not adds


def gives_up(requests: Sequence[OrderRequest], said: Reading, conversation: Conversation) -> bool:
    """“Only 79? Forget it” corrects nothing, and nor does “I don't want it”."""
    card = conversation.card
    if not (card and said.opposes) or any(each.order_id not in (None, card.order.number) for each in requests):
        return False
    asks_for_a_sum = said.amount_paise not in (None, card.amount_paise, card.fee_paise)
    is_dropped = said.concepts & {"drop", "not want", "not refund"} and not asks_for_a_sum
    names_another = any(each.picks not in (Picks(), conversation.state.picks) for each in requests)
    return bool(is_dropped and not names_another) or (said.claim not in (None, Topic.CANCEL) and not requests)


def what_is_wrong(
    requests: Sequence[OrderRequest], parts: Sequence[Part], said: Reading, conversation: Conversation
) -> Slot | None:
    """When the message does not say what would be right."""
    card, request = conversation.card, requests[0] if requests else OrderRequest()
    if (
        not card
        or request.order_id not in (None, card.order.number)
        or request.names_amount
        or request.picks != Picks()
    ):
        return None
    concepts = {concept.removeprefix("not ") for concept in said.concepts}
    is_mistaken = bool("wrong" in concepts or said.concepts & {"not order", "not goods"} or Cue.ANOTHER in said.cues)
    is_mistaken &= request.claim != Topic.WRONG_ITEM
    gives_up = bool(said.concepts & {"keep", "drop", "not refund", "not want"})
    names_items = (
        card.order.items
        and any(part.mention for part in parts)
        and not gives_up
        and request.claim in (None, card.claim)
    )
    disowns_it = any(part.stance == Stance.ASIDE and part.said.order_ids for part in parts) and not gives_up
    wrong: dict[Slot, object] = {
        "amount": "less" in concepts or {"wrong", "money"} <= concepts or "too much" in conversation.text,
        "order": disowns_it
        or (is_mistaken and ("order" in concepts or (Cue.ANOTHER in said.cues and not card.order.items))),
        "items": names_items
        or (is_mistaken and card.order.items and ("goods" in concepts or Cue.ANOTHER in said.cues)),
    }
    return next((slot for slot, is_wrong in wrong.items() if is_wrong), None)


def is_a_bare_cancel(said: Reading, parts: Sequence[Part]) -> bool:
    may_cancel = said.remark in (Remark.NO, Remark.OBJECT) or said.topic in (Topic.CANCEL, Topic.WITHDRAW)
    names_something = said.concepts & {"order", "delivery", "goods", *NAMES_THE_REFUND} or any(
        part.order_ids for part in parts
    )
    return may_cancel and "cancel" in said.concepts and not names_something


def wavers(said: Reading, requests: Sequence[OrderRequest]) -> bool:
    is_about_nothing_else = all(request.picks == Picks() and not request.order_id for request in requests)
    regrets = (
        "regret" in said.concepts and said.concepts.isdisjoint({"refund", "back", "return"}) and is_about_nothing_else
    )
    keeps = "keep" in said.concepts and said.remark != Remark.KEEP and not said.names_amount
    return regrets or keeps or (said.sure and said.remark == Remark.OBJECT)
