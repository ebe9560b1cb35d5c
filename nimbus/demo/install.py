"""Loads the demo once, with logins and keys that are new for each install, and writes them to `demo.json`."""

import json
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction

from nimbus import environment
from nimbus.demo import cast, history, loom
from refunds.models import GatewayAccount
from refunds.search import embeddings
from tenants import audit, vault
from tenants.access import api_keys, staff
from tenants.errors import Refused
from tenants.models import ApiKey, Role, Tenant, User
from tenants.scope import tenant_scope

ADMIN_EMAIL = "admin@example.com"
API_KEY_NAME = "Demo"

TENANTS: dict[str, Callable[[], Tenant]] = {"nimbuspay": cast.create_nimbuspay, "acme": cast.create_acme}
BLURBS = {
    "nimbuspay": "Priya, Karthik and Suresh shop here.",
    "loom": "A clothing shop, with a rule for each claim.",
    "initech": "A month of made-up history.",
    "acme": "No review at all.",
}


def path() -> Path:
    return Path(settings.NIMBUS_DATA_DIR) / "demo.json"


def login_email(slug: str, role: str) -> str:
    return f"{role}@{slug}.example.com"


def refuse_in_public() -> None:
    if settings.NIMBUS_IS_PUBLIC:
        raise Refused(
            "public", "The demo's logins are for this machine only: unset NIMBUS_BASE_URL, or make it loopback."
        )


def load(*, with_history: bool = False) -> dict[str, Any]:
    """Safe to repeat. If `demo.json` has been lost, the data stays and the credentials are made anew."""
    embeddings.embedder()  # any download happens before the transaction
    with transaction.atomic():
        is_loaded = User.objects.filter(email=ADMIN_EMAIL).exists()
        if not is_loaded:
            if taken := Tenant.objects.filter(slug__in=TENANTS).first():
                raise Refused(
                    "slug_taken",
                    f"This database has its own tenant “{taken.slug}”. Use another for the demo.",
                )
            for create in TENANTS.values():
                create()
        _mark_sandboxes()
        demo = (is_loaded and _read()) or _new_credentials()
        demo["url"] = settings.NIMBUS_BASE_URL
        environment.write_private(path(), demo)
    _add_tenant(demo, loom.SLUG, _create_loom)
    if with_history:  # in no transaction, because the agent's tools read through connections of their own
        _add_tenant(demo, history.SLUG, lambda: history.write(hire=_hire))
    return demo


def _mark_sandboxes() -> None:
    """A stored demo may lack this mark."""
    for tenant in Tenant.objects.filter(slug__in=BLURBS):
        with tenant_scope(tenant):
            if staff.holding(Role.OWNER).filter(email=login_email(tenant.slug, Role.OWNER)).exists():
                GatewayAccount.objects.filter(kind=GatewayAccount.Kind.SANDBOX).update(is_demo=True)


def _add_tenant(demo: dict[str, Any], slug: str, create: Callable[[], object]) -> None:
    """One that a demo which is already loaded may lack."""
    if slug in demo["tenants"]:
        return
    if not Tenant.objects.filter(slug=slug).exists():
        create()
    elif not User.objects.filter(email=login_email(slug, Role.OWNER)).exists():
        return  # somebody's own tenant has this slug
    password = demo["tenants"]["nimbuspay"]["staff"][Role.OWNER]["password"]
    with transaction.atomic():
        demo["tenants"][slug] = _credentials_of(Tenant.objects.get(slug=slug), password, make_password(password))
        environment.write_private(path(), demo)


@transaction.atomic
def _create_loom() -> None:
    with tenant_scope(tenant := loom.create()):
        _hire(tenant)


def _read() -> dict[str, Any] | None:
    try:
        demo: dict[str, Any] = json.loads(path().read_text())
        return demo if {"admin", "tenants"} <= demo.keys() else None
    except (OSError, ValueError, AttributeError):
        return None


def _new_credentials() -> dict[str, Any]:
    # One password for all staff, since hashing one for each would take seconds. The admin has its own.
    password, admin_password = secrets.token_urlsafe(12), secrets.token_urlsafe(12)
    admin = {"password": make_password(admin_password), "is_staff": True, "is_superuser": True, "is_active": True}
    User.objects.update_or_create(email=ADMIN_EMAIL, defaults=admin)
    hashed = make_password(password)
    tenants = {
        tenant.slug: _credentials_of(tenant, password, hashed) for tenant in Tenant.objects.filter(slug__in=TENANTS)
    }
    return {"url": "", "admin": {"email": ADMIN_EMAIL, "password": admin_password}, "tenants": tenants}


def _credentials_of(tenant: Tenant, password: str, hashed: str) -> dict[str, Any]:
    with tenant_scope(tenant):
        widget_secret = secrets.token_urlsafe(32)
        vault.put(tenant.pk, scope=vault.WIDGET_SECRET, secret=widget_secret, actor=audit.SYSTEM)
        users = _hire(tenant)
        User.objects.filter(pk__in=[user.pk for user in users.values()]).update(password=hashed, is_active=True)
        logins = {role.value: {"email": user.email, "password": password} for role, user in users.items()}
        api_key = api_keys.issue(API_KEY_NAME, permissions=ApiKey.Permission.values, actor=audit.SYSTEM)
    return {"api_key": api_key, "widget_secret": widget_secret, "staff": logins}


def _hire(tenant: Tenant) -> dict[Role, User]:
    users = {role: User.objects.get_or_create(email=login_email(tenant.slug, role))[0] for role in Role}
    for role, user in users.items():
        staff.grant(user, role, actor=audit.SYSTEM)
    return users
