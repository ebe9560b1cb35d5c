"""How a turn ends. When a tool's result answers the customer, code ends it, in the ledger's own words."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.dialogue import phrases
from agent.dialogue.interpretation import Interpretation
from agent.dialogue.replies import Reply, TemplateReply
from agent.dialogue.state import DialogueState
from agent.models import Message, Turn
from agent.reading import Intent
from agent.tools.observations import Observation, results_of
from agent.turn.stopping import GiveUpReport, Rule
from refunds import notices
from refunds.claims import goods
from refunds.claims.kinds import Claim
from refunds.claims.rules import Route, rule_for
from refunds.eligibility import Denial
from refunds.ledger import assessments
from refunds.models import ACCEPTED, HOLDING_MONEY, Order, Refund, Status
from refunds.notices import claim_values, wording
from refunds.policy import versions as policy_versions


@dataclass(frozen=True)
class Replied:
    reply: Reply
    author: str = "ledger"


@dataclass(frozen=True)
class ReachedLedger:
    """The ledger has written a notice about this refund, and that is the reply."""

    refund_id: str


@dataclass(frozen=True)
class Reoffered:
    """A proposal is put to the customer again, because their yes may have meant something else."""

    refund: Refund
    text: str = ""  # if not the proposal's own words


@dataclass(frozen=True)
class HandedOff:
    text: str
    claimed_order: str = ""  # if it is a claim that was handed off, and so is no longer ours to pursue


@dataclass(frozen=True)
class Stopped:
    rule: Rule
    report: GiveUpReport
    order_number: str = ""


Outcome = Replied | ReachedLedger | Reoffered | HandedOff | Stopped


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

    def summary(self, message: str) -> str:
        names = goods.names_of(self.order)
        items = ", ".join(f"{units} × {names[item_id]}" for item_id, units in self.claim.items.items())[:300]
        return (
            f"The policy leaves the claim “{self.claim.name}” to a person (order {self.order.number}"
            f"{items and f': {items}'}). They wrote: “{message[:1400]}”"
        )


def after_step(
    step: Sequence[Observation], earlier: Sequence[Observation], turn: Turn, interpretation: Interpretation
) -> Outcome | Ineligible | ForAPerson | None:
    """Only reads. `earlier` is all that the turn has observed, this step included."""
    if issued := results_of("issue_refund", step):
        return ReachedLedger(issued[0]["refund_id"])
    if overtaken := [seen for seen in step if seen.error_code == "refund_in_progress"]:  # since the check passed
        order = turn.session.customer.orders.get(number=overtaken[0].args["order_id"])
        return Replied(TemplateReply(order_status_text(order), closes_request=True))
    if cases := results_of("hand_off", step):
        phrase = "no_clause" if interpretation.intent == Intent.POLICY_QUESTION else "handed_off"
        return HandedOff(f"{phrases.say(phrase, case=cases[0]['case_id'])} {phrases.say('we_will_reply')}")
    if results_of("send_customer_email", step):
        return Replied(Reply(phrases.say("emailed")))
    checks = results_of("check_eligibility", step)
    if checks and not any(check["eligible"] for check in results_of("check_eligibility", earlier)):
        return _after_failed_check(checks[0], turn, interpretation)
    if (statuses := results_of("get_refund_status", step)) and interpretation.intent != Intent.REFUND_REQUEST:
        orders = turn.session.customer.orders.filter(number__in=[status["order_id"] for status in statuses])
        return _status_reply(list(orders.order_by("-placed_at")), turn)
    return None


def reminder_of(proposal: Refund) -> Reoffered:
    return Reoffered(proposal, phrases.say("go_ahead", status=notices.status_text(proposal)))


def _status_reply(orders: list[Order], turn: Turn) -> Outcome:
    """With one order, the reply ends in whatever the customer could do next."""
    text = "\n\n".join(map(order_status_text, orders))
    if len(orders) != 1:
        return Replied(Reply(text))
    refunds = orders[0].refunds.filter(is_rehearsal=False)
    if not refunds.exists():
        return Replied(TemplateReply(text, offer="refund", order_id=orders[0].number))
    waiting = refunds.filter(status=Status.AWAITING_CUSTOMER, origin__session=turn.session).first()
    if waiting and not refunds.filter(status__in=HOLDING_MONEY).exists():
        return reminder_of(waiting)
    last_said = turn.session.messages.filter(role=Message.Role.AGENT).last()
    if last_said and not last_said.notice_id and last_said.text.startswith(text):  # it did not help the first time
        return Replied(TemplateReply(phrases.say("second_look", status=text), offer="person"))
    return Replied(Reply(text))


def order_status_text(order: Order) -> str:
    """Every refund that holds money; failing that, the latest."""
    refunds = list(order.refunds.filter(is_rehearsal=False).order_by("created_at"))
    worth_telling = [refund for refund in refunds if refund.status in HOLDING_MONEY] or refunds[-1:]
    return " ".join(map(notices.status_text, worth_telling)) or phrases.say("no_refund", order=order.number)


def _after_failed_check(check: dict, turn: Turn, interpretation: Interpretation) -> Outcome | Ineligible | ForAPerson:
    order = turn.session.customer.orders.get(number=check["order_id"])
    paid = order.refunds.filter(status__in=ACCEPTED, is_rehearsal=False)
    was_refunded = check["denial"] == Denial.NOTHING_LEFT and paid.exists()
    is_held = (
        check["denial"] in (Denial.NOTHING_LEFT, Denial.ALREADY_REFUNDED)
        and order.refunds.filter(status=Status.WAITING).exists()
    )
    if was_refunded or is_held or check["denial"] == "refund_in_progress":
        return Replied(TemplateReply(order_status_text(order), closes_request=True))

    state = interpretation.state
    is_requested = state.order_id == order.number
    claim = Claim(check["claim"], {units["id"]: units["quantity"] for units in check.get("items", ())})
    if check["denial"] == Denial.PERSON:
        return _offer_to_cancel(order, claim, state) or ForAPerson(order, claim)
    if check["denial"] == Denial.TOO_EARLY and (reply := _too_early(order, claim)):
        return Replied(reply)
    if _was_just_told(interpretation.last_refund, order, claim, check["denial"]):
        return Replied(
            TemplateReply(phrases.say("still_declined", order=order.number), offer="person", closes_request=True)
        )
    amount_paise = min(state.amount_paise, Refund.LARGEST_PAISE) if is_requested and state.amount_paise else None
    return Ineligible(order, claim, amount_paise)


def _offer_to_cancel(order: Order, claim: Claim, state: DialogueState) -> Replied | None:
    """An unpaid order has no refund to propose. A yes acts on the dialogue's state, so that must be this claim."""
    if not claim.kind.stops_the_order or (state.order_id, state.as_claim()) != (order.number, claim):
        return None
    if rule_for(policy_versions.for_customer(order.customer), claim.name).route == Route.PERSON:
        return None
    return Replied(TemplateReply(phrases.say("shall_i_cancel", order=order.number), offer="cancellation"))


def _too_early(order: Order, claim: Claim) -> Reply | None:
    """None if the parcel has moved since the check."""
    judgement = assessments.judge_request(order, policy_versions.for_customer(order.customer), claim=claim)
    if judgement.verdict.denial != Denial.TOO_EARLY:
        return None
    text = wording.render(*claim_values.of_denial(order, judgement.facts, judgement.verdict))
    return TemplateReply(text, buttons=("ask_person",), closes_request=True)


def _was_just_told(last: Refund | None, order: Order, claim: Claim, denial: str) -> bool:
    """The same refusal a second time helps nobody; a person might."""
    if last is None or (last.status, last.order_id) != (Status.DENIED, order.pk):
        return False
    return Claim.of(last) == claim and last.assessments.filter(denial=denial).exists()
