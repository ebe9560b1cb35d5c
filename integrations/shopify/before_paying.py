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
from refunds.models.orders import STORE_PREFIX
from refunds.payouts import chargeback_sync, gateway_sync
from tenants import audit, cases
from tenants.errors import Refused
from tenants.models import WorkItem

SEARCHED = timedelta(hours=1)  # either side of Shopify's time for the payment


def read_afresh(*, order: Order, **_: Any) -> None:
    """Razorpay is asked even of an order that the store no longer shows, since finance may pay that by hand."""
    store = gateways.store_account()
    try:
        found = intake.read(store, order.store_id) if store and order.store_id else None
    except Refused as refusal:
        raise OutcomeUnknown(f"The order can't be read from Shopify. {refusal.message}") from None
    if (razorpay := GatewayAccount.objects.filter(kind=GatewayAccount.Kind.RAZORPAY).first()) is None:
        return
    sales = {books.reference_of(found, paid): (found, paid) for paid in found.payments} if found else {}
    for payment in order.payments.filter(reference__startswith=STORE_PREFIX):
        sale = None if payment.method else sales.get(payment.reference)
        if not _sync(razorpay, payment, sale) and sale and "razorpay" in (sale[1].gateway or "").lower():
            _say_it_is_unseen()


def _sync(razorpay: GatewayAccount, payment: Payment, sale: tuple[shapes.Order, shapes.Transaction] | None) -> bool:
    """Says whether Razorpay showed the payment."""
    try:
        if sale and not _is_linked(payment):
            _link(razorpay, payment, *sale)
        if payment.alias and _is_linked(payment):
            gateway_sync.sync_payment(razorpay, payment, alias=payment.alias)
            since = payment.captured_at - gateway_sync.CLOCK_SLACK
            chargeback_sync.sync(razorpay, since=since, payment_references=[payment.alias])
    except NoSuchThing:
        return False
    except KeysRefused:
        if razorpay.is_current:
            raise
        return False  # a shop that has left Razorpay can't mend its keys
    return _is_linked(payment)


def _is_linked(payment: Payment) -> bool:
    return (payment.alias or "").startswith("pay_")


def _link(razorpay: GatewayAccount, payment: Payment, order: shapes.Order, paid: shapes.Transaction) -> None:
    """The payment may prove to be another order's too, which `refunds.ledger.twins` then sees."""
    keys = credentials.load(razorpay)
    with gateways.calling(razorpay):
        listed = Razorpay(keys).payments_between(paid.created_at - SEARCHED, paid.created_at + SEARCHED)
    taken = set(Payment.objects.filter(alias__in=[each.id for each in listed]).values_list("alias", flat=True))
    free = [each for each in listed if each.captured is not False and each.id not in taken]
    if (match := _match(free, order, paid)) is None:
        return
    with transaction.atomic():
        number = locks.order(payment.order_id, payment.order.customer_id).number
        if Payment.objects.filter(pk=payment.pk).exclude(alias__startswith="pay_").update(alias=match.id):
            ids = {"payment_id": payment.reference, "gateway_payment_id": match.id}
            audit.record("payment.linked", actor=audit.SYSTEM, order_number=number, **ids)
    payment.refresh_from_db()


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
