"""Reads a store's order afresh before money goes, and with it the Razorpay payment behind it.

Shopify never hears of a refund, an offer or a chargeback at Razorpay, and does not give Razorpay's id for a payment.
"""

from datetime import timedelta
from typing import Any

from django.db import transaction

from integrations.shopify import books, intake, shapes
from refunds import gateways, notices
from refunds.gateways import OutcomeUnknown, credentials
from refunds.gateways.base import KeysRefused, NoSuchThing
from refunds.gateways.razorpay import ListedPayment, Razorpay
from refunds.ledger import locks
from refunds.models import GatewayAccount, Order, Payment
from refunds.payouts import chargeback_sync, gateway_sync
from tenants import audit, cases
from tenants.errors import Refused
from tenants.models import WorkItem

SEARCHED = timedelta(hours=1)  # either side of Shopify's time for the payment


def read_afresh(*, order: Order, **_: Any) -> None:
    if (store := gateways.store_account()) is None or order.store_id is None:
        return
    try:
        found = intake.read(store, order.store_id)
    except Refused as refusal:
        raise OutcomeUnknown(f"The order can't be read from Shopify. {refusal.message}") from None
    if found and (razorpay := GatewayAccount.objects.filter(kind=GatewayAccount.Kind.RAZORPAY).first()):
        for paid in found.payments:
            payment = order.payments.filter(reference=books.reference_of(found, paid), method="").first()
            if payment and not _sync(razorpay, payment, found, paid) and "razorpay" in (paid.gateway or "").lower():
                _say_it_is_unseen()


def _sync(razorpay: GatewayAccount, payment: Payment, order: shapes.Order, paid: shapes.Transaction) -> bool:
    """Says whether Razorpay showed the payment."""
    try:
        alias = payment.alias if (payment.alias or "").startswith("pay_") else _link(razorpay, payment, order, paid)
        if alias:
            gateway_sync.sync_payment(razorpay, payment, alias=alias)
            since = payment.captured_at - gateway_sync.CLOCK_SLACK
            chargeback_sync.sync(razorpay, since=since, payment_references=[alias])
    except NoSuchThing:
        return False
    except KeysRefused:
        if razorpay.is_current:
            raise
        return False  # a shop that has left Razorpay can't mend its keys
    return bool(alias)


def _link(razorpay: GatewayAccount, payment: Payment, order: shapes.Order, paid: shapes.Transaction) -> str | None:
    keys = credentials.load(razorpay)
    with gateways.calling(razorpay):
        listed = Razorpay(keys).payments_between(paid.created_at - SEARCHED, paid.created_at + SEARCHED)
    taken = {name for each in Payment.going_by([each.id for each in listed]) for name in each.references}
    free = [each for each in listed if each.captured is not False and each.id not in taken]
    if (match := _match(free, order, paid)) is None:
        return None
    with transaction.atomic():
        number = locks.order(payment.order_id, payment.order.customer_id).number
        if Payment.objects.filter(pk=payment.pk).exclude(alias__startswith="pay_").update(alias=match.id):
            ids = {"payment_id": payment.reference, "gateway_payment_id": match.id}
            audit.record("payment.linked", actor=audit.SYSTEM, order_number=number, **ids)
    payment.refresh_from_db()
    return payment.alias


def _match(listed: list[ListedPayment], order: shapes.Order, paid: shapes.Transaction) -> ListedPayment | None:
    """By the id that Shopify passed on. Failing that, the only payment of this amount by this customer."""
    named = {each.id: str(each.notes.get("shopify_order_id") or "") for each in listed if isinstance(each.notes, dict)}
    same_amount = [each for each in listed if each.amount == paid.amount_set.paise]
    email = (order.email or "").lower()
    for candidates in (
        [each for each in listed if paid.payment_id and named.get(each.id) == paid.payment_id],
        [each for each in listed if named.get(each.id) == order.id and len(order.payments) == 1],
        [each for each in same_amount if named.get(each.id) == order.id],
        [each for each in same_amount if not named.get(each.id) and str(each.email).lower() == email],
    ):
        if len(candidates) == 1:
            return candidates[0]
    return None


@transaction.atomic
def _say_it_is_unseen() -> None:
    summary = (
        "Nimbus could not find a Shopify order's payment at Razorpay, so it can't see a refund that staff made of it "
        "in Razorpay's dashboard. Have them refund in Shopify, or import Razorpay's payments report."
    )
    case = cases.open_case(WorkItem.Kind.REFUND_MISMATCH, subject_id="store_payments", summary=summary)
    notices.email_finance_about(case)
