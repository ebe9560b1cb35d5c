"""Merges what was bought, and how it was sent, into an order. What the details leave out stays as it is."""

from collections.abc import Sequence
from typing import Any

from refunds.claims import goods
from refunds.claims.goods import Item, Progress, Shipment
from refunds.ledger import parts
from refunds.models import Order
from refunds.models.orders import Source
from refunds.orders import erased
from refunds.orders.details import FILES_SHIPMENT_ID, OrderDetails
from tenants.errors import Conflict, Refused


def check(order: Order | None, details: OrderDetails) -> None:
    """Only the API is refused. Nobody answers a file's refusal at once, so `merge` sets its word aside instead."""
    if details.source != Source.API:
        return
    if order and details.items is not None and (refusal := _if_it_frees_units(order, details, details.items)):
        raise refusal
    items = goods.items_of(order) if order and details.items is None else details.items or ()
    shipments = goods.shipments_of(order) if order and details.shipments is None else details.shipments
    known = {item.id for item in items}
    for place, shipment in enumerate(shipments or ()):
        if unknown := [item_id for item_id in shipment.item_ids if item_id not in known]:
            raise Refused(
                "invalid",
                f"shipments[{place}].item_ids: The order has no item {unknown[0]}."
                if details.shipments is not None
                else f"items: Item {unknown[0]} is in shipment {shipment.id}. Keep it, or send the shipments too.",
            )


def merge(order: Order, details: OrderDetails, *, is_newer: bool, is_erased: bool) -> list[str]:
    """`is_newer` is whether the details overrule whoever last described the order. If not, they only fill gaps."""
    items, shipments, set_aside = details.items, details.shipments, []
    if is_erased:
        items = items and [erased.nameless(item) for item in items]
        shipments = shipments and erased.untraceable(shipments)
    if details.source == Source.API:
        _set(order, items=_as_json(items), shipping_paise=details.shipping_paise, shipments=_as_json(shipments))
    else:
        set_aside += _merge_files_prices(order, details, items, is_newer=is_newer)
        set_aside += _merge_files_parcel(order, shipments[0], is_newer=is_newer) if shipments else []
    if is_newer or order.promised_by in (None, details.promised_by):
        _set(order, promised_by=details.promised_by)
    elif details.promised_by:
        set_aside.append(_kept(order, "promised date"))
    _set(order, invoice_number=details.invoice_number, units_refunded_elsewhere=details.units_refunded_elsewhere)
    return set_aside


def listed_paise(order: Order) -> int:
    return sum(item.paid_paise for item in goods.items_of(order)) + (order.shipping_paise or 0)


def _merge_files_prices(
    order: Order, details: OrderDetails, items: Sequence[Item] | None, *, is_newer: bool
) -> list[str]:
    """Items and shipping share out one total, so they are taken together or not at all."""
    given, shipping_paise = _as_json(items), details.shipping_paise
    if given in (None, order.items) and shipping_paise in (None, order.shipping_paise):
        return []
    if is_newer:
        if items is not None and _if_it_frees_units(order, details, items):
            return [f"Order {order} keeps its items and shipping: this file changes an item that a refund is for."]
        _set(order, items=given, shipping_paise=shipping_paise)
        return []
    differs = (
        details.total_paise != order.total_paise
        or (given and order.items and _figures(given) != _figures(order.items))
        or (None not in (shipping_paise, order.shipping_paise) and shipping_paise != order.shipping_paise)
    )
    filled = order.items or given or []
    if differs or sum(item["paid_paise"] for item in filled) + (shipping_paise or 0) > order.total_paise:
        return [_kept(order, "items and shipping")]
    _set(order, items=filled, shipping_paise=shipping_paise)
    return []


def _merge_files_parcel(order: Order, given: Shipment, *, is_newer: bool) -> list[str]:
    if (stored := goods.shipments_of(order)) is None:
        _set(order, shipments=_as_json([given]))
        return []
    is_delivery = given.status == Progress.DELIVERED
    if [each.id for each in stored] != [FILES_SHIPMENT_ID] or stored[0].status not in (
        Progress.DISPATCHED,
        given.status,
    ):
        days = [each.delivered_at for each in stored if each.status == Progress.DELIVERED]
        return [] if stored and (days or not is_delivery) else [_kept(order, "shipments")]
    [known] = stored
    if known.status == given.status and not is_newer:
        return [_kept(order, "delivery date")] if known.delivered_at != given.delivered_at else []
    shipped_at = given.shipped_at or known.shipped_at
    if shipped_at and given.delivered_at and given.delivered_at < shipped_at:  # as a date with no time may be
        shipped_at = None
    progress = {"status": given.status, "shipped_at": shipped_at, "delivered_at": given.delivered_at}
    _set(order, shipments=_as_json([known.model_copy(update=progress)]))
    return []


def _if_it_frees_units(order: Order, details: OrderDetails, items: Sequence[Item]) -> Conflict | None:
    """Refunds hold units by their item's id. Under another id, or counted twice, they could be paid again."""
    before, after = goods.items_of(order), {item.id: item for item in items}
    if not before or before == list(items):  # which spares a query
        return None
    held, advice = parts.held_units(order), "List the items as they were bought, or leave the list out."
    shipping_paise = (order.shipping_paise or 0) if details.shipping_paise is None else details.shipping_paise
    room_paise = (details.total_paise or details.paid_paise or order.total_paise) - shipping_paise
    more_was_bought = sum(item.paid_paise for item in before) < sum(item.paid_paise for item in items) <= room_paise
    for was in (item for item in before if item.id in held):
        if (now := after.get(was.id)) is None or now.quantity < was.quantity:
            return Conflict(
                "item_below_refunds",
                f"items: Item {was.id} must stay, with its quantity of {was.quantity}: Nimbus takes off the "
                f"{held[was.id]} refunded or being refunded. {advice}",
            )
        if _units_of(was, items) > _units_of(was, before) and not (more_was_bought and _is_alike(was, now)):
            return Conflict(
                "item_listed_again",
                f"items: Item {was.id} is refunded or being refunded, so it can't move to another id, or gain units "
                f"that the total doesn't pay for. {advice}",
            )
    return None


def _units_of(item: Item, items: Sequence[Item]) -> int:
    return sum(each.quantity for each in items if each.id == item.id or _is_alike(each, item))


def _is_alike(one: Item, other: Item) -> bool:
    return one.sku == other.sku if one.sku and other.sku else str(one) == str(other)


def _kept(order: Order, what: str) -> str:
    is_apis = order.source == Source.API
    why = "a file only fills gaps in an order from the API" if is_apis else "nothing shows that this file is the newer"
    return f"Order {order} keeps its {what}: {why}."


def _figures(items: list[dict[str, Any]]) -> list[tuple[int, int]]:
    return sorted((item["quantity"], item["paid_paise"]) for item in items)


def _as_json(listed: Sequence[Item | Shipment] | None) -> list[dict[str, Any]] | None:
    return None if listed is None else [each.model_dump(mode="json") for each in listed]


def _set(order: Order, **values: object) -> None:
    for name, value in values.items():
        if value is not None:
            setattr(order, name, value)
