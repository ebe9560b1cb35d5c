"""Where a link in a customer's email leads. It signs nobody in, so a forwarded email gives nothing away."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from agent.chat import guests
from agent.models import WidgetSettings
from tenants.models import Tenant
from tenants.scope import tenant_scope


@require_safe
def page(request: HttpRequest, slug: str, refund_id: str) -> HttpResponse:
    """The chat, behind a code sent by email. A shop that has turned those off signs its customers in itself."""
    with tenant_scope(tenant := get_object_or_404(Tenant, slug=slug)):
        if not guests.may_sign_in() and (origins := WidgetSettings.current().origins.split()):
            return redirect(f"{origins[0].rstrip('/')}/#nimbus={refund_id}")
    return render(request, "chat_page.html", {"tenant": tenant, "refund_id": refund_id})
