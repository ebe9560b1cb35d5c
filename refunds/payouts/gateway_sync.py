"""Records what a real gateway reports: our refunds, refunds made outside Nimbus, and chargebacks.

Webhooks, the check before a send, and reconciliation all come here. No status moves backwards, so a report that comes
twice or out of order changes nothing.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from refunds import gateways
from refunds.gateways import Chargeback, OutcomeUnknown, Report
from refunds.gateways.base import NoSuchThing
from refunds.ledger import balances, locks
from refunds.models import Dispute, GatewayAccount, GatewayRefund, Leg, Order, Payment
from refunds.payouts import leg_status, restore_recovery
from tenants import audit

logger = logging.getLogger(__name__)

CLOCK_SLACK = timedelta(days=2)  # between the shop's date for an order and the gateway's for its payment
NO_GATEWAY_ID = "The shop's file did not give the payment's id at the gateway."


def sync_order(account: GatewayAccount, order: Order) -> list[Report]:
    """Bring the order's balance up to date, or raise `OutcomeUnknown`. Returns the gateway's refunds on it."""
    payments = [payment for payment in order.payments.all() if not why_no_gateway_knows(payment)]
    reports = []
    for payment in payments:
        try:
            reports += sync_payment(account, payment)
        except NoSuchThing:
            logger.info("%s does not know payment %s.", account, payment.pk)  # and so will refuse to refund it
    if payments:
        sync_chargebacks(account, since=order.placed_at - CLOCK_SLACK)
    return reports


def sync_payment(account: GatewayAccount, payment: Payment) -> list[Report]:
    with gateways.calling():
        listed = gateways.connect_real(account).refunds_of(payment.reference)
    reports = [_with_payment_first(payment, report) for report in listed]
    with transaction.atomic():
        order = locks.order(payment.order_id, payment.order.customer_id)
        for report in reports:
            record_refund(account, report)
        current = order.payments.get(pk=payment.pk)
        before = current.refunded_elsewhere_paise
        balances.overrule_the_shop(current, reported_paise=payment.reported_refunded_paise)
        if (after := current.refunded_elsewhere_paise) != before:
            _record("payment.overruled", payment, before={"elsewhere_paise": before}, after={"elsewhere_paise": after})
    return reports


def sync_chargebacks(account: GatewayAccount, *, since: datetime) -> None:
    """A backstop for the webhook. Not every key may list disputes, so no refund waits for the answer."""
    try:
        with gateways.calling():
            chargebacks = gateways.connect_real(account).chargebacks_since(since)
    except OutcomeUnknown as error:
        logger.info("Chargebacks could not be listed: %s", error)
        return
    for chargeback in chargebacks:
        record_chargeback(chargeback, is_fresh=True)


def why_no_gateway_knows(payment: Payment) -> str:
    if payment.method == Payment.Method.COD:
        return "It was paid in cash on delivery, so no gateway can refund it."
    if payment.reference_is_ours:
        return NO_GATEWAY_ID
    return ""


@transaction.atomic
def record_refund(account: GatewayAccount, report: Report) -> None:
    leg, payment = leg_of(account, report) or restore_recovery.recover_leg(account, report), payment_of(report)
    if leg:
        refund = locks.refund(leg.refund_id)
    elif payment:
        locks.order(payment.order_id, payment.order.customer_id)
    has_changed = _save_gateway_refund(report)
    if leg:
        leg_status.apply_report(refund, refund.legs.get(pk=leg.pk), report)
        leg_status.update_refund(refund)
    elif payment and has_changed:
        action = "payment.outside_refund_failed" if report.has_failed else "payment.refunded_outside"
        _record(action, payment, gateway_refund_id=report.gateway_refund_id, amount_paise=report.amount_paise)


@transaction.atomic
def record_chargeback(chargeback: Chargeback, *, is_fresh: bool = False) -> None:
    """A webhook may be an old one, so it can't reopen a chargeback or undo a loss. A fresh list can."""
    if (payment := payment_of(chargeback)) is None:
        return
    order = locks.order(payment.order_id, payment.order.customer_id)
    dispute = order.disputes.filter(reference=chargeback.reference).first()
    before = dispute.status if dispute else None
    may_be_stale = before == Dispute.Status.LOST or (before and chargeback.status == Dispute.Status.OPEN)
    if before == chargeback.status or (may_be_stale and not is_fresh):
        return
    facts = {"kind": Dispute.Kind.CHARGEBACK, "status": chargeback.status, "amount_paise": chargeback.amount_paise}
    order.disputes.update_or_create(reference=chargeback.reference, defaults={"payment": payment, **facts})
    _record(
        "payment.charged_back",
        payment,
        dispute_id=chargeback.reference,
        amount_paise=chargeback.amount_paise,
        before=before,
        after=chargeback.status,
    )


def leg_of(account: GatewayAccount, report: Report) -> Leg | None:
    """By our reference or the gateway's id, and never by amount."""
    named = Q(pk=report.reference) | Q(gateway_refund_id=report.gateway_refund_id)
    return Leg.objects.filter(named, refund__gateway_account=account, sent_at__isnull=False).first()


def payment_of(event: Report | Chargeback) -> Payment | None:
    return Payment.objects.filter(reference__in=event.payment_references).select_related("order").first()


def _with_payment_first(payment: Payment, report: Report) -> Report:
    others = (reference for reference in report.payment_references if reference != payment.reference)
    return replace(report, payment_references=(payment.reference, *others))


def _save_gateway_refund(report: Report) -> bool:
    """Put the gateway's refund on record, and say whether that changed anything."""
    reference, alias, *_ = (*report.payment_references, "", "")
    seen, is_new = GatewayRefund.objects.get_or_create(
        gateway_refund_id=report.gateway_refund_id,
        defaults={
            "payment_reference": reference,
            "payment_alias": alias,
            "leg_reference": restore_recovery.leg_named_by(report),
            "amount_paise": report.amount_paise,
            "has_failed": report.has_failed,
        },
    )
    not_failed = GatewayRefund.objects.filter(pk=seen.pk, has_failed=False)
    return is_new or (report.has_failed and not_failed.update(has_failed=True) > 0)


def _record(action: str, payment: Payment, **details: object) -> None:
    audit.record(action, actor=audit.SYSTEM, order_number=payment.order.number, payment_id=payment.reference, **details)
