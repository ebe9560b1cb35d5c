"""What is said about one order, and the checks that need no database."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils import timezone

from refunds.claims.goods import Item, Shipment
from refunds.models import Dispute
from refunds.models.orders import Source
from tenants.errors import Refused

CLOCK_SLACK = timedelta(days=1)
DELIVERY_SLACK = timedelta(hours=1)  # a day's slack could make a parcel late
MOST_PER_ORDER = 100  # payments, disputes, and shipments
MOST_ITEMS = 250
MOST_UNITS = 10_000  # of one item
MOST_TAGS = 250  # of one item
LONGEST_ITEM_NAME = 300
LONGEST_SKU = 100
FILES_SHIPMENT_ID = "from-file"  # a file knows of one parcel at most, and this tells it from the API's

_check_link = URLValidator(schemes=["http", "https"])


@dataclass(frozen=True)
class CustomerDetails:
    """A field that is None is left as it is."""

    email: str  # blank if a file has none
    name: str | None = None
    region: str | None = None
    tier: str | None = None
    since: date | None = None
    always_review: bool | None = None


@dataclass(frozen=True)
class PaymentDetails:
    id: str | None  # None when a shop's file says that the order was paid, but not by which payment
    amount_paise: int
    captured_at: datetime | None = None
    refunded_paise: int = 0
    method: str | None = None  # None leaves it as it is


@dataclass(frozen=True)
class DisputeDetails:
    kind: Dispute.Kind = Dispute.Kind.CHARGEBACK
    status: Dispute.Status = Dispute.Status.OPEN
    id: str | None = None
    payment_id: str | None = None
    amount_paise: int | None = None
    note: str = ""


@dataclass(frozen=True)
class OrderDetails:
    order_id: str
    placed_at: datetime
    status: str
    customer: CustomerDetails
    payments: list[PaymentDetails]
    total_paise: int | None = None
    disputes: Sequence[DisputeDetails] = ()
    refunded_paise: int = 0  # of the whole order, from a file that does not say of which payment
    source: Source = Source.API
    as_of: datetime | None = None  # a file is known to be no older than this
    shop_id: str | None = None
    shop_payment_id: str | None = None
    store_id: str | None = None  # only if a connected store says all this
    # For a row that can add to a known order but can't make one: why it is left out if there is none.
    refusal_if_unknown: str = ""
    # Of these, one that is None is left as it is.
    items: Sequence[Item] | None = None
    shipments: Sequence[Shipment] | None = None
    units_refunded_elsewhere: dict[str, int] | None = None
    shipping_paise: int | None = None
    promised_by: date | None = None
    invoice_number: str | None = None

    @property
    def aliases(self) -> list[str]:
        return [alias for alias in (self.shop_id, self.shop_payment_id) if alias]

    @property
    def email(self) -> str:
        return self.customer.email.lower()

    @property
    def paid_paise(self) -> int:
        return sum(payment.amount_paise for payment in self.payments)

    @property
    def all_refunded_paise(self) -> int:
        return max(self.refunded_paise, sum(payment.refunded_paise for payment in self.payments))

    def check(self) -> None:
        if self.placed_at > timezone.now() + CLOCK_SLACK:
            raise Refused("invalid", "placed_at is in the future.")
        if len({payment.id for payment in self.payments}) < len(self.payments):
            raise Refused("invalid", "Two payments have the same id. A second charge needs its own.")
        for payment in self.payments:
            if payment.refunded_paise > payment.amount_paise:
                raise Refused("invalid", f"refunded_paise of payment {payment.id} is more than its amount_paise.")
        for dispute in self.disputes:
            if dispute.status not in (statuses := Dispute.STATUSES_OF[dispute.kind]):
                raise Refused("invalid", f"The status of a {dispute.kind} is one of: {', '.join(statuses)}.")
            if dispute.kind == Dispute.Kind.DOUBLE_CHARGE and dispute.amount_paise is None:
                raise Refused("invalid", "A double_charge needs its amount_paise.")
        _check_items(self.items or ())
        _check_shipments(self.shipments or ())


def _check_items(items: Sequence[Item]) -> None:
    _check_ids("items", items)
    for place, item in enumerate(items):
        if (item.tax_paise or 0) > item.paid_paise:
            raise Refused("invalid", f"items[{place}].tax_paise: Must not be more than paid_paise, which includes it.")


def _check_shipments(shipments: Sequence[Shipment]) -> None:
    _check_ids("shipments", shipments)
    for place, shipment in enumerate(shipments):
        key, shipped_at, delivered_at = f"shipments[{place}]", shipment.shipped_at, shipment.delivered_at
        if shipped_at and shipped_at > timezone.now() + CLOCK_SLACK:
            raise Refused("invalid", f"{key}.shipped_at: Is in the future.")
        if delivered_at and delivered_at > timezone.now() + DELIVERY_SLACK:
            raise Refused("invalid", f"{key}.delivered_at: Is in the future. An expected day goes in promised_by.")
        if shipped_at and delivered_at and delivered_at < shipped_at:
            raise Refused("invalid", f"{key}.delivered_at: Is before shipped_at.")
        try:
            if shipment.tracking_url:
                _check_link(shipment.tracking_url)
        except ValidationError:
            raise Refused("invalid", f"{key}.tracking_url: Must be a whole http:// or https:// address.") from None


def _check_ids(key: str, listed: Sequence[Item | Shipment]) -> None:
    places: dict[str, int] = {}
    for place, each in enumerate(listed):
        if (first := places.setdefault(each.id, place)) != place:
            raise Refused("invalid", f"{key}[{place}].id: Is the same as that of {key}[{first}]. Each needs its own.")
