"""Which topic a message has, in the light of its parts, of the question that was asked and of where the parcel is."""

import re
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from agent import reading
from agent.dialogue.answers import tracking
from agent.dialogue.conversation import Conversation
from agent.dialogue.items import Picks
from agent.dialogue.local_reader.parts import ERRANDS, Part, Stance
from agent.dialogue.understanding import OrderRequest
from agent.reading import Cue, Intent, Reading, Remark, Topic
from agent.reading.meaning import PLAIN_WORDS
from refunds.claims.goods import Progress
from refunds.models import HOLDING_MONEY, Order, Status

NAMES_THE_REFUND = {"refund", "request", "back", "return", "money", "not refund", "not back", "not return", "not money"}

_ASKS_IN_GENERAL = re.compile(
    r"(?:what (?:happens )?if .*|can (?:i|we) return (?!(?:it|my|this|that|the|order)\b)\w+(?: \w+)?\?)"
)
_SAYS_NOTHING_NEW = {Cue.THE_ONE, Cue.CHANGE_OF_MIND, Cue.WRONG_TAP}
# The last three are how the Hindi for "changed", "went" and "give" are read.
_AFTER_ALL = {"regret", "refund", "money", "back", "mine", "want", "order", "give", "substitute", "absent", "two"}
_JUST_AFTER = timedelta(minutes=30)
_ABOUT_THE_GOODS = (Topic.UNWANTED, Topic.DAMAGED, Topic.WRONG_ITEM, Topic.MISSING_ITEM)
# Once a person is fetched we only listen, so a doubtful reading needs one of its own words.
_VOUCHED_FOR_BY = {
    Topic.EXCHANGE: {"substitute", "variant", "change"},
    Topic.CHANGE_ORDER: {"address", "change", "substitute"},
    Topic.PAID_NO_ORDER: {"charge", "not order"},
    Topic.HUMAN: {"person", "support", "talk", "appeal", "decision"},
}


def sure_topic(said: Reading) -> Topic | None:
    is_clear = said.sure and not said.rivals and (said.claim or said.topic in (*ERRANDS, Topic.WITHDRAW))
    return said.topic if is_clear else None


def retraction(conversation: Conversation) -> str | None:
    """If a burst takes back what it began with, all that it says after that."""
    lines = conversation.text.split("\n")
    for place in range(len(lines) - 1, 0, -1):
        said, before = reading.read(lines[place], may_answer=True), reading.read("\n".join(lines[:place]))
        refuses = said.sure and (said.remark in (Remark.NO, Remark.OBJECT) or said.topic == Topic.WITHDRAW)
        refuses |= "not return" in said.concepts or (
            "not substitute" in said.concepts and before.topic == Topic.EXCHANGE
        )
        refuses &= said.concepts.isdisjoint({"refund", "money"})
        refuses &= not (before.topic in ERRANDS and "not refund" in said.concepts)  # they asked for none
        keeps = said.remark == Remark.KEEP or "not cancel" in said.concepts
        is_a_request = before.sure and (before.intent == Intent.REFUND_REQUEST or before.topic in ERRANDS)
        # After "cancel my order", "I don't need it" says the same again.
        if is_a_request and (
            keeps or (refuses and (before.topic != Topic.CANCEL or said.remark == Remark.NO or "drop" in said.concepts))
        ):
            return "\n".join(lines[place + 1 :])
    return None


def clarified(said: Reading, parts: list[Part], conversation: Conversation) -> Reading:
    """A long message blurs what one of its parts says plainly."""
    spoken = [part.said for part in parts if part.stance != Stance.ASIDE and _is_vouched_for(part.said)]
    plain = {topic: each for each in spoken if (topic := sure_topic(each))}
    if Topic.WITHDRAW in plain and (conversation.card or conversation.unfinished) and not said.names_amount:
        return _with_meaning_of(plain[Topic.WITHDRAW], said)
    plain.pop(Topic.WITHDRAW, None)
    for vague in (Topic.OTHER, Topic.UNWANTED):  # "it is torn, and I want to return it" is a claim for the damage
        if len(plain) > 1:
            plain.pop(vague, None)
    is_blurred = not said.sure or said.rivals or said.topic in (Topic.OTHER, Topic.UNWANTED, Topic.WITHDRAW)
    if is_blurred and len(plain) == 1 and not (conversation.card and said.remark == Remark.OBJECT):
        said = _with_meaning_of(plain.popitem()[1], said)
    return _within_reason(said, parts, conversation)


