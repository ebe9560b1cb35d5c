from refunds.models import imports
from refunds.models.finance import Difference, Reconciliation, Settlement
from refunds.models.gateways import GatewayAccount, GatewayChargeback, GatewayRefund, Overruling, SandboxPayout
from refunds.models.ledger import (
    ACCEPTED,
    HOLDING_MONEY,
    OPEN,
    Assessment,
    Consent,
    DailyTotal,
    HeldPart,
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
    "Difference",
    "Dispute",
    "GatewayAccount",
    "GatewayChargeback",
    "GatewayRefund",
    "HeldPart",
    "Leg",
    "Notice",
    "Order",
    "Overruling",
    "Payment",
    "Policy",
    "PolicyDocument",
    "Reason",
    "Reconciliation",
    "Refund",
    "Region",
    "SandboxPayout",
    "Settlement",
    "Status",
    "imports",
]
