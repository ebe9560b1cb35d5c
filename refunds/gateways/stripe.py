"""Stripe, by its SDK. The SDK never retries here: only the ledger decides when to ask again."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Literal, TypeVar

import stripe
from django.conf import settings
from pydantic import BaseModel

from refunds.gateways import base
from refunds.gateways.base import (
    REFERENCE_FIELD,
    BadSignature,
    Chargeback,
    Declined,
    GatewayId,
    Instruction,
    KeysRefused,
    NoSuchThing,
    OutcomeUnknown,
    Paise,
    RealGateway,
    Report,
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
    status: Literal["pending", "requires_action", "succeeded", "failed", "canceled"]
    currency: str = "inr"
    failure_reason: str | None = None
    metadata: dict[str, Any] | None = None
    destination_details: dict[str, Any] | None = None

    def report(self) -> Report:
        status = _ENDINGS.get(self.status, Leg.Status.PENDING)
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
        )


class _Dispute(_Object):
    status: str

    def chargeback(self) -> Chargeback:
        status = _DISPUTE_ENDINGS.get(self.status, Dispute.Status.OPEN)
        return Chargeback(self.id, self.payment_references, self.amount, status)


class _Refunds(BaseModel):
    data: list[_Refund] = []


class _Charge(BaseModel):
    refunds: _Refunds | None = None  # only older API versions include them


class _Event(BaseModel):
    type: str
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
        return [refund.report() for refund in _list(_Refund, self._api.refunds, period) if refund.currency == "inr"]

    def chargebacks_since(self, start: datetime) -> list[Chargeback]:
        period = {"created": {"gte": int(start.timestamp())}}
        return [dispute.chargeback() for dispute in _list(_Dispute, self._api.disputes, period)]

    def test_connection(self) -> None:
        with _errors(refusal=NoSuchThing):
            self._api.refunds.list({"limit": 1})

    def read_webhook(self, body: bytes, headers: Mapping[str, str], secret: str) -> list[Report | Chargeback]:
        signature = headers.get("Stripe-Signature", "")
        try:
            stripe.WebhookSignature.verify_header(body, signature, secret, stripe.Webhook.DEFAULT_TOLERANCE)
        except (stripe.SignatureVerificationError, UnicodeError):
            raise BadSignature from None
        event = _Event.model_validate_json(body)
        subject = event.data.get("object")
        if event.type.startswith("charge.dispute."):
            return [_Dispute.model_validate(subject).chargeback()]
        if event.type.startswith(("refund.", "charge.refund.")):
            return [_Refund.model_validate(subject).report()]
        if event.type == "charge.refunded" and (listed := _Charge.model_validate(subject).refunds):
            return [refund.report() for refund in listed.data]
        return []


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
