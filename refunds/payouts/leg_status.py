"""What became of each leg, and what that makes of its refund. Callers hold `locks.refund`."""

from refunds import notices
from refunds.gateways import Report
from refunds.gateways.base import RUPEES
from refunds.ledger import balances, transitions
from refunds.models import ACCEPTED, Leg, Refund, Settlement, Status
from refunds.notices import wording
from tenants import audit, cases
from tenants.models import WorkItem

ACCEPTED_LEGS = (Leg.Status.PENDING, Leg.Status.PROCESSED)

_PROGRESS = [Leg.Status.UNKNOWN, *ACCEPTED_LEGS, Leg.Status.FAILED]


def legs_of(refund: Refund) -> list[Leg]:
    return list(refund.legs.select_related("payment"))


def apply_to(refund: Refund, leg: Leg, report: Report) -> list[Leg]:
    """For a leg that was read before the lock. Gives all the refund's legs, as they now are."""
    legs = legs_of(refund)
    apply_report(refund, legs[legs.index(leg)], report)
    return legs


def apply_report(refund: Refund, leg: Leg, report: Report) -> None:
    """Take in a report that bears the leg's reference. It may come twice, late or out of order."""
    is_another = leg.gateway_refund_id and report.gateway_refund_id not in ("", leg.gateway_refund_id)
    if leg.status not in _PROGRESS or is_another:
        if not report.has_failed:
            what = f"may have been paid twice: the gateway also has {report.gateway_refund_id} under its reference."
            transitions.open_case(WorkItem.Kind.REFUND_MISMATCH, refund, what)
        return
    # Failure is final for a refund that the gateway made. A leg that we only believed absent can still turn up.
    has_turned_up = leg.status == Leg.Status.FAILED and not leg.gateway_refund_id and not report.has_failed
    if has_turned_up or _PROGRESS.index(report.status) > _PROGRESS.index(Leg.Status(leg.status)):
        leg.status, leg.failure = report.status, report.failure[:300]
    if leg.status == report.status:
        holdup = report.holdup if report.currency == RUPEES else Leg.Holdup.CURRENCY
        set_holdup(refund, leg, None if report.has_failed else holdup)
    leg.gateway_refund_id = leg.gateway_refund_id or report.gateway_refund_id
    leg.bank_reference = leg.bank_reference or report.bank_reference
    set_status(leg, Leg.Status(leg.status))
    if has_turned_up and refund.settlements.filter(kind=Settlement.Kind.TRANSFER, state=Settlement.State.WAITING):
        what = "has turned up at the gateway after a bank transfer was recorded for it. Stop or recall the transfer."
        transitions.open_case(WorkItem.Kind.REFUND_MISMATCH, refund, what)


def set_status(leg: Leg, status: Leg.Status) -> None:
    leg.status = status
    leg.save()
    balances.record_reported_refunds(leg.payment, 0)


def set_holdup(refund: Refund, leg: Leg, holdup: Leg.Holdup | None) -> None:
    """Tell finance and the customer of a new holdup. The caller saves the leg."""
    if holdup and holdup != leg.holdup:
        transitions.record("refund.held_up", refund, actor=audit.SYSTEM, leg_id=leg.pk, cause=holdup.value)
        kind = WorkItem.Kind.REFUND_MISMATCH if holdup == Leg.Holdup.CURRENCY else WorkItem.Kind.REFUND_STUCK
        transitions.open_case(kind, refund, f"needs finance. {holdup.label}")
        notices.notify(refund, wording.HOLDUPS[holdup], occasion=leg.pk)
    leg.holdup = holdup or ""


def leave_to_finance(refund: Refund, leg: Leg, why: str) -> None:
    """For a leg that has never been sent."""
    leg.failure, leg.holdup = why, ""
    set_status(leg, Leg.Status.MANUAL)
    transitions.record("refund.left_to_finance", refund, actor=audit.SYSTEM, leg_id=leg.pk, leg_paise=leg.amount_paise)
    if (template := notices.manual_template(refund, leg)) == "awaits_transfer":  # which is routine, and no exception
        notices.ask_for_a_batch()
    else:
        transitions.open_case(WorkItem.Kind.REFUND_STUCK, refund, f"is waiting for finance. {why}")
    notices.notify(refund, template, occasion=leg.pk, amount_paise=leg.amount_paise)


