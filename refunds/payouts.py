"""Pays released refunds, once.

A leg is committed as `unknown` before the gateway hears of it, so a crash at any line leaves a row that says
"look first". The gateway is never called inside a transaction.
"""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from refunds import assessments, balances, gateways, ledger, locks, notices
from refunds.gateways import Gateway, Instruction, OutcomeUnknown, Report
from refunds.models import ACCEPTED, Assessment, Leg, Refund, Status
from tenants import audit, leases, rupees, switches, work
from tenants.models import Switch, WorkItem

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
GIVE_TO_FINANCE_AFTER = timedelta(days=1)  # a gateway may have forgotten the key by then

_UNSETTLED = (Leg.Status.UNSENT, Leg.Status.UNKNOWN, Leg.Status.PENDING)
_PROGRESS = [*_UNSETTLED, Leg.Status.PROCESSED, Leg.Status.FAILED]


def pay(refund_id: str) -> None:
    claimed = leases.claim(Refund, refund_id, duration=LEASE)
    if claimed is None:
        return
    with _still_ours(claimed) as refund:
        if not refund.sent_at and not _clear_to_send(refund):
            return
        legs = list(refund.legs.filter(status__in=_UNSETTLED).select_related("payment"))
    for leg in legs:
        try:
            _pay_leg(refund, leg)
        except OutcomeUnknown as error:
            logger.warning("The outcome of %s is unknown: %s", leg.pk, error)
    with _still_ours(claimed) as refund:
        _settle(refund)
        _plan_next_look(refund)


@transaction.atomic
def take_report(leg: Leg, report: Report) -> None:
    """For news that a gateway volunteers. It may come twice, late or out of order."""
    refund = locks.refund(leg.refund_id)
    _note(refund.legs.get(pk=leg.pk), report)
    _settle(refund)


def instruction_for(refund: Refund, leg: Leg) -> Instruction:
    destination = f"{refund.gateway_account_id}:{leg.payment.reference}"
    return Instruction(
        key=f"{refund.idempotency_key}_{hashlib.sha256(destination.encode()).hexdigest()[:16]}",
        reference=leg.pk,
        payment_reference=leg.payment.reference,
        order_number=refund.order.number,
        amount_paise=leg.amount_paise,
        reason=refund.reason,
    )


@contextmanager
def _still_ours(claimed: Refund) -> Iterator[Refund]:
    with transaction.atomic():
        refund = locks.refund(claimed.pk)
        if refund.lease != claimed.lease:
            raise leases.LeaseLost
        yield refund


def _clear_to_send(refund: Refund) -> bool:
    """The last look before money moves. Past it, the refund is frozen."""
    if refund.status != Status.QUEUED:
        raise ValueError(f"{refund} is {refund.status}, and must not be paid.")
    if switches.is_set(Switch.Kind.PAYOUTS):
        notices.tell(refund, "held")
        switches.hold(refund)
        return False
    if not ledger.recheck(refund, Assessment.Stage.SENDING):
        return False
    if not balances.still_fits(refund):
        balances.hold(refund)
    refund.sent_at = timezone.now()
    refund.save()
    ledger.record("refund.sent", refund, actor=audit.SYSTEM, key=refund.idempotency_key)
    return True


def _pay_leg(claimed: Refund, leg: Leg) -> None:
    assert claimed.gateway_account
    instruction = instruction_for(claimed, leg)
    report = None
    with _outcome_unknown_on_error():
        gateway: Gateway = gateways.connect(claimed.gateway_account)
        if leg.status != Leg.Status.UNSENT:
            report = gateway.find(instruction)
    if report is None:
        with _still_ours(claimed) as refund:
            if not _mark_as_sent(refund, refund.legs.get(pk=leg.pk)):
                return
        with _outcome_unknown_on_error():
            report = gateway.send(instruction)
    with _still_ours(claimed) as refund:
        _note(refund.legs.get(pk=leg.pk), report)


@contextmanager
def _outcome_unknown_on_error() -> Iterator[None]:
    """Whatever goes wrong in an adapter, nobody can say that no money moved."""
    try:
        yield
    except OutcomeUnknown:
        raise
    except Exception as error:
        logger.exception("A gateway adapter failed.")
        raise OutcomeUnknown(type(error).__name__) from error


