"""Opens shops in a stack's database, as a process of its own. Reads their orders as JSON, and prints their keys."""

import json
import secrets
import sys
from datetime import timedelta

import django

django.setup()

from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from agent.models import WidgetSettings  # noqa: E402
from nimbus.demo import cast  # noqa: E402
from refunds import accounts, orders  # noqa: E402
from refunds.gateways.credentials import Credentials  # noqa: E402
from refunds.imports.importing import BATCH  # noqa: E402
from refunds.models import Region  # noqa: E402
from tenants import api_keys, audit, staff, vault  # noqa: E402
from tenants.models import Role, Tenant, User  # noqa: E402
from tenants.scope import tenant_scope  # noqa: E402


def open_shop(slug, *, site, gateway, keys, placed):
    tenant = cast.open_tenant(slug, slug.title(), Tenant.Plan.ENTERPRISE, budget_paise=1_00_000_00)
    with tenant_scope(tenant):
        policy = cast.publish_document("refund-policy", "2026", Region.IN, "nimbuspay-in-2026.md")
        cast.publish_figures(
            policy, 21, clauses=("4.1", "4.2.1", "4.3", "4.4"), daily_automatic_cap_paise=100_00_00_000_00
        )
        reviewers = dict(hire(f"{role}@{slug}.test", role) for role in (Role.FINANCE_LEAD, Role.FINANCE_DIRECTOR))
        accounts.use_real(gateway, Credentials(**keys), actor=audit.SYSTEM)
        WidgetSettings.objects.create(origins=site)
        widget_secret = secrets.token_urlsafe(32)
        vault.put(tenant.pk, scope=vault.WIDGET_SECRET, secret=widget_secret, actor=audit.SYSTEM)
        for start in range(0, len(placed), BATCH):
            outcomes = orders.record_many([details(order) for order in placed[start : start + BATCH]])
            assert all(isinstance(outcome, orders.Outcome) for outcome in outcomes), outcomes
        api_key = api_keys.issue("Tests", actor=audit.SYSTEM)
    return {"widget_secret": widget_secret, "api_key": api_key, "reviewers": reviewers}


def hire(address, role):
    """Their address, and the cookie of a session in which they are signed in."""
    user, browser = User.objects.create(email=address), Client()
    staff.grant(user, role, actor=audit.SYSTEM)
    browser.force_login(user)
    return address, browser.session.session_key


def details(order):
    return orders.OrderDetails(
        order_id=order["number"],
        placed_at=timezone.now() - timedelta(days=3),
        status="delivered",
        total_paise=order["total_paise"],
        customer=orders.CustomerDetails(order["email"]),
        payments=[orders.PaymentDetails(*payment) for payment in order["payments"].items()],
    )


if __name__ == "__main__":
    print(json.dumps({slug: open_shop(slug, **shop) for slug, shop in json.load(sys.stdin).items()}))
