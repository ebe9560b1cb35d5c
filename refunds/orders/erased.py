"""A shop goes on reporting an erased customer's orders, under the address that we have forgotten.

Taken as a stranger's, they would bring the name back, and one that came under another number would be a second order
with a fresh balance. So a keyed hash of the address is kept, by which they find their way to the erased record.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from refunds.claims.goods import Item, Shipment
from refunds.ledger.erased_customers import digests
from refunds.models import Customer
from refunds.orders.details import FILES_SHIPMENT_ID, CustomerDetails, OrderDetails
from tenants.privacy import ERASED


def kept_erased(batch: Sequence[OrderDetails]) -> Sequence[OrderDetails]:
    """An order placed before an erasure is the erased customer's. One placed after it is a new customer's."""
    erased = Customer.objects.filter(erased_at__isnull=False).order_by("erased_at")
    if not erased.exists():
        return batch
    emails = {hashed: email for email in {details.email for details in batch} for hashed in digests(email)}
    erasures: dict[str, list[tuple[datetime | None, str]]] = defaultdict(list)
    for customer in erased.filter(erased_digest__in=emails):
        erasures[emails[customer.erased_digest]].append((customer.erased_at, customer.email))

    def keep(details: OrderDetails) -> OrderDetails:
        for erased_at, stand_in in erasures.get(details.email, ()):
            if erased_at and details.placed_at <= erased_at:
                disputes = [replace(dispute, note="") for dispute in details.disputes]
                return replace(details, customer=CustomerDetails(stand_in), disputes=disputes)
        return details

    return [keep(details) for details in batch]


def nameless(item: Item) -> Item:
    return item.model_copy(update={"name": ERASED, "variant": ""})


def untraceable(shipments: Sequence[Shipment]) -> list[Shipment]:
    """A courier's page shows the address to whoever has the number, which many shops also use as the shipment's id."""
    ids = [each.id if each.id == FILES_SHIPMENT_ID else str(place) for place, each in enumerate(shipments, 1)]
    return [
        each.model_copy(update={"id": id_, "tracking_number": "", "tracking_url": ""})
        for id_, each in zip(ids, shipments, strict=True)
    ]
