"""Stripe, by its SDK. The SDK never retries here: only the ledger decides when to ask again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any, TypeVar

import stripe
from django.conf import settings
from pydantic import AliasChoices, BaseModel, Field

from refunds.gateways import base
from refunds.gateways.base import (
    REFERENCE_FIELD,
    RUPEES,
    BadSignature,
    Capture,
    Chargeback,
    Currency,
    Declined,
    GatewayId,
    Instruction,
    KeysRefused,
    NoSuchThing,
    OutcomeUnknown,
    Paise,
    RealGateway,
    Report,
    moment,
    plain,
)
from refunds.gateways.credentials import Credentials
from refunds.models import Dispute, Leg, Reason

stripe.enable_telemetry = False

_ENDINGS = {"succeeded": Leg.Status.PROCESSED, "failed": Leg.Status.FAILED, "canceled": Leg.Status.FAILED}
_DISPUTE_ENDINGS = {
    "won": Dispute.Status.WON,
    "warning_closed": Dispute.Status.WON,
    "lost": Dispute.Status.LOST,
    "prevented": Dispute.Status.LOST,  # which may have been done by paying the customer back
}


class _Object(BaseModel):
    id: GatewayId
    charge: GatewayId | None = None
    payment_intent: GatewayId | None = None
    amount: Paise

    @property
    def payment_references(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.charge, self.payment_intent]))


class _Refund(_Object):
    status: str | None
    currency: Currency = RUPEES
    reason: str | None = None
    pending_reason: str | None = None
    balance_transaction: Any = None
    failure_reason: str | None = None
    metadata: dict[str, Any] | None = None
    destination_details: dict[str, Any] | None = None
    created: Any = None

    @property
    def holdup(self) -> Leg.Holdup | None:
        if self.status == "pending":
            return Leg.Holdup.FUNDS if self.pending_reason == "insufficient_funds" else None
        if self.status == "requires_action":
            return Leg.Holdup.ACTION
        return None if self.status in _ENDINGS else Leg.Holdup.STATUS

    def report(self) -> Report:
        status = _ENDINGS.get(self.status or "", Leg.Status.PENDING)
        cause = plain(self.failure_reason or self.status).replace("_", " ")
        destinations = [value for value in (self.destination_details or {}).values() if isinstance(value, dict)]
        return Report(
            status,
            self.id,
            failure=f"Stripe reports that the refund failed: {cause}." if status == Leg.Status.FAILED else "",
            bank_reference=plain(destinations[0].get("reference")) if destinations else "",
            reference=plain((self.metadata or {}).get(REFERENCE_FIELD)),
            payment_references=self.payment_references,
            amount_paise=self.amount,
            currency=self.currency,
            holdup=self.holdup,
            may_be_release=not (self.reason or self.metadata),
            made_at=moment(self.created),
        )


class _Dispute(_Object):
    status: str

    def chargeback(self, reported_at: datetime | None = None) -> Chargeback:
        status = _DISPUTE_ENDINGS.get(self.status, Dispute.Status.OPEN)
        return Chargeback(self.id, self.payment_references, self.amount, status, reported_at)


class _Refunds(BaseModel):
    data: list[_Refund] = []


class _Charge(BaseModel):
    refunds: _Refunds | None = None  # only older API versions include them


class _Payment(BaseModel):
    """A charge or a payment intent."""

    currency: Currency = RUPEES
    amount: Paise = 0
    amount_captured: Paise | None = Field(None, validation_alias=AliasChoices("amount_captured", "amount_received"))


class _Event(BaseModel):
    type: str
    created: Any = None
    data: dict[str, Any] = {}


Object = TypeVar("Object", bound=_Object)


class Stripe(RealGateway):
    def __init__(self, credentials: Credentials) -> None:
        self._api = stripe.StripeClient(
            credentials.key_secret,
            base_addresses={"api": settings.NIMBUS_STRIPE_BASE_URL.rstrip("/")},
            http_client=stripe.RequestsClient(timeout=base.TIMEOUT_S),
            max_network_retries=0,
        ).v1

    def capture_of(self, payment_reference: str) -> Capture:
        payment = self._payment(payment_reference)
        return Capture(payment.currency, payment.amount_captured)

    def captured_if_release(self, report: Report) -> int | None:
        """API versions before March 2025 show the remainder of a partial capture as a refund, and later ones don't."""
        charge = self._payment(report.payment_references[0])
        if charge.amount_captured is None or charge.amount - charge.amount_captured != report.amount_paise:
            return None
        with _errors(refusal=NoSuchThing):
            listed = _list(_Refund, self._api.refunds, _naming(report.payment_references[0]))
            entries = [r.balance_transaction for r in listed if r.id == report.gateway_refund_id]
            booked = [self._api.balance_transactions.retrieve(entry) for entry in entries if entry]
        is_real = any(entry.reporting_category == "refund" for entry in booked)
        return None if is_real else charge.amount_captured

    def create(self, instruction: Instruction) -> Report:
        body: Any = {
            **_naming(instruction.payment_reference),
            "amount": instruction.amount_paise,  # without it, Stripe refunds the whole payment
            "reason": "duplicate" if instruction.reason == Reason.DUPLICATE else "requested_by_customer",
            "metadata": {REFERENCE_FIELD: instruction.reference, "order_id": instruction.order_number},
        }
        with _errors(refusal=Declined):
            refund = self._api.refunds.create(body, {"idempotency_key": instruction.key})
        return _Refund.model_validate(refund.to_dict()).report()

    def refunds_of(self, payment_reference: str) -> list[Report]:
        return [refund.report() for refund in _list(_Refund, self._api.refunds, _naming(payment_reference))]

    def refunds_between(self, start: datetime, end: datetime) -> list[Report]:
        period = {"created": {"gte": int(start.timestamp()), "lt": int(end.timestamp())}}
        return [refund.report() for refund in _list(_Refund, self._api.refunds, period)]

    def chargebacks_since(self, start: datetime, payment_references: Sequence[str]) -> list[Chargeback]:
        filters = [*map(_naming, payment_references)] or [{"created": {"gte": int(start.timestamp())}}]
        return [dispute.chargeback() for each in filters for dispute in _list(_Dispute, self._api.disputes, each)]

    def test_connection(self) -> None:
        with _errors(refusal=NoSuchThing):
            self._api.refunds.list({"limit": 1})

    def read_webhook(self, body: bytes, headers: Mapping[str, str], secret: str) -> list[Report | Chargeback]:
        signature = headers.get("Stripe-Signature", "")
        if not signature.isascii():  # the SDK's comparison would raise `TypeError`
            raise BadSignature
        try:
            stripe.WebhookSignature.verify_header(body, signature, secret, stripe.Webhook.DEFAULT_TOLERANCE)
        except (stripe.SignatureVerificationError, UnicodeError):
            raise BadSignature from None
        event = _Event.model_validate_json(body)
        subject = event.data.get("object")
        if event.type.startswith("charge.dispute."):
            return [_Dispute.model_validate(subject).chargeback(moment(event.created))]
        if event.type.startswith(("refund.", "charge.refund.")):
            return [_Refund.model_validate(subject).report()]
        if event.type == "charge.refunded" and (listed := _Charge.model_validate(subject).refunds):
            return [refund.report() for refund in listed.data]
        return []

    def _payment(self, reference: str) -> _Payment:
        service = self._api.payment_intents if "payment_intent" in _naming(reference) else self._api.charges
        with _errors(refusal=NoSuchThing):
            return _Payment.model_validate(service.retrieve(reference).to_dict())


