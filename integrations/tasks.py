from celery import shared_task

from integrations.models import Delivery, OrderUpdate, Store
from integrations.shopify import order_updates, sync
from integrations.webhooks import delivery
from tenants.jobs.leases import leased_task
from tenants.jobs.side_threads import SideThreads


@leased_task(Delivery, threads=SideThreads("webhooks", 32))
def deliver(delivery_id: str) -> None:
    delivery.deliver(delivery_id)


@leased_task(Store, threads=SideThreads("store-sync", 4))
def sync_store(store_id: int) -> None:
    sync.advance(store_id)


@leased_task(OrderUpdate, threads=SideThreads("store-updates", 4))
def update_order(update_id: int) -> None:
    order_updates.carry_out(update_id)


@shared_task(name="integrations.tasks.tidy")
def tidy() -> None:
    delivery.delete_old()
