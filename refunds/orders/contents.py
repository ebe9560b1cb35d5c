"""Merges what was bought, and how it was sent, into an order."""

from refunds.models import Order
from refunds.orders.details import OrderDetails


def merge(order: Order, details: OrderDetails) -> None:
    if details.items is not None:
        order.items = [item.model_dump(mode="json") for item in details.items]
    if details.shipments is not None:
        order.shipments = [shipment.model_dump(mode="json") for shipment in details.shipments]
    for name in ("shipping_paise", "promised_by", "invoice_number"):
        if (value := getattr(details, name)) is not None:
            setattr(order, name, value)
