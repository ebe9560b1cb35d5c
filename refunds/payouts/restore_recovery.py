"""A ledger restored from a backup has forgotten its latest payouts, and the gateway has not.

The balance stops a full refund from going twice. A partial one would still fit, and the gateway may have forgotten its
key. But each refund that we make bears its leg's id, by which it is known again here.
"""

from django.db.models import Q, Sum
from django.utils import timezone

from refunds.gateways import Report
from refunds.ledger import locks, transitions
from refunds.models import GatewayAccount, GatewayRefund, Leg, Refund, Status
from tenants import audit, rupees


def leg_named_by(report: Report) -> str:
    """A shop's own tools may put anything in the field that holds our reference."""
    return report.reference if report.reference.startswith("leg_") else ""


def recover_leg(account: GatewayAccount, report: Report) -> Leg | None:
    """Mark as sent a released leg that the gateway has, though the ledger says that it never left."""
    if not leg_named_by(report):
        return None
    unsent = Leg.objects.filter(
        pk=report.reference,
        status=Leg.Status.UNSENT,
        amount_paise=report.amount_paise,
        refund__status__in=[Status.QUEUED, Status.UNKNOWN],
        refund__gateway_account=account,
    )
    if (leg := unsent.first()) is None:
        return None
    refund, now = locks.refund(leg.refund_id), timezone.now()
    if unsent.update(status=Leg.Status.UNKNOWN, sent_at=now):
        refund.sent_at = refund.sent_at or now
        refund.save(update_fields=["sent_at"])
        details = {"leg_id": leg.pk, "gateway_refund_id": report.gateway_refund_id}
        transitions.record("refund.recovered", refund, actor=audit.SYSTEM, **details)
    return Leg.objects.filter(pk=leg.pk, sent_at__isnull=False).first()


def why_it_may_be_paid_already(refund: Refund) -> str:
    """Only a person can tell whether this is a forgotten refund asked for again, or another one."""
    if refund.gateway_account and refund.gateway_account.is_sandbox:  # its book is restored with the ledger
        return ""
    references, aliases = refund.order.payments.values("reference"), refund.order.payments.values("alias")
    remembered = Leg.objects.filter(refund__order=refund.order, sent_at__isnull=False).values("pk")
    forgotten = GatewayRefund.objects.filter(
        Q(payment_reference__in=references) | Q(payment_alias__in=references) | Q(payment_reference__in=aliases),
        has_failed=False,
    ).exclude(Q(leg_reference="") | Q(leg_reference__in=remembered))
    if not (paise := forgotten.aggregate(paise=Sum("amount_paise"))["paise"]):
        return ""
    warning = (
        f"The gateway shows that Nimbus has refunded {rupees.display(paise)} of this order which the ledger does not "
        "hold, as after a restore. Send this only if it is owed as well."
    )
    was_sent_again_in_spite_of_it = refund.legs.filter(status=Leg.Status.CANCELLED, failure=warning).exists()
    return "" if was_sent_again_in_spite_of_it else warning
