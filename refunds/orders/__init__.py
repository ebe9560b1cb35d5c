"""Takes in what a shop or its gateway says about orders, by the API or from a file, under one set of rules."""

from refunds.orders.details import CustomerDetails, DisputeDetails, OrderDetails, PaymentDetails
from refunds.orders.merging import Change, Outcome
from refunds.orders.recording import preview, record, record_many

__all__ = [
    "Change",
    "CustomerDetails",
    "DisputeDetails",
    "OrderDetails",
    "Outcome",
    "PaymentDetails",
    "preview",
    "record",
    "record_many",
]
