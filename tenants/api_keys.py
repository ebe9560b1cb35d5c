"""The keys with which a merchant's server calls the API. Only a hash of each is kept."""

from django.db import transaction

from tenants import audit
from tenants.models import ApiKey
from tenants.scope import current_tenant


@transaction.atomic
def issue(name: str, *, actor: str) -> str:
    record, key = ApiKey.objects.create_key(name=name, tenant=current_tenant())
    audit.record("api_key.issued", actor=actor, name=name, prefix=record.prefix)
    return key


def find(key: str) -> ApiKey | None:
    try:
        record = ApiKey.objects.get_from_key(key)
    except ApiKey.DoesNotExist:
        return None
    return record if isinstance(record, ApiKey) and not record.has_expired else None
