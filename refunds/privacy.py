"""What the shop's records and the ledger hold of a customer. Erasure changes no amount."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from refunds.claims import goods
from refunds.finance import payout_details
from refunds.imports import uploads
from refunds.ledger import erased_customers, locks, transitions
from refunds.models import (
    UNFINISHED,
    Customer,
    Dispute,
    Leg,
    Notice,
    Order,
    PayoutDetails,
    Photo,
    Refund,
    Settlement,
    Status,
    Wait,
)
from refunds.models.imports import Upload, UploadRemark
from refunds.orders import erased
from tenants.models import Switch, SwitchReason, WorkItem
from tenants.privacy import ERASED, Export, placeholder_address, redact
from tenants.rupees import display

ERASED_NAME = "Erased customer"
LONGEST_QUOTED = 39  # of a cell, in a remark on an upload

_FOR_FINANCE = (
    WorkItem.Kind.REFUND_FAILED,
    WorkItem.Kind.REFUND_UNKNOWN,
    WorkItem.Kind.REFUND_STUCK,
    WorkItem.Kind.REFUND_MISMATCH,
)

# The values of a notice that hold words, names or tracking, each with what leaves it fit to be shown.
_IN_NOTICES: dict[str, Callable[[Any], Any]] = {
    "why": lambda _: ERASED,
    "question": lambda _: ERASED,
    "items": lambda _: ERASED,
    "lines": lambda lines: [line | {"name": line["name"] and ERASED} for line in lines],
    "left_out": lambda items: [item | {"name": ERASED} for item in items],
    "parcels": lambda parcels: [parcel | {"tracking_number": "", "tracking_url": ""} for parcel in parcels],
}


def export(customer: Customer) -> Export:
    profile = ["id", "email", "name", "region", "tier", "language", "since", "always_review"]
    orders = customer.orders.order_by("placed_at").prefetch_related("payments", "disputes")
    refunds = customer.refunds.order_by("created_at").select_related("order")
    of_a_wait = ["refund_id", "kind", "units", "received", "question", "answer", "started_at", "ending", "ended_at"]
    given = PayoutDetails.objects.filter(refund__customer=customer)
    return {
        "customer": _pick(customer, *profile),
        "orders": [_order(order) for order in orders],
        "refunds": [_refund(refund) for refund in refunds.prefetch_related("legs", "notices", "settlements")],
        "waits": list(
            Wait.objects.filter(order__customer=customer).values(*of_a_wait, order_number=F("order__number"))
        ),
        "photos": [_photo(photo) for photo in customer.photos.all()],
        "payout_details": [_payout_details(each) for each in given.exclude(sealed="")],
    }


def obstacles(customer: Customer) -> Iterator[str]:
    """What must end first. While money is owed, finance may need to know who to."""
    for refund in customer.refunds.filter(status__in=UNFINISHED, is_rehearsal=False).select_related("order"):
        yield (
            f"The refund of {display(refund.amount_paise)} on order {refund.order.number} is still open "
            f"({refund.get_status_display().lower()})."
        )
    for wait in Wait.objects.filter(order__customer=customer, ending="").exclude(refund__is_rehearsal=False):
        yield f"Order {wait.order.number} is still waiting for {wait.get_kind_display()}."
    for case in WorkItem.objects.filter(customer_id=customer.pk, kind__in=_FOR_FINANCE, closed_at=None):
        yield f"Finance has an open case on order {case.order_number} ({case.get_kind_display().lower()})."
    for upload in Upload.objects.filter(stage=Upload.Stage.IMPORTING):
        yield f"{upload.file_name} is being imported, and may name this customer."


def unimported_uploads() -> QuerySet[Upload]:
    return Upload.objects.filter(stage__in=[Upload.Stage.CHECKING, *Upload.WAITING])


def lock(customer_id: str) -> Customer:
    """Uploads come first, as they do for the worker that imports one."""
    list(unimported_uploads().select_for_update(no_key=True).order_by("pk"))
    customer = locks.customer(customer_id)
    list(customer.orders.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    list(customer.refunds.select_for_update(no_key=True, of=["self"]).order_by("pk"))
    return customer


def erase(customer: Customer) -> None:
    redact(customer.refunds.all(), "rationale", "problem")
    redact(Leg.objects.filter(refund__customer=customer), "failure")
    redact(Settlement.objects.filter(refund__customer=customer), "note")
    redact(Dispute.objects.filter(order__customer=customer), "note")
    erase_what_was_given(customer.photos.all(), customer.refunds.all())
    for order in customer.orders.all():
        _erase_goods(order)
    for notice in Notice.objects.filter(refund__customer=customer, values__has_any_keys=list(_IN_NOTICES)):
        notice.values |= {key: blank(notice.values[key]) for key, blank in _IN_NOTICES.items() if key in notice.values}
        notice.save(update_fields=["values"])
    if customer.erased_at is None:
        names_them = "|".join(map(_as_whole_words, filter(None, [customer.email, customer.name])))
        _erase_from_uploads(names_them)
        redact(Switch.objects.filter(tenant=customer.tenant_id, reason__iregex=names_them), "reason")
        redact(SwitchReason.objects.filter(text__iregex=names_them), "text")
        customer.erased_at, customer.erased_digest = timezone.now(), erased_customers.digest(customer.email)
        customer.email, customer.name = placeholder_address(customer.pk), ERASED_NAME
        customer.save()


def erase_what_was_given(photos: QuerySet[Photo], refunds: QuerySet[Refund]) -> None:
    """What the customer sent in a chat besides its messages."""
    photos.only("pk").delete()
    payout_details.erase(PayoutDetails.objects.filter(refund__in=refunds))
    redact(Wait.objects.filter(refund__in=refunds), "question", "answer")


def withdraw_proposals(customer: Customer, *, actor: str) -> None:
    """They hold no money, and nobody is left who could confirm them."""
    for refund_id in customer.refunds.filter(status=Status.AWAITING_CUSTOMER).values_list("pk", flat=True):
        transitions.close(locks.refund(refund_id), Status.WITHDRAWN, actor=actor, cause="erased")


def _erase_goods(order: Order) -> None:
    items, shipments = goods.items_of(order), goods.shipments_of(order)
    if items or shipments:
        order.items = [erased.nameless(item).model_dump(mode="json") for item in items]
        order.shipments = shipments and [each.model_dump(mode="json") for each in erased.untraceable(shipments)]
        order.save(update_fields=["items", "shipments"])


def _erase_from_uploads(names_them: str) -> None:
    # A file can't be edited, and a compressed one can't even be searched, so every one that is still kept goes.
    for upload in unimported_uploads():
        uploads.close(upload, Upload.Stage.DISCARDED)
    redact(UploadRemark.objects.filter(message__iregex=names_them), "message")
    redact(Upload.objects.filter(problem__iregex=names_them), "problem")
    redact(Upload.objects.filter(file_name__iregex=names_them), "file_name")


def _as_whole_words(text: str) -> str:
    """So that erasing Jun leaves june.csv its name. Both databases read this pattern alike."""
    end = "([^a-z]|$)" if len(text) <= LONGEST_QUOTED else ""
    return f"(^|[^a-z]){re.escape(text[:LONGEST_QUOTED])}{end}"


def _order(order: Order) -> Export:
    return {
        "order_id": order.number,
        **_pick(order, "placed_at", "status", "total_paise", "invoice_number"),
        **_pick(order, "items", "shipping_paise", "promised_by", "shipments"),
        "payments": [_pick(p, "reference", "method", "captured_paise", "captured_at") for p in order.payments.all()],
        "disputes": [_pick(d, "kind", "status", "amount_paise", "note") for d in order.disputes.all()],
    }


def _refund(refund: Refund) -> Export:
    paid_by = ["amount_paise", "status", "gateway_refund_id", "bank_reference", "failure"]
    return {
        "order_id": refund.order.number,
        **_pick(refund, "id", "status", "reason", "amount_paise", "rationale", "problem", "created_at"),
        **_pick(refund, "claim", "lines", "fee_paise"),
        "legs": [_pick(leg, *paid_by) for leg in refund.legs.all()],
        "notices": [_pick(notice, "template", "values", "created_at") for notice in refund.notices.all()],
        "settlements": [_pick(s, "kind", "state", "amount_paise", "note") for s in refund.settlements.all()],
    }


def _photo(photo: Photo) -> Export:
    return {**_pick(photo, "id", "refund_id", "created_at"), "jpeg_base64": b64encode(photo.jpeg).decode()}


def _payout_details(details: PayoutDetails) -> Export:
    """Masked, since it is staff who download an export."""
    return _pick(details, "refund_id", "masked", "is_current", "created_at")


def _pick(row: object, *names: str) -> Export:
    return {name: getattr(row, name) for name in names}
