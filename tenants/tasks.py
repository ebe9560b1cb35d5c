from celery import shared_task

from tenants import database
from tenants.access import rate_limits
from tenants.jobs import leases, outbox
from tenants.jobs.leases import leased_task
from tenants.jobs.side_threads import SideThreads
from tenants.models import Email
from tenants.spend import budgets


@leased_task(Email, threads=SideThreads("mail", outbox.THREADS))
def deliver_email(email_id: str) -> None:
    outbox.deliver(email_id)


@shared_task(name="tenants.tasks.sweep")
def sweep(afresh: bool = False) -> None:
    leases.sweep(afresh=afresh)


@shared_task(name="tenants.tasks.tidy")
def tidy() -> None:
    rate_limits.delete_past_windows()
    budgets.delete_expired_holds()
    database.refresh_statistics()
