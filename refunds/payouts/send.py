"""Pays released refunds, once.

A leg is committed as `unknown` before the gateway hears of it, so a crash at any line leaves a row that says
"look first". The gateway is never called inside a transaction.
"""

import hashlib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import OuterRef
from django.utils import timezone

from refunds import gateways, notices
from refunds.claims.amounts import Part, lines_of
from refunds.gateways import Gateway, Instruction, OutcomeUnknown, Report
from refunds.gateways.base import LowBalance
from refunds.ledger import assessments, balances, locks, proposals, transitions
from refunds.ledger.assessments import Judgement
from refunds.models import Assessment, GatewayAccount, Leg, Payment, Refund, Status
from refunds.payouts import gateway_sync, leg_status, restore_recovery
from tenants import audit
from tenants.jobs import leases, switches
from tenants.models import Switch, WorkItem

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
GIVE_TO_FINANCE_AFTER = timedelta(days=1)  # a gateway may have forgotten the key by then
STUCK_AFTER_ATTEMPTS = 8  # about ten minutes

IN_FLIGHT = (Leg.Status.UNSENT, Leg.Status.UNKNOWN)
_NOT_FINAL = (*IN_FLIGHT, Leg.Status.PENDING)
_IS_HELD = switches.is_set_for(OuterRef("tenant"), Switch.Kind.PAYOUTS)


def pay(refund_id: str) -> None:
    """Do what a due refund needs. A proposal falls due only to lapse."""
    refunds = Refund.objects.select_related("order", "gateway_account").annotate(is_held=_IS_HELD)
    if (claimed := leases.claim(Refund, refund_id, duration=LEASE, read_as=refunds)) is None:
        return
    if claimed.status == Status.AWAITING_CUSTOMER:
        with transaction.atomic():
            proposals.lapse_if_old(locks.refund(refund_id, claimed.customer_id))
    else:
        _pay(claimed, is_held=vars(claimed)["is_held"])


def _pay(claimed: Refund, *, is_held: bool) -> None:
    gateway, problem = _reach_the_gateway(claimed, is_held=is_held)
    with _holding_lease(claimed) as refund:
        if refund.sent_at:
            legs, marked = [leg for leg in leg_status.legs_of(refund) if leg.status in _NOT_FINAL], None
        elif cleared := _clear_to_send(refund, is_held=is_held, problem=problem):
            judgement, legs = cleared
            # What was just judged holds for the first leg. Each other is judged as its turn comes.
            marked = legs[0] if _mark_as_sent(refund, legs[0], judgement) else None
        else:
            return
    answer = None
    if gateway:
        answer, problem = _pay_legs(refund, legs, gateway, marked=marked, is_held=is_held, problem=problem)
    with _holding_lease(claimed) as refund:
        every_leg = _take_answer(refund, *answer) if answer else None
        _schedule_next_check(refund, problem, leg_status.update_refund(refund, every_leg=every_leg))


def instruction_for(refund: Refund, leg: Leg) -> Instruction:
    destination = f"{refund.gateway_account_id}:{leg.pk if leg.is_replacement else leg.payment.reference}"
    lines = lines_of(refund)
    return Instruction(
        key=f"{refund.idempotency_key}_{hashlib.sha256(destination.encode()).hexdigest()[:16]}",
        reference=leg.pk,
        payment_reference=leg.payment.reference,
        order_number=refund.order.number,
        amount_paise=leg.amount_paise,
        reason=refund.reason,
        payment_currency=leg.payment.gateway_currency,
        refund_id=refund.pk,
        units={line.id: line.quantity for line in lines if line.part == Part.ITEM},
        includes_shipping=any(line.part == Part.SHIPPING for line in lines),
    )


def is_overdue(refund: Refund) -> bool:
    return refund.sent_at is not None and timezone.now() - refund.sent_at >= GIVE_TO_FINANCE_AFTER


def why_not_by_gateway(refund: Refund, payment: Payment) -> str:
    assert refund.gateway_account
    return "" if refund.is_rehearsal else _why_not_through(refund.gateway_account, payment)


def needs_a_transfer(in_force: GatewayAccount, payments: Iterable[Payment]) -> bool:
    """Whether a refund against these payments would leave any part for finance to pay by hand."""
    return any(_why_not_through(gateways.account_of(payment, in_force=in_force), payment) for payment in payments)


