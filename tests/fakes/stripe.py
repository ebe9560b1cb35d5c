"""A stateful stand-in for Stripe's refund routes and webhooks, for the real SDK to talk to."""

import hmac
import json
import time
from urllib.parse import parse_qsl
from uuid import uuid4

from tests.fakes.vendor import Vendor, newest_first

LARGEST_PAGE = 10  # Stripe's is 100; a small one makes the tests turn pages

_ERRORS = {
    400: ("invalid_request_error", "charge_not_refundable", "This charge can't be refunded."),
    401: ("invalid_request_error", None, "Invalid API Key provided: dummy_****cret"),
    404: ("invalid_request_error", "resource_missing", "No such charge, or no such route."),
    409: ("invalid_request_error", "idempotency_key_in_use", "Another request with this key is in progress."),
    429: ("invalid_request_error", "rate_limit", "Too many requests."),
    500: ("api_error", None, "An unknown error occurred."),
}


class FakeStripe(Vendor):
    """A payment that is captured as `pi_x` has the charge `ch_x`."""

    name, refund_prefix, dispute_prefix = "stripe", "re", "du"

    def is_authorised(self, request):
        return request.headers.get("Authorization") == f"Bearer {self.keys['key_secret']}"

    def error(self, status, *details):
        return status, {"error": dict(zip(["type", "code", "message"], details or _ERRORS[status], strict=True))}

    def create(self, request):
        if request.path != "/v1/refunds":
            return self.error(404)
        form, key = dict(parse_qsl(request.body.decode())), request.headers["Idempotency-Key"]
        if key in self.replays:
            first_form, answer = self.replays[key]
            mismatch = "Keys for idempotent requests can only be used with the same parameters."
            return answer if form == first_form else self.error(400, "idempotency_error", None, mismatch)
        if (payment := self._payment_in(form)) is None:
            return self.error(404)
        if len(key) > 255 or form.get("reason") not in (None, "duplicate", "fraudulent", "requested_by_customer"):
            return self.error(400, "invalid_request_error", None, "Invalid reason or key.")
        amount = int(form.get("amount", self.payments[payment]))
        if not self.fits(payment, amount):
            return self.error(400, "invalid_request_error", "charge_already_refunded", "It has already been refunded.")
        metadata = {name[9:-1]: value for name, value in form.items() if name.startswith("metadata[")}
        answer = 200, self._refund(self.refund(payment, amount, metadata=metadata, reason=form.get("reason")))
        self.replays[key] = (form, answer)
        return answer

    def read(self, request):
        query = request.query
        if found := self._retrieve(*request.path.removeprefix("/v1/").partition("/")[::2]):
            return 200, found
        payment = self._payment_in(query)
        if payment is None and query.keys() & {"charge", "payment_intent"}:
            return self.error(404)
        period = {"start": query.get("created[gte]", 0), "end": int(query.get("created[lt]", 10**12)) - 1}
        if request.path == "/v1/refunds":
            items = [self._refund(refund) for refund in newest_first(self.refunds, payment, **period)]
        elif request.path == "/v1/disputes" and self.lists_disputes:
            items = [self._dispute(dispute) for dispute in newest_first(self.disputes, payment, **period)]
        else:
            return self.error(404)
        if after := query.get("starting_after"):
            items = items[[item["id"] for item in items].index(after) + 1 :]
        limit = min(int(query.get("limit", 10)), LARGEST_PAGE)
        return 200, {"object": "list", "url": request.path, "data": items[:limit], "has_more": len(items) > limit}

    def event(self, entry):
        """The webhook's body for a refund or a dispute as it now stands."""
        if entry in self.disputes:
            name, subject = f"charge.dispute.{'created' if entry.status == 'open' else 'closed'}", self._dispute(entry)
        else:
            verb = {"pending": "created", "failed": "failed"}.get(entry.status, "updated")
            name, subject = f"refund.{verb}", self._refund(entry)
        event = {
            "id": f"evt_{uuid4().hex}",
            "object": "event",
            "created": int(time.time()),
            "type": name,
            "data": {"object": subject},
        }
        return json.dumps(event, indent=1).encode()

    def sign(self, body, secret=None):
        now = int(time.time())
        signature = hmac.new((secret or self.keys["webhook_secret"]).encode(), b"%d.%s" % (now, body), "sha256")
        return {"Stripe-Signature": f"t={now},v1={signature.hexdigest()}"}

    def capture_in_part(self, payment, amount, *, of):
        """As API versions before March 2025 do it: the remainder becomes a refund."""
        self.capture(payment, of)
        self.captured[payment] = amount
        return self.refund(payment, of - amount, category="partial_capture_reversal")

    def _retrieve(self, route, name):
        if route == "balance_transactions":
            [refund] = [refund for refund in self.refunds if name == f"txn_{refund.id}"]
            return {"id": name, "reporting_category": refund.fields.get("category", "refund")}
        if not self.shows_payments or not (payment := self._payment_in({route.removesuffix("s"): name})):
            return None
        amounts = {
            "amount": self.payments[payment],
            "amount_received" if route == "payment_intents" else "amount_captured": self.captured.get(
                payment, self.payments[payment]
            ),
        }
        return {"id": name, "currency": self.currencies.get(payment, "INR").lower(), **amounts}

    def _payment_in(self, fields):
        if intent := fields.get("payment_intent"):
            return intent if intent.startswith("pi_") and intent in self.payments else None
        return next((payment for payment in self.payments if _charge_of(payment) == fields.get("charge")), None)

    def _refund(self, refund):
        return {
            **self._object("refund", refund),
            "status": "succeeded" if refund.status == "processed" else refund.status,
            "failure_reason": "expired_or_canceled_card" if refund.status == "failed" else None,
            "reason": refund.fields.get("reason"),
            "pending_reason": "insufficient_funds" if refund.status == "pending" and not self.has_funds else None,
            "balance_transaction": f"txn_{refund.id}",
            "metadata": refund.fields.get("metadata", {}),
            "destination_details": {"type": "card", "card": {"reference": refund.bank_reference}},
        }

    def _dispute(self, dispute):
        status = "needs_response" if dispute.status == "open" else dispute.status
        return {**self._object("dispute", dispute), "status": status}

    def _object(self, kind, entry):
        return {
            "id": entry.id,
            "object": kind,
            "amount": entry.amount,
            "currency": self.currencies.get(entry.payment, "INR").lower(),
            "charge": _charge_of(entry.payment),
            "payment_intent": entry.payment if entry.payment.startswith("pi_") else None,
            "created": entry.created,
        }


def _charge_of(payment):
    return f"ch_{payment[3:]}" if payment.startswith("pi_") else payment
