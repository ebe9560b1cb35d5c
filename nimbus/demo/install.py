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
from nimbus.demo import cast
from refunds.search import embeddings
from tenants import api_keys, audit, staff, vault
from tenants.errors import Refused
from tenants.models import Role, Tenant, User
from tenants.scope import tenant_scope

ADMIN_EMAIL = "admin@example.com"

TENANTS: dict[str, Callable[[], Tenant]] = {"nimbuspay": cast.create_nimbuspay, "acme": cast.create_acme}
BLURBS = {
    "nimbuspay": "Priya, Karthik and Suresh shop here.",
    "initech": "A month of made-up history.",
    "acme": "No review at all.",
}


def path() -> Path:
    return Path(settings.NIMBUS_DATA_DIR) / "demo.json"


def login_email(slug: str, role: str) -> str:
    return f"{role}@{slug}.example.com"


def load() -> dict[str, Any]:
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
        demo = (is_loaded and _read()) or _new_credentials()
        demo["url"] = settings.NIMBUS_BASE_URL
        environment.write_private(path(), demo)
    return demo


def _read() -> dict[str, Any] | None:
    try:
        demo: dict[str, Any] = json.loads(path().read_text())
        return demo if {"admin", "tenants"} <= demo.keys() else None
    except (OSError, ValueError, AttributeError):
        return None


def _new_credentials() -> dict[str, Any]:
    # One password for all staff, since hashing one for each would take seconds. The admin has its own.
    password, admin_password = secrets.token_urlsafe(12), secrets.token_urlsafe(12)
    admin = {"password": make_password(admin_password), "is_staff": True, "is_superuser": True}
    User.objects.update_or_create(email=ADMIN_EMAIL, defaults=admin)
    hashed, tenants = make_password(password), {}
    for tenant in Tenant.objects.filter(slug__in=TENANTS):
        with tenant_scope(tenant):
            widget_secret = secrets.token_urlsafe(32)
            vault.put(tenant.pk, scope=vault.WIDGET_SECRET, secret=widget_secret, actor=audit.SYSTEM)
            logins = {}
            for role in Role:
                user, _ = User.objects.update_or_create(
                    email=login_email(tenant.slug, role), defaults={"password": hashed}
                )
                staff.grant(user, role, actor=audit.SYSTEM)
                logins[role.value] = {"email": user.email, "password": password}
            api_key = api_keys.issue("Demo", actor=audit.SYSTEM)
            tenants[tenant.slug] = {"api_key": api_key, "widget_secret": widget_secret, "staff": logins}
    return {"url": "", "admin": {"email": ADMIN_EMAIL, "password": admin_password}, "tenants": tenants}
