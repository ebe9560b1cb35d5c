"""A real gateway's keys, as `nimbus set_gateway` takes them and the vault keeps them."""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from datetime import timedelta

from django.utils import timezone

from refunds.gateways.base import OutcomeUnknown
from refunds.models import GatewayAccount
from tenants import vault
from tenants.errors import Refused

FIELDS: dict[str, tuple[str, ...]] = {
    GatewayAccount.Kind.RAZORPAY: ("key_id", "key_secret", "webhook_secret"),
    GatewayAccount.Kind.STRIPE: ("key_secret", "webhook_secret"),
}

# A gateway retries a webhook for up to this long, and Razorpay signs the retries with the secret of the first try.
FORMER_SECRET_LASTS = timedelta(days=3)


@dataclass(frozen=True)
class Credentials:
    key_secret: str = field(repr=False)
    webhook_secret: str = field(repr=False)
    key_id: str = ""
    shop: str = ""  # a store's domain
    former_webhook_secret: str = field(default="", repr=False)
    former_secret_ends_s: float = 0

    @property
    def webhook_secrets(self) -> list[str]:
        is_recent = timezone.now().timestamp() < self.former_secret_ends_s
        return [secret for secret in (self.webhook_secret, self.former_webhook_secret if is_recent else "") if secret]


def parse(kind: str, document: str | bytes) -> Credentials:
    """No message repeats a value, since any of them may be a secret."""
    names = FIELDS[kind]
    shape = json.dumps(dict.fromkeys(names, "…"), ensure_ascii=False)
    try:
        given = json.loads(document)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise Refused("invalid", f"Give the keys as JSON, in the form {shape}.")
    values = {}
    for name in names:
        if not isinstance(value := given.get(name), str) or not (value := value.strip()):
            raise Refused("invalid", f"{name} is missing or is not text: the form is {shape}.")
        if not value.isprintable() or (name != "webhook_secret" and not re.fullmatch(r"[\x21-\x7e]+", value)):
            raise Refused("invalid", f"{name} holds a character that no key has: copy it again from the dashboard.")
        values[name] = value
    return Credentials(values["key_secret"], values["webhook_secret"], values.get("key_id", ""))


def load(account: GatewayAccount) -> Credentials:
    try:
        stored = vault.get(account.tenant_id, scope=account.vault_scope)
    except vault.VaultError as error:
        raise OutcomeUnknown(str(error)) from None
    if stored is None:
        raise OutcomeUnknown(f"The vault holds no keys for {account}.")
    return Credentials(**json.loads(stored))


def store(account: GatewayAccount, new: Credentials, *, actor: str) -> None:
    try:
        old = load(account)
    except OutcomeUnknown:
        old = new
    if old.webhook_secret != new.webhook_secret:
        ends_s = (timezone.now() + FORMER_SECRET_LASTS).timestamp()
        old = replace(old, former_webhook_secret=old.webhook_secret, former_secret_ends_s=ends_s)
    new = replace(new, former_webhook_secret=old.former_webhook_secret, former_secret_ends_s=old.former_secret_ends_s)
    vault.put(account.tenant_id, scope=account.vault_scope, secret=json.dumps(asdict(new)), actor=actor)


def forget(account: GatewayAccount, *, actor: str) -> None:
    vault.put(account.tenant_id, scope=account.vault_scope, secret=json.dumps(asdict(Credentials("", ""))), actor=actor)
