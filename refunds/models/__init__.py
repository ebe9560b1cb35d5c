from refunds.models import imports
from refunds.models.gateways import GatewayAccount, SandboxPayout
from refunds.models.ledger import (
    ACCEPTED,
    HOLDING_MONEY,
    OPEN,
    Assessment,
    Consent,
    DailyTotal,
    Leg,
    Notice,
    Reason,
    Refund,
    Status,
)
from refunds.models.orders import Customer, Dispute, Order, Payment, Region
from refunds.models.policy import Chunk, Policy, PolicyDocument

__all__ = [
    "ACCEPTED",
    "HOLDING_MONEY",
    "OPEN",
    "Assessment",
    "Chunk",
    "Consent",
    "Customer",
    "DailyTotal",
    "Dispute",
    "GatewayAccount",
    "Leg",
    "Notice",
    "Order",
    "Payment",
    "Policy",
    "PolicyDocument",
    "Reason",
    "Refund",
    "Region",
    "SandboxPayout",
    "Status",
    "imports",
]
