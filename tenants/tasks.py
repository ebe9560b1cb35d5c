from celery import shared_task

from tenants import budgets, leases, outbox, rates
from tenants.leases import leased_task


@leased_task
def deliver_email(email_id: str) -> None:
    outbox.deliver(email_id)


@shared_task
def sweep() -> None:
    leases.sweep()


@shared_task
def tidy() -> None:
    rates.forget_past_windows()
    budgets.forget_expired_holds()
