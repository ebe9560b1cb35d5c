"""How a turn ends. When a tool's result answers the customer, code ends it, in the ledger's own words."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.dialogue import phrases
from agent.dialogue.answers import refund_status, summaries
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.replies import Reply
from agent.dialogue.state import DialogueState
from agent.models import Message, Turn
from agent.reading import Topic
from agent.tools.observations import Observation, results_of
from agent.turn.stopping import GiveUpReport, Rule
from refunds import notices
from refunds.claims.kinds import Claim
from refunds.claims.rules import Route, rule_for
from refunds.eligibility import Denial
from refunds.ledger import assessments
from refunds.models import ACCEPTED, HOLDING_MONEY, Order, Refund, Status
from refunds.notices import claim_values, wording
from refunds.policy import versions as policy_versions

_CANNOT = {Topic.EXCHANGE: "cannot_exchange", Topic.CHANGE_ORDER: "cannot_change", Topic.PAID_NO_ORDER: "cannot_trace"}


@dataclass(frozen=True)
class Replied:
    reply: Reply
    author: str = "ledger"
    card: Refund | None = None  # which is put to them again
    own_words: str = ""  # a model's, which have passed both checks


@dataclass(frozen=True)
class ReachedLedger:
    """The ledger has written a notice about this refund, and that is the reply."""

    refund_id: str


@dataclass(frozen=True)
class HandedOff:
    reply: Reply
    order_number: str = ""
    awaits_person: bool = True  # a question that is passed on holds nothing else up


@dataclass(frozen=True)
class GaveUp:
    """After too many misses. The case has still to be opened."""

    interpretation: Interpretation


@dataclass(frozen=True)
class Stopped:
    rule: Rule
    report: GiveUpReport
    order_number: str = ""


@dataclass(frozen=True)
class Folded:
    """The next turn answers this message with its own."""


Outcome = Replied | ReachedLedger | HandedOff | GaveUp | Stopped | Folded


@dataclass(frozen=True)
class Ineligible:
    """Not yet an outcome: the denial has still to be recorded."""

    order: Order
    claim: Claim
    amount_paise: int | None


@dataclass(frozen=True)
class ForAPerson:
    """Not yet an outcome: the case has still to be opened."""

    order: Order
    claim: Claim


def after_step(
    step: Sequence[Observation], turn: Turn, interpretation: Interpretation
) -> Outcome | Ineligible | ForAPerson | None:
    """Only reads."""
    if issued := results_of("issue_refund", step):
        return ReachedLedger(issued[0]["refund_id"])
    if overtaken := [seen for seen in step if seen.error_code == "refund_in_progress"]:  # since the check passed
        order = turn.session.customer.orders.get(number=overtaken[0].args["order_id"])
        return Replied(Reply(refund_status.text(order), closes_request=True))
    if cases := results_of("hand_off", step):
        return _after_handoff(cases[0]["case_id"], interpretation)
    if results_of("send_customer_email", step):
        return Replied(Reply(phrases.say("emailed")))
    checks = results_of("check_eligibility", step)
    if checks and not any(check["eligible"] for check in checks):
        return _after_failed_check(checks[0], turn, interpretation)
    if (statuses := results_of("get_refund_status", step)) and not interpretation.said.wants_refund:
        orders = turn.session.customer.orders.filter(number__in=[status["order_id"] for status in statuses])
        return _status_reply(list(orders.order_by("-placed_at")), turn, interpretation)
    return None


def reminder_of(card: Refund, *, is_a_miss: bool = False, is_small_talk: bool = False) -> Replied:
    text = phrases.say("go_ahead", status=notices.status_text(card))
    return Replied(Reply(text, is_a_miss=is_a_miss, is_small_talk=is_small_talk), card=card)


def handed_off(case_id: str, why: str, order: Order | None) -> HandedOff:
    told = " ".join(filter(None, [why, phrases.say("handed_off", case=case_id), phrases.say("we_will_reply")]))
    return HandedOff(Reply(told, closes_request=True), order.number if order else "")


def _after_handoff(case_id: str, interpretation: Interpretation) -> HandedOff:
    topic = interpretation.said.topic
    if interpretation.awaits_person:
        text = phrases.say("case_open", case=case_id)
        return HandedOff(
            Reply(text, buttons=("ask_more",), is_small_talk=True), next(iter(interpretation.said.order_ids), "")
        )
    if topic == Topic.POLICY_QUESTION:
        text = f"{phrases.say('no_clause', case=case_id)} {phrases.say('we_will_reply')}"
        return HandedOff(Reply(text), awaits_person=False)
    why = phrases.say(_CANNOT[topic]) if topic in _CANNOT else ""
    return handed_off(case_id, why, summaries.order_in_question(interpretation))


def _status_reply(orders: list[Order], turn: Turn, interpretation: Interpretation) -> Outcome:
    """With one order, the reply ends in whatever the customer could do next."""
    if len(orders) != 1:
        return Replied(Reply("\n\n".join(map(refund_status.text, orders))))
    [order], card = orders, interpretation.conversation.card
    if not (text := refund_status.of_order(order)):
        return Replied(Reply(phrases.say("no_refund", order=order.number), offer="refund", order_id=order.number))
    is_waiting = card and card.order_id == order.pk and card.status == Status.AWAITING_CUSTOMER
    if card and is_waiting and not order.refunds.filter(status__in=HOLDING_MONEY).exists():
        return reminder_of(card)
    last_said = turn.session.messages.filter(role=Message.Role.AGENT).last()
    if last_said and not last_said.notice_id and text in last_said.text:  # it did not help the first time
        return Replied(Reply(phrases.say("second_look", status=text), offer="person", order_id=order.number))
    return Replied(Reply(text, order_id=order.number))


def _after_failed_check(check: dict, turn: Turn, interpretation: Interpretation) -> Outcome | Ineligible | ForAPerson:
    order = turn.session.customer.orders.get(number=check["order_id"])
    paid = order.refunds.filter(status__in=ACCEPTED, is_rehearsal=False)
    was_refunded = check["denial"] == Denial.NOTHING_LEFT and paid.exists()
    is_held = (
        check["denial"] in (Denial.NOTHING_LEFT, Denial.ALREADY_REFUNDED)
        and order.refunds.filter(status=Status.WAITING).exists()
    )
    if was_refunded or is_held or check["denial"] == "refund_in_progress":
        return Replied(Reply(refund_status.text(order), closes_request=True, order_id=order.number))

    state = interpretation.state
    is_requested = state.order_id == order.number
    claim = Claim(check["claim"], {units["id"]: units["quantity"] for units in check.get("items", ())})
    if check["denial"] == Denial.PERSON:
        return _offer_to_cancel(order, claim, state) or ForAPerson(order, claim)
    if check["denial"] == Denial.TOO_EARLY and (reply := _too_early(order, claim)):
        return Replied(reply)
    if _was_just_told(interpretation.conversation.last_refund, order, claim, check["denial"]):
        text = phrases.say("still_declined", order=order.number)
        return Replied(Reply(text, offer="person", closes_request=True, order_id=order.number))
    amount_paise = min(state.amount_paise, Refund.LARGEST_PAISE) if is_requested and state.amount_paise else None
    return Ineligible(order, claim, amount_paise)


def _offer_to_cancel(order: Order, claim: Claim, state: DialogueState) -> Replied | None:
    """An unpaid order has no refund to propose. A yes acts on the dialogue's state, so that must be this claim."""
    if not claim.kind.stops_the_order or (state.order_id, state.as_claim()) != (order.number, claim):
        return None
    if rule_for(policy_versions.for_customer(order.customer), claim.name).route == Route.PERSON:
        return None
    return Replied(Reply(phrases.say("shall_i_cancel", order=order.number), offer="cancellation"))


def _too_early(order: Order, claim: Claim) -> Reply | None:
    """None if the parcel has moved since the check."""
    judgement = assessments.judge_request(order, policy_versions.for_customer(order.customer), claim=claim)
    if judgement.verdict.denial != Denial.TOO_EARLY:
        return None
    text = wording.render(*claim_values.of_denial(order, judgement.facts, judgement.verdict))
    return Reply(text, buttons=("ask_person",), closes_request=True, order_id=order.number)


def _was_just_told(last: Refund | None, order: Order, claim: Claim, denial: str) -> bool:
    """The same refusal a second time helps nobody; a person might."""
    if last is None or (last.status, last.order_id) != (Status.DENIED, order.pk):
        return False
    told = Claim.of(last)
    is_the_same = told.name == claim.name and (not claim.items or told.items == claim.items)
    return is_the_same and last.assessments.filter(denial=denial).exists()
