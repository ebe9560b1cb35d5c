"""The five layouts: which columns mark each one, and what its words mean."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from refunds.imports.cells import Unpaid, Unusable, keyword, quoted
from refunds.models import Payment
from refunds.models.orders import GATEWAY_ID, Source

# Each checkout adds its own name: "GoKwik Cash on Delivery", "shiprocket_cod". Cashfree is a gateway.
CASH_ON_DELIVERY = re.compile(r"(?:cash|pay|payment) ?on ?delivery|cod\b|\bcash\b(?! ?(?:free|app|back))")
YET_TO_PAY = {"unpaid", "notpaid", "pending", "pendingpayment", "paymentpending", "awaitingpayment", "onhold"}
NOT_PAID = {
    *YET_TO_PAY,
    *("partiallypaid", "draft", "created", "authorized", "authorised", "failed", "paymentfailed"),
    *("voided", "expired", "abandoned", "cancelled", "canceled"),
}
NO_ID = ("", "na", "none", "null", "nan")
# Where shops' plugins put the order's id, in a gateway's notes or metadata. The number that customers see is first.
ORDER_KEYS = (
    "order_number",
    "woocommerce_order_number",
    "shopify_order_name",
    "order_name",
    "order_no",
    "order_id",
    "merchant_order_id",
    "woocommerce_order_id",
    "order",
)


class Row(NamedTuple):
    """The cells that we use, as the file has them."""

    number: int
    order_id: str = ""
    email: str = ""
    placed_at: str = ""
    amount: str = ""
    payment_id: str = ""
    refunded: str = ""
    status: str = ""
    currency: str = ""
    method: str = ""
    changed_at: str = ""
    name: str = ""
    surname: str = ""
    fulfilment: str = ""
    captured: str = ""
    dispute: str = ""
    notes: str = ""
    refund_items: str = ""
    outstanding: str = ""
    cancelled_at: str = ""
    shop_id: str = ""
    subtotal: str = ""
    discount: str = ""
    tax: str = ""
    shipping: str = ""
    shipping_tax: str = ""
    fees: str = ""
    fee_tax: str = ""
    promised_by: str = ""
    shipped_at: str = ""
    delivered_at: str = ""


class ItemCells(NamedTuple):
    """The cells of one item, as the file has them."""

    row: int
    name: str = ""
    sku: str = ""
    quantity: str = ""
    price: str = ""  # of one unit
    total: str = ""  # of the line
    discount: str = ""
    tax: str = ""
    taxable: str = ""
    packed: str = ""  # all of them in one cell


class Meaning(NamedTuple):
    order_id: str
    payment_id: str  # blank if the file has no id that a gateway would know
    status: str
    refunded: list[str]  # amounts, to be added up
    method: str = ""
    shop_id: str = ""
    shop_payment_id: str = ""
    is_dispatched: bool = False
    awaits_cash: bool = False


@dataclass(frozen=True, kw_only=True)
class Layout:
    name: str
    source: Source
    needs: Mapping[str, tuple[str, ...]]  # for a field of `Row`, its headings. The first cell with a value counts
    may_have: Mapping[str, tuple[str, ...]]
    meaning: Callable[[Row], Meaning]
    day_first_with: str = ""  # the marks with which its documented dates put the day first
    is_utc: bool = False
    of_items: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # for a field of `ItemCells`, its headings
    packed_items: str = ""  # the heading, less its number, of each column that holds a whole item
    refunds_are_by_payment: bool = True

    @property
    def has_line_items(self) -> bool:
        return bool(self.of_items)


def _plain(row: Row) -> Meaning:
    means_cash = not re.search(r"\d|^pay_(?!on_)", row.payment_id) and _is_cash(row.payment_id)
    payment_id = "" if means_cash or keyword(row.payment_id) in NO_ID else row.payment_id
    method = Payment.Method.COD if means_cash else _method(row)
    awaits_cash = bool(method) and keyword(row.status) in YET_TO_PAY
    if keyword(row.status) in NOT_PAID and not awaits_cash:
        raise _unpaid(row)
    return Meaning(row.order_id, payment_id, row.status or "paid", [row.refunded], method, awaits_cash=awaits_cash)


def _shopify(row: Row) -> Meaning:
    if not (awaits_cash := _is_cash(row.method) and keyword(row.status) in YET_TO_PAY):
        _require_status(row, "paid", "partiallyrefunded", "refunded")
    status = row.fulfilment if keyword(row.status) == "paid" and row.fulfilment else row.status
    if row.cancelled_at and keyword(row.status) != "refunded":
        status = "cancelled"
    payment_id, own_id = _if_a_gateways(row.payment_id), _if_a_shops(row.payment_id)
    meaning = Meaning(row.order_id, payment_id, status, [row.refunded], _method(row), row.shop_id, own_id)
    return meaning._replace(is_dispatched=keyword(row.fulfilment) == "fulfilled", awaits_cash=awaits_cash)


def _woocommerce(row: Row) -> Meaning:
    row = row._replace(status=row.status.removeprefix("wc-"))
    if not (awaits_cash := _is_cash(row.method) and keyword(row.status) in {*YET_TO_PAY, "processing", "shipped"}):
        _require_status(row, "completed", "delivered", "refunded", "partiallyrefunded", "processing", "shipped")
    refunds = [row.refunded] if row.refunded else re.findall(r"(?:^|[|;])\s*amount:([^|;]*)", row.refund_items)
    if row.refund_items and not refunds:
        raise Unusable(f"No amount can be read from the refund items {quoted(row.refund_items)}.")
    refunded = [amount.strip().removeprefix("-") for amount in refunds]  # WooCommerce keeps refunds as negatives
    meaning = Meaning(row.order_id, _if_a_gateways(row.payment_id), row.status, refunded, _method(row))
    is_dispatched = keyword(row.status) in ("completed", "shipped", "delivered")
    return meaning._replace(is_dispatched=is_dispatched, awaits_cash=awaits_cash)


def _razorpay(row: Row) -> Meaning:
    _require_status(row, "captured", "refunded")
    shop_id = _in_notes(row.notes, "shopify_order_id")
    meaning = _of_a_gateway(row, _in_notes(row.notes, *ORDER_KEYS) or shop_id or row.order_id)
    # For a Shopify shop, Razorpay may show Shopify's payment reference as the order id.
    own_id = _if_a_shops(row.order_id) if row.order_id != meaning.order_id else ""
    return meaning._replace(shop_id=shop_id, shop_payment_id=own_id)


def _stripe(row: Row) -> Meaning:
    if keyword(row.status) == "disputed" or keyword(row.dispute) not in ("", "won", "warningclosed"):
        raise Unusable("The payment has a chargeback. Send this order, with its dispute, through the API.")
    _require_status(row, "paid", "succeeded", "refunded", "partiallyrefunded", "partialrefund")
    return _of_a_gateway(row, row.order_id)


def _of_a_gateway(row: Row, order_id: str) -> Meaning:
    if re.fullmatch(r"0([.,]0+)?|false|no", row.captured.lower()):
        raise Unpaid("The order is unpaid: this payment was never captured.")
    if not row.payment_id:
        raise Unusable("There is no payment id.")
    status = "refunded" if keyword(row.status) == "refunded" else "paid"
    return Meaning(order_id or row.payment_id, row.payment_id, status, [row.refunded])


def _in_notes(notes: str, *keys: str) -> str:
    try:
        values = {keyword(key): value for key, value in json.loads(notes).items()}
    except (ValueError, AttributeError, RecursionError):  # empty notes are `[]`
        return ""
    found = (values.get(keyword(key)) for key in keys)
    return next((str(value).strip() for value in found if value and isinstance(value, str | int)), "")


def _require_status(row: Row, *paid: str) -> None:
    if not row.status:
        raise Unusable("There is no status, so nothing shows that the order was paid.")
    if keyword(row.status) not in paid:
        raise _unpaid(row)


def _unpaid(row: Row) -> Unpaid:
    return Unpaid(f"The order is taken as unpaid: its status is {quoted(row.status)}.")


def _method(row: Row) -> str:
    return Payment.Method.COD if _is_cash(row.method) else ""


def _is_cash(name: str) -> bool:
    return bool(CASH_ON_DELIVERY.search(re.sub(r"[\W_]+", " ", name.lower())))


def _if_a_shops(reference: str) -> str:
    return "" if GATEWAY_ID.fullmatch(reference) else reference


def _if_a_gateways(reference: str) -> str:
    """A shop's payment reference is often its own, and no gateway could refund it."""
    return reference if GATEWAY_ID.fullmatch(reference) and not reference.startswith("order_") else ""


