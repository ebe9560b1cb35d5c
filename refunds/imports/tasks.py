from refunds.imports import worker
from tenants.leases import leased_task


@leased_task
def advance_upload(upload_id: str) -> None:
    worker.advance(upload_id)
