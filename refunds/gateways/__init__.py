"""A tenant's gateway accounts, and the adapter that speaks to each kind."""

import json
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.module_loading import import_string

from refunds.gateways import credentials
from refunds.gateways.base import Chargeback, Gateway, Instruction, OutcomeUnknown, RealGateway, Report
from refunds.gateways.sandbox import Sandbox
from refunds.models import GatewayAccount
from tenants import audit, database, vault

__all__ = [
    "Chargeback",
    "Gateway",
    "Instruction",
    "OutcomeUnknown",
    "RealGateway",
    "Report",
    "calling",
    "connect",
    "connect_real",
    "current_account",
    "open_sandbox",
    "real_adapter",
]

logger = logging.getLogger(__name__)

# By name, so that a process pays for importing a vendor's library only if it calls that vendor.
_REAL: dict[str, str] = {
    GatewayAccount.Kind.RAZORPAY: "refunds.gateways.razorpay.Razorpay",
    GatewayAccount.Kind.STRIPE: "refunds.gateways.stripe.Stripe",
}


def real_adapter(kind: str, keys: credentials.Credentials) -> RealGateway:
    adapter: RealGateway = import_string(_REAL[kind])(keys)
    return adapter


def connect_real(account: GatewayAccount) -> RealGateway:
    keys = credentials.load(account)
    database.release_connection()  # again, since the vault took one
    return real_adapter(account.kind, keys)


ADAPTERS: dict[str, Callable[[GatewayAccount], Gateway]] = {
    GatewayAccount.Kind.SANDBOX: Sandbox,
    **dict.fromkeys(_REAL, connect_real),
}


def connect(account: GatewayAccount) -> Gateway:
    return ADAPTERS[account.kind](account)


@contextmanager
def calling() -> Iterator[None]:
    """Goes round every call to a gateway: whatever goes wrong in an adapter, nobody can say that no money moved."""
    if transaction.get_connection().in_atomic_block:
        raise RuntimeError("A gateway must not be called inside a transaction.")
    database.release_connection()
    try:
        yield
    except OutcomeUnknown:
        raise
    except Exception as error:
        # A parser's message quotes the gateway's answer, and with it a customer's details.
        logger.error("A gateway adapter raised %s.", type(error).__name__, exc_info=not isinstance(error, ValueError))
        raise OutcomeUnknown(f"The gateway's answer could not be read ({type(error).__name__}).") from error


def current_account() -> GatewayAccount:
    """A tenant that has set no gateway has the sandbox."""
    return GatewayAccount.objects.filter(is_current=True).first() or open_sandbox()


@transaction.atomic
def open_sandbox() -> GatewayAccount:
    account, is_new = GatewayAccount.objects.get_or_create(kind=GatewayAccount.Kind.SANDBOX)
    if is_new:
        credential = json.dumps({"key_secret": secrets.token_urlsafe()})
        vault.put(account.tenant_id, scope=account.vault_scope, secret=credential, actor=audit.SYSTEM)
    return account