def update_refund(refund: Refund, *, actor: str = audit.SYSTEM, every_leg: list[Leg] | None = None) -> list[Leg]:
    """Bring the refund's status into line with its legs', and tell whoever should know. Returns its live legs."""
    every_leg, before = every_leg or list(refund.legs.all()), refund.status
    legs = [leg for leg in every_leg if leg.status != Leg.Status.CANCELLED]
    status = _status_of({leg.status for leg in legs}) or Status(before)
    if status != before:
        gateway_ids = [leg.gateway_refund_id for leg in legs if leg.gateway_refund_id]
        transitions.set_status(refund, status, actor=actor, key=refund.idempotency_key, gateway_refund_ids=gateway_ids)
        close_cases(refund, legs)
        if status == Status.FAILED and not refund.is_rehearsal:
            _notify_of_failure(refund, legs, before)
    if status not in ACCEPTED or any(leg.holdup for leg in legs):
        return legs
    by_gateway = [leg for leg in legs if not leg.is_transfer]
    times_sent_again = sum(leg.is_replacement and not leg.is_transfer for leg in every_leg)
    if status != before:
        _notify_of_payment(refund, by_gateway, times_sent_again)
    elif refund.notices.filter(template="held_up").exists():  # the holdup has ended
        close_cases(refund, legs)
        _notify_of_payment(refund, by_gateway, times_sent_again)
    for leg in by_gateway:
        if leg.bank_reference:
            values = {"amount_paise": leg.amount_paise, "bank_reference": leg.bank_reference}
            notices.notify(refund, "bank_reference", occasion=leg.pk, **values)
    return legs


def close_cases(refund: Refund, legs: list[Leg] | None = None) -> None:
    """Close those that its status no longer calls for."""
    is_called_for = {
        WorkItem.Kind.REFUND_UNKNOWN: refund.status == Status.UNKNOWN,
        WorkItem.Kind.REFUND_FAILED: refund.status == Status.FAILED,
        WorkItem.Kind.REFUND_STUCK: any(map(_is_stuck, legs or refund.live_legs())),
    }
    resolved = [kind for kind in is_called_for if refund.is_rehearsal or not is_called_for[kind]]
    cases.close_resolved(*resolved, subject_id=refund.pk)


def _is_stuck(leg: Leg) -> bool:
    is_held_up = bool(leg.holdup) and leg.status in (Leg.Status.UNSENT, Leg.Status.PENDING)
    return is_held_up or leg.status == Leg.Status.MANUAL


def _status_of(leg_statuses: set[str]) -> Status | None:
    if Leg.Status.UNKNOWN in leg_statuses:
        return Status.UNKNOWN
    if Leg.Status.UNSENT in leg_statuses or not leg_statuses:
        return None  # too early to say, or closed unpaid
    if Leg.Status.FAILED in leg_statuses:
        return Status.FAILED
    if Leg.Status.MANUAL in leg_statuses:
        return Status.QUEUED
    return Status.PENDING if Leg.Status.PENDING in leg_statuses else Status.PROCESSED


def _notify_of_payment(refund: Refund, by_gateway: list[Leg], times_sent_again: int) -> None:
    """Each notice goes once. A refund is paid on a new occasion after finance sends a leg again."""
    if refund.is_rehearsal:
        notices.notify(refund, "rehearsed")
    elif by_gateway:
        template = "paid" if refund.amount_paise == refund.proposed_paise else "paid_edited"
        occasion = _again(times_sent_again)
        notices.notify(refund, template, occasion=occasion, amount_paise=sum(leg.amount_paise for leg in by_gateway))


def _notify_of_failure(refund: Refund, legs: list[Leg], before: str) -> None:
    was_announced = before in ACCEPTED and refund.notices.filter(template__startswith="paid").exists()
    occasion = _again(refund.legs.filter(status=Leg.Status.CANCELLED).count())
    notices.notify(refund, "failed_late" if was_announced else "failed", occasion=occasion)
    causes = " ".join(leg.failure for leg in legs if leg.failure)
    transitions.open_case(WorkItem.Kind.REFUND_FAILED, refund, f"failed at the gateway. {causes}".strip())


def _again(times: int) -> str:
    return f"again{times}" if times else ""
