"""How a turn ends. When a tool's result settles the matter, code ends it, in the ledger's own words."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent import phrases
from agent.giving_up import Report
from agent.models import Message, RefundOrigin, Turn
from agent.observations import Observation, results_of
from agent.planners import Reply
from agent.planners.replies import Prompt
from agent.reading import Intent
from agent.stopping import Rule
from agent.wishes import Heard
from refunds import notices, proposals
from refunds.eligibility import Denial
from refunds.models import ACCEPTED, HOLDING_MONEY, Order, Reason, Refund, Status
from tenants import audit, leases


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


@dataclass(frozen=True)
class Stopped:
    rule: Rule
    report: Report
    order_number: str = ""


Ending = Replied | ReachedLedger | Reoffered | HandedOff | Stopped


def settled_by(step: Sequence[Observation], earlier: Sequence[Observation], turn: Turn, heard: Heard) -> Ending | None:
    """`earlier` is all that the turn has observed, this step included."""
    if issued := results_of("issue_refund", step):
        return ReachedLedger(issued[0]["refund_id"])
    if overtaken := [seen for seen in step if seen.error_code == "refund_in_progress"]:  # since the check passed
        order = turn.session.customer.orders.get(number=overtaken[0].args["order_id"])
        return Replied(Prompt(standing_of(order), settles_the_wish=True))
    if cases := results_of("hand_off", step):
        phrase = "no_clause" if heard.intent == Intent.POLICY_QUESTION else "handed_off"
        return HandedOff(f"{phrases.say(phrase, case=cases[0]['case_id'])} {phrases.say('we_will_reply')}")
    if results_of("send_customer_email", step):
        return Replied(Reply(phrases.say("emailed")))
    checks = results_of("check_eligibility", step)
    if checks and not any(check["eligible"] for check in results_of("check_eligibility", earlier)):
        return _decline(checks[0], turn, heard)
    if (statuses := results_of("get_refund_status", step)) and heard.intent != Intent.REFUND_REQUEST:
        orders = turn.session.customer.orders.filter(number__in=[status["order_id"] for status in statuses])
        return _report(list(orders.order_by("-placed_at")), turn)
    return None


def reminder_of(proposal: Refund) -> Reoffered:
    return Reoffered(proposal, phrases.say("go_ahead", standing=notices.standing(proposal)))


def _report(orders: list[Order], turn: Turn) -> Ending:
    """With one order, the report ends in whatever the customer could do next."""
    text = "\n\n".join(map(standing_of, orders))
    if len(orders) != 1:
        return Replied(Reply(text))
    refunds = orders[0].refunds.filter(is_rehearsal=False)
    if not refunds.exists():
        return Replied(Prompt(text, offer="refund", order_id=orders[0].number))
    waiting = refunds.filter(status=Status.AWAITING_CUSTOMER, origin__session=turn.session).first()
    if waiting and not refunds.filter(status__in=HOLDING_MONEY).exists():
        return reminder_of(waiting)
    last_said = turn.session.messages.filter(role=Message.Role.AGENT).last()
    if last_said and not last_said.notice_id and last_said.text.startswith(text):  # it did not help the first time
        return Replied(Prompt(phrases.say("second_look", standing=text), offer="person"))
    return Replied(Reply(text))


def standing_of(order: Order) -> str:
    """Every refund that holds money; failing that, the latest."""
    refunds = list(order.refunds.filter(is_rehearsal=False).order_by("created_at"))
    worth_telling = [refund for refund in refunds if refund.status in HOLDING_MONEY] or refunds[-1:]
    return " ".join(map(notices.standing, worth_telling)) or phrases.say("no_refund", order=order.number)


def _decline(check: dict, turn: Turn, heard: Heard) -> Ending | None:
    order = turn.session.customer.orders.get(number=check["order_id"])
    paid = order.refunds.filter(status__in=ACCEPTED, is_rehearsal=False)
    was_refunded = check["denial"] == Denial.NOTHING_LEFT and paid.exists()
    if was_refunded or check["denial"] == "refund_in_progress":
        return Replied(Prompt(standing_of(order), settles_the_wish=True))

    wish = heard.wish
    is_wished = wish.order_id == order.number
    # Nobody is turned away for a reason that they did not give.
    reason = wish.reason if is_wished and wish.reason and wish.reason_is_sure else Reason(check["reason"])
    if _was_just_told(heard.last_refund, order, reason, check):
        return Replied(Prompt(phrases.say("still_declined", order=order.number), offer="person", settles_the_wish=True))
    amount_paise = min(wish.amount_paise, Refund.LARGEST_PAISE) if is_wished and wish.amount_paise else None
    with leases.holding(Turn, turn.pk, turn.lease):
        refund = proposals.deny_if_ineligible(order, reason=reason, amount_paise=amount_paise, actor=audit.AGENT)
        if refund is None:
            return None
        RefundOrigin.objects.create(refund=refund, session=turn.session, turn=turn)
    return ReachedLedger(refund.pk)


def _was_just_told(last: Refund | None, order: Order, reason: Reason, check: dict) -> bool:
    """The same refusal a second time helps nobody; a person might."""
    if last is None or (last.status, last.order_id) != (Status.DENIED, order.pk):
        return False
    return last.reason == reason == check["reason"] and last.notices.filter(template=check["denial"]).exists()
