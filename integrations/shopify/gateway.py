"""Shopify as a gateway. It passes each refund on to whichever payment app took the money."""

import base64
import hmac
import re
import time
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from integrations.shopify import books as its_books
from integrations.shopify.client import Client, global_id, rest_s
from integrations.shopify.shapes import Books, Page
from refunds.gateways.base import (
    RUPEES,
    BadSignature,
    Capture,
    Chargeback,
    Declined,
    Instruction,
    NoSuchThing,
    OutcomeUnknown,
    RealGateway,
    Report,
)
from refunds.gateways.credentials import Credentials

OUT_OF_SIGHT = "Shopify does not show this order. It may be deleted, or more than 60 days old."

_SIGN_OF_AN_EARLIER_REQUEST = re.compile(r"idempoten|concurrent|in progress", re.IGNORECASE)


class Shopify(RealGateway):
    def __init__(self, keys: Credentials) -> None:
        self._client = Client(keys)

    def capture_of(self, payment_reference: str) -> Capture:
        """Shopify knows only what it asked its gateway to take. `create` checks the currency."""
        return Capture(RUPEES, None)

    def create(self, instruction: Instruction) -> Report:
        request = self._request_for(instruction, self._books_of(instruction.payment_reference))
        try:
            result = self._client.change("Refund", input=request, key=instruction.key)
        except Declined as refusal:
            return self._after(refusal, instruction)
        if report := _find(instruction, Books.model_validate(result["order"])):
            return report
        raise OutcomeUnknown("Shopify took the refund, and does not list it yet.")

    def find(self, instruction: Instruction) -> Report | None:
        return _find(instruction, self._books_of(instruction.payment_reference))

    def refunds_of(self, payment_reference: str) -> list[Report]:
        reports = its_books.refunds_in(self._books_of(payment_reference))
        return [report for report in reports if payment_reference in report.payment_references]

    def refunds_between(self, start: datetime, end: datetime) -> list[Report]:
        refunded = f"{changed_since(start)} AND (financial_status:refunded OR financial_status:partially_refunded)"
        found: dict[str, Report] = {}  # an order that changes meanwhile is listed twice
        cursor = None
        while True:
            time.sleep(rest_s(self._client.keys.shop))
            answer = self._client.run("RefundedOrders", filter=refunded, after=cursor)
            page = Page[Books].model_validate(answer["orders"])
            found |= {each.gateway_refund_id: each for books in page.nodes for each in its_books.refunds_in(books)}
            if not page.page_info.has_next_page:
                return [report for report in found.values() if report.made_at and start <= report.made_at < end]
            cursor = page.page_info.end_cursor

    def chargebacks_since(self, start: datetime, payment_references: Sequence[str]) -> list[Chargeback]:
        """Shopify knows only those of Shopify Payments, which India does not have."""
        return []

    def test_connection(self) -> None:
        self._client.run("OneEmail")

    def read_webhook(self, body: bytes, headers: Mapping[str, str], secret: str) -> list[Report | Chargeback]:
        """Nothing in one is believed: see `endpoints.webhook`."""
        expected = base64.b64encode(hmac.digest(secret.encode(), body, "sha256"))
        if not hmac.compare_digest(expected, headers.get("X-Shopify-Hmac-SHA256", "").encode()):
            raise BadSignature
        return []

    def _books_of(self, payment_reference: str) -> Books:
        order_id = global_id("Order", its_books.order_id_in(payment_reference))
        if (order := self._client.run("OrderBooks", id=order_id)["order"]) is None:
            raise NoSuchThing(OUT_OF_SIGHT)
        return Books.model_validate(order)

    def _request_for(self, instruction: Instruction, books: Books) -> dict[str, Any]:
        named = (
            each for each in books.payments if its_books.reference_of(books, each) == instruction.payment_reference
        )
        payment, order_id = next(named, None), global_id("Order", books.id)
        # Shopify would record a refund of cash as made, and pay nobody.
        if payment is None or payment.manual_payment_gateway or books.currency != RUPEES:
            raise Declined("Nothing was sent: Shopify does not show this as a payment in rupees through a gateway.")
        transaction = {
            "orderId": order_id,
            "parentId": global_id("OrderTransaction", payment.id),
            "kind": "REFUND",
            "gateway": payment.gateway,
            "amount": "{}.{:02}".format(*divmod(instruction.amount_paise, 100)),
        }
        # The goods go with whichever of a refund's legs is the first to arrive.
        others = (refund.note or "" for refund in books.refunds if instruction.reference not in (refund.note or ""))
        is_first = not any(instruction.refund_id in note for note in others)
        return {
            "orderId": order_id,
            "currency": RUPEES,
            "note": its_books.note_for(instruction),
            "notify": False,
            "transactions": [transaction],
            "discrepancyReason": "OTHER",  # for a fee, or a reviewer's edit
            "refundLineItems": self._lines(order_id, instruction.units) if is_first and instruction.units else [],
            "shipping": {"fullRefund": is_first and instruction.includes_shipping},
        }

    def _lines(self, order_id: str, units: Mapping[str, int]) -> list[dict[str, Any]]:
        """Only those that Shopify still has, which after a cancellation may be none."""
        lines = self._client.run("RefundableUnits", id=order_id)["order"]["lineItems"]["nodes"]
        return [
            {"lineItemId": line["id"], "quantity": quantity, "restockType": "NO_RESTOCK"}
            for line in lines
            if (quantity := min(units.get(line["id"].rpartition("/")[2], 0), line["refundableQuantity"]))
        ]

    def _after(self, refusal: Declined, instruction: Instruction) -> Report:
        """Its errors have no codes, so a refusal is believed only if the order shows no refund either."""
        try:
            report = self.find(instruction)
        except Declined:
            raise OutcomeUnknown(str(refusal)) from None
        if report:
            return report
        raise OutcomeUnknown(str(refusal)) if _SIGN_OF_AN_EARLIER_REQUEST.search(str(refusal)) else refusal


def changed_since(moment: datetime) -> str:
    return f"updated_at:>='{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}'"


def _find(instruction: Instruction, books: Books) -> Report | None:
    ours = [report for report in its_books.refunds_in(books) if report.reference == instruction.reference]
    if not ours and any(instruction.reference in (refund.note or "") for refund in books.refunds):
        raise OutcomeUnknown("Shopify has a record of the refund, and shows no payment for it.")
    return min(ours, key=lambda report: report.has_failed, default=None)
