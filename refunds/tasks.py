from django.db import transaction

from refunds import locks, payouts, proposals, reconciliation
from refunds.models import Refund, Status
from tenants.leases import leased_task


@leased_task
def advance_refund(refund_id: str) -> None:
    if Refund.objects.filter(pk=refund_id, status=Status.AWAITING_CUSTOMER).exists():
        with transaction.atomic():
            proposals.lapse_if_old(locks.refund(refund_id))
    else:
        payouts.pay(refund_id)


@leased_task
def reconcile(run_id: str) -> None:
    reconciliation.run_when_due(run_id)
