"""What every console page shares: sign-in, role, tenant scope and time zone."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from tenants import vault
from tenants.access import sign_in, staff
from tenants.access.staff import Permission, Staff
from tenants.errors import NotFound, Refused, Unavailable
from tenants.models import User
from tenants.scope import tenant_scope

View = Callable[..., HttpResponseBase]


class ConsoleRequest(HttpRequest):
    htmx: HtmxDetails
    staff: Staff


def console_view(permission: Permission = Permission.VIEW) -> Callable[[View], View]:
    """For a view under `/console/<slug>/`. It gets `request.staff` in place of the slug."""

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def scoped(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            if not isinstance(user := request.user, User):
                return ask_to_sign_in(request)
            request = cast(ConsoleRequest, request)
            try:
                member = staff.find(user, slug)
                sign_in.check_second_step(request, member)
            except NotFound:
                raise Http404 from None
            except sign_in.SecondStepNeeded as needed:
                return _ask_for_second_step(request, needed)
            request.staff = member
            with tenant_scope(request.staff.tenant), timezone.override(request.staff.tenant.zone):
                try:
                    request.staff.require(permission)
                    return view(request, **kwargs)
                except Refused as refusal:
                    return _refuse(request, refusal)
                except vault.VaultError as error:
                    return _refuse(request, Unavailable("vault_locked", f"{error} Tell whoever runs Nimbus."))

        vars(scoped)["permission"] = permission  # so that the navigation offers only what will open
        return scoped

    return decorate


def go_to(request: HttpRequest, url: str, message: str) -> HttpResponse:
    """After a change: load a whole page, with a line that says what was done."""
    messages.success(request, message)
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)


def is_htmx(request: HttpRequest) -> bool:
    """Unlike `request.htmx`, this works before the middleware has run."""
    return "HX-Request" in request.headers


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if is_htmx(request):
        return interrupt("You are signed out.", status=401, sign_in_url=reverse("account_login"))
    return redirect_to_login(request.get_full_path())


def _refuse(request: HttpRequest, refusal: Refused) -> HttpResponse:
    if is_htmx(request):
        return interrupt(refusal.message, status=refusal.status)
    return render(request, "refused.html", {"refusal": refusal}, status=refusal.status)


def _ask_for_second_step(request: HttpRequest, needed: sign_in.SecondStepNeeded) -> HttpResponse:
    if is_htmx(request):
        return interrupt(needed.message, status=needed.status, sign_in_url=reverse(needed.page))
    messages.warning(request, needed.message)
    return redirect_to_login(request.get_full_path(), needed.page)


def interrupt(message: str, *, status: int, sign_in_url: str = "") -> HttpResponse:
    """Answer htmx with a prompt that floats over the page, leaving the page and its forms as they are."""
    prompt = render_to_string("console/interruption.html", {"message": message, "sign_in_url": sign_in_url})
    headers = {"HX-Retarget": "#interruption", "HX-Reswap": "innerHTML", "HX-Reselect": "p", "HX-Push-Url": "false"}
    return HttpResponse(prompt, status=status, headers=headers)
