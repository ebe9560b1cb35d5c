"""The page that an invitation's link opens. Opening it changes nothing, so a mail scanner can't use it up."""

from allauth.account.utils import perform_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from nimbus.onboarding.forms import NewPasswordForm
from tenants.access import invitations
from tenants.errors import Refused
from tenants.models import Role, Tenant, User
from tenants.scope import tenant_scope


@never_cache
def invitation(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    try:
        if (tenant := Tenant.objects.filter(slug=slug).first()) is None:
            raise invitations.no_such_link()
        with tenant_scope(tenant):
            return _answer(request, tenant, token)
    except Refused as refusal:
        return render(request, "onboarding/dead_link.html", {"refusal": refusal}, status=refusal.status)


def _answer(request: HttpRequest, tenant: Tenant, token: str) -> HttpResponse:
    offer = invitations.find(token)
    landing = reverse("onboarding:checklist" if Role.OWNER in offer.roles else "approvals:queue", args=[tenant.slug])
    is_post, form = request.method == "POST", None
    if isinstance(request.user, User):
        if is_post:
            invitations.accept(token, request.user)
            return redirect(landing)
    elif not User.objects.filter(email=offer.email).exists():
        form = NewPasswordForm(request.POST if is_post else None)
        if form.is_valid():
            user = invitations.accept_with_new_account(token, form.cleaned_data["password"])
            response: HttpResponse = perform_login(request, user, redirect_url=landing)
            return response
    context = {"invitation": offer, "tenant": tenant, "form": form}
    return render(request, "onboarding/join.html", context, status=400 if is_post else 200)
