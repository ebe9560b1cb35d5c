"""A clothing order and a clothing shop's rules, for stories about claims."""

from datetime import timedelta

from django.utils import timezone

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


def goods(*shipments, promised=4, **more):
    """The keys of `POST orders` for the kurta, the vests and ₹79 of shipping, promised so many days ago."""
    promised_by = timezone.localdate(days_ago(promised)).isoformat()
    facts = {"items": [KURTA, VESTS], "shipping_paise": 79_00, "promised_by": promised_by, "shipments": list(shipments)}
    return facts | more
