"""Every change of a refund's status. Callers hold `locks.refund`, so check, write and audit commit together."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from refunds import gateways, notices
from refunds.claims.kinds import Finding
from refunds.ledger import assessments, balances, parts
from refunds.ledger.assessments import Judgement
from refunds.models import HOLDING_MONEY, OPEN, Assessment, Order, Refund, Status, Wait, WaitingFor
from tenants import audit, cases, events, rupees
from tenants.errors import Conflict, Refused
from tenants.events import Event
from tenants.jobs import idempotency, leases
from tenants.models import WorkItem

_CLOSED_UNPAID = {Status.DENIED, Status.WITHDRAWN}
_GATEWAY_OUTCOMES = {Status.UNKNOWN, Status.PENDING, Status.PROCESSED, Status.FAILED}

MAY_BECOME: dict[str, set[Status]] = {
    Status.AWAITING_CUSTOMER: {Status.AWAITING_APPROVAL, Status.WAITING, Status.QUEUED, *_CLOSED_UNPAID},
    Status.WAITING: {Status.AWAITING_APPROVAL, Status.WAITING, Status.QUEUED, *_CLOSED_UNPAID},
    Status.AWAITING_APPROVAL: {Status.WAITING, Status.QUEUED, Status.REJECTED, *_CLOSED_UNPAID},
    Status.QUEUED: _GATEWAY_OUTCOMES | _CLOSED_UNPAID,
    Status.UNKNOWN: {Status.PENDING, Status.PROCESSED, Status.FAILED, Status.QUEUED},  # if another leg waits
    Status.FAILED: {Status.PENDING, Status.PROCESSED, Status.QUEUED, Status.WITHDRAWN},  # as finance settles it
    Status.PENDING: {Status.PROCESSED, Status.FAILED},
    Status.PROCESSED: {Status.FAILED},  # a bank can still bounce it
}

_ACTIONS: dict[str, str] = {
    Status.AWAITING_CUSTOMER: "refund.proposed",
    Status.AWAITING_APPROVAL: "refund.gated",
    Status.WAITING: "refund.waiting",
    Status.QUEUED: "refund.released",
    Status.UNKNOWN: "refund.timed_out",
    Status.PENDING: "refund.accepted",
    Status.PROCESSED: "refund.paid",
    Status.FAILED: "refund.failed",
    Status.DENIED: "refund.denied",
    Status.REJECTED: "refund.rejected",
    Status.WITHDRAWN: "refund.withdrawn",
}
_EVENTS: dict[str, Event] = {
    Status.AWAITING_APPROVAL: Event.REFUND_AWAITING_APPROVAL,
    Status.WAITING: Event.REFUND_WAITING,
    Status.QUEUED: Event.REFUND_QUEUED,
    Status.PENDING: Event.REFUND_PENDING,
    Status.PROCESSED: Event.REFUND_PROCESSED,
    Status.FAILED: Event.REFUND_FAILED,
    **dict.fromkeys([Status.REJECTED, *_CLOSED_UNPAID], Event.REFUND_CLOSED),
}


def create(refund: Refund, judgement: Judgement) -> None:
    """Write a new proposal or denial."""
    refund.save(force_insert=True)
    assessments.save_snapshot(refund, Assessment.Stage.PROPOSAL, judgement)
    record(
        _ACTIONS[refund.status],
        refund,
        actor=refund.raised_by,
        before=None,
        after=refund.status,
        reason=refund.reason,
        claim=refund.claim,
        lines=refund.lines,
        policy_version=refund.policy.version,
        clause=judgement.verdict.clause,
    )
    _announce(refund)


def _announce(refund: Refund) -> None:
    was_only_an_offer = refund.status == Status.WITHDRAWN and not refund.confirmed_at
    if refund.status in _EVENTS and not was_only_an_offer:
        events.announce(_EVENTS[refund.status], refund)


def describe(refund: Refund, judgement: Judgement) -> None:
    """Note what the refund is for. The caller saves it."""
    verdict = judgement.verdict
    refund.lines = [line.model_dump(mode="json") for line in verdict.lines]
    refund.fee_paise, refund.is_unproven = verdict.fee_paise, verdict.finding != Finding.SUPPORTED


def set_status(refund: Refund, status: Status, *, actor: str, **details: Any) -> None:
    before = refund.status
    if status not in MAY_BECOME.get(before, ()):
        raise ValueError(f"{refund} can't go from {before} to {status}.")
    refund.status = status
    refund.save()
    is_requeued = status == Status.QUEUED and before in _GATEWAY_OUTCOMES
    action = "refund.requeued" if is_requeued else _ACTIONS[status]
    record(action, refund, actor=actor, before=before, after=status, **details)
    _announce(refund)
    if before in OPEN and status not in OPEN:
        for next_in_line in Wait.objects.filter(order=refund.order_id, due_at__isnull=False).exclude(ending=""):
            leases.wake(next_in_line)


def record(action: str, refund: Refund, *, actor: str, **details: Any) -> None:
    data = {"refund_id": refund.pk, "amount_paise": refund.amount_paise, **details}
    audit.record(action, actor=actor, order_number=refund.order.number, **data)


def check_amount(amount_paise: object) -> None:
    if type(amount_paise) is not int or not Refund.SMALLEST_PAISE <= amount_paise <= Refund.LARGEST_PAISE:
        raise Refused("amount_out_of_range", "A refund is a whole number of paise between ₹1 and ₹2 crore.")


def too_high(order: Order, most_paise: int) -> Refused:
    return Refused(
        "amount_too_high",
        f"Only {rupees.display(most_paise)} of order {order.number} is refundable. Enter that amount or less.",
    )


def open_refunds(order: Order) -> QuerySet[Refund]:
    return order.refunds.filter(status__in=OPEN, is_rehearsal=False)


def check_none_open(order: Order, statuses: Iterable[str]) -> None:
    """The statuses are those of its other refunds, rehearsals apart, as read under its lock."""
    if any(status in OPEN for status in statuses):
        raise Conflict("refund_in_progress", f"Order {order.number} already has a refund in progress.")


def recheck(refund: Refund, stage: Assessment.Stage) -> Judgement | None:
    """Judge the refund again. If it no longer passes, close it, tell the customer and return None."""
    judgement = assessments.judge_again(refund)
    assessments.save_snapshot(refund, stage, judgement)
    if (denial := judgement.verdict.denial) is None:
        return judgement
    status = Status.DENIED if denial.is_recorded else Status.WITHDRAWN
    close(refund, status, actor=audit.SYSTEM, cause=denial, stage=stage)
    notices.notify_denial(refund, judgement.facts, judgement.verdict)
    if has_given_up_goods(refund):
        summary = "The customer has given up the goods, but their refund no longer passed, and was closed unpaid."
        open_order_case(refund.order, subject_id=refund.pk, summary=summary)
    return None


def has_given_up_goods(refund: Refund) -> bool:
    """They have come back, or the order is stopped."""
    is_stopped = Q(kind=WaitingFor.CANCELLATION, ending=Wait.Ending.MET)
    return refund.waits.filter(is_stopped | Q(received__isnull=False)).exists()


def reserve(refund: Refund, judgement: Judgement, *, actor: str) -> None:
    """Confirm a proposal: hold its money and its items, and bind its key and its gateway account for good."""
    order = refund.order
    check_none_open(order, judgement.statuses_on_order)
    legs = balances.hold(refund, judgement.balance)
    describe(refund, judgement)
    parts.hold(refund)
    refund.ordinal = sum(bool(other.confirmed_at) for other in judgement.others_on_order) + 1
    refund.confirmed_at = timezone.now()
    refund.due_at = None
    refund.gateway_account = gateways.account_of(legs[0].payment, in_force=gateways.current_account())
    refund.idempotency_key = idempotency.bind("refund", order.number, refund.reason, result={"refund_id": refund.pk})
    refund.save()
    record("refund.confirmed", refund, actor=actor, key=refund.idempotency_key, consent=refund.consent)


def change_amount(refund: Refund, amount_paise: int, judgement: Judgement) -> None:
    refund.amount_paise = amount_paise
    balances.hold(refund, judgement.balance)
    parts.free(refund)
    describe(refund, judgement)
    parts.hold(refund)
    refund.save()


def release(refund: Refund, *, actor: str) -> None:
    """Queue a refund for payment. Only the gate may call this, or a reviewer's decision at the gate."""
    refund.released_by = refund.released_by or actor  # after a wait, it is whoever passed it before
    refund.due_at, refund.lease, refund.attempts = timezone.now(), "", 0
    set_status(refund, Status.QUEUED, actor=actor, key=refund.idempotency_key)
    leases.nudge(refund)


