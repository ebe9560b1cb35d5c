from refunds.finance import reconciliation
from refunds.imports import worker
from refunds.models import Reconciliation, Refund
from refunds.models.imports import Upload
from refunds.payouts import send
from tenants.jobs.leases import leased_task


@leased_task(Refund)
def advance_refund(refund_id: str) -> None:
    send.pay(refund_id)


@leased_task(Reconciliation)
def reconcile(run_id: str) -> None:
    reconciliation.run_when_due(run_id)


@leased_task(Upload)
def advance_upload(upload_id: str) -> None:
    worker.advance(upload_id)
