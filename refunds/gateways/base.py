"""What every gateway does, and what its answers mean."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Protocol

import httpx2
from pydantic import AwareDatetime, Field, StringConstraints, TypeAdapter, ValidationError

from refunds.models import Dispute, Leg

TIMEOUT_S = 10
PAGE_SIZE = 100
RUPEES = "INR"
REFERENCE_FIELD = "nimbus_reference"  # where, in a refund's notes or metadata, we put the leg's id

tls_context = cache(httpx2.create_ssl_context)  # loading the certificates takes longer than most calls

# For reading what a gateway sends.
GatewayId = Annotated[str, Field(pattern=r"^[\x21-\x7e]{1,100}$")]
Paise = Annotated[int, Field(strict=True, ge=0, lt=10**15)]
Currency = Annotated[str, StringConstraints(pattern=r"^[A-Za-z]{3}$", to_upper=True)]


class OutcomeUnknown(Exception):
    """Money may have moved. Only a definite refusal is a failure; everything else is this."""


class Declined(OutcomeUnknown):
    """The gateway understood this one request and would not do it. That says nothing of any earlier request."""


class KeysRefused(Declined):
    pass


class NoSuchThing(Declined):
    """A read named a payment, or a route, that these keys can't see."""


class LowBalance(Declined):
    """No refund was made, and the same request may succeed once the shop has added funds."""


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
    payment_currency: str = field(default="", compare=False)  # if the gateway has said; it is never sent
    # What the whole refund is for. Only a store keeps books of that.
    refund_id: str = ""
    units: Mapping[str, int] = field(default_factory=dict)  # by item
    includes_shipping: bool = False


@dataclass(frozen=True)
class Capture:
    """A payment as the gateway has it."""

    currency: str
    amount_paise: int | None  # in the smallest unit of `currency`; None if the answer does not say


@dataclass(frozen=True)
class Report:
    """A refund as the gateway has it. One that has failed and has no id is a refusal: no refund was made."""

    status: Leg.Status  # pending, processed or failed
    gateway_refund_id: str = ""
    failure: str = ""
    bank_reference: str = ""
    reference: str = ""  # the instruction's, if it was made by one
    payment_references: tuple[str, ...] = ()  # every id that its payment goes by
    amount_paise: int = 0  # in the smallest unit of `currency`
    currency: str = RUPEES
    holdup: Leg.Holdup | None = None
    may_be_release: bool = False  # of the part of a payment that was never captured
    made_at: datetime | None = None
    is_passed_on: bool = False  # by a store, to the gateway that took the payment

    @property
    def has_failed(self) -> bool:
        return self.status == Leg.Status.FAILED


@dataclass(frozen=True)
class Chargeback:
    reference: str
    payment_references: tuple[str, ...]
    amount_paise: int
    status: Dispute.Status
    reported_at: datetime | None = None  # if it came by webhook
    appeals: int = 0
    is_closed_undecided: bool = False


class PartialList(OutcomeUnknown):
    """These chargebacks were read, and there may be more."""

    def __init__(self, message: str, chargebacks: list[Chargeback]) -> None:
        super().__init__(message)
        self.chargebacks = chargebacks


class Gateway(Protocol):
    def send(self, instruction: Instruction) -> Report:
        """Ask for the refund, or raise `OutcomeUnknown`."""

    def find(self, instruction: Instruction) -> Report | None:
        """Look for the instruction's reference, never its amount. None means that it is surely absent."""

    def refunds_between(self, start: datetime, end: datetime) -> list[Report]:
        """Every refund that was made in that time, by anyone."""


class RealGateway(ABC):
    """A gateway at which money can also move without us. Each list is whole, or the call raises `OutcomeUnknown`."""

    def send(self, instruction: Instruction) -> Report:
        if not (currency := instruction.payment_currency):
            with suppress(Declined):  # a key that may refund need not be allowed to read payments
                currency = self.capture_of(instruction.payment_reference).currency
        if currency not in ("", RUPEES):
            why = f"Nothing was sent: the gateway has this payment in {currency}, and Nimbus refunds only rupees."
            return Report(Leg.Status.FAILED, failure=why)
        try:
            return self.create(instruction)
        except LowBalance:
            raise
        except Declined as refusal:
            return Report(Leg.Status.FAILED, failure=str(refusal))

    def find(self, instruction: Instruction) -> Report | None:
        ours = [r for r in self.refunds_of(instruction.payment_reference) if r.reference == instruction.reference]
        return min(ours, key=lambda report: report.has_failed, default=None)

    def captured_if_release(self, report: Report) -> int | None:
        """What was captured of the payment, if this refund only released the rest of it."""
        return None

    @abstractmethod
    def capture_of(self, payment_reference: str) -> Capture: ...

    @abstractmethod
    def create(self, instruction: Instruction) -> Report: ...

    @abstractmethod
    def refunds_of(self, payment_reference: str) -> list[Report]: ...

    @abstractmethod
    def refunds_between(self, start: datetime, end: datetime) -> list[Report]: ...

    @abstractmethod
    def chargebacks_since(self, start: datetime, payment_references: Sequence[str]) -> list[Chargeback]:
        """On those payments, or with none named on any."""

    @abstractmethod
    def test_connection(self) -> None:
        """Make one harmless read."""

    @abstractmethod
    def read_webhook(self, body: bytes, headers: Mapping[str, str], secret: str) -> list[Report | Chargeback]:
        """Raises `BadSignature`, or `ValueError` if a well-signed body makes no sense."""


def moment(timestamp: Any) -> datetime | None:
    """An event is still worth having if its time can't be read."""
    try:
        return TypeAdapter(AwareDatetime).validate_python(timestamp)
    except ValidationError:
        return None


def plain(text: Any, limit: int = 100) -> str:
    """A gateway's free text, made fit for one line of a column."""
    printable = "".join(c if c.isprintable() else " " for c in text) if isinstance(text, str) else ""
    return " ".join(printable.split())[:limit]
