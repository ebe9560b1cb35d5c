"""The owner's settings, other than the team: hours, returns, widget, API keys, gateway and Claude."""

import math
from copy import copy
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from agent.chat import install_page
from agent.models import WidgetSettings
from nimbus.onboarding.forms import (
    ApiKeyForm,
    ClaudeKeyForm,
    GatewayForm,
    HoursForm,
    KeyPermissionsForm,
    OwnWordsForm,
    ReturnsForm,
    SandboxForm,
    WidgetForm,
)
from nimbus.onboarding.responses import done, posted, show
from refunds import gateways
from refunds.finance import gateway_accounts
from refunds.models import GatewayAccount
from tenants import audit, vault
from tenants.access import api_keys, staff, tenant_settings
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view
from tenants.errors import NotFound, Refused
from tenants.models import FINANCE_ROLES, ApiKey, Budget
from tenants.scope import current_tenant

Kind = GatewayAccount.Kind


@console_view(Permission.MANAGE)
def hours(request: ConsoleRequest) -> HttpResponse:
    tenant = request.staff.tenant
    initial = {
        "days": list(tenant.staffed_days),
        "opens": tenant.staffed_from,
        "closes": tenant.staffed_until,
        "timeout_minutes": math.ceil(tenant.review_timeout_s / 60),
    }
    form = HoursForm(posted(request), initial=initial)
    if not form.is_valid():
        return show(request, "hours", form)
    tenant_settings.change(
        request.staff,
        staffed_days="".join(sorted(set(form.cleaned_data["days"]))),
        staffed_from=form.cleaned_data["opens"],
        staffed_until=form.cleaned_data["closes"],
        review_timeout_s=form.cleaned_data["timeout_minutes"] * 60,
    )
    return done(request, "hours", "The staffed hours are saved.")


@console_view(Permission.MANAGE)
def returns(request: ConsoleRequest) -> HttpResponse:
    form = ReturnsForm(posted(request), instance=copy(request.staff.tenant))
    if not form.is_valid():
        return show(request, "returns", form)
    tenant_settings.change(request.staff, **form.cleaned_data)
    return done(request, "returns", "Saved.")


@console_view(Permission.MANAGE)
def widget(request: ConsoleRequest) -> HttpResponse:
    form = WidgetForm(posted(request), instance=WidgetSettings.current())
    if not form.is_valid():
        return show(request, "widget", form)
    install_page.set_widget(form.cleaned_data, actor=request.staff.email)
    return done(request, "widget", "The widget’s settings are saved.")


@console_view(Permission.MANAGE)
def keys(request: ConsoleRequest) -> HttpResponse:
    form, new_key = ApiKeyForm(posted(request)), None
    if form.is_valid():
        form, new_key = ApiKeyForm(), api_keys.issue(**form.cleaned_data, actor=request.staff.email)
    return show(request, "keys", form, keys=api_keys.live(), new_key=new_key, key_permissions=ApiKey.Permission.choices)


@console_view(Permission.MANAGE)
@require_POST
def set_key_permissions(request: ConsoleRequest, prefix: str) -> HttpResponse:
    form = KeyPermissionsForm(request.POST)
    if not form.is_valid():
        raise Refused("invalid", "There is no such permission.")
    key = api_keys.set_permissions(prefix, **form.cleaned_data, actor=request.staff.email)
    return done(request, "keys", f"The permissions of “{key.name}” are saved.")


@console_view(Permission.MANAGE)
@require_POST
def revoke_key(request: ConsoleRequest, prefix: str) -> HttpResponse:
    key = api_keys.revoke(prefix, actor=request.staff.email)
    return done(request, "keys", f"“{key.name}” is revoked, and no longer works.")


@console_view(Permission.MANAGE)
def gateway(request: ConsoleRequest) -> HttpResponse:
    current = gateways.current_account()
    if (kind := request.GET.get("kind", current.kind)) not in Kind.values:
        raise NotFound("not_found", f"The gateways are {', '.join(Kind.labels)}.")
    if kind == Kind.SHOPIFY:
        return render(request, "onboarding/gateway.html", _about_gateways(current, kind))
    form = SandboxForm(posted(request)) if kind == Kind.SANDBOX else GatewayForm(kind, posted(request))
    if form.is_valid():
        try:
            return _use_gateway(request, form)
        except Refused as refusal:
            form.add_error("key_secret" if refusal.code == "keys_refused" else None, refusal.message)
    return show(request, "gateway", form, **_about_gateways(current, kind))


def _about_gateways(current: GatewayAccount, kind: str) -> dict[str, Any]:
    return {
        "current": current,
        "store": gateways.store_account(),
        "kind": Kind(kind),
        "kinds": list(Kind),
        "webhook_url": gateway_accounts.webhook_url(kind),
        "has_reviewer": staff.holding(*FINANCE_ROLES).exists(),
        "open_elsewhere": gateway_accounts.open_refunds_elsewhere(),
    }


def _use_gateway(request: ConsoleRequest, form: forms.Form) -> HttpResponse:
    if not isinstance(form, GatewayForm):
        gateway_accounts.use_sandbox(actor=request.staff.email)
        return done(request, "gateway", "New refunds go to the sandbox, which moves no money.")
    for warning in gateway_accounts.use_real(form.kind, form.keys, actor=request.staff.email):
        messages.warning(request, warning)
    return done(request, "gateway", f"The keys are stored, and new refunds go to {Kind(form.kind).label}.")


@console_view(Permission.MANAGE)
def claude(request: ConsoleRequest) -> HttpResponse:
    form = ClaudeKeyForm(posted(request))
    if form.is_valid():
        set_claude_key(form.cleaned_data["key"], actor=request.staff.email)
        return done(request, "claude", "Your key is stored, and is used from the next message.")
    context = {
        "has_own_key": vault.has(current_tenant().pk, scope=vault.ANTHROPIC_KEY),
        "platform_has_key": bool(settings.NIMBUS_ANTHROPIC_API_KEY),
        "budget": Budget.objects.first(),
        "words_form": OwnWordsForm(initial={"shows_own_words": request.staff.tenant.shows_own_words}),
    }
    return show(request, "claude", form, **context)


@console_view(Permission.MANAGE)
@require_POST
def remove_claude_key(request: ConsoleRequest) -> HttpResponse:
    set_claude_key("", actor=request.staff.email)
    return done(request, "claude", "Your key is removed.")


@console_view(Permission.MANAGE)
@require_POST
def own_words(request: ConsoleRequest) -> HttpResponse:
    form = OwnWordsForm(request.POST)
    if not form.is_valid():
        raise Refused("invalid", "The form was incomplete. Reload the page, and save it again.")
    is_on = form.cleaned_data["shows_own_words"]
    tenant_settings.change(request.staff, shows_own_words=is_on)
    return done(request, "claude", "Claude may add words of its own." if is_on else "Customers see only templates.")


@transaction.atomic
def set_claude_key(key: str, *, actor: str) -> None:
    before = "set" if vault.has(current_tenant().pk, scope=vault.ANTHROPIC_KEY) else "none"
    vault.put(current_tenant().pk, scope=vault.ANTHROPIC_KEY, secret=key, actor=actor)
    audit.record("claude_key.changed", actor=actor, before=before, after="set" if key else "none")
