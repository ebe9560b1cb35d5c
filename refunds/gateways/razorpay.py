"""Razorpay, by plain HTTP: its SDK hides the status code, and a 409 must not be taken for a 400."""

import hashlib
import hmac
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar
from urllib.parse import quote

import httpx2
from django.conf import settings
from pydantic import BaseModel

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
    LowBalance,
    NoSuchThing,
    OutcomeUnknown,
    Paise,
    PartialList,
    RealGateway,
    Report,
    moment,
    plain,
)
from refunds.gateways.credentials import Credentials
from refunds.models import Dispute, Leg

# These come as a 400, yet each means that an earlier request got through.
_SIGNS_OF_AN_EARLIER_REQUEST = ("idempoten", "duplicate receipt", "in progress")
_STATUSES = {
    "created": Leg.Status.PENDING,
    "pending": Leg.Status.PENDING,
    "processed": Leg.Status.PROCESSED,
    "failed": Leg.Status.FAILED,
}
_APPEALS = {"pre_arbitration": 1, "arbitration": 2}
_DISPUTE_ENDINGS = {"won": Dispute.Status.WON, "closed": Dispute.Status.WON, "lost": Dispute.Status.LOST}

DEFAULT_PAGE_SIZE = 10
MOST_DISPUTES_READ = 1_000  # for one order, since they can't be listed by payment


class _Payment(BaseModel):
    currency: Currency = RUPEES
    amount: Paise | None = None
    captured: bool | None = None  # Razorpay captures all of a payment or none of it


class _Entity(BaseModel):
    id: GatewayId
    amount: Paise


class ListedPayment(_Entity):
    captured: bool | None = None
    email: Any = None
    notes: Any = None


class _Refund(_Entity):
    payment_id: GatewayId
    status: str
    currency: Currency = RUPEES
    receipt: Any = None
    notes: Any = None  # an object, but `[]` when empty
    acquirer_data: Any = None
    created_at: Any = None

    def report(self) -> Report:
        notes, bank = (value if isinstance(value, dict) else {} for value in (self.notes, self.acquirer_data))
        return Report(
            _STATUSES.get(self.status, Leg.Status.PENDING),
            self.id,
            failure="Razorpay reports that the refund failed." if self.status == "failed" else "",
            bank_reference=plain(bank.get("arn") or bank.get("rrn") or bank.get("utr")),
            reference=plain(self.receipt or notes.get(REFERENCE_FIELD)),
            payment_references=(self.payment_id,),
            amount_paise=self.amount,
            currency=self.currency,
            holdup=None if self.status in _STATUSES else Leg.Holdup.STATUS,
            made_at=moment(self.created_at),
        )


class _Dispute(_Entity):
    payment_id: GatewayId
    status: str
    phase: str | None = None

    def chargeback(self, reported_at: datetime | None = None) -> Chargeback:
        return Chargeback(
            self.id,
            (self.payment_id,),
            self.amount,
            _DISPUTE_ENDINGS.get(self.status, Dispute.Status.OPEN),
            reported_at,
            appeals=_APPEALS.get(self.phase or "", 0),
            is_closed_undecided=self.status == "closed",
        )


class _Wrapper(BaseModel):
    entity: Any


class _Event(BaseModel):
    event: str
    created_at: Any = None
    payload: dict[str, Any] = {}

    def entity(self, name: str) -> Any:
        return _Wrapper.model_validate(self.payload.get(name)).entity


Entity = TypeVar("Entity", bound=_Entity)