def close(refund: Refund, status: Status, *, actor: str, **details: Any) -> None:
    """End a refund unpaid. A worker that has claimed it but not yet sent it loses its lease."""
    balances.release_hold(refund)
    if refund.status in HOLDING_MONEY:
        parts.free(refund)
    refund.due_at, refund.lease = None, ""
    drop_wait(refund, actor=actor)
    set_status(refund, status, actor=actor, **details)
    if refund.problem:
        cases.close_resolved(WorkItem.Kind.REFUND_STUCK, subject_id=refund.pk)


def drop_wait(refund: Refund, *, actor: str) -> None:
    """For a refund that has ended some other way. The caller saves it."""
    if refund.waiting_for:
        ended = {"ending": Wait.Ending.CLOSED, "ended_at": timezone.now(), "ended_by": actor, "due_at": None}
        refund.waits.filter(ending="").update(**ended)
        refund.waiting_for = ""


def open_case(kind: WorkItem.Kind, refund: Refund, what_happened: str) -> None:
    if not refund.is_rehearsal:
        case = cases.open_case(
            kind,
            subject_id=refund.pk,
            customer_id=refund.customer_id,
            order_number=refund.order.number,
            summary=f"The refund of {rupees.display(refund.amount_paise)} {what_happened}",
        )
        notices.email_finance_about(case, refund)


def open_order_case(order: Order, *, subject_id: str, summary: str) -> None:
    """For what no reviewer can take, since there is no refund left to decide."""
    about: dict[str, Any] = {"subject_id": subject_id, "customer_id": order.customer_id, "order_number": order.number}
    notices.email_staff_about(cases.open_case(WorkItem.Kind.ORDER_ATTENTION, summary=summary, **about))
