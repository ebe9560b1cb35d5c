"""Records what a real gateway reports of refunds: ours, and those made outside Nimbus.

Webhooks, the check before a send, and reconciliation all come here. No status moves backwards, so a report that comes
twice or out of order changes nothing.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from refunds import gateways
from refunds.gateways import OutcomeUnknown, Report
from refunds.gateways.base import RUPEES, Capture, Declined, NoSuchThing
from refunds.ledger import locks, mirrors, transitions
from refunds.models import GatewayAccount, GatewayRefund, Leg, Order, Payment
from refunds.models.orders import is_a_stores
from refunds.payouts import chargeback_sync, leg_status, restore_recovery, shop_totals
from tenants import audit
from tenants.models import WorkItem

logger = logging.getLogger(__name__)

CLOCK_SLACK = timedelta(days=2)  # between the shop's date for an order and the gateway's for its payment
NO_GATEWAY_ID = "The shop's file did not give the payment's id at the gateway."

store_order_needed = Signal()  # its receiver reads the `order` afresh from the store, or raises `OutcomeUnknown`


def sync_order(account: GatewayAccount, order: Order) -> list[Report]:
    """Bring the order's balance up to date, or raise `OutcomeUnknown`. Returns the gateway's refunds on it."""
    if order.store_id:
        store_order_needed.send(Order, order=order)
    reports, known = [], []
    for payment in order.payments.order_by("captured_at", "pk"):  # never those that the caller has prefetched
        if is_payment_of(account, payment):
            try:
                reports += sync_payment(account, payment)
                known.append(payment.reference)
            except NoSuchThing:
                logger.info("%s does not know payment %s.", account, payment.pk)  # and so will refuse to refund it
    if known:
        chargeback_sync.sync(account, since=order.placed_at - CLOCK_SLACK, payment_references=known)
    return reports


def sync_payment(account: GatewayAccount, payment: Payment, *, alias: str | None = None) -> list[Report]:
    """With an alias, the account is that of the gateway behind the payment's store."""
    capture, reference = None, alias or payment.reference
    with gateways.calling(account):
        gateway = gateways.connect_real(account)
        listed = gateway.refunds_of(reference)
        with suppress(Declined):  # a key that may refund need not be allowed to read payments
            capture = gateway.capture_of(reference)
    reports = [_with_payment_first(reference, report) for report in listed]
    for report in reports:
        _check_for_release(account, report)
    with transaction.atomic():
        order = locks.order(payment.order_id, payment.order.customer_id)
        for report in reports:
            _record_refund(account, report)
        current = order.payments.get(pk=payment.pk)
        if capture and reference in current.references:  # an import may just have given it another id
            _record_capture(current, capture)
        shop_totals.compare(account, current)
    return reports


def _record_capture(payment: Payment, capture: Capture) -> None:
    paise = capture.amount_paise if capture.currency == RUPEES else None
    paise = payment.gateway_captured_paise if paise is None else paise
    if (payment.gateway_currency, payment.gateway_captured_paise) == (capture.currency, paise):
        return
    before_paise = payment.paid_paise
    payment.gateway_currency, payment.gateway_captured_paise = capture.currency, paise
    payment.save(update_fields=["gateway_currency", "gateway_captured_paise"])
    if payment.paid_paise != before_paise:
        before, after = {"captured_paise": before_paise}, {"captured_paise": payment.paid_paise}
        _record("payment.capture_corrected", payment, before=before, after=after)


def is_payment_of(account: GatewayAccount, payment: Payment) -> bool:
    return not why_unknown_to(account, payment) and gateways.account_of(payment, in_force=account) == account


def why_unknown_to(account: GatewayAccount, payment: Payment) -> str:
    if payment.method == Payment.Method.COD:
        return "It was paid in cash on delivery, so no gateway can refund it."
    if payment.reference_is_ours:
        return NO_GATEWAY_ID
    if account.is_disconnected:
        return f"It was paid in your {account} store, which is disconnected."
    if account.is_store and not is_a_stores(payment.reference):
        return f"{account} did not give us this payment, and its own gateway is not connected."
    return ""


def record_refund(account: GatewayAccount, report: Report) -> None:
    _check_for_release(account, report)
    _record_refund(account, report)


