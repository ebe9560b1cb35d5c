"""The fake store's orders, and how each looks in the Admin API."""

import itertools
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

_numbers = itertools.count(5_000_000_001)
_STATUSES = {"pending": "PENDING", "processed": "SUCCESS", "failed": "FAILURE"}


def new_id():
    return str(next(_numbers))


@dataclass
class Line:
    title: str
    paise: int  # for the whole line, before discounts
    quantity: int = 1
    discount: int = 0
    tax: int = 0
    tags: tuple | None = ()  # None if the product is deleted
    variant: str | None = None
    is_gift_card: bool = False
    id: str = field(default_factory=new_id)


@dataclass
class Sale:
    name: str  # in the vendor's book, and at any gateway behind the store
    paise: int
    gateway: str = "1 Razorpay"
    is_cash: bool = False
    status: str = "SUCCESS"
    id: str = field(default_factory=new_id)


@dataclass
class Parcel:
    lines: list
    display_status: str = "FULFILLED"
    delivered: float | None = None
    status: str = "SUCCESS"
    url: str | None = "https://courier.example/track/AWB1"
    id: str = field(default_factory=new_id)


@dataclass
class Refund:
    """The record. Its `entries`, in the vendor's book, are the money."""

    entries: list = field(default_factory=list)
    units: dict = field(default_factory=dict)
    has_shipping: bool = False
    note: str | None = None
    created: float = field(default_factory=lambda: time.time())
    id: str = field(default_factory=new_id)


@dataclass
class Order:
    name: str
    lines: list
    email: str | None = "meera@example.com"
    sales: list = field(default_factory=list)
    shipping: int = 0
    shipping_tax: int = 0
    taxes_included: bool = True
    currency: str = "INR"
    is_test: bool = False
    parcels: list = field(default_factory=list)
    refunds: list = field(default_factory=list)
    note: str | None = None
    tags: list = field(default_factory=list)
    placed: float = field(default_factory=lambda: time.time() - 3 * 86_400)
    updated: int = field(default_factory=lambda: int(time.time()))
    cancelled: float | None = None
    id: str = field(default_factory=new_id)

    @property
    def total(self):
        tax = 0 if self.taxes_included else sum(line.tax for line in self.lines) + self.shipping_tax
        return sum(line.paise - line.discount for line in self.lines) + self.shipping + tax

    def touch(self):
        self.updated = int(time.time())

    def refundable(self, line):
        return line.quantity - sum(refund.units.get(line.id, 0) for refund in self.refunds)

    def financial_status(self, refunds):
        paid = sum(sale.paise for sale in self.sales if sale.status == "SUCCESS")
        back = sum(entry.amount for refund in refunds for entry in refund.entries if entry.status == "processed")
        return "PENDING" if not paid else "PAID" if not back else "PARTIALLY_REFUNDED" if back < paid else "REFUNDED"


def gid(kind, number):
    return f"gid://shopify/{kind}/{number}"


def number_in(global_id):
    return global_id.rpartition("/")[2]


def when(seconds):
    return seconds and f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%SZ}"


def money(paise):
    return {"shopMoney": {"amount": str(paise / 100)}}


def connection(things, view=lambda thing: thing, *, most=250):
    def resolve(info, first, after=None, **_):
        assert first <= 250, "A page holds 250."
        start = int(after or 0)
        end = start + min(first, most)
        page_info = {"hasNextPage": end < len(things), "endCursor": str(end)}
        return {"nodes": [view(thing) for thing in things[start:end]], "pageInfo": page_info}

    return resolve


def view(order, *, personal, refunds):
    """`personal` guards what is protected customer data, and `refunds` are those that the store shows."""
    sales = {sale.name: sale for sale in order.sales}

    def transaction(sale, **its_own):
        return {
            "id": gid("OrderTransaction", sale.id),
            "kind": "SALE",
            "status": sale.status,
            "gateway": sale.gateway,
            "manualPaymentGateway": sale.is_cash,
            "paymentId": f"r{sale.id}",
            "createdAt": when(order.placed),
            "amountSet": money(sale.paise),
        } | its_own

    def money_back(entry):
        return transaction(
            sales[entry.payment],
            id=gid("OrderTransaction", entry.id.partition("_")[2]),
            kind="REFUND",
            gateway=entry.fields.get("gateway", sales[entry.payment].gateway),
            status=_STATUSES.get(entry.status, entry.status),
            createdAt=when(entry.created),
            amountSet=money(entry.amount),
            parentTransaction=transaction(sales[entry.payment]),
        )

    def units(by_line):
        return connection([{"quantity": n, "lineItem": {"id": gid("LineItem", id)}} for id, n in by_line.items()])

    def line_view(line):
        return {
            "id": gid("LineItem", line.id),
            "title": line.title,
            "variantTitle": line.variant,
            "quantity": line.quantity,
            "refundableQuantity": line.quantity - sum(refund.units.get(line.id, 0) for refund in refunds),
            "isGiftCard": line.is_gift_card,
            "product": None if line.tags is None else {"tags": line.tags},
            "originalTotalSet": money(line.paise),
            "discountAllocations": [{"allocatedAmountSet": money(line.discount)}] * bool(line.discount),
            "taxLines": [{"priceSet": money(line.tax)}] * bool(line.tax),
        }

    def parcel_view(parcel):
        return {
            "id": gid("Fulfillment", parcel.id),
            "status": parcel.status,
            "displayStatus": parcel.display_status,
            "createdAt": when(order.placed + 3600),
            "deliveredAt": when(parcel.delivered),
            "trackingInfo": [{"company": "Delhivery", "number": "AWB1", "url": parcel.url}],
            "fulfillmentLineItems": units({line.id: line.quantity for line in parcel.lines}),
        }

    def refund_view(refund):
        return {
            "id": gid("Refund", refund.id),
            "note": refund.note,
            "createdAt": when(refund.created),
            "transactions": connection(refund.entries, money_back),
            "refundLineItems": units(refund.units),
        }

    shipping = {"discountedPriceSet": money(order.shipping), "taxLines": [{"priceSet": money(order.shipping_tax)}]}
    return {
        "id": gid("Order", order.id),
        "name": order.name,
        "email": personal(order.email),
        "customer": personal(order.email and {"firstName": order.email.partition("@")[0].title()}),
        "note": order.note,
        "test": order.is_test,
        "currencyCode": "INR",
        "presentmentCurrencyCode": order.currency,
        "processedAt": when(order.placed),
        "updatedAt": when(order.updated),
        "cancelledAt": when(order.cancelled),
        "displayFinancialStatus": order.financial_status(refunds),
        "taxesIncluded": order.taxes_included,
        "totalPriceSet": money(order.total),
        "lineItems": connection(order.lines, line_view),
        "shippingLines": connection([shipping] * bool(order.shipping)),
        "fulfillments": [parcel_view(parcel) for parcel in order.parcels],
        "transactions": [*map(transaction, order.sales), *(money_back(e) for r in refunds for e in r.entries)],
        "refunds": [refund_view(refund) for refund in refunds],
    }
