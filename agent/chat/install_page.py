"""Putting the widget on a site: where it may appear, the tag to paste, and the secret that signs tokens."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from agent.chat import guests, identity
from agent.models import WidgetSettings
from tenants import audit
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view


@console_view(Permission.MANAGE)
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: ConsoleRequest) -> HttpResponse:
    step, new_secret = request.POST.get("rotation"), None
    if step == "start":
        new_secret = identity.start_rotation(actor=request.staff.email)  # shown in this response, and never again
    elif step == "finish":
        identity.finish_rotation(actor=request.staff.email)
    context = {
        "base_url": settings.NIMBUS_BASE_URL,
        "widget": WidgetSettings.current(),
        "guests_may_sign_in": guests.may_sign_in(),
        "is_rotating": identity.is_rotating(),
        "new_secret": new_secret,
    }
    return render(request, "agent/embedding.html", context)


@transaction.atomic
def set_widget(wanted: dict[str, Any], *, actor: str) -> None:
    row, _ = WidgetSettings.objects.select_for_update().get_or_create()
    if (before := model_to_dict(row, list(wanted))) != wanted:
        WidgetSettings.objects.update(**wanted)
        audit.record("widget.changed", actor=actor, before=before, after=wanted)
