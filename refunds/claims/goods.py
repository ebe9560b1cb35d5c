"""What was bought, and the parcels that it went in, as the shop reports them.

Both lists are kept on the order's row, since they are only ever read whole and under its lock.
"""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum

from pydantic import BaseModel

from refunds.models import Order


class Item(BaseModel, frozen=True):
    """One line of an order."""

    id: str
    name: str
    quantity: int
    paid_paise: int  # for the whole line, after every discount, tax included
    variant: str = ""
    sku: str = ""
    tax_paise: int | None = None
    tags: tuple[str, ...] | None = None  # None if the shop never sent the list

    def __str__(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name


class Progress(StrEnum):
    UNDISPATCHED = "undispatched"  # of goods that are in no shipment. No shipment has this status
    DISPATCHED = "dispatched"  # and its arrival will never be reported
    IN_TRANSIT = "in_transit"
    DELIVERED = "delivered"
    LOST = "lost"
    RETURNED = "returned"  # to the sender


NEVER_ARRIVES = (Progress.LOST, Progress.RETURNED)
SHIPMENT_STATUSES = [progress.value for progress in Progress if progress != Progress.UNDISPATCHED]


class Shipment(BaseModel, frozen=True):
    id: str
    status: Progress
    item_ids: tuple[str, ...] = ()  # with none, it holds everything
    carrier: str = ""
    tracking_number: str = ""
    tracking_url: str = ""
    shipped_at: datetime | None = None
    delivered_at: datetime | None = None

    def holds(self, item_id: str) -> bool:
        return not self.item_ids or item_id in self.item_ids


def items_of(order: Order) -> list[Item]:
    return [Item.model_validate(item) for item in order.items]


def shipments_of(order: Order) -> list[Shipment] | None:
    """None is unknown, and an empty list is not dispatched."""
    return None if order.shipments is None else [Shipment.model_validate(each) for each in order.shipments]


def names_of(order: Order) -> dict[str, str]:
    return {item.id: str(item) for item in items_of(order)}


def latest_shipment(shipments: Sequence[Shipment], item_id: str | None) -> Shipment | None:
    """Of those that hold the item, or of all. It goes by date if each has one, and else by the shop's own order."""
    holding = [each for each in shipments if item_id is None or each.holds(item_id)]
    dates = [date for each in holding if (date := each.shipped_at or each.delivered_at)]
    if not holding or len(dates) < len(holding):
        return holding[-1] if holding else None
    return holding[max(range(len(dates)), key=lambda place: (dates[place], place))]