def _mark_as_sent(refund: Refund, leg: Leg) -> bool:
    """Take a leg that the gateway does not have, and say whether to send it now."""
    if leg.status not in (Leg.Status.UNSENT, Leg.Status.UNKNOWN):
        return False
    if switches.is_set(Switch.Kind.PAYOUTS) or _is_overdue(refund):
        return False
    is_retry = refund.attempts > 1
    if leg.status == Leg.Status.UNKNOWN:
        # The shop's total was allowed to include this leg. It did not, so that money left by another road.
        _set_status(leg, Leg.Status.UNSENT)
    if is_retry and not (assessments.judge_again(refund).verdict.is_eligible and balances.still_fits(refund)):
        _set_status(leg, Leg.Status.UNKNOWN)
        _give_to_finance(refund, "The order has since been refunded or disputed, so it is not being resent.")
        return False
    _set_status(leg, Leg.Status.UNKNOWN)
    return True


def _note(leg: Leg, report: Report) -> None:
    if _PROGRESS.index(report.status) > _PROGRESS.index(Leg.Status(leg.status)):
        leg.gateway_refund_id = report.gateway_refund_id or leg.gateway_refund_id
        leg.failure = report.failure[:300]
        _set_status(leg, report.status)


def _set_status(leg: Leg, status: Leg.Status) -> None:
    leg.status = status
    leg.save()
    balances.note_reported_refunds(leg.payment, 0)


def _settle(refund: Refund) -> None:
    """Bring the refund's status into line with its legs', and tell whoever should know."""
    legs = list(refund.legs.all())
    status, before = _status_of({leg.status for leg in legs}), refund.status
    if status == before:
        return
    gateway_ids = [leg.gateway_refund_id for leg in legs if leg.gateway_refund_id]
    ledger.move(refund, status, actor=audit.SYSTEM, key=refund.idempotency_key, gateway_refund_ids=gateway_ids)
    if before == Status.UNKNOWN:
        work.close_settled(WorkItem.Kind.REFUND_UNKNOWN, subject_id=refund.pk)
    if status in ACCEPTED:
        notices.tell(refund, "paid" if refund.amount_paise == refund.proposed_paise else "paid_edited")
    elif status == Status.FAILED:
        notices.tell(refund, "failed_late" if before in ACCEPTED else "failed")
        causes = " ".join(leg.failure for leg in legs if leg.failure)
        _open_item(WorkItem.Kind.REFUND_FAILED, refund, f"failed at the gateway. {causes}".strip())


def _status_of(leg_statuses: set[str]) -> Status:
    if leg_statuses & {Leg.Status.UNSENT, Leg.Status.UNKNOWN}:
        return Status.UNKNOWN
    if Leg.Status.FAILED in leg_statuses:
        return Status.FAILED
    return Status.PENDING if Leg.Status.PENDING in leg_statuses else Status.PROCESSED


def _plan_next_look(refund: Refund) -> None:
    if refund.status == Status.UNKNOWN and _is_overdue(refund):
        _give_to_finance(refund, "A day has passed, so it is no longer being resent.")
    is_settled = not refund.legs.filter(status__in=_UNSETTLED).exists()
    leases.reschedule(refund, after=None if is_settled else leases.backoff(refund.attempts))


def _is_overdue(refund: Refund) -> bool:
    return refund.sent_at is not None and timezone.now() - refund.sent_at >= GIVE_TO_FINANCE_AFTER


def _give_to_finance(refund: Refund, why: str) -> None:
    _open_item(WorkItem.Kind.REFUND_UNKNOWN, refund, f"was sent, and the gateway has not confirmed it. {why}")


def _open_item(kind: WorkItem.Kind, refund: Refund, what_happened: str) -> None:
    work.open_item(
        kind,
        subject_id=refund.pk,
        customer_id=refund.customer_id,
        order_number=refund.order.number,
        summary=f"The refund of {rupees.display(refund.amount_paise)} {what_happened}",
    )