def _within_reason(said: Reading, parts: list[Part], conversation: Conversation) -> Reading:
    asks_for_money = "refund" in said.concepts or {"money", "back"} <= said.concepts or said.names_amount
    is_contested = not said.sure or asks_for_money or (conversation.card and said.opposes)
    if said.topic in _VOUCHED_FOR_BY and is_contested and not _is_vouched_for(said):
        intent = Intent.REFUND_REQUEST if asks_for_money else Intent.OTHER
        said = replace(said, intent=intent, sure=False, topic=Topic.OTHER, remark=None)
    if follow_up := _follow_up(said, parts, conversation):
        return follow_up
    concepts, is_after_a_refund = said.concepts, conversation.card or conversation.unfinished
    takes_back = "keep" in concepts or ("request" in concepts and concepts & {"cancel", "drop", "back"})
    if (
        takes_back
        and conversation.unfinished
        and concepts & NAMES_THE_REFUND
        and not (conversation.card or said.names_amount)
    ):
        is_sure = said.sure and said.topic == Topic.WITHDRAW
        return (
            replace(said, intent=Intent.OTHER, sure=is_sure, topic=Topic.WITHDRAW, claim=None, remark=None)
            if said.remark != Remark.KEEP
            else said
        )
    may_cancel = said.remark == Remark.OBJECT or said.topic in (
        Topic.WITHDRAW,
        Topic.LATE,
        Topic.WHERE_IS_ORDER,
        Topic.UNWANTED,
    )
    if (
        may_cancel
        and "cancel" in concepts
        and concepts.isdisjoint(NAMES_THE_REFUND - {"back"})
        and not conversation.card
    ):
        return _as_claim(said, Topic.CANCEL)
    if (
        conversation.state.expecting
        and said.remark in (Remark.OBJECT, Remark.FINE)
        and any(part.order_ids for part in parts)
    ):
        return replace(said, intent=Intent.REFUND_REQUEST, remark=None)  # "not the kurta" is half an answer
    if said.topic == Topic.WITHDRAW and not (said.sure or is_after_a_refund):
        return replace(said, topic=Topic.REFUND_STATUS if concepts & NAMES_THE_REFUND else Topic.OTHER)
    is_a_statement = said.topic == Topic.OTHER and not (
        Cue.LIKEWISE in said.cues or said.remark or said.claim or said.names_amount or said.order_ids
    )
    if (
        conversation.state.expecting == "reason"
        and is_a_statement
        and "?" not in conversation.text
        and conversation.text[2:]
    ):
        return _as_claim(said, Topic.OTHER, *_ABOUT_THE_GOODS)  # no set of examples holds every reason
    return said