LAYOUTS = (
    Layout(
        name="plain",
        source=Source.SHOP_FILE,
        needs={name: (name,) for name in ("order_id", "email", "placed_at", "amount", "payment_id")},
        may_have={
            "refunded": ("refunded", "refunded_amount", "amount_refunded"),
            **{name: (name,) for name in ("status", "currency", "method", "name")},
            **{name: (name,) for name in ("shipping", "promised_by", "delivered_at")},
        },
        meaning=_plain,
    ),
    Layout(
        name="Shopify",
        source=Source.SHOP_FILE,
        needs={
            "order_id": ("Name",),
            "email": ("Email",),
            "placed_at": ("Created at",),
            "amount": ("Total",),
            "status": ("Financial Status",),
        },
        may_have={
            "refunded": ("Refunded Amount",),
            "currency": ("Currency",),
            "payment_id": ("Payment Reference", "Payment ID"),
            "method": ("Payment Method",),
            "name": ("Billing Name",),
            "fulfilment": ("Fulfillment Status",),
            "changed_at": ("Cancelled at", "Fulfilled at", "Paid at"),
            "cancelled_at": ("Cancelled at",),
            "outstanding": ("Outstanding Balance",),
            "shop_id": ("Id",),
            "subtotal": ("Subtotal",),
            "discount": ("Discount Amount",),
            "tax": ("Taxes",),
            "shipping": ("Shipping",),
            "fees": ("Duties",),
            "shipped_at": ("Fulfilled at",),
        },
        of_items={name: (f"Lineitem {name}",) for name in ("name", "sku", "quantity", "price", "discount", "taxable")},
        meaning=_shopify,
        refunds_are_by_payment=False,
    ),
    Layout(
        name="WooCommerce",
        source=Source.SHOP_FILE,
        needs={
            "order_id": ("order_number", "order_id"),
            "email": ("customer_email", "billing_email"),
            "placed_at": ("order_date",),
            "amount": ("order_total",),
            "status": ("status", "order_status"),
        },
        may_have={
            "refunded": ("refunded_total",),
            "refund_items": ("refund_items",),
            "currency": ("order_currency", "currency"),
            "payment_id": ("transaction_id",),
            "method": ("payment_method",),
            "name": ("billing_first_name",),
            "surname": ("billing_last_name",),
            "discount": ("discount_total", "order_discount", "cart_discount"),
            "tax": ("tax_total",),
            "shipping": ("shipping_total",),
            "shipping_tax": ("shipping_tax_total",),
            "fees": ("fee_total",),
            "fee_tax": ("fee_tax_total",),
        },
        of_items={
            "name": ("item_name", "line_item_name", "product_name"),
            "sku": ("item_sku", "line_item_sku", "product_sku", "sku"),
            "quantity": ("item_quantity", "line_item_quantity", "quantity", "qty"),
            "total": ("item_total", "line_item_total", "line_total"),
            "tax": ("item_total_tax", "line_item_total_tax"),
        },
        packed_items="line_item_",
        meaning=_woocommerce,
        day_first_with="-",  # another of its exporters writes 9/6/2016 for September
        refunds_are_by_payment=False,
    ),
    Layout(
        name="Razorpay",
        source=Source.GATEWAY_FILE,
        needs={
            "payment_id": ("id",),
            "email": ("email",),
            "placed_at": ("created_at",),
            "amount": ("amount",),
            "status": ("status",),
        },
        may_have={
            "refunded": ("amount_refunded",),
            **{name: (name,) for name in ("order_id", "currency", "captured", "notes")},
        },
        meaning=_razorpay,
        day_first_with="/-",
    ),
    Layout(
        name="Stripe",
        source=Source.GATEWAY_FILE,
        needs={
            "payment_id": ("id",),
            "email": ("Customer Email", "email (metadata)", "customer_email (metadata)"),
            "placed_at": ("Created date (UTC)", "Created (UTC)"),
            "amount": ("Amount",),
            "status": ("Status",),
        },
        may_have={
            "refunded": ("Amount Refunded",),
            "order_id": tuple(f"{key} (metadata)" for key in ORDER_KEYS),
            "currency": ("Currency",),
            "captured": ("Captured",),
            "dispute": ("Dispute Status",),
            "changed_at": ("Refunded date (UTC)",),
        },
        meaning=_stripe,
        is_utc=True,
    ),
)
