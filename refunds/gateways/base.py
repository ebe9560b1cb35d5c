"""What every gateway does, and what its answers mean."""

from dataclasses import dataclass
from typing import Protocol

from refunds.models import Leg


class OutcomeUnknown(Exception):
    """Money may have moved. Only a definite refusal is a failure; everything else is this."""


@dataclass(frozen=True)
class Instruction:
    """One leg of a refund. It is the same, byte for byte, every time that it is sent."""

    key: str
    reference: str
    payment_reference: str
    order_number: str
    amount_paise: int
    reason: str


@dataclass(frozen=True)
class Report:
    status: Leg.Status  # pending, processed or failed
    gateway_refund_id: str = ""
    failure: str = ""


class Gateway(Protocol):
    def send(self, instruction: Instruction) -> Report:
        """Ask for the refund, or raise `OutcomeUnknown`."""

    def find(self, instruction: Instruction) -> Report | None:
        """Look for the instruction's reference, never its amount. None means that it is surely absent."""
