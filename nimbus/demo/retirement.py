"""The demo's logins and keys are printed and kept in a file, so they must not work at a public address."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.core import checks
from django.db import connection, transaction
from django.db.models import QuerySet

from agent.chat import identity
from nimbus.demo import install
from tenants import audit, vault
from tenants.access import api_keys
from tenants.models import Role, Tenant, User
from tenants.scope import tenant_scope

PROBLEM = "The demo's logins and keys still work in this database, and NIMBUS_BASE_URL is public."
REMEDY = "Run `nimbus retire_demo`, or use another database."

_STAFF = [install.login_email(slug, role) for slug in install.BLURBS for role in Role]


def is_exposed() -> bool:
    return bool(settings.NIMBUS_IS_PUBLIC) and _unretired().exists()


def check(databases: Sequence[str] | None = None, **_: Any) -> list[checks.Error]:
    """`migrate` runs this, so a release stops here."""
    is_askable = (
        databases and settings.NIMBUS_IS_PUBLIC and User._meta.db_table in connection.introspection.table_names()
    )
    return [checks.Error(PROBLEM, hint=REMEDY, id="nimbus.E001")] if is_askable and is_exposed() else []


@transaction.atomic
def retire() -> list[str]:
    """End all that `demo.json` holds, and return the tenants' slugs. Their data and audit chains stay."""
    active = set(_unretired().values_list("email", flat=True))
    if not active:
        return []
    for user in User.objects.filter(email__in=[*active, install.ADMIN_EMAIL]):
        user.is_active, user.password = False, make_password(None)
        user.save(update_fields=["is_active", "password"])
    tenants = [
        tenant
        for tenant in Tenant.objects.filter(slug__in=install.BLURBS)
        if User.objects.filter(email=install.login_email(tenant.slug, Role.OWNER)).exists()
    ]
    for tenant in tenants:
        with tenant_scope(tenant):
            for key in api_keys.live().filter(name=install.API_KEY_NAME):
                api_keys.revoke(key.prefix, actor=audit.SYSTEM)
            vault.put(tenant.pk, scope=vault.WIDGET_SECRET, secret=secrets.token_urlsafe(32), actor=audit.SYSTEM)
            identity.finish_rotation(actor=audit.SYSTEM)
            audit.record("demo.retired", actor=audit.SYSTEM)
    audit.record_for(None, "demo.retired", actor=audit.SYSTEM)
    transaction.on_commit(lambda: install.path().unlink(missing_ok=True))
    return [tenant.slug for tenant in tenants]


def _unretired() -> QuerySet[User]:
    """By password, because making the staff inactive in the admin leaves the demo's keys working."""
    return User.objects.filter(email__in=_STAFF).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
