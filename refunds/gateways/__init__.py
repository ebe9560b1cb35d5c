"""A tenant's gateway accounts, and the adapter that speaks to each kind."""

import json
import secrets
from collections.abc import Callable

from django.db import transaction

from refunds.gateways.base import Gateway, Instruction, OutcomeUnknown, Report
from refunds.gateways.sandbox import Sandbox
from refunds.models import GatewayAccount
from tenants import audit, vault

__all__ = ["Gateway", "Instruction", "OutcomeUnknown", "Report", "connect", "current_account", "open_sandbox"]

ADAPTERS: dict[str, Callable[[GatewayAccount], Gateway]] = {GatewayAccount.Kind.SANDBOX: Sandbox}


def connect(account: GatewayAccount) -> Gateway:
    return ADAPTERS[account.kind](account)


def current_account() -> GatewayAccount:
    """A tenant that has set no gateway has the sandbox."""
    return GatewayAccount.objects.filter(is_current=True).first() or open_sandbox()


@transaction.atomic
def open_sandbox() -> GatewayAccount:
    account, is_new = GatewayAccount.objects.get_or_create(
        is_current=True, defaults={"kind": GatewayAccount.Kind.SANDBOX}
    )
    if is_new:
        credential = json.dumps({"key_secret": secrets.token_urlsafe()})
        vault.put(account.tenant_id, scope=account.vault_scope, secret=credential, actor=audit.SYSTEM)
    return account
