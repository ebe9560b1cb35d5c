"""Opens shops in a stack's database, as a process of its own. Reads their orders as JSON, and prints their keys."""

# ruff: noqa: E402 (Django must be set up first)
import json
import secrets
import sys
from datetime import timedelta

import django

django.setup()

from django.test import Client
from django.utils import timezone

from agent.models import WidgetSettings
from nimbus.demo import cast
from refunds import orders
from refunds.finance import gateway_accounts
from refunds.gateways.credentials import Credentials
from refunds.imports.importing import BATCH
from refunds.models import Region
from refunds.models.policy import rules_on_the_customers_word
from tenants import (
    audit,
    vault,
)
from tenants.access import api_keys, staff
from tenants.models import Role, Tenant, User
from tenants.scope import tenant_scope

RULES = rules_on_the_customers_word() | {
    "damaged": {"needs": ["photo"], "trust_up_to_inr": "any"},
    "unwanted": {"needs": ["return"]},
    "cancel": {},
}


def open_shop(slug, *, site, gateway, keys, placed):
    tenant = cast.open_tenant(slug, slug.title(), Tenant.Plan.ENTERPRISE, budget_paise=1_00_000_00)
    with tenant_scope(tenant):
        policy = cast.publish_document("refund-policy", "2026", Region.IN, "nimbuspay-in-2026.md")
        cast.publish_figures(
            policy,
            21,
            clauses=("4.1", "4.2.1", "4.3", "4.4"),
            daily_automatic_cap_paise=100_00_00_000_00,
            courtesy_cap_paise=None,
            rules=RULES,
        )
        reviewers = dict(hire(f"{role}@{slug}.test", role) for role in (Role.FINANCE_LEAD, Role.FINANCE_DIRECTOR))
        gateway_accounts.use_real(gateway, Credentials(**keys), actor=audit.SYSTEM)
        WidgetSettings.objects.create(origins=site)
        widget_secret = secrets.token_urlsafe(32)
        vault.put(tenant.pk, scope=vault.WIDGET_SECRET, secret=widget_secret, actor=audit.SYSTEM)
        for start in range(0, len(placed), BATCH):
            outcomes = orders.record_many([details(order) for order in placed[start : start + BATCH]])
            assert all(isinstance(outcome, orders.Outcome) for outcome in outcomes), outcomes
        api_key = api_keys.issue("Tests", permissions=["manage_webhooks"], actor=audit.SYSTEM)
        _, owner = hire(f"owner@{slug}.test", Role.OWNER)
    return {"widget_secret": widget_secret, "api_key": api_key, "reviewers": reviewers, "owner": owner}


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
        payments=[
            orders.PaymentDetails(*payment, method="cod" if order["is_cash"] else "")
            for payment in order["payments"].items()
        ],
    )


if __name__ == "__main__":
    print(json.dumps({slug: open_shop(slug, **shop) for slug, shop in json.load(sys.stdin).items()}))
