"""Which units of an order, and whether its shipping, our refunds have used up. Callers hold the order's lock."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any

from django.db.models import F

from refunds.claims import amounts, goods
from refunds.claims.amounts import Line, Part
from refunds.claims.facts import ItemFacts
from refunds.claims.goods import Item, Progress, Shipment
from refunds.claims.kinds import Claim, Parcel
from refunds.models import HeldPart, Order, Refund
from tenants.errors import Refused
from tenants.scope import current_tenant


def check_claimed_items(order: Order, claim: Claim) -> None:
    quantities = {item.id: item.quantity for item in goods.items_of(order)}
    for item_id, units in claim.items.items():
        if item_id not in quantities:
            raise Refused("item_not_found", f"Order {order.number} has no item {item_id}.")
        if not 1 <= units <= quantities[item_id]:
            most = quantities[item_id]
            raise Refused("quantity_out_of_range", f"The quantity of item {item_id} must be from 1 to {most}.")


def facts_of(order: Order, claim: Claim, *, paid_paise: int, refunded: Sequence[Line]) -> dict[str, Any]:
    """The `Facts` about an order's goods, given the lines that other refunds hold."""
    items, shipments = goods.items_of(order), goods.shipments_of(order)
    prices = [item.paid_paise for item in items]
    shipping_price = max(order.total_paise - sum(prices), 0) if order.shipping_paise is None else order.shipping_paise
    *values, shipping_paise = amounts.scaled_down([*prices, shipping_price], to_paise=paid_paise)
    of_items = []
    for item, value_paise in zip(items, values, strict=True):
        its = [line for line in refunded if (line.part, line.id) == (Part.ITEM, item.id)]
        of_items.append(
            ItemFacts(
                id=item.id,
                quantity=item.quantity,
                claimed=claim.items.get(item.id, 0) if claim.items else item.quantity,
                refunded=sum(line.quantity for line in its),
                left_paise=max(value_paise - sum(line.amount_paise for line in its), 0),
                sku=item.sku,
                tags=item.tags,
                parcel=_parcel(shipments, item),
            )
        )
    return {
        "items": of_items,
        "parcel": Parcel() if items else _parcel(shipments, None),
        "promised_on": order.promised_by,
        "shipping_paise": None if order.shipping_paise is None else shipping_paise,
        "unlisted_paise": shipping_paise if items and order.shipping_paise is None else 0,
        "shipping_is_refunded": any(line.part == Part.SHIPPING for line in refunded),
        "fixed_sum_is_paid": any((line.part, line.id) == (Part.FIXED, claim.name) for line in refunded),
    }


def refunded_elsewhere(order: Order) -> list[Line]:
    """The units that staff have refunded in the store, as if a refund of ours held them."""
    return [
        Line(part=Part.ITEM, id=item.id, quantity=units, amount_paise=item.paid_paise * units // item.quantity)
        for item in (goods.items_of(order) if order.units_refunded_elsewhere else ())
        if (units := min(order.units_refunded_elsewhere.get(item.id, 0), item.quantity))
    ]


def named_paise(lines: Sequence[Line], order: Order) -> int:
    """The value of what a refund says it was for, if the order still lists those items."""
    is_listed = {line.id for line in lines if line.part == Part.ITEM} <= {item["id"] for item in order.items}
    return sum(line.amount_paise for line in lines) if is_listed else 0


def held_units(order: Order) -> dict[str, int]:
    """By item."""
    held = order.held_parts.filter(key__startswith=f"{Part.ITEM}:", held__gt=0)
    return {key.partition(":")[2]: units for key, units in held.values_list("key", "held")}


def hold(refund: Refund) -> None:
    quantities = {item["id"]: item["quantity"] for item in refund.order.items}
    for line in _counted(refund):
        quantity = quantities[line.id] if line.part == Part.ITEM else 1
        count, _ = HeldPart.objects.get_or_create(order=refund.order, key=_key(line), defaults={"quantity": quantity})
        HeldPart.objects.filter(pk=count.pk).update(quantity=quantity, held=F("held") + line.quantity)


def free(refund: Refund) -> None:
    for line in _counted(refund):
        HeldPart.objects.filter(order=refund.order_id, key=_key(line)).update(held=F("held") - line.quantity)


def _counted(refund: Refund) -> Iterable[Line]:
    return () if refund.is_rehearsal else map(Line.model_validate, refund.lines)


def _key(line: Line) -> str:
    return f"{line.part}:{line.id}"


def _parcel(shipments: Sequence[Shipment] | None, item: Item | None) -> Parcel:
    if shipments is None:
        return Parcel()
    if (latest := goods.latest_shipment(shipments, item.id if item else None)) is None:
        return Parcel(progress=Progress.UNDISPATCHED)
    return Parcel(
        progress=latest.status,
        shipped_on=_day(latest.shipped_at),
        delivered_on=_day(latest.delivered_at if latest.status == Progress.DELIVERED else None),
        may_be_split=_may_be_split(item, latest, shipments),
    )


def _may_be_split(item: Item | None, latest: Shipment, shipments: Sequence[Shipment]) -> bool:
    """A shipment names its items but not how many, so a second one may be the rest of a line or its replacement.

    One that was delivered and is now called returned may have been sent back by the customer.
    """
    if latest.status in goods.NEVER_ARRIVES and latest.delivered_at:
        return True
    others = [each for each in shipments if each is not latest and each.status not in goods.NEVER_ARRIVES]
    return any(item is None or each.holds(item.id) for each in others)


def _day(moment: datetime | None) -> date | None:
    return current_tenant().local_date(moment) if moment else None