@transaction.atomic
def _record_refund(account: GatewayAccount, report: Report) -> None:
    leg = leg_of(account, report) or restore_recovery.recover_leg(account, report)
    payment = None if leg else payment_of(report)
    if leg:
        refund = locks.refund(leg.refund_id)
    elif payment:
        locks.order(payment.order_id, payment.order.customer_id)
    has_changed = save_gateway_refund(report)
    if leg:
        leg_status.update_refund(refund, every_leg=leg_status.apply_to(refund, leg, report))
    elif has_changed and (original := mirrors.original_of(report.gateway_refund_id, payment)):
        if report.has_failed and (ours := Leg.objects.filter(gateway_refund_id=original.gateway_refund_id).first()):
            what = (
                f"went through Shopify, and {account} says that it failed ({report.gateway_refund_id}). Pay it there."
            )
            transitions.open_case(WorkItem.Kind.REFUND_MISMATCH, ours.refund, what)
    elif payment and has_changed:
        action = "payment.outside_refund_failed" if report.has_failed else "payment.refunded_outside"
        _record(action, payment, gateway_refund_id=report.gateway_refund_id, amount_paise=report.amount_paise)
        payment.refresh_from_db()
        shop_totals.close_case_if_confirmed(payment)
        shop_totals.check_overlap(account, payment)


def _check_for_release(account: GatewayAccount, report: Report) -> None:
    """Until the gateway has said that a refund only released what was never captured, it counts as a refund."""
    seen = GatewayRefund.objects.filter(gateway_refund_id=report.gateway_refund_id)
    if not report.may_be_release or not report.payment_references or seen.filter(was_checked_for_release=True).exists():
        return
    try:
        with gateways.calling():
            captured_paise = gateways.connect_real(account).captured_if_release(report)
    except OutcomeUnknown as error:
        logger.info("%s may be the remainder of a partial capture: %s", report.gateway_refund_id, error)
        return
    releases = GatewayRefund.objects.filter(
        payment_reference__in=report.payment_references, captured_paise__isnull=False
    )
    with transaction.atomic():
        if captured_paise is not None and not releases.exists():  # a payment has one remainder
            save_gateway_refund(report)
            seen.update(captured_paise=captured_paise)
        else:
            _record_refund(account, report)
        seen.update(was_checked_for_release=True)


def is_release(report: Report) -> bool:
    releases = GatewayRefund.objects.filter(gateway_refund_id=report.gateway_refund_id, captured_paise__isnull=False)
    return report.may_be_release and releases.exists()


def leg_of(account: GatewayAccount, report: Report) -> Leg | None:
    """By our reference or the gateway's id, and never by amount."""
    named = Q(pk=report.reference) | Q(gateway_refund_id=report.gateway_refund_id)
    return Leg.objects.filter(named, refund__gateway_account=account, sent_at__isnull=False).first()


def payment_of(report: Report) -> Payment | None:
    return Payment.going_by(report.payment_references).select_related("order").first()


def _with_payment_first(reference: str, report: Report) -> Report:
    return replace(report, payment_references=tuple(dict.fromkeys([reference, *report.payment_references])))


def save_gateway_refund(report: Report) -> bool:
    """Put the gateway's refund on record, and say whether that changed anything."""
    reference, alias, *_ = (*report.payment_references, "", "")
    now = timezone.now()
    seen, is_new = GatewayRefund.objects.get_or_create(
        gateway_refund_id=report.gateway_refund_id,
        defaults={
            "payment_reference": reference,
            "payment_alias": alias,
            "leg_reference": restore_recovery.leg_named_by(report),
            "amount_paise": report.amount_paise,
            "has_failed": report.has_failed,
            "is_passed_on": report.is_passed_on,
            "made_at": min(report.made_at or now, now),
        },
    )
    not_failed = GatewayRefund.objects.filter(pk=seen.pk, has_failed=False)
    return is_new or (report.has_failed and not_failed.update(has_failed=True) > 0)


def _record(action: str, payment: Payment, **details: object) -> None:
    audit.record(action, actor=audit.SYSTEM, order_number=payment.order.number, payment_id=payment.reference, **details)
