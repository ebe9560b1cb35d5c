from celery import shared_task
from django.db.models import Q

from nimbus.console.chats import stored_endings
from tenants.models import Tenant
from tenants.scope import tenant_scope


@shared_task(name="nimbus.tasks.store_endings")
def store_endings() -> None:
    for tenant in Tenant.objects.all():
        with tenant_scope(tenant):
            stored_endings.store(Q())
