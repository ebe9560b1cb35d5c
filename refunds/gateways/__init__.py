"""A tenant's gateway accounts, and the adapter that speaks to each kind."""

import json
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from refunds.gateways import credentials
from refunds.gateways.base import (
    Chargeback,
    Declined,
    Gateway,
    Instruction,
    KeysRefused,
    OutcomeUnknown,
    RealGateway,
    Report,
)
from refunds.gateways.sandbox import Sandbox
from refunds.models import GatewayAccount, Payment
from refunds.models.orders import STORE_PREFIX
from tenants import audit, database, vault

__all__ = [
    "Chargeback",
    "Gateway",
    "Instruction",
    "OutcomeUnknown",
    "RealGateway",
    "Report",
    "account_of",
    "calling",
    "connect",
    "connect_real",
    "current_account",
    "open_sandbox",
    "real_adapter",
    "record_call",
    "register",
    "store_account",
]

logger = logging.getLogger(__name__)

# By name, so that a process pays for importing a vendor's library only if it calls that vendor.
_REAL: dict[str, str] = {
    GatewayAccount.Kind.RAZORPAY: "refunds.gateways.razorpay.Razorpay",
    GatewayAccount.Kind.STRIPE: "refunds.gateways.stripe.Stripe",
}
_ID_PREFIXES: dict[str, tuple[str, ...]] = {
    GatewayAccount.Kind.RAZORPAY: ("pay_",),
    GatewayAccount.Kind.STRIPE: ("pi_", "ch_", "py_"),
    GatewayAccount.Kind.SHOPIFY: (STORE_PREFIX,),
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


def register(kind: str, adapter_name: str) -> None:
    """For an adapter in a layer above this one."""
    _REAL[kind], ADAPTERS[kind] = adapter_name, connect_real


def connect(account: GatewayAccount) -> Gateway:
    return ADAPTERS[account.kind](account)


@contextmanager
def calling(account: GatewayAccount | None = None) -> Iterator[None]:
    """Goes round every call to a gateway. Given the account, it records how the call went."""
    if transaction.get_connection().in_atomic_block:
        raise RuntimeError("A gateway must not be called inside a transaction.")
    database.release_connection()
    try:
        with _any_error_is_unknown():
            yield
    except OutcomeUnknown as error:
        if account:
            record_call(account, _result_of(error))
        raise
    if account:
        record_call(account, GatewayAccount.Call.ANSWERED)


@contextmanager
def _any_error_is_unknown() -> Iterator[None]:
    """Whatever goes wrong in an adapter, nobody can say that no money moved."""
    try:
        yield
    except OutcomeUnknown:
        raise
    except Exception as error:
        # A parser's message quotes the gateway's answer, and with it a customer's details.
        logger.error("A gateway adapter raised %s.", type(error).__name__, exc_info=not isinstance(error, ValueError))
        raise OutcomeUnknown(f"The gateway's answer could not be read ({type(error).__name__}).") from error


def _result_of(error: OutcomeUnknown) -> GatewayAccount.Call:
    if isinstance(error, KeysRefused):
        return GatewayAccount.Call.KEYS_REFUSED
    return GatewayAccount.Call.ANSWERED if isinstance(error, Declined) else GatewayAccount.Call.FAILED


def record_call(account: GatewayAccount, result: GatewayAccount.Call) -> None:
    """The same result is written once a minute, so that payouts do not queue on the account's row."""
    now = timezone.now()
    is_recent = account.last_call_at and now - account.last_call_at < timedelta(minutes=1)
    if not account.is_sandbox and not (is_recent and account.last_call == result):
        account.last_call, account.last_call_at = result, now
        account.save(update_fields=["last_call", "last_call_at"])


def account_of(payment: Payment, *, in_force: GatewayAccount) -> GatewayAccount:
    """The tenant's account at the gateway that the payment's id names, or else the one in force.

    The sandbox owns no payment, and while it is in force it stands in for every gateway.
    """
    named = next((kind for kind, prefixes in _ID_PREFIXES.items() if payment.reference.startswith(prefixes)), None)
    if in_force.is_sandbox or named in (None, in_force.kind):
        return in_force
    return GatewayAccount.objects.filter(kind=named).first() or in_force


def current_account() -> GatewayAccount:
    """A tenant that has set no gateway has the sandbox."""
    return GatewayAccount.objects.filter(is_current=True).first() or open_sandbox()


def store_account() -> GatewayAccount | None:
    return GatewayAccount.objects.filter(kind=GatewayAccount.Kind.SHOPIFY, is_disconnected=False).first()


@transaction.atomic
def open_sandbox(*, is_demo: bool = False) -> GatewayAccount:
    account, is_new = GatewayAccount.objects.get_or_create(
        kind=GatewayAccount.Kind.SANDBOX, defaults={"is_demo": is_demo}
    )
    if is_new:
        credential = json.dumps({"key_secret": secrets.token_urlsafe()})
        vault.put(account.tenant_id, scope=account.vault_scope, secret=credential, actor=audit.SYSTEM)
    return account
