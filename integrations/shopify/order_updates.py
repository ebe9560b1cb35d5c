"""What Nimbus does to an order in the store besides refund it: cancel it, and note a refund that went another way."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Model
from django.utils import timezone

from integrations.models import OrderUpdate
from integrations.shopify import client, intake, mapping
from integrations.shopify.gateway import OUT_OF_SIGHT
from refunds import gateways
from refunds.claims import goods
from refunds.claims.goods import Item
from refunds.gateways.base import Declined, NoSuchThing, OutcomeUnknown
from refunds.ledger import transitions
from refunds.models import GatewayAccount, Refund, Wait
from refunds.orders.cancellations import has_shipped
from tenants.errors import Refused
from tenants.events import Event
from tenants.jobs import leases, switches
from tenants.models import Switch
from tenants.rupees import display

TAG = "nimbus-refunded"
LEASE = timedelta(minutes=2)
MOST_ATTEMPTS = 8  # about ten minutes


def queue_if_called_for(*, event: Event, subject: Model, **_: Any) -> None:
    if event == Event.CANCELLATION_REQUESTED and isinstance(wait := subject, Wait):
        if wait.order.store_id and _is_whole(wait, goods.items_of(wait.order)) and _is_live(wait.refund):
            _queue(order=wait.order, cancellation=wait)
    elif event == Event.REFUND_PROCESSED and isinstance(subject, Refund) and _is_worth_noting(subject):
        _queue(order=subject.order, refund=subject)


def carry_out(update_id: int) -> None:
    if (update := leases.claim(OrderUpdate, update_id, duration=LEASE)) is None:
        return
    if update.cancellation and switches.is_set(Switch.Kind.PAYOUTS):  # it can't be undone, and commits us to pay
        switches.hold(update)
        return
    problem, is_final = "", True
    try:
        if (account := gateways.store_account()) and update.cancellation:
            _cancel(account, update)
        elif account and update.refund:
            _note(account, update.refund)
    except (OutcomeUnknown, Refused) as error:
        problem, is_final = str(error), type(error) in (Declined, NoSuchThing) or update.attempts >= MOST_ATTEMPTS
    if problem and Wait.objects.filter(pk=update.cancellation_id or "").exclude(ending="").exists():
        problem, is_final = "", True  # it is no longer wanted, or staff have seen to it
    with leases.holding(OrderUpdate, update.pk, update.lease):
        if problem and is_final:
            what = "cancel this order" if update.cancellation else "note its refund on this order"
            summary = f"Nimbus could not {what} in Shopify, so do it there yourself, and refund nothing. {problem}"
            transitions.open_order_case(update.order, subject_id=f"store_update:{update.pk}", summary=summary)
        leases.reschedule(update, after=None if is_final else leases.backoff(update.attempts), saving=["was_accepted"])


def _is_whole(wait: Wait, items: Iterable[Item]) -> bool:
    """Shopify cancels only whole orders. Staff stop a part of one, and say so in the console."""
    return not wait.units or all(wait.units.get(item.id) == item.quantity for item in items)


def _is_live(refund: Refund | None) -> bool:
    return not ((refund and refund.gateway_account) or gateways.current_account()).is_sandbox


def _is_worth_noting(refund: Refund) -> bool:
    return bool(refund.order.store_id and _is_live(refund) and _paid_outside_paise(refund))


def _paid_outside_paise(refund: Refund) -> int:
    is_by_store = refund.gateway_account is not None and refund.gateway_account.is_store
    return sum(leg.amount_paise for leg in refund.live_legs() if leg.is_transfer or not is_by_store)


def _queue(**about: Any) -> None:
    leases.nudge(OrderUpdate.objects.get_or_create(**about, defaults={"due_at": timezone.now()})[0])


def _cancel(account: GatewayAccount, update: OrderUpdate) -> None:
    """The wait ends as any does, when our copy of the order says that it is cancelled or shipped."""
    if not update.was_accepted:
        if not _is_still_to_cancel(account, update):
            return
        try:
            with client.calling(account) as shopify:
                order_id = client.global_id("Order", update.order.store_id or "")
                shopify.change("Cancel", id=order_id, note="The customer asked Nimbus, which refunds any payment.")
        except Declined:
            if _is_still_to_cancel(account, update):  # or an earlier try has got through
                raise
            return
        update.was_accepted = True
    if _is_still_to_cancel(account, update):
        raise OutcomeUnknown("Shopify took the request, and has not carried it out.")


def _is_still_to_cancel(account: GatewayAccount, update: OrderUpdate) -> bool:
    if (found := intake.read(account, update.order.store_id or "")) is None:
        raise NoSuchThing(OUT_OF_SIGHT)
    wait = Wait.objects.select_related("order").get(pk=update.cancellation_id or "")
    if found.cancelled_at or wait.ending or has_shipped(wait.order, ()):
        return False
    if not _is_whole(wait, mapping.details_of(found).items or ()):
        raise Declined("Its items have changed since the customer asked, so check with them first.")
    return True


def _note(account: GatewayAccount, refund: Refund) -> None:
    order_id = client.global_id("Order", refund.order.store_id or "")
    line = (
        f"Nimbus refunded {display(_paid_outside_paise(refund))} outside Shopify ({refund.pk}). Don't refund it again."
    )
    with client.calling(account) as shopify:
        if (order := shopify.run("OrderNote", id=order_id)["order"]) is None:
            raise NoSuchThing(OUT_OF_SIGHT)
        if refund.pk not in (note := order["note"] or ""):
            shopify.change("Annotate", id=order_id, note=f"{note}\n{line}".strip())
        shopify.change("Tag", id=order_id, tag=TAG)
