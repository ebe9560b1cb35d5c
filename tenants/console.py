"""What every console page shares: sign-in, role, tenant scope and time zone."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails

from tenants import staff
from tenants.errors import NotFound, Refused
from tenants.models import User
from tenants.scope import tenant_scope
from tenants.staff import Permission, Staff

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
                return redirect_to_login(request.get_full_path())
            request = cast(ConsoleRequest, request)
            try:
                request.staff = staff.find(user, slug)
            except NotFound:
                raise Http404 from None
            with tenant_scope(request.staff.tenant), timezone.override(request.staff.tenant.zone):
                try:
                    request.staff.require(permission)
                    return view(request, **kwargs)
                except Refused as refusal:
                    return render(request, "refused.html", {"refusal": refusal}, status=refusal.status)

        return scoped

    return decorate