class Razorpay(RealGateway):
    def __init__(self, credentials: Credentials) -> None:
        self._auth = (credentials.key_id, credentials.key_secret)

    def capture_of(self, payment_reference: str) -> Capture:
        payment = _Payment.model_validate(self._call("GET", _path_of(payment_reference)))
        return Capture(payment.currency, 0 if payment.captured is False else payment.amount)

    def create(self, instruction: Instruction) -> Report:
        body = {
            "amount": instruction.amount_paise,  # without it, Razorpay refunds the whole payment
            "speed": "normal",
            "receipt": instruction.reference,
            "notes": {REFERENCE_FIELD: instruction.reference, "order_id": instruction.order_number},
        }
        path = f"{_path_of(instruction.payment_reference)}/refund"
        answer = self._call("POST", path, json=body, headers={"X-Refund-Idempotency": instruction.key})
        return _Refund.model_validate(answer).report()

    def refunds_of(self, payment_reference: str) -> list[Report]:
        return [refund.report() for refund in self._list(_Refund, f"{_path_of(payment_reference)}/refunds", {})]

    def refunds_between(self, start: datetime, end: datetime) -> list[Report]:
        period = {"from": int(start.timestamp()), "to": int(end.timestamp()) - 1}
        return [refund.report() for refund in self._list(_Refund, "/v1/refunds", period)]

    def payments_between(self, start: datetime, end: datetime) -> list[ListedPayment]:
        return self._list(ListedPayment, "/v1/payments", {"from": int(start.timestamp()), "to": int(end.timestamp())})

    def chargebacks_since(self, start: datetime, payment_references: Sequence[str]) -> list[Chargeback]:
        """The other lists take `from`, `count` and `skip`. Here none is documented, so each may fail."""
        most = MOST_DISPUTES_READ if payment_references else None
        try:
            listed, last_size = self._read_pages(_Dispute, "/v1/disputes", {"from": int(start.timestamp())}, most=most)
        except NoSuchThing:
            listed = [_Dispute.model_validate(item) for item in self._call("GET", "/v1/disputes")["items"]]
            last_size = len(listed)
        found = [d.chargeback() for d in listed if not payment_references or d.payment_id in payment_references]
        if last_size >= DEFAULT_PAGE_SIZE:
            raise PartialList(f"Only {len(listed):,} could be read, and there may be more.", found)
        return found

    def test_connection(self) -> None:
        self._call("GET", "/v1/refunds", params={"count": 1})

    def read_webhook(self, body: bytes, headers: Mapping[str, str], secret: str) -> list[Report | Chargeback]:
        expected = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
        if not hmac.compare_digest(expected.encode(), headers.get("X-Razorpay-Signature", "").encode()):
            raise BadSignature
        event = _Event.model_validate_json(body)
        if event.event.startswith("refund."):
            return [_Refund.model_validate(event.entity("refund")).report()]
        if event.event.startswith("payment.dispute."):
            return [_Dispute.model_validate(event.entity("dispute")).chargeback(moment(event.created_at))]
        return []

    def _list(self, shape: type[Entity], path: str, filters: dict[str, int]) -> list[Entity]:
        return self._read_pages(shape, path, filters)[0]

    def _read_pages(
        self, shape: type[Entity], path: str, filters: dict[str, int], *, most: int | None = None
    ) -> tuple[list[Entity], int]:
        """The entities, and the size of the last page read.

        A short page is not taken for the last, since Razorpay does not state every route's largest page.
        """
        found: dict[str, Entity] = {}
        skip = 0
        while True:
            items = self._call("GET", path, params={**filters, "count": base.PAGE_SIZE, "skip": skip})["items"]
            page = {entity.id: entity for entity in map(shape.model_validate, items)}
            if page.keys() <= found.keys() or (most and skip >= most):
                return list((found | page).values()), len(page)
            found |= page
            skip += len(items)

    def _call(self, method: str, path: str, **request: Any) -> Any:
        url = settings.NIMBUS_RAZORPAY_BASE_URL.rstrip("/") + path
        try:
            response = httpx2.request(
                method, url, auth=self._auth, timeout=base.TIMEOUT_S, verify=base.tls_context(), **request
            )
        except httpx2.HTTPError as error:
            raise OutcomeUnknown(f"Razorpay did not answer ({type(error).__name__}).") from None
        if not response.is_success:
            raise _error_in(response)
        return response.json()


def _path_of(payment_reference: str) -> str:
    return f"/v1/payments/{quote(payment_reference, safe='').replace('.', '%2E')}"


def _error_in(response: httpx2.Response) -> OutcomeUnknown:
    status = response.status_code
    if status == 401:
        return KeysRefused("Razorpay refused the keys (401).")
    try:
        error = response.json()["error"]
        code, description = error["code"], plain(error["description"], 200)
    except (ValueError, LookupError, TypeError):
        return OutcomeUnknown(f"Razorpay answered {status}.")
    message = f"Razorpay answered {status}: {description}"
    follows_another = any(sign in description.lower() for sign in _SIGNS_OF_AN_EARLIER_REQUEST)
    if status not in (400, 404) or code != "BAD_REQUEST_ERROR" or follows_another:
        return OutcomeUnknown(message)
    if response.request.method == "GET":
        return NoSuchThing(message)
    is_short_of_funds = re.search(r"(enough|insufficient|low) (\w+ )?(balance|credits|funds)", description.lower())
    return LowBalance(message) if is_short_of_funds else Declined(message)
