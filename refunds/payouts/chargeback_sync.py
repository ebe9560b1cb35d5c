"""Records the chargebacks that a real gateway reports, by webhook or in its list."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction

from refunds import gateways, notices
from refunds.gateways import Chargeback, OutcomeUnknown
from refunds.gateways.base import PartialList
from refunds.ledger import locks
from refunds.models import Dispute, GatewayAccount, GatewayChargeback, Payment
from tenants import audit, cases
from tenants.models import WorkItem

LONGEST_LIFE = timedelta(days=180)  # a chargeback takes months to end

_ENDINGS = {Dispute.Status.WON, Dispute.Status.LOST}


def sync(account: GatewayAccount, *, since: datetime, payment_references: Sequence[str] = ()) -> None:
    """Take in the chargebacks on these payments, or with none named on any.

    It is a backstop for the webhook. Not every key may list disputes, so no refund waits for the answer.
    """
    subject_id = f"chargebacks:{account.kind}"
    try:
        with gateways.calling():
            listed = gateways.connect_real(account).chargebacks_since(since, payment_references)
    except OutcomeUnknown as error:
        summary = (
            f"{account}'s chargebacks can't all be listed, so a refund may be paid in spite of one that no webhook "
            f"has reported. {error}"
        )
        with transaction.atomic():
            case = cases.open_case(WorkItem.Kind.REFUND_MISMATCH, subject_id=subject_id, summary=summary)
            notices.email_finance_about(case)
        listed = error.chargebacks if isinstance(error, PartialList) else []
    else:
        cases.close_resolved(WorkItem.Kind.REFUND_MISMATCH, subject_id=subject_id)
    for chargeback in listed:
        _record(chargeback, is_fresh=True)


def record_webhook(account: GatewayAccount, chargeback: Chargeback) -> None:
    """Two events of one second can't be put in order, so the gateway is asked whenever an ending is reversed."""
    before = GatewayChargeback.objects.filter(reference=chargeback.reference).first()
    _record(chargeback, is_fresh=False)
    if before and {before.status, chargeback.status} == _ENDINGS:
        sync(account, since=before.seen_at - LONGEST_LIFE, payment_references=chargeback.payment_references[:1])


@transaction.atomic
def _record(chargeback: Chargeback, *, is_fresh: bool) -> None:
    payment = Payment.going_by(chargeback.payment_references).select_related("order").first()
    order = locks.order(payment.order_id, payment.order.customer_id) if payment else None
    dispute = order.disputes.filter(reference=chargeback.reference).first() if order else None
    reference, alias, *_ = (*chargeback.payment_references, "", "")
    seen, _ = GatewayChargeback.objects.select_for_update(no_key=True).get_or_create(
        reference=chargeback.reference,
        defaults={
            "payment_reference": reference,
            "payment_alias": alias,
            "amount_paise": chargeback.amount_paise,
            "status": (dispute or chargeback).status,
        },
    )
    if _replaces(chargeback, seen, is_fresh=is_fresh):
        seen.status, seen.amount_paise, seen.appeals = chargeback.status, chargeback.amount_paise, chargeback.appeals
        seen.reported_at = chargeback.reported_at or seen.reported_at
        seen.save()
    elif dispute:
        return
    before = dispute.status if dispute else None
    if payment and order and before != seen.status:
        facts = {"kind": Dispute.Kind.CHARGEBACK, "status": seen.status, "amount_paise": seen.amount_paise}
        order.disputes.update_or_create(reference=seen.reference, defaults={"payment": payment, **facts})
        audit.record(
            "payment.charged_back",
            actor=audit.SYSTEM,
            order_number=order.number,
            payment_id=payment.reference,
            dispute_id=seen.reference,
            amount_paise=seen.amount_paise,
            before=before,
            after=seen.status,
        )


def _replaces(chargeback: Chargeback, seen: GatewayChargeback, *, is_fresh: bool) -> bool:
    """A list is the present truth. A webhook may be an old one, sent again."""
    if chargeback.is_closed_undecided and seen.status == Dispute.Status.LOST:
        return False
    if is_fresh:
        return True
    is_older = chargeback.reported_at and seen.reported_at and chargeback.reported_at < seen.reported_at
    return not is_older and not (seen.status in _ENDINGS and chargeback.status == Dispute.Status.OPEN)
