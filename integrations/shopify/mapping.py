"""A Shopify order as the details that the orders API takes."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email

from integrations.shopify import books, shapes
from refunds.claims.goods import Item, Progress, Shipment
from refunds.gateways.base import RUPEES, plain
from refunds.models import Payment
from refunds.orders import CustomerDetails, OrderDetails, PaymentDetails
from refunds.orders.details import LONGEST_ITEM_NAME, LONGEST_SKU, MOST_ITEMS, MOST_PER_ORDER
from tenants.errors import Refused

GIFT_CARD_TAG = "gift-card"

_NEVER_LEFT = ("CANCELLED", "ERROR", "FAILURE")
# Shopify has no word for a lost or returned parcel. With any other status, no courier is reporting on it.
_PROGRESS = {
    **dict.fromkeys(["DELIVERED", "PICKED_UP"], Progress.DELIVERED),
    **dict.fromkeys(["CARRIER_PICKED_UP", "IN_TRANSIT", "DELAYED", "OUT_FOR_DELIVERY"], Progress.IN_TRANSIT),
    **dict.fromkeys(["ATTEMPTED_DELIVERY", "READY_FOR_PICKUP", "NOT_DELIVERED", "FAILURE"], Progress.IN_TRANSIT),
}
_CANCELLING_TAKES = timedelta(minutes=1)


def details_of(order: shapes.Order) -> OrderDetails:
    """The email is blank if the order has none."""
    _check(order)
    removed = _removed_units(order)
    items = [item for line in order.line_items.nodes if (item := _item(order, line, removed[line.id]))]
    parcels = [_shipment(each, items) for each in order.fulfillments if each.status not in _NEVER_LEFT]
    # A test order's cash was never collected, and its refund would be a real bank transfer.
    payments = [each for each in order.payments if not (order.test and each.manual_payment_gateway)]
    name = order.customer and plain(f"{order.customer.first_name or ''} {order.customer.last_name or ''}", 200)
    return OrderDetails(
        order_id=plain(order.name),
        placed_at=order.processed_at,
        status=_status(order),
        customer=CustomerDetails(_if_valid(validate_email, order.email, 254), name or None),
        payments=[_payment(order, each) for each in payments],
        total_paise=order.total_price_set.paise,
        shop_id=order.id,
        shop_payment_id=next((plain(each.payment_id) for each in payments if each.payment_id), None),
        store_id=order.id,
        items=items,
        units_refunded_elsewhere=dict(_units_in(each for each in order.refunds if _was_paid_by_staff(order, each))),
        shipments=[parcel for parcel in parcels if parcel.item_ids],
        shipping_paise=sum(_with_tax(order, x, x.discounted_price_set.paise) for x in order.shipping_lines.nodes),
    )


def _check(order: shapes.Order) -> None:
    if order.currency != RUPEES:
        raise Refused("currency", f"It was paid in {plain(order.currency, 3)}, and Nimbus refunds only rupees.")
    pages: list[shapes.Page[Any]] = [order.line_items, order.shipping_lines]
    pages += [each.fulfillment_line_items for each in order.fulfillments]
    pages += [each.refund_line_items for each in order.refunds]
    most = max(len(order.fulfillments), len(order.payments))
    if (
        any(page.page_info.has_next_page for page in pages)
        or len(order.line_items.nodes) > MOST_ITEMS
        or most > MOST_PER_ORDER
    ):
        raise Refused(
            "too_large",
            f"It is too large. Nimbus reads {MOST_ITEMS} lines, 50 to a parcel or a refund, 5 shipping charges, and "
            f"{MOST_PER_ORDER} parcels and payments.",
        )


def _status(order: shapes.Order) -> str:
    """Each refund is recorded by itself, so "partially refunded" would only cast doubt on our own."""
    status = (order.display_financial_status or "unknown").lower()
    status = "cancelled" if order.cancelled_at else "paid" if status == "partially_refunded" else status
    return f"{status} (a test order)" if order.test else status


def _payment(order: shapes.Order, payment: shapes.Transaction) -> PaymentDetails:
    method = Payment.Method.COD if payment.manual_payment_gateway else ""
    return PaymentDetails(
        books.reference_of(order, payment), payment.amount_set.paise, payment.created_at, method=method
    )


def _removed_units(order: shapes.Order) -> Counter[str]:
    """An edit or an exchange takes units off by a refund of no money. So does cancelling, but those are still owed."""

    def is_of_cancelling(refund: shapes.Refund) -> bool:
        made_at, cancelled_at = refund.created_at, order.cancelled_at
        return bool(cancelled_at and (made_at is None or made_at >= cancelled_at - _CANCELLING_TAKES))

    unpaid = (each for each in order.refunds if not each.transactions.nodes and not _is_ours(each))
    return _units_in(each for each in unpaid if not is_of_cancelling(each))


def _was_paid_by_staff(order: shapes.Order, refund: shapes.Refund) -> bool:
    standing = {each.id for each in order.transactions if each.status != "FAILURE"}
    return not _is_ours(refund) and any(each.id in standing for each in refund.transactions.nodes)


def _is_ours(refund: shapes.Refund) -> bool:
    return (refund.note or "").startswith(books.OUR_NOTE)


def _units_in(refunds: Iterable[shapes.Refund]) -> Counter[str]:
    counted = Counter[str]()
    for refund in refunds:
        for units in refund.refund_line_items.nodes:
            counted[units.line_item.id] += units.quantity or 0
    return counted


def _item(order: shapes.Order, line: shapes.Line, removed: int) -> Item | None:
    if (quantity := line.quantity - removed) <= 0:
        return None
    discount_paise = sum(each.allocated_amount_set.paise for each in line.discount_allocations)
    paid_paise = _with_tax(order, line, max(line.original_total_set.paise - discount_paise, 0))
    tags = [plain(tag, 255) for tag in line.product.tags] if line.product else None
    return Item(
        id=line.id,
        name=plain(line.title, LONGEST_ITEM_NAME),
        variant=plain(line.variant_title, LONGEST_ITEM_NAME),
        sku=plain(line.sku, LONGEST_SKU),
        quantity=quantity,
        paid_paise=paid_paise * quantity // line.quantity,
        tax_paise=min(line.tax_paise, paid_paise) * quantity // line.quantity,
        tags=(*(tags or ()), GIFT_CARD_TAG) if line.is_gift_card else None if tags is None else tuple(tags),
    )


def _with_tax(order: shapes.Order, line: shapes.Taxed, paise: int) -> int:
    return paise if order.taxes_included else paise + line.tax_paise


def _shipment(parcel: shapes.Fulfillment, items: list[Item]) -> Shipment:
    held = {units.line_item.id for units in parcel.fulfillment_line_items.nodes}
    tracking, delivered_at = next(iter(parcel.tracking_info), shapes.Tracking()), parcel.delivered_at
    return Shipment(
        id=parcel.id,
        status=Progress.DELIVERED if delivered_at else _PROGRESS.get(parcel.display_status or "", Progress.DISPATCHED),
        item_ids=tuple(item.id for item in items if item.id in held),
        carrier=plain(tracking.company),
        tracking_number=plain(tracking.number),
        tracking_url=_if_valid(URLValidator(schemes=["http", "https"]), tracking.url, 500),
        shipped_at=None if delivered_at and delivered_at < parcel.created_at else parcel.created_at,
        delivered_at=delivered_at,
    )


def _if_valid(validate: Any, text: str | None, longest: int) -> str:
    try:
        validate(text)
    except ValidationError:
        return ""
    return text if text and len(text) <= longest else ""
