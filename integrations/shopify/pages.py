"""The owner's page for their store."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import RegexValidator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from integrations.models import Store, StoreOrder
from integrations.shopify import connection, sync
from refunds import gateways
from refunds.gateways.credentials import Credentials
from refunds.models import Order
from tenants.access import staff
from tenants.access.staff import Permission
from tenants.console import ConsoleRequest, console_view, go_to, page_of
from tenants.console.forms import secret_field
from tenants.errors import Refused
from tenants.models import FINANCE_ROLES

_IS_A_KEY = [RegexValidator(r"^[!-~]+\Z", "This holds a character that no key has. Copy it again.")]


class StoreForm(forms.Form):
    address = forms.CharField(label="Store address", max_length=300, help_text="Such as my-shop.myshopify.com.")
    client_id = forms.CharField(label="Client id", max_length=200, validators=_IS_A_KEY)
    client_secret = secret_field("Client secret", "Stored encrypted, and never shown again.", validators=_IS_A_KEY)
    access_token = secret_field(
        "Access token", "Only for an app made in the store’s admin before 2026.", required=False, validators=_IS_A_KEY
    )

    def clean_address(self) -> str:
        try:
            return connection.domain_of(self.cleaned_data["address"])
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None

    @property
    def keys(self) -> Credentials:
        given = self.cleaned_data
        return Credentials(given["access_token"], given["client_secret"], given["client_id"], shop=given["address"])


@console_view(Permission.MANAGE)
@require_http_methods(["GET", "HEAD", "POST"])
def show(request: ConsoleRequest) -> HttpResponse:
    store = connection.connected()
    form = StoreForm(request.POST if request.method == "POST" else None, initial={"address": store and store.domain})
    if form.is_valid():
        try:
            store = connection.connect(form.keys, actor=request.staff.email)
            return _done(request, f"{store.name} is connected.")
        except Refused as refusal:
            form.add_error(None, f"{refusal.message} Nothing was changed.")
    context = {"form": form, "scopes": ",".join(connection.SCOPES), "base_url": settings.NIMBUS_BASE_URL}
    context |= _about(request, store) if store else {}
    return render(request, "integrations/shopify.html", context, status=400 if form.errors else 200)


@console_view(Permission.MANAGE)
@require_POST
def act(request: ConsoleRequest) -> HttpResponse:
    match request.POST.get("action"):
        case "go_live":
            connection.go_live(actor=request.staff.email)
            return _done(request, "New refunds move real money, through Shopify.")
        case "read_again":
            StoreOrder.objects.exclude(problem="").update(wanted_at=timezone.now())
            sync.wake()
            return _done(request, "The orders that were left out are queued to be read again.")
        case "disconnect":
            connection.disconnect(actor=request.staff.email)
            return _done(request, "The store is disconnected, and its keys are deleted. Uninstall the app in Shopify.")
    raise Refused("invalid", "The form was incomplete. Reload the page, and try again.")


def _about(request: ConsoleRequest, store: Store) -> dict[str, Any]:
    counts = StoreOrder.objects.aggregate(all=Count("pk"), read=Count("pk", filter=Q(wanted_at=None)))
    return {
        "store": store,
        "counts": counts,
        "orders": Order.objects.filter(store_id__isnull=False).count(),
        "is_reading": store.polled_at is None or store.is_listing or counts["read"] < counts["all"],
        "page": page_of(request, StoreOrder.objects.exclude(problem="").order_by("-changed_at", "pk")),
        "current": gateways.current_account(),
        "has_reviewer": staff.holding(*FINANCE_ROLES).exists(),
    }


def _done(request: ConsoleRequest, message: str) -> HttpResponse:
    return go_to(request, reverse("integrations:shopify", args=[request.staff.tenant.slug]), message)
