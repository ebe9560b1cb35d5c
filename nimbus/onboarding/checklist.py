"""What is left to set up. Nothing here is stored: each step is ticked by what the tenant really has."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize

from agent.chat import guests
from agent.models import WidgetSettings
from integrations.models import Store
from integrations.shopify import connection
from nimbus.onboarding import create_tenant
from refunds import gateways
from refunds.models import Order
from tenants import vault
from tenants.access import staff
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view
from tenants.models import FINANCE_ROLES
from tenants.scope import current_tenant


@dataclass(frozen=True)
class Step:
    title: str
    is_done: bool
    state: str
    action: str
    url_name: str


@console_view(Permission.MANAGE)
def show(request: ConsoleRequest) -> HttpResponse:
    store = connection.connected()
    steps = [_team(), _policy(), *(_with_a_store(store) if store else (_orders(), _widget(), _gateway()))]
    left = [step for step in steps if not step.is_done]
    context = {"steps": steps, "done": len(steps) - len(left), "next": left[0] if left else None}
    context["offers_shopify"] = bool(left) and not store
    return render(request, "onboarding/checklist.html", context)


def _team() -> Step:
    count = staff.holding(*FINANCE_ROLES).count()
    if count:
        state = f"{count} {pluralize(count, 'person,people')} can review refunds."
    else:
        state = "Nobody can review a refund yet. Invite someone to a finance role, or take one yourself."
    return Step("Team", bool(count), state, "Manage the team", "onboarding:team")


def _policy() -> Step:
    if is_done := create_tenant.has_own_policy():
        state = "You have published your own policy."
    else:
        state = "You are on a starter policy, under which every refund is reviewed. Check its rules and its text."
    return Step("Policy", is_done, state, "Open the policy", "policy:index")


def _with_a_store(store: Store) -> list[Step]:
    is_synced, is_seen = not store.account.is_stale, bool(store.last_proxy_call_at)
    is_live = not gateways.current_account().is_sandbox
    orders = f"They come from {store.name}." if is_synced else store.problem or f"{store.name} has yet to sync."
    widget = "The chat is in your store." if is_seen else "Paste one snippet into your theme, then open your store."
    money = (
        "Refunds go through Shopify." if is_live else "You are on the sandbox, so no money moves. Try a refund first."
    )
    return [
        Step("Orders", is_synced, orders, "See the store", "integrations:shopify"),
        Step("Widget", is_seen, widget, "Get the snippet", "integrations:shopify"),
        Step("Gateway", is_live, money, "See the store" if is_live else "Go live", "integrations:shopify"),
    ]


def _orders() -> Step:
    if is_done := Order.objects.exists():
        state = "Your orders are here. Keep them current by file or through the API."
    else:
        state = "Nimbus refunds only orders that it knows. Upload your shop’s export, or send them with an API key."
    return Step("Orders", is_done, state, "Import orders", "imports:upload")


def _widget() -> Step:
    count = len(WidgetSettings.current().origins.split())
    if not count:
        state = "List the sites that may show the chat, then paste one tag into them."
        return Step("Widget", False, state, "Set up the widget", "onboarding:widget")
    if is_done := vault.has(current_tenant().pk, scope=vault.WIDGET_SECRET) or guests.may_sign_in():
        state = f"The chat may appear on {count} site{pluralize(count)}."
    else:
        state = "No customer can sign in to the chat until you make the secret that your site signs with."
    return Step("Widget", is_done, state, "Get the tag and secret", "agent:embedding")


def _gateway() -> Step:
    account = gateways.current_account()
    if account.is_sandbox:
        state = "You are on the sandbox, so no money moves. Try a refund, then connect Razorpay or Stripe."
    else:
        state = f"Refunds go to {account}. {account.get_last_call_display() or 'Not tested'}."
        state += "" if account.last_webhook_at else " No webhook has come yet."
    return Step("Gateway", not account.is_sandbox, state, "Choose the gateway", "onboarding:gateway")
