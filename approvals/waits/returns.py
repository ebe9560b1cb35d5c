"""What came back, as staff or the shop's server record it. All of it is paid; less goes to a reviewer."""

from collections.abc import Mapping

from approvals import alerts, packets
from approvals.models import ApprovalPacket
from approvals.triggers import Trigger
from approvals.waits import reasons, resuming
from refunds import notices
from refunds.ledger import assessments, waits
from refunds.models import Refund, Status, Wait, WaitingFor
from tenants.errors import Conflict, Refused


def receive(refund: Refund, units: Mapping[str, int] | None, *, actor: str, note: str = "") -> Refund:
    """`units` are those in good order, by item. None is the whole of an order that lists no items.

    The same receipt a second time changes nothing.
    """
    if (awaited := refund.waits.filter(kind=WaitingFor.RETURN).first()) is None:
        raise _not_awaited(refund)
    with resuming.locked(awaited.pk) as wait:
        assert wait.refund
        refund, received = wait.refund, _checked(wait, units)
        ending = Wait.Ending.MET if received == wait.units and (received or units is None) else Wait.Ending.UNMET
        if wait.received is not None:
            if (wait.received, wait.ending) != (received, ending):
                raise Conflict("already_received", "This return is already recorded, with other items.")
            return refund
        if not can_receive(wait):
            raise _not_awaited(refund)
        is_late = wait.ending and not wait.due_at
        wait.received, wait.answer = received, note.strip()
        (_end_late if is_late else waits.end)(wait, ending, actor=actor, received=received)
        notices.notify_about(wait, "return_received" if ending == Wait.Ending.MET else "return_short")
    return refund


def can_receive(wait: Wait) -> bool:
    """Also once the wait has run out, for as long as a reviewer has yet to decide."""
    refund = wait.refund
    if wait.kind != WaitingFor.RETURN or wait.received is not None or refund is None:
        return False
    is_undecided = wait.due_at is not None or not refund.released_by
    return refund.status in (Status.AWAITING_APPROVAL, Status.WAITING) and is_undecided


def _checked(wait: Wait, units: Mapping[str, int] | None) -> dict[str, int]:
    if units is None and wait.units:
        raise Refused("invalid", "items: List what came back in good order. An empty list says that nothing did.")
    for item_id, quantity in (units or {}).items():
        if item_id not in wait.units:
            raise Refused("item_not_found", f"Item {item_id} is not part of this return.")
        if not 0 <= quantity <= wait.units[item_id]:
            raise Refused(
                "quantity_out_of_range", f"The quantity of {item_id} must be from 0 to {wait.units[item_id]}."
            )
    return {item_id: quantity for item_id, quantity in (units or {}).items() if quantity}


def _end_late(wait: Wait, ending: Wait.Ending, *, actor: str, received: dict[str, int]) -> None:
    """The wait has run out, so the refund stays with its reviewer, who is shown what came."""
    assert wait.refund
    wait.ending, wait.ended_by = ending, actor
    wait.save()
    waits.record("wait.ended", wait, actor=actor, ending=ending, received=received)
    resuming.cut_to_what_came(wait.refund, wait)
    packet = ApprovalPacket.objects.get(refund=wait.refund)
    packet.refund = wait.refund
    fired = [Trigger(name="late_return"), *reasons.about(wait)]
    packets.add_revision(packet, assessments.judge_again(wait.refund), fired, editor=None)
    alerts.call_reviewers(packet, "opened")


def _not_awaited(refund: Refund) -> Conflict:
    status = refund.get_status_display()
    return Conflict("not_waiting", f"This refund is not waiting for a return: its status is “{status}”.")
