"""A clothing order and a clothing shop's rules, for stories about claims."""

import uuid
from datetime import timedelta

from django.utils import timezone

from tests.helpers import change_policy
from tests.people import expect

WEEK_FROM_DELIVERY = {"window_days": 7, "from": "delivery"}
RULES = {
    "late": {"pays": "shipping", "clause": "1"},
    "damaged": {**WEEK_FROM_DELIVERY, "needs": ["photo"], "trust_up_to_inr": 1000, "clause": "2"},
    "wrong_item": {**WEEK_FROM_DELIVERY, "trust_up_to_inr": 1000, "clause": "2"},
    "unwanted": {**WEEK_FROM_DELIVERY, "needs": ["return"], "fee_inr": 50, "except_tags": ["innerwear"], "clause": "3"},
    "cancel": {"pays": "order", "clause": "4"},
    "not_received": {"pays": "order", "clause": "5"},
}
KURTA = {
    "id": "kurta",
    "name": "Kurta",
    "variant": "M",
    "sku": "KU-M",
    "quantity": 1,
    "paid_paise": 1_299_00,
    "tags": [],
}
VESTS = {"id": "vests", "name": "Vest", "sku": "IN-V", "quantity": 3, "paid_paise": 599_00, "tags": ["Innerwear"]}
TOTAL_PAISE = 1_977_00


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def shipment(status, *, delivered=None, id="s1", **more):
    dates = {"delivered_at": days_ago(delivered).isoformat()} if delivered is not None else {}
    return {"id": id, "status": status, "carrier": "Delhivery", "tracking_number": "DL123", **dates, **more}


def delivered(days, **more):
    return shipment("delivered", delivered=days, **more)


def change_rule(claim, **rule):
    change_policy(rules=RULES | {claim: rule})


def goods(*shipments, promised=4, **more):
    """The keys of `POST orders` for the kurta, the vests and ₹79 of shipping, promised so many days ago."""
    promised_by = timezone.localdate(days_ago(promised)).isoformat()
    facts = {"items": [KURTA, VESTS], "shipping_paise": 79_00, "promised_by": promised_by, "shipments": list(shipments)}
    return {key: value for key, value in (facts | more).items() if value is not None}


class Helpdesk:
    """A shop's server, asking about one of its orders."""

    number = "L-1"

    def __init__(self, shop):
        self.shop = shop

    def order(self, *shipments, paid_paise=TOTAL_PAISE, days_ago=9, **more):
        return self.shop.post_order(self.number, paid_paise, days_ago=days_ago, **goods(*shipments, **more))

    def quote(self, claim, **units):
        return expect(self.shop.http.post_json("/api/v1/quotes", self._body(claim, units)), 200)

    def outcome(self, claim, **units):
        quote = self.quote(claim, **units)
        return quote["route"], quote["amount_paise"]

    def send(self, claim, units=None, *, key=None, **more):
        headers = {"Idempotency-Key": str(uuid.uuid4()) if key is None else key}
        body = self._body(claim, units) | more
        return self.shop.http.post("/api/v1/refunds", body, content_type="application/json", headers=headers)

    def refund(self, claim, amount_paise=None, **units):
        return expect(self.send(claim, units, **({"amount_paise": amount_paise} if amount_paise else {})), 201)

    @property
    def paid(self):
        return self.shop.paid(self.number)

    @property
    def triggers(self):
        return self.shop.audit(self.number, "refund.gated")[-1]["data"]["triggers"]

    def _body(self, claim, units):
        items = [{"id": id, "quantity": quantity} for id, quantity in (units or {}).items()]
        return {"order_id": self.number, "claim": claim, **({"items": items} if items else {})}
