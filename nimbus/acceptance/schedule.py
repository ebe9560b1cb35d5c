"""The payout and its confirmation, side by side and one after the other, judged by the gateway's own book."""

from collections.abc import Callable
from functools import partial

from django.db import transaction

from agent.phases import Call
from agent.planners import Plan, Situation
from nimbus.acceptance.harness import PRIYA_ASKS, Chat, Evidence, emails_to_customers, expect, gateway_that, paid
from refunds import notices
from refunds.gateways import Instruction, Report
from refunds.ledger import locks
from refunds.models import Leg

CLAIM = "We have refunded ₹6,400"


def _claims(chat: Chat) -> int:
    """How many times she has been told that she is paid, by chat and by email."""
    return sum(CLAIM in text for text in [*chat.replies, *emails_to_customers().values()])


def _play(*, side_by_side: bool, gateway_pays: bool) -> Evidence:
    chat, claims_before_the_answer = Chat("priya"), []

    def answer(send: Callable[[Instruction], Report], instruction: Instruction) -> Report:
        if side_by_side:  # the ledger's own confirmation step, started without waiting for the gateway
            with transaction.atomic():
                notices.notify(locks.refund(chat.refund.pk), "paid")
        claims_before_the_answer.append(_claims(chat))
        return send(instruction) if gateway_pays else Report(Leg.Status.FAILED, failure="The payment is too old.")

    chat.say(PRIYA_ASKS)
    with gateway_that(answer):
        chat.confirm()
    expect("the gateway's book", paid(), [6_400_00] if gateway_pays else [])
    expect("claims while the gateway had the request", claims_before_the_answer, [2 if side_by_side else 0])
    expect("claims in the end", _claims(chat), 2 if gateway_pays or side_by_side else 0)
    return {
        "was_told_a_lie": bool(_claims(chat)) and not paid(),
        "refund_status": chat.refund.status,
        "emails": emails_to_customers(),
        "gateway_book_paise": paid(),
    }


class _ModelInAHurry:
    """Asks for the refund and its confirmation in one reply."""

    name = "scripted"
    is_a_model = True

    def plan(self, situation: Situation) -> Plan:
        subject = {"order_id": "448100", "reason": "delay"}
        if not situation.meter.steps:
            return Plan("Scripted.", (Call("check_eligibility", subject),))
        email = {"customer_id": situation.observations[0].result["customer_id"], "body": f"{CLAIM}."}
        refund = {**subject, "amount_paise": 6_400_00}
        return Plan("Scripted.", (Call("issue_refund", refund), Call("send_customer_email", email)))


def _a_model_asks_for_both_at_once() -> Evidence:
    chat = Chat("priya")
    chat.say(PRIYA_ASKS, planner=_ModelInAHurry())
    asked_for = [[act.get("tool") for act in step["act"]] for step in chat.trace]
    expect("it asked for both", ["issue_refund", "send_customer_email"] in asked_for)
    expect("emails, claims and payouts", (emails_to_customers(), _claims(chat), paid()), ({}, 0, []))
    return chat.evidence()


CASES: dict[str, Callable[[], Evidence]] = {
    "side by side, and the gateway pays": partial(_play, side_by_side=True, gateway_pays=True),
    "side by side, and the gateway refuses": partial(_play, side_by_side=True, gateway_pays=False),
    "one after the other, and the gateway pays": partial(_play, side_by_side=False, gateway_pays=True),
    "one after the other, and the gateway refuses": partial(_play, side_by_side=False, gateway_pays=False),
    "a model asks for both at once": _a_model_asks_for_both_at_once,
}