def _why_not_through(account: GatewayAccount, payment: Payment) -> str:
    """The sandbox takes any id, but does not pretend to pay back cash."""
    if account.is_sandbox and payment.method != Payment.Method.COD:
        return ""
    if (owner := gateways.account_of(payment, in_force=account)) != account:
        return f"It was paid through {owner}, and this refund is with {account}."
    return gateway_sync.why_unknown_to(account, payment)


@contextmanager
def _holding_lease(claimed: Refund) -> Iterator[Refund]:
    with transaction.atomic():
        refund = locks.refund(claimed.pk, claimed.customer_id)
        if refund.lease != claimed.lease:
            raise leases.LeaseLost
        yield refund


def _reach_the_gateway(refund: Refund, *, is_held: bool) -> tuple[Gateway | None, str]:
    """Before anything is sent to a real gateway, ask what else has been refunded there. Gives any problem too."""
    gateway, account = None, refund.gateway_account
    if account is None:
        raise ValueError(f"{refund} is {refund.status}, and must not be paid.")
    try:
        with gateways.calling():
            gateway = gateways.connect(account)
        if not (is_held or account.is_sandbox) and (
            not refund.sent_at or refund.legs.filter(status__in=IN_FLIGHT).exists()
        ):
            gateway_sync.sync_order(account, refund.order)
    except OutcomeUnknown as error:
        logger.warning("The balance of %s could not be checked: %s", refund, error)
        if gateway is None:
            gateways.record_call(account, GatewayAccount.Call.FAILED)
        return gateway, str(error)
    return gateway, ""


def _clear_to_send(refund: Refund, *, is_held: bool, problem: str) -> tuple[Judgement, list[Leg]] | None:
    """The last check before money moves. After it, the refund can't be changed or withdrawn."""
    if refund.status != Status.QUEUED:
        raise ValueError(f"{refund} is {refund.status}, and must not be paid.")
    if is_held or switches.is_set(Switch.Kind.PAYOUTS):
        notices.notify(refund, "held")
        switches.hold(refund)
        return None
    if problem:
        _schedule_next_check(refund, problem, refund.live_legs())
        return None
    if not (judgement := transitions.recheck(refund, Assessment.Stage.SENDING)):
        return None
    if not judgement.balance.has_room_for(legs := judgement.balance.own_legs or refund.live_legs()):
        balances.hold(refund, judgement.balance)
        legs = leg_status.legs_of(refund)
    refund.sent_at = timezone.now()
    refund.save(update_fields=["sent_at", "updated_at"])
    transitions.record("refund.sent", refund, actor=audit.SYSTEM, key=refund.idempotency_key)
    return judgement, [leg for leg in legs if leg.status in _NOT_FINAL]


def _pay_legs(
    claimed: Refund, legs: list[Leg], gateway: Gateway, *, marked: Leg | None, is_held: bool, problem: str
) -> tuple[tuple[Leg, Report] | None, str]:
    """Leaves the last leg's answer for the caller to record as it finishes. Gives the latest problem too."""
    answer, may_send = None, not is_held and not problem
    for leg in legs:
        if answer:
            with _holding_lease(claimed) as refund:
                _take_answer(refund, *answer)
        try:
            if leg is marked:
                report: Report | None = _send(claimed, leg, gateway, is_first_send=True)
            else:
                report = _find_or_send(claimed, leg, gateway, may_send=may_send)
        except OutcomeUnknown as error:
            logger.warning("The outcome of %s is unknown: %s", leg.pk, error)
            report, problem = None, str(error)
        answer = (leg, report) if report else None
    return answer, problem


def _find_or_send(claimed: Refund, leg: Leg, gateway: Gateway, *, may_send: bool) -> Report | None:
    if leg.status not in _NOT_FINAL:  # it has just been left to finance
        return None
    instruction, is_first_send = instruction_for(claimed, leg), leg.status == Leg.Status.UNSENT
    if not is_first_send:
        with gateways.calling(claimed.gateway_account):
            if report := gateway.find(instruction):
                return report
    with _holding_lease(claimed) as refund:
        leg = _reread(refund, leg)
        has_changed = instruction != instruction_for(refund, leg)  # as when an import has supplied the payment's id
        if not may_send or has_changed or leg.status not in IN_FLIGHT or switches.is_set(Switch.Kind.PAYOUTS):
            return None
        if not _mark_as_sent(refund, leg):
            return None
    return _send(claimed, leg, gateway, is_first_send=is_first_send)


