"""An order is stopped before any money goes back for it. A shipment that comes first closes the request."""

from django.db import transaction

from approvals.waits import resuming
from refunds import notices
from refunds.claims import goods
from refunds.claims.kinds import Claim
from refunds.claims.rules import rule_for
from refunds.eligibility import Denial
from refunds.ledger import balances, locks, proposals, transitions, waits
from refunds.models import Order, Status, Wait, WaitingFor
from refunds.models.orders import is_cancelled
from refunds.notices import claim_values
from refunds.orders.cancellations import has_shipped
from tenants import audit
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict


@transaction.atomic(savepoint=False)
def request_for_unpaid(order: Order, claim: Claim, *, conversation_id: str) -> Wait | None:
    """There is no refund to make. None if the shop is being asked already."""
    order = locks.order(order.pk, order.customer_id)
    units = dict(claim.items)
    if earlier := order.waits.filter(refund=None, ending="").first():
        units = earlier.units and units and earlier.units | units
        if units == earlier.units:
            return None
        waits.end(earlier, Wait.Ending.CLOSED, actor=order.customer_id)  # so that staff are asked again, for all of it
    wait = waits.start_unpaid_cancellation(order, units=units, conversation_id=conversation_id)
    follow_the_order(wait)
    return wait


def follow_the_order(wait: Wait) -> None:
    """Takes a locked wait. An order that is both cancelled and shipped has not been stopped."""
    if has_shipped(wait.order, wait.units):
        _close(wait, actor=audit.SYSTEM)
    elif is_cancelled(wait.order.status):
        _stopped(wait, actor=audit.SYSTEM)


def answer(wait_id: str, *, staff: Staff, is_stopped: bool) -> Wait:
    """Staff's word, for a shop whose server does not report it. The records of a shipment overrule it."""
    staff.require(Permission.HANDLE_CASES)
    with resuming.locked(wait_id) as wait:
        if wait.kind != WaitingFor.CANCELLATION or wait.ending:
            raise Conflict("wait_ended", "This order is no longer waiting to be stopped.")
        (_stopped if is_stopped and not has_shipped(wait.order, wait.units) else _close)(wait, actor=staff.email)
    return wait


def call_off(wait_id: str) -> None:
    """The customer wants the order after all. If the wait has ended meanwhile, they have been told how."""
    with resuming.locked(wait_id) as wait:
        if wait.ending:
            return
        if wait.refund:
            proposals.withdraw(wait.refund.pk, actor=wait.order.customer_id)
        else:
            waits.end(wait, Wait.Ending.CLOSED, actor=wait.order.customer_id)
            waits.call_off_the_stop(wait.order, subject_id=wait.pk)
        notices.notify_about(wait, "order_kept")


def _stopped(wait: Wait, *, actor: str) -> None:
    waits.end(wait, Wait.Ending.MET, actor=actor)
    notices.notify_about(wait, "order_cancelled")
    if wait.refund is None and balances.of(wait.order).paise:
        summary = "It was unpaid when the customer asked to cancel it, and has been paid since. Raise a refund."
        transitions.open_order_case(wait.order, subject_id=wait.pk, summary=summary)


def _close(wait: Wait, *, actor: str) -> None:
    waits.end(wait, Wait.Ending.CLOSED, actor=actor)
    if (refund := wait.refund) is None:
        notices.notify_about(wait, "not_cancelled")
        return
    transitions.close(refund, Status.DENIED, actor=actor, cause=Denial.ALREADY_DISPATCHED)
    clause = rule_for(refund.policy, refund.claim).clause or refund.policy.window_clause
    gone = [item_id for item_id in wait.units if has_shipped(wait.order, [item_id])]
    parcels = claim_values.parcels(wait.order, gone) if has_shipped(wait.order, wait.units) else []
    if gone and len(gone) < len(wait.units):
        names = goods.names_of(wait.order)
        notices.notify(
            refund, "partly_dispatched", items=", ".join(names[item_id] for item_id in gone), parcels=parcels
        )
        return
    notices.notify(refund, Denial.ALREADY_DISPATCHED, clause=clause, parcels=parcels)