def _naming(payment_reference: str) -> dict[str, Any]:
    return {"payment_intent" if payment_reference.startswith("pi_") else "charge": payment_reference}


def _list(shape: type[Object], service: Any, filters: dict[str, Any]) -> list[Object]:
    with _errors(refusal=NoSuchThing):
        pages = service.list({**filters, "limit": base.PAGE_SIZE})
        return [shape.model_validate(item.to_dict()) for item in pages.auto_paging_iter()]


@contextmanager
def _errors(*, refusal: type[Declined]) -> Iterator[None]:
    try:
        yield
    except stripe.APIConnectionError:
        raise OutcomeUnknown("Stripe did not answer.") from None
    except stripe.StripeError as error:
        # Stripe's own words for these two quote part of the key.
        if error.http_status == 401:
            raise KeysRefused("Stripe refused the key (401).") from None
        if error.http_status == 403:
            raise Declined("Stripe answered 403: the key lacks a permission that Nimbus needs.") from None
        words = plain(error.error.message, 200) if error.error else ""
        message = f"Stripe answered {error.http_status}: {words or 'no cause was given.'}"
        is_definite = isinstance(error, stripe.InvalidRequestError | stripe.CardError)
        raise (refusal if is_definite and "idempoten" not in str(error.code) else OutcomeUnknown)(message) from None