def _follow_up(said: Reading, parts: list[Part], conversation: Conversation) -> Reading | None:
    """What names nothing goes on from where we were."""
    state, last = conversation.state, conversation.last_refund
    named = [claim for claim, plain in PLAIN_WORDS.items() if plain & said.concepts]
    counted = {item.id: part.counts for part in parts for item in part.items}
    is_as_before = last and counted and counted == {id: [units] for id, units in last.claimed_items.items()}
    may_be_a_second_lot = said.claim or said.cues - _SAYS_NOTHING_NEW
    if last and is_as_before and last.status in HOLDING_MONEY and not may_be_a_second_lot:
        return replace(said, intent=Intent.REFUND_STATUS, sure=True, topic=Topic.REFUND_STATUS, remark=None)
    if _wants_it_after_all(said, parts, conversation):
        return replace(_as_claim(said, Topic.OTHER), claim=None, cues=said.cues | {Cue.IT})
    if state.expecting == "reason" and "offer" in said.concepts and "fault" not in said.concepts:
        return _as_claim(said, Topic.OTHER)
    if last and last.status in (Status.DENIED, Status.REJECTED) and said.concepts & {"appeal", "person"}:
        return replace(said, intent=Intent.HUMAN, sure=True, topic=Topic.HUMAN, claim=None, remark=Remark.APPEAL)
    if (
        state.expecting == "reason"
        and named
        and said.remark != Remark.NO  # "never mind"
        and said.topic in (Topic.OTHER, Topic.REFUND_STATUS)
        and "?" not in conversation.text
    ):
        expected = [claim for claim in named if claim in (state.claim, *state.rivals)]
        return _as_claim(said, *map(Topic, expected or named))
    if {part.stance for part in parts if part.said.order_ids} >= {Stance.ASIDE, Stance.BARE} and said.topic in (
        Topic.OTHER,
        Topic.WITHDRAW,
        Topic.REFUND_STATUS,
    ):
        return replace(said, intent=Intent.REFUND_REQUEST, topic=Topic.OTHER, remark=None)  # "don't refund A, refund B"
    if said.topic == Topic.OTHER and not said.claim and said.order_ids and said.concepts & {"where", "status"}:
        return replace(said, intent=Intent.OTHER, sure=True, topic=Topic.WHERE_IS_ORDER, remark=None)
    if state.expecting == "reason" and last and Cue.LIKEWISE in said.cues and not named:  # "same"
        return replace(said, intent=Intent.REFUND_REQUEST, topic=Topic.OTHER, claim=None, rivals=(), remark=None)
    orders = [conversation.orders[number] for number in said.order_ids]
    is_of_a_lost_parcel = orders and tracking.never_arrives(orders[0]) and "not_received" in named
    if said.topic == Topic.REFUND_STATUS and is_of_a_lost_parcel and not orders[0].refunds.exists():
        return _as_claim(said, Topic.NOT_RECEIVED)
    is_stated = "?" not in conversation.text and said.concepts.isdisjoint(
        {"policy", "if", "usually", "how much", "days"}
    )
    if said.topic == Topic.POLICY_QUESTION and len(named) == 1 and is_stated and Cue.LIKEWISE in said.cues:
        return _as_claim(said, Topic(named[0]))
    wants_no_money = "not refund" in said.concepts and said.concepts.isdisjoint({"refund", "money"})
    if said.claim in _ABOUT_THE_GOODS and wants_no_money and not conversation.card:  # so it is something else
        return replace(said, intent=Intent.HUMAN, topic=Topic.HUMAN, claim=None, rivals=())
    if (
        said.claim
        and _ASKS_IN_GENERAL.fullmatch(conversation.text.lower())
        and not any(part.order_ids for part in parts)
    ):
        return replace(said, intent=Intent.POLICY_QUESTION, topic=Topic.POLICY_QUESTION, claim=None, subject=said.claim)
    if (
        not (last and last.confirmed_at)
        or any(part.order_ids for part in parts)
        or said.concepts & {"order", "delivery", "goods"}
    ):
        return None
    asks_when = (
        said.concepts & {"when", "how much"} and said.intent != Intent.REFUND_REQUEST and said.subject != "window"
    )
    still_waits = state.topic == Topic.REFUND_STATUS and said.topic == Topic.NOT_RECEIVED
    if (asks_when and said.topic != Topic.HUMAN and "usually" not in said.concepts) or still_waits:
        return replace(said, intent=Intent.REFUND_STATUS, sure=True, topic=Topic.REFUND_STATUS, claim=None, remark=None)
    return None


def _wants_it_after_all(said: Reading, parts: list[Part], conversation: Conversation) -> bool:
    """Just after turning a refund down, “I changed my mind” is about the refund, and not about the goods."""
    last = conversation.last_refund
    if not last or last.status != Status.WITHDRAWN or conversation.card or conversation.state.is_for_refund:
        return False
    is_of_that_order = all(set(part.order_ids) <= {last.order.number} and not part.items for part in parts)
    if not is_of_that_order or Cue.ANOTHER in said.cues or timezone.now() - last.updated_at > _JUST_AFTER:
        return False
    if last.confirmed_at and "refund" not in said.concepts:  # they may only be saying why they withdrew it
        return False
    if Cue.WRONG_TAP in said.cues:
        return bool(said.concepts & {"regret", "not regret"}) and said.concepts <= {*_AFTER_ALL, "not", "not regret"}
    if said.remark == Remark.AGREE:
        return Cue.IT in said.cues and not (said.concepts or conversation.state.offer)
    return said.claim == Topic.UNWANTED and Cue.CHANGE_OF_MIND in said.cues and said.concepts <= _AFTER_ALL


