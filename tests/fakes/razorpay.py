"""A stateful stand-in for Razorpay's refund routes and webhooks, written from its documentation."""

import base64
import hmac
import json
import re
import time
from uuid import uuid4

from tests.fakes.vendor import Vendor, newest_first

LARGEST_PAGE = 10  # the documentation states none for a payment's refunds

_DESCRIPTIONS = {
    400: "Refund is not supported by the bank because the payment is more than 6 months old.",
    401: "Authentication failed",
    404: "The requested URL was not found on the server.",
    409: "Another request with the same idempotency key is still in progress.",
    429: "Too many requests",
    500: "The server encountered an error.",
}


class FakeRazorpay(Vendor):
    name, refund_prefix, dispute_prefix = "razorpay", "rfnd", "disp"

    def is_authorised(self, request):
        pair = f"{self.keys['key_id']}:{self.keys['key_secret']}"
        return request.headers.get("Authorization") == f"Basic {base64.b64encode(pair.encode()).decode()}"

    def error(self, status, description=None):
        code = "SERVER_ERROR" if status >= 500 else "BAD_REQUEST_ERROR"
        return status, {"error": {"code": code, "description": description or _DESCRIPTIONS[status], "metadata": {}}}

    def create(self, request):
        if not (route := re.fullmatch(r"/v1/payments/(.+)/refund", request.path)):
            return self.error(404)
        payment, body, key = route[1], json.loads(request.body), request.headers.get("X-Refund-Idempotency")
        if key is not None and not re.fullmatch(r"[\w-]{10,}", key, re.ASCII):
            return self.error(400, "The key is not valid.")
        if key in self.replays:
            first_request, refund = self.replays[key]
            if first_request != (payment, body):
                return self.error(400, "Different request with the same idempotency key has already been processed.")
            return 200, self._refund(refund)
        if payment not in self.payments:
            return self.error(400, "The id provided does not exist")
        amount, receipt = body.get("amount", self.payments[payment]), body.get("receipt")
        if amount < 100 or len(receipt or "") > 40:
            return self.error(400, "The amount must be at least INR 1.00, and the receipt at most 40 characters.")
        if receipt and any(r.fields.get("receipt") == receipt for r in newest_first(self.refunds, payment)):
            return self.error(400, "Duplicate receipt found for this refund request.")
        if not self.fits(payment, amount):
            return self.error(400, "The total refund amount is greater than the refund payment amount")
        if not self.has_funds:
            return self.error(400, "Your account does not have enough balance to carry out the refund operation.")
        refund = self.refund(payment, amount, receipt=receipt, notes=body.get("notes"))
        if key:
            self.replays[key] = ((payment, body), refund)
        return 200, self._refund(refund)

    def read(self, request):
        query = request.query
        period = {"start": query.get("from", 0), "end": query.get("to", 10**12)}
        if route := re.fullmatch(r"/v1/payments/(.+)/refunds", request.path):
            if route[1] not in self.payments:
                return self.error(400, "The id provided does not exist")
            items = map(self._refund, newest_first(self.refunds, route[1], **period))
        elif (payment := request.path.removeprefix("/v1/payments/")) in self.payments and self.shows_payments:
            return 200, {
                "id": payment,
                "amount": self.payments[payment],
                "captured": self.captured.get(payment) != 0,
                "currency": self.currencies.get(payment, "INR"),
            }
        elif request.path == "/v1/payments" and self.shows_payments:
            items = [
                {"id": id, "amount": self.payments[id], "captured": True, "notes": [], **about}
                for id, about in self.about.items()
                if int(period["start"]) <= about.get("created_at", -1) <= int(period["end"])
            ]
        elif request.path == "/v1/refunds":
            items = map(self._refund, newest_first(self.refunds, **period))
        elif request.path == "/v1/disputes" and self.lists_disputes:
            if query and not self.takes_dispute_filters:
                return self.error(400, f"{', '.join(query)} is/are not required and should not be sent")
            items = map(self._dispute, newest_first(self.disputes, **period))
        else:
            return self.error(404)
        page = list(items)[int(query.get("skip", 0)) :][: min(int(query.get("count", 10)), LARGEST_PAGE)]
        return 200, {"entity": "collection", "count": len(page), "items": page}

    def event(self, entry):
        """The webhook's body for a refund or a dispute as it now stands."""
        if entry in self.disputes:
            name = f"payment.dispute.{'created' if entry.status == 'open' else entry.status}"
            payload = {"dispute": {"entity": self._dispute(entry)}}
        else:
            name = f"refund.{'created' if entry.status == 'pending' else entry.status}"
            payload = {"refund": {"entity": self._refund(entry)}}
        payload["payment"] = {"entity": {"id": entry.payment, "entity": "payment"}}
        event = {"event": name, "account_id": "acc_1", "created_at": int(time.time()), "payload": payload}
        return json.dumps(event, indent=1).encode()

    def sign(self, body, secret=None):
        signature = hmac.new((secret or self.keys["webhook_secret"]).encode(), body, "sha256").hexdigest()
        return {"X-Razorpay-Signature": signature, "X-Razorpay-Event-Id": uuid4().hex}

    def _refund(self, refund):
        return {
            **self._entity("refund", refund),
            "receipt": refund.fields.get("receipt"),
            "notes": refund.fields.get("notes") or [],
            "acquirer_data": {"arn": refund.bank_reference},
            "speed_requested": "normal",
        }

    def _dispute(self, dispute):
        return {**self._entity("dispute", dispute), "phase": dispute.fields.get("phase", "chargeback")}

    def _entity(self, kind, entry):
        return {
            "id": entry.id,
            "entity": kind,
            "amount": entry.amount,
            "currency": self.currencies.get(entry.payment, "INR"),
            "payment_id": entry.payment,
            "status": entry.status,
            "created_at": entry.created,
        }
