"""Connecting a store, going live with it, and disconnecting it."""

import re
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from agent.chat import identity, install_page
from agent.models import WidgetSettings
from integrations.models import Store, StoreOrder
from integrations.shopify.client import AccessDenied, Client
from refunds import gateways
from refunds.finance import gateway_accounts
from refunds.gateways import credentials
from refunds.gateways.base import RUPEES, KeysRefused, OutcomeUnknown, plain
from refunds.gateways.credentials import Credentials
from refunds.ledger import locks
from refunds.models import UNFINISHED, GatewayAccount, Order, Refund, Status
from tenants import audit, vault
from tenants.access import tenant_settings
from tenants.errors import Conflict, Refused
from tenants.jobs import leases

SCOPES = ("read_orders", "write_orders", "read_customers", "read_products", "read_fulfillments")

_ADDRESS = re.compile(
    r"(?:https?://)?(?:admin\.shopify\.com/store/([a-z0-9][a-z0-9-]{0,60})|([a-z0-9][a-z0-9-]{0,60})\.myshopify\.com)"
    r"(?:[/?]\S*)?"
)


def domain_of(address: str) -> str:
    """Only a host of Shopify's own ever gets the app's secret."""
    if found := _ADDRESS.fullmatch(address.lower()):
        return f"{found[1] or found[2]}.myshopify.com"
    raise Refused("invalid", "Give the address that ends in .myshopify.com. Shopify shows it under Settings, Domains.")


def connected() -> Store | None:
    return Store.objects.filter(account__is_disconnected=False).select_related("account").first()


def connect(keys: Credentials, *, actor: str) -> Store:
    """Also replaces a connected store's keys. It starts reading orders, and moves no money."""
    shop, scopes = _test(keys)
    keys = replace(keys, shop=domain_of(shop["myshopifyDomain"]))
    with transaction.atomic():
        tenant = tenant_settings.lock()
        account, _ = GatewayAccount.objects.get_or_create(
            kind=GatewayAccount.Kind.SHOPIFY, defaults={"is_current": False}
        )
        store = _store_at(keys.shop, account)  # locked before its account, as the sync does
        account.is_disconnected = False
        account.save(update_fields=["is_disconnected"])
        store.name, store.sees_old_orders = plain(shop["name"], 200), "read_all_orders" in scopes
        # From the start, since new keys may show more. An order that has not changed is not read again.
        store.listed_through, store.list_cursor, store.is_listing = None, "", False
        store.polled_at, store.subscribed_at, store.failing_since, store.problem = None, None, None, ""
        store.due_at, store.lease, store.attempts = timezone.now(), "", 0
        store.save()
        gateways.record_call(account, GatewayAccount.Call.ANSWERED)
        _allow_widget_on([f"https://{keys.shop}", shop["primaryDomain"]["url"].rstrip("/")], actor=actor)
        if not vault.has(tenant.pk, scope=vault.WIDGET_SECRET, if_unreadable=True):
            identity.start_rotation(actor=actor)
        credentials.store(account, keys, actor=actor)
        audit.record("store.connected", actor=actor, domain=keys.shop)
        leases.nudge(store)
    return store


@transaction.atomic
def go_live(*, actor: str) -> None:
    _lock_connected()
    gateway_accounts.go_live(GatewayAccount.Kind.SHOPIFY, actor=actor)


@transaction.atomic
def disconnect(*, actor: str) -> None:
    """Its orders stay. A refund of one is reviewed, and then paid by finance."""
    store = _lock_connected()
    account = store.account
    locks.daily_total()  # so that no refund is confirmed meanwhile
    if account.is_current:
        raise Conflict("in_use", "Refunds are paid through this store. Choose another gateway, or the sandbox, first.")
    if count := Refund.objects.filter(gateway_account=account, status__in=[*UNFINISHED, Status.PENDING]).count():
        raise Conflict(
            "in_use",
            f"Refunds through this store that have yet to finish: {count:,}. See Approvals, Waiting and Exceptions.",
        )
    leases.reschedule(store, after=None)
    account.is_disconnected = True
    account.save(update_fields=["is_disconnected"])
    credentials.forget(account, actor=actor)
    audit.record("store.disconnected", actor=actor, domain=store.domain)


def _lock_connected() -> Store:
    tenant_settings.lock()
    if store := connected():
        return store
    raise Conflict("not_connected", "No store is connected.")


def _test(keys: Credentials) -> tuple[dict[str, Any], set[str]]:
    shopify = Client(keys)
    shopify.forget_token()  # the owner may just have added a scope
    try:
        with gateways.calling():
            answer = shopify.run("Shop")
            scopes = {each["handle"] for each in answer["currentAppInstallation"]["accessScopes"]}
        _check(answer["shop"]["currencyCode"], scopes | {scope.replace("write_", "read_") for scope in scopes})
        with gateways.calling():
            shopify.run("OneEmail")
    except AccessDenied:
        raise Refused(
            "no_customer_data",
            "The app may not read customers' names and emails. In the Dev Dashboard, under Settings and Access "
            "requests, switch on protected customer data, with name and email.",
        ) from None
    except KeysRefused as refusal:
        raise Refused("keys_refused", str(refusal)) from None
    except OutcomeUnknown as error:
        raise Refused("unavailable", f"{error} Check the address, and try again.") from None
    return answer["shop"], scopes


def _check(currency: str, scopes: set[str]) -> None:
    if currency != RUPEES:
        raise Refused("currency", f"This store sells in {plain(currency, 3)}, and Nimbus refunds only rupees.")
    if missing := [scope for scope in SCOPES if scope not in scopes]:
        raise Refused(
            "missing_scope",
            f"The app lacks {', '.join(missing)}. Release a version with every scope, and approve it in the store.",
        )


def _store_at(domain: str, account: GatewayAccount) -> Store:
    store = Store.objects.select_for_update(no_key=True).first() or Store(account=account, domain=domain)
    if store.domain != domain:
        if Order.objects.filter(store_id__isnull=False).exists():
            raise Conflict(
                "another_store", f"Orders have come from {store.domain}. Another store needs its own tenant."
            )
        StoreOrder.objects.all().delete()
        store.domain = domain
    return store


def _allow_widget_on(origins: list[str], *, actor: str) -> None:
    widget = WidgetSettings.current()
    added = [origin for origin in dict.fromkeys(origins) if not widget.allows(origin)]
    install_page.set_widget({"origins": "\n".join([*widget.origins.split(), *added])}, actor=actor)