def _is_vouched_for(said: Reading) -> bool:
    own_words = _VOUCHED_FOR_BY.get(said.topic) or PLAIN_WORDS.get(said.topic)
    return own_words is None or not own_words.isdisjoint(said.concepts)


def _with_meaning_of(part: Reading, whole: Reading) -> Reading:
    return replace(whole, intent=part.intent, sure=True, topic=part.topic, claim=part.claim, rivals=(), remark=None)


def _as_claim(said: Reading, claim: Topic, *rivals: Topic) -> Reading:
    return replace(said, intent=Intent.REFUND_REQUEST, sure=True, topic=claim, claim=claim, rivals=rivals, remark=None)


def changes_the_claim(said: Reading, conversation: Conversation) -> bool:
    """An answer about the order or its items changes no claim in passing, and "I don't want it" is no return."""
    state = conversation.state
    if not (state.is_for_refund and state.claim) or state.expecting == "reason":
        return True
    is_only_an_answer = state.expecting and not state.rivals and not _starts_over(said, conversation)
    if not sure_topic(said) or is_only_an_answer:
        return False
    plain = PLAIN_WORDS.get(said.claim or "", set()) - {"regret", "less"}
    is_only_of_the_card = said.claim == Topic.WRONG_ITEM and said.concepts & {"order", "money"}  # "wrong order"
    return bool(plain & said.concepts) and not is_only_of_the_card


def _starts_over(said: Reading, conversation: Conversation) -> bool:
    """Asked which order, they make a whole request. “The one that came late” only says which."""
    state = conversation.state
    if state.expecting != "order" or said.claim == Topic.UNWANTED or Cue.THE_ONE in said.cues:
        return False
    return bool(said.order_ids) and ("refund" in said.concepts or state.claim in (Topic.UNWANTED, Topic.OTHER))


def weighed(request: OrderRequest, order: Order, said: Reading, conversation: Conversation) -> OrderRequest:
    """People call a lost parcel late or missing, and an item that was left out of the box not received."""
    state, progress = conversation.state, tracking.progress_of(order)
    if tracking.never_arrives(order) and request.claim in (
        Topic.LATE,
        Topic.MISSING_ITEM,
        Topic.NOT_RECEIVED,
        Topic.CANCEL,
    ):
        return request.model_copy(update={"claim": Topic.NOT_RECEIVED, "rivals": ()})
    if state.expecting == "reason":
        # Only its own words settle a claim that is in doubt. A guess that is made twice is still a guess.
        is_said_twice = request.claim == state.claim != Topic.OTHER and _is_vouched_for(said)
        return request.model_copy(update={"rivals": ()}) if is_said_twice else request
    has_arrived = Progress.DELIVERED in progress
    if request.claim == Topic.LATE and not has_arrived and said.concepts.isdisjoint({"received", *NAMES_THE_REFUND}):
        return request.model_copy(update={"rivals": (*request.rivals, Topic.NOT_RECEIVED)})
    is_of_the_parcel = request.picks == Picks() and said.concepts & {"order", "not order", "delivery", "not delivery"}
    if request.claim == Topic.NOT_RECEIVED and is_of_the_parcel and _is_vouched_for(said):
        return request.model_copy(update={"rivals": tuple(set(request.rivals) - {Topic.MISSING_ITEM})})
    names_some = 0 < len({*request.picks.units, *request.picks.to_count}) < len(order.items or ())
    if request.claim == Topic.NOT_RECEIVED and progress == {Progress.DELIVERED} and names_some:
        return request.model_copy(update={"rivals": (*request.rivals, Topic.MISSING_ITEM)})
    return request
