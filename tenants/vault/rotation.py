"""Brings everything that is encrypted under the vault's keys under the first of them, so that the rest can go."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from allauth.mfa.models import Authenticator
from cryptography.fernet import Fernet, InvalidToken
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from tenants import audit, vault
from tenants.models import Credential, Tenant, TenantModel
from tenants.scope import all_tenants

BATCH = 200
_SEALED_BY_ALLAUTH = {"secret", "seed", "migrated_codes"}


@dataclass
class SecretCounts:
    """How many secrets were found under the first key, under another, and under none."""

    current: int = 0
    old: int = 0
    unreadable: int = 0

    def renew(self, sealed: Any) -> Any:
        """Count a column's secrets, and return the column with each under the first key."""
        if isinstance(sealed, dict):
            return {name: self.renew(part) if name in _SEALED_BY_ALLAUTH else part for name, part in sealed.items()}
        if isinstance(sealed, list):
            return list(map(self.renew, sealed))
        try:
            Fernet(settings.NIMBUS_VAULT_KEYS[0]).extract_timestamp(sealed)
        except InvalidToken:
            return self._rotate(sealed)
        self.current += 1
        return sealed

    def _rotate(self, sealed: str) -> str:
        try:
            renewed = vault.cipher().rotate(sealed).decode()
        except InvalidToken:
            self.unreadable += 1
            return sealed
        self.old += 1
        return renewed


def survey() -> SecretCounts:
    counts = SecretCounts()
    with all_tenants():
        for _, rows, column in _places():
            for sealed in rows.values_list(column, flat=True):
                counts.renew(sealed)
    return counts


def rotate(*, actor: str) -> SecretCounts:
    """Safe to repeat, to cut short, and to run while Nimbus serves."""
    counts = SecretCounts()
    with all_tenants():
        for tenant, rows, column in _places():
            ids = iter(rows.values_list("pk", flat=True))
            while batch := list(islice(ids, BATCH)):
                _rotate_batch(tenant, rows.filter(pk__in=batch), column, counts, actor)
    return counts


def _places() -> Iterator[tuple[Tenant | None, QuerySet, str]]:
    """Every column that `vault.put` or `vault.seal` fills, with the chain that answers for it."""
    for tenant in Tenant.objects.all():
        yield tenant, Credential.objects.filter(tenant=tenant), "ciphertext"
        for model in apps.get_models():
            if issubclass(model, TenantModel) and hasattr(model, "sealed"):
                yield tenant, model.objects.filter(Q(tenant=tenant) & ~Q(sealed="")), "sealed"
    yield None, Authenticator.objects.all(), "data"


@transaction.atomic
def _rotate_batch(tenant: Tenant | None, rows: QuerySet, column: str, counts: SecretCounts, actor: str) -> None:
    before = counts.old
    for pk, sealed in rows.select_for_update(no_key=True).order_by("pk").values_list("pk", column):
        if (renewed := counts.renew(sealed)) != sealed:
            rows.model.objects.filter(pk=pk).update(**{column: renewed})
    if count := counts.old - before:
        audit.record_for(tenant, "vault.rotated", actor=actor, kept_in=rows.model._meta.model_name, count=count)
