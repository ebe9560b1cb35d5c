"""The landing page: choosing a tenant and, in the demo only, signing in with one click."""

from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from nimbus.demo import install
from refunds.models import Order
from tenants.access import staff
from tenants.models import Role, Tenant, User
from tenants.scope import tenant_scope


@login_required
def home(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    tenants = list(staff.tenants_of(request.user))
    if len(tenants) == 1 and not request.user.is_staff and "choose" not in request.GET:
        return redirect(_first_page(request.user, tenants[0]), tenants[0].slug)
    return render(request, "console/tenants.html", {"tenants": tenants})


def _first_page(user: User, tenant: Tenant) -> str:
    """With no orders there can be nothing to review, so an owner is shown what is left to set up."""
    with tenant_scope(tenant):
        is_new = not Order.objects.exists() and staff.holding(Role.OWNER).contains(user)
    return "onboarding:checklist" if is_new else "approvals:queue"


def demo_tenants() -> list[tuple[Tenant, str, list[Role]]]:
    if not settings.NIMBUS_DEMO:
        return []
    loaded = Tenant.objects.in_bulk(install.BLURBS, field_name="slug")
    return [(loaded[slug], blurb, list(Role)) for slug, blurb in install.BLURBS.items() if slug in loaded]


@require_POST
def demo_sign_in(request: HttpRequest) -> HttpResponse:
    slug, role = request.POST.get("tenant"), request.POST.get("role")
    if not settings.NIMBUS_DEMO or slug not in install.BLURBS or role not in Role.values:
        raise Http404
    user = get_object_or_404(User, email=install.login_email(slug, role))
    console, wanted = reverse("approvals:queue", args=[slug]), request.POST.get("next", "")
    logout(request)
    # allauth's own sign-in, so that someone who has set up an authenticator is still asked for its code.
    response: HttpResponse = perform_login(
        request, user, redirect_url=wanted if wanted.startswith(console) else console
    )
    return response
