"""The one way in which a case waits: a row with a reminder, a deadline and an end. Callers hold the order's lock.

Ending a wait moves no money. `approvals.waits.resuming` takes its refund on from there.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from refunds import notices
from refunds.claims.amounts import Part, lines_of
from refunds.claims.rules import Need
from refunds.eligibility import Verdict
from refunds.ledger import locks, transitions
from refunds.ledger.assessments import Judgement
from refunds.models import Leg, Order, Payment, Refund, Status, Wait, WaitingFor
from tenants import audit, events
from tenants.errors import NotFound
from tenants.events import Event
from tenants.scope import current_tenant

OF_GOODS = (WaitingFor.RETURN, WaitingFor.CANCELLATION)
FOR_THE_CUSTOMER = (WaitingFor.PHOTO, WaitingFor.CUSTOMER, WaitingFor.PAYOUT_DETAILS)


def start(refund: Refund, kind: WaitingFor, *, actor: str = audit.SYSTEM, question: str = "") -> Wait:
    wait = _create(kind=kind, order=refund.order, refund=refund, units=_units(refund), actor=actor, question=question)
    refund.waiting_for = kind
    details = {"wait_id": wait.pk, "waiting_for": kind}
    if refund.sent_at:  # it is with finance, and stays there
        refund.save()
        transitions.record("refund.waiting", refund, actor=actor, **details)
        events.announce(Event.REFUND_WAITING, refund)
    else:
        transitions.set_status(refund, Status.WAITING, actor=actor, **details)
    if kind == WaitingFor.CANCELLATION:
        events.announce(Event.CANCELLATION_REQUESTED, wait)
    notices.notify_of_wait(wait)
    return wait


def start_unpaid_cancellation(order: Order, *, units: Mapping[str, int], conversation_id: str) -> Wait:
    kind, actor = WaitingFor.CANCELLATION, order.customer_id
    wait = _create(kind=kind, order=order, units=dict(units), conversation_id=conversation_id, actor=actor)
    record("order.cancellation_requested", wait, actor=actor)
    events.announce(Event.CANCELLATION_REQUESTED, wait)
    notices.notify_of_wait(wait)
    return wait


def goods_awaited(verdict: Verdict, refund: Refund | None) -> WaitingFor | None:
    """What the rule needs once the gate is passed. A wait that ended with nothing has since been before a reviewer."""
    needed = [WaitingFor(need) for need in verdict.needs if need != Need.PHOTO]
    return next((kind for kind in needed if not (refund and refund.waits.filter(kind=kind).exists())), None)


def start_next(refund: Refund, judgement: Judgement, *, passed_by: str) -> bool:
    """Say whether a refund that has passed the gate must wait. If not, the caller releases it."""
    kind = None if refund.is_rehearsal else goods_awaited(judgement.verdict, refund)
    has_cash = any(payment.method == Payment.Method.COD for payment in judgement.balance.payments)
    if not kind and has_cash and owes_cash(refund) and not refund.payout_details.exists():
        kind = None if refund.waits.filter(kind=WaitingFor.PAYOUT_DETAILS).exists() else WaitingFor.PAYOUT_DETAILS
    if kind:
        refund.released_by = refund.released_by or passed_by
        start(refund, kind)
    return kind is not None


def owes_cash(refund: Refund) -> bool:
    unpaid = refund.legs.filter(status__in=[Leg.Status.UNSENT, Leg.Status.MANUAL], payment__method=Payment.Method.COD)
    return not refund.is_rehearsal and unpaid.exists()


def end(wait: Wait, ending: Wait.Ending, *, actor: str, **details: Any) -> None:
    refund, now = wait.refund, timezone.now()
    wait.ending, wait.ended_at, wait.ended_by = ending, now, actor
    wait.due_at = now if refund and refund.status == Status.WAITING else None
    wait.save()
    if refund:
        refund.waiting_for = ""
        refund.save()
    record("wait.ended", wait, actor=actor, ending=ending, **details)


def reminder_at(wait: Wait) -> datetime:
    return wait.started_at + (wait.deadline - wait.started_at) / 2


def lock(wait_id: str) -> Wait:
    found = Wait.objects.filter(pk=wait_id).values_list("refund_id", "order_id", "order__customer_id").first()
    if found is None:
        raise NotFound("not_found", "Not found.")
    refund_id, order_pk, customer_id = found
    refund = locks.refund(refund_id) if refund_id else None
    order = refund.order if refund else locks.order(order_pk, customer_id)
    wait = Wait.objects.get(pk=wait_id)
    wait.refund, wait.order = refund, order
    return wait


def record(action: str, wait: Wait, *, actor: str, **details: Any) -> None:
    about = {"wait_id": wait.pk, "waiting_for": wait.kind} | ({"refund_id": wait.refund_id} if wait.refund_id else {})
    audit.record(action, actor=actor, order_number=wait.order.number, **about, **details)


def call_off_the_stop(order: Order, *, subject_id: str) -> None:
    """Staff were asked to stop the order, and may have."""
    summary = "The customer no longer wants it cancelled. Send it, or if it is stopped for good, raise a refund."
    transitions.open_order_case(order, subject_id=subject_id, summary=summary)
    events.announce(Event.CANCELLATION_WITHDRAWN, order)


def _create(*, actor: str, **fields: Any) -> Wait:
    wait = Wait(started_by=actor, **fields)
    wait.deadline = wait.started_at + timedelta(days=current_tenant().wait_days)
    wait.due_at = reminder_at(wait)
    wait.save(force_insert=True)
    return wait


def _units(refund: Refund) -> dict[str, int]:
    return {line.id: line.quantity for line in lines_of(refund) if line.part == Part.ITEM} or refund.claimed_items
