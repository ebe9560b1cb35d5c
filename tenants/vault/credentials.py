"""Each tenant's secrets, encrypted at rest under `NIMBUS_VAULT_KEYS` (the first encrypts, any decrypts)."""

import json

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from tenants import audit
from tenants.models import Credential

WIDGET_SECRET = "widget"
ANTHROPIC_KEY = "anthropic"


class VaultError(Exception):
    pass


def get(tenant_id: int, *, scope: str) -> str | None:
    """The secret, or None if there is none or its tenant is not the one in scope."""
    found = Credential.objects.filter(tenant_id=tenant_id, scope=scope).values_list("ciphertext", flat=True)
    return decrypt(next(iter(found), None), tenant_id, scope=scope)


def decrypt(ciphertext: str | None, tenant_id: int, *, scope: str) -> str | None:
    """For a credential that was read along with something else."""
    if ciphertext is None:
        return None
    try:
        *owner, secret = json.loads(cipher().decrypt(ciphertext))
    except InvalidToken:
        raise VaultError(f"No key in NIMBUS_VAULT_KEYS opens the “{scope}” credential.") from None
    if owner != [tenant_id, scope]:
        raise VaultError(f"The “{scope}” credential was copied from another row.")
    return str(secret)


def has(tenant_id: int, *, scope: str, if_unreadable: bool = False) -> bool:
    """Never raises, so that pages still open, the one on which to replace the secret among them."""
    try:
        return bool(get(tenant_id, scope=scope))
    except VaultError:
        return if_unreadable


@transaction.atomic
def put(tenant_id: int, *, scope: str, secret: str, actor: str) -> None:
    ciphertext = cipher().encrypt(json.dumps([tenant_id, scope, secret]).encode()).decode()
    _, created = Credential.objects.update_or_create(
        tenant_id=tenant_id, scope=scope, defaults={"ciphertext": ciphertext, "updated_at": timezone.now()}
    )
    audit.record("credential.created" if created else "credential.replaced", actor=actor, scope=scope)


def seal(text: str) -> str:
    """For a secret that is kept in a row of its own."""
    return cipher().encrypt(text.encode()).decode()


def unseal(sealed: str) -> str:
    try:
        return cipher().decrypt(sealed).decode()
    except InvalidToken:
        raise VaultError("No key in NIMBUS_VAULT_KEYS opens a stored secret.") from None


def cipher() -> MultiFernet:
    return MultiFernet([Fernet(key) for key in settings.NIMBUS_VAULT_KEYS])
