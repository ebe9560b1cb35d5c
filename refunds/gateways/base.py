"""What every gateway does, and what its answers mean."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Protocol

from pydantic import Field

from refunds.models import Dispute, Leg

TIMEOUT_S = 10
PAGE_SIZE = 100
REFERENCE_FIELD = "nimbus_reference"  # where, in a refund's notes or metadata, we put the leg's id

# For reading what a gateway sends.
GatewayId = Annotated[str, Field(pattern=r"^[\x21-\x7e]{1,100}$")]
Paise = Annotated[int, Field(strict=True, ge=0, lt=10**15)]


class OutcomeUnknown(Exception):
    """Money may have moved. Only a definite refusal is a failure; everything else is this."""


class Declined(OutcomeUnknown):
    """The gateway understood this one request and would not do it. That says nothing of any earlier request."""


class KeysRefused(Declined):
    pass


class NoSuchThing(Declined):
    """A read named a payment, or a route, that these keys can't see."""


class BadSignature(Exception):
    pass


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
    """A refund as the gateway has it. One that has failed and has no id is a refusal: no refund was made."""

    status: Leg.Status  # pending, processed or failed
    gateway_refund_id: str = ""
    failure: str = ""
    bank_reference: str = ""
    reference: str = ""  # the instruction's, if it was made by one
    payment_references: tuple[str, ...] = ()  # every id that its payment goes by
    amount_paise: int = 0

    @property
    def has_failed(self) -> bool:
        return self.status == Leg.Status.FAILED


@dataclass(frozen=True)
class Chargeback:
    reference: str
    payment_references: tuple[str, ...]
    amount_paise: int
    status: Dispute.Status


class Gateway(Protocol):
    def send(self, instruction: Instruction) -> Report:
        """Ask for the refund, or raise `OutcomeUnknown`."""

    def find(self, instruction: Instruction) -> Report | None:
        """Look for the instruction's reference, never its amount. None means that it is surely absent."""

    def refunds_between(self, start: datetime, end: datetime) -> list[Report]:
        """Every refund in rupees that was made in that time, by anyone."""


class RealGateway(ABC):
    """A gateway at which money can also move without us. Each list is whole, or the call raises `OutcomeUnknown`."""

    def send(self, instruction: Instruction) -> Report:
        try:
            return self.create(instruction)
        except Declined as refusal:
            return Report(Leg.Status.FAILED, failure=str(refusal))

    def find(self, instruction: Instruction) -> Report | None:
        ours = [r for r in self.refunds_of(instruction.payment_reference) if r.reference == instruction.reference]
        return min(ours, key=lambda report: report.has_failed, default=None)

    @abstractmethod
    def create(self, instruction: Instruction) -> Report: ...

    @abstractmethod
    def refunds_of(self, payment_reference: str) -> list[Report]: ...

    @abstractmethod
    def refunds_between(self, start: datetime, end: datetime) -> list[Report]: ...

    @abstractmethod
    def chargebacks_since(self, start: datetime) -> list[Chargeback]: ...

    @abstractmethod
    def test_connection(self) -> None:
        """Make one harmless read."""

    @abstractmethod
    def read_webhook(self, body: bytes, headers: Mapping[str, str], secret: str) -> list[Report | Chargeback]:
        """Raises `BadSignature`, or `ValueError` if a well-signed body makes no sense."""


def plain(text: Any, limit: int = 100) -> str:
    """A gateway's free text, made fit for one line of a column."""
    printable = "".join(c if c.isprintable() else " " for c in text) if isinstance(text, str) else ""
    return " ".join(printable.split())[:limit]
