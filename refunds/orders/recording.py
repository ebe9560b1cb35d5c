"""Records orders: one from the API, or a batch from a file."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from django.db import IntegrityError, transaction

from refunds.claims import goods
from refunds.models import Dispute, Order, Payment
from refunds.orders import cancellations, erased, matching
from refunds.orders.details import CustomerDetails, DisputeDetails, OrderDetails
from refunds.orders.merging import Change, Outcome, merge
from refunds.orders.stored import StoredOrders
from tenants import audit
from tenants.errors import Refused

RACES_ALLOWED = 3

Result = TypeVar("Result")


def record(details: OrderDetails, *, actor: str) -> tuple[Order, bool]:
    """Create or update an order, and say whether it is new."""
    return _atomically(lambda: _record(erased.kept_erased([details])[0], actor))


def record_many(batch: Sequence[OrderDetails]) -> list[Outcome | Refused]:
    """Take in orders from one file, in one transaction. The caller audits the import as a whole."""

    def write() -> list[Outcome | Refused]:
        taken = _addressed(erased.kept_erased(batch))
        stored = StoredOrders(taken, lock=True)
        outcomes = _merge_all(stored, taken)
        stored.save()
        cancellations.follow_up(stored.changed_orders())
        return outcomes

    return _atomically(write)


def preview(batch: Sequence[OrderDetails]) -> list[Outcome | Refused]:
    """What `record_many` would do now."""
    batch = _addressed(erased.kept_erased(batch))
    return _merge_all(StoredOrders(batch, lock=False), batch)


def _addressed(batch: Sequence[OrderDetails]) -> Sequence[OrderDetails]:
    """A row with no address takes that of the order that it names, so that its customer is locked like any other."""
    unaddressed = [details for details in batch if not details.email]
    if not unaddressed:
        return batch
    stored = StoredOrders(unaddressed, lock=False)

    def address(details: OrderDetails) -> OrderDetails:
        with suppress(Refused):  # which `merge` will meet again, and report
            if not details.email and (entry := matching.find_order(stored, details)):
                return replace(details, customer=CustomerDetails(entry.email))
        return details

    return [address(details) for details in batch]


def _atomically(write: Callable[[], Result]) -> Result:
    """A row that doesn't exist yet can't be locked. Whoever loses the race to insert it starts again, and finds it."""
    for _ in range(RACES_ALLOWED):
        try:
            return transaction.atomic(write)()
        except IntegrityError:
            continue
    return transaction.atomic(write)()


def _merge_all(stored: StoredOrders, batch: Sequence[OrderDetails]) -> list[Outcome | Refused]:
    outcomes: list[Outcome | Refused] = []
    for details in batch:
        try:
            outcomes.append(merge(stored, details))
        except Refused as refusal:
            outcomes.append(refusal)
    return outcomes


def _record(details: OrderDetails, actor: str) -> tuple[Order, bool]:
    stored = StoredOrders([details], lock=True)
    was_marked = any(customer.always_review for customer in stored.customers.values())
    outcome = merge(stored, details)
    order, is_new = outcome.order, outcome.change == Change.NEW
    before = None if is_new else _money_facts(Order.objects.get(pk=order.pk))
    stored.save()
    seen: Counter[str] = Counter()
    for dispute in details.disputes:
        seen[dispute.kind] += 1
        _record_dispute(order, dispute, reference=dispute.id or f"{dispute.kind}-{seen[dispute.kind]}")

    customer = stored.customers[details.email]
    if customer.always_review != was_marked:
        audit.record(
            "customer.changed",
            actor=actor,
            customer_id=customer.pk,
            before={"always_review": was_marked},
            after={"always_review": customer.always_review},
        )
    if before and (after := _money_facts(order)) != before:
        audit.record("order.changed", actor=actor, order_number=order.number, before=before, after=after)
    cancellations.follow_up(stored.changed_orders())
    return order, is_new


def _record_dispute(order: Order, details: DisputeDetails, *, reference: str) -> None:
    payment = Payment.going_by([details.payment_id]).filter(order=order).first() if details.payment_id else None
    if details.payment_id and payment is None:
        raise Refused("invalid", f"A dispute names payment {details.payment_id}, which order {order} lacks.")
    dispute = order.disputes.filter(reference=reference).first() or Dispute(
        order=order,
        reference=reference,
        amount_paise=payment.captured_paise if payment else order.total_paise,
    )
    dispute.kind, dispute.status = details.kind, details.status
    dispute.payment = payment or dispute.payment
    dispute.amount_paise = details.amount_paise or dispute.amount_paise
    dispute.note = details.note or dispute.note
    dispute.save()


def _money_facts(order: Order) -> dict[str, Any]:
    return {
        "placed_at": order.placed_at,
        "total_paise": order.total_paise,
        "payments": list(order.payments.values("reference", "captured_paise", "refunded_elsewhere_paise")),
        "disputes": list(order.disputes.values("reference", "kind", "status", "amount_paise")),
        **{name: value for name, value in _goods_facts(order).items() if value is not None},
    }


def _goods_facts(order: Order) -> dict[str, Any]:
    """The log can't be erased, so it gets no names, and no shipment's id, which is often its tracking number."""
    of_item, of_shipment = {"id", "sku", "quantity", "paid_paise"}, {"status", "item_ids", "shipped_at", "delivered_at"}
    items, shipments = goods.items_of(order), goods.shipments_of(order)
    return {
        "shipping_paise": order.shipping_paise,
        "promised_by": order.promised_by,
        "items": [item.model_dump(include=of_item) | {"tags_digest": _digest(item.tags)} for item in items] or None,
        "shipments": shipments and [shipment.model_dump(include=of_shipment) for shipment in shipments],
    }


def _digest(tags: Sequence[str] | None) -> str | None:
    return None if tags is None else hashlib.sha256("\n".join(sorted(tags)).encode()).hexdigest()[:12]