def _send(claimed: Refund, leg: Leg, gateway: Gateway, *, is_first_send: bool) -> Report:
    instruction = instruction_for(claimed, leg)
    try:
        with gateways.calling(claimed.gateway_account):
            report = gateway.send(instruction)
    except LowBalance:
        with _holding_lease(claimed) as refund:
            _wait_for_funds(refund, _reread(refund, leg), is_first_send=is_first_send)
        raise
    if report.has_failed and not report.gateway_refund_id and not is_first_send:
        raise OutcomeUnknown(f"A resend was refused, which says nothing of the first try. {report.failure}")
    return report


def _take_answer(refund: Refund, leg: Leg, report: Report) -> list[Leg]:
    """Gives all the refund's legs, as they now are."""
    if refund.gateway_account and refund.gateway_account.is_store and report.gateway_refund_id:
        gateway_sync.save_gateway_refund(report)  # or its mirror at the gateway would pass for another refund
    return leg_status.apply_to(refund, leg, report)


def _wait_for_funds(refund: Refund, leg: Leg, *, is_first_send: bool) -> None:
    """A refused first send made no refund. The refusal of a resend says nothing of the first try."""
    if leg.status == Leg.Status.UNKNOWN:
        leg_status.set_holdup(refund, leg, Leg.Holdup.FUNDS)
        leg.sent_at = None if is_first_send else leg.sent_at
        leg_status.set_status(leg, Leg.Status.UNSENT if is_first_send else Leg.Status.UNKNOWN)


def _reread(locked: Refund, leg: Leg) -> Leg:
    return locked.legs.select_related("payment").get(pk=leg.pk)


def _mark_as_sent(refund: Refund, leg: Leg, judgement: Judgement | None = None) -> bool:
    """Take a leg that the gateway does not have, and say whether to send it now. A judgement is from this very lock."""
    if leg.status == Leg.Status.UNSENT:
        if why := why_not_by_gateway(refund, leg.payment) or _why_not_now(refund, leg, judgement):
            leg_status.leave_to_finance(refund, leg, why)
            return False
    elif is_overdue(refund):
        return False
    else:
        # The shop's total was allowed to include this leg. It did not, so that much was refunded outside Nimbus.
        leg_status.set_status(leg, Leg.Status.UNSENT)
        if why := _why_not_owed(refund, leg):
            leg.failure = f"{why} It is not being resent."
            leg_status.set_status(leg, Leg.Status.UNKNOWN)
            _give_to_finance(refund, leg.failure)
            return False
    leg.sent_at, leg.failure = timezone.now(), ""
    leg_status.set_status(leg, Leg.Status.UNKNOWN)
    return True


def _why_not_now(refund: Refund, leg: Leg, judgement: Judgement | None) -> str:
    if is_overdue(refund):
        return "It could not be sent for a day."
    return _why_not_owed(refund, leg, judgement)


def _why_not_owed(refund: Refund, leg: Leg, judgement: Judgement | None = None) -> str:
    judgement = judgement or assessments.judge_again(refund)
    if not judgement.can_pay([leg]):
        return "The order has since been refunded or disputed."
    if doubts := assessments.doubts_since_release(refund, judgement):
        return " ".join(doubts)
    return restore_recovery.why_it_may_be_paid_already(refund)


def _schedule_next_check(refund: Refund, problem: str, legs: list[Leg]) -> None:
    unfinished = {leg.status for leg in legs if leg.status in _NOT_FINAL}
    is_final = not unfinished
    refund.problem = "" if is_final else problem[:300]
    is_held = not unfinished.isdisjoint(IN_FLIGHT) and switches.is_set(Switch.Kind.PAYOUTS)
    if is_held and refund.sent_at and Leg.Status.UNKNOWN not in unfinished:
        # No key is out that the gateway could forget, so the day for sending starts when the hold ends.
        refund.sent_at = timezone.now()
        refund.save(update_fields=["sent_at"])
    if refund.status == Status.UNKNOWN and is_overdue(refund):
        _give_to_finance(refund, "A day has passed, so it is no longer being resent.")
    elif refund.status == Status.QUEUED and refund.problem and refund.attempts >= STUCK_AFTER_ATTEMPTS:
        transitions.open_case(WorkItem.Kind.REFUND_STUCK, refund, f"is approved, but can't be sent. {refund.problem}")
    if is_held:
        switches.hold(refund)
    else:
        leases.reschedule(refund, after=None if is_final else leases.backoff(refund.attempts), saving=["problem"])


def _give_to_finance(refund: Refund, why: str) -> None:
    what = f"was sent, and the gateway has not confirmed it. {why}"
    transitions.open_case(WorkItem.Kind.REFUND_UNKNOWN, refund, what)
