"""Which pages may call the chat API from a browser. No cookie is involved: every call carries its own token."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from rest_framework.request import Request

from agent.models import WidgetSettings
from tenants.api.base import TenantView
from tenants.errors import Forbidden
from tenants.scope import all_tenants

SEEN = "Nimbus-Seen"  # not If-None-Match, with which Chromium repeats the preflight before every poll
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": f"Authorization, Content-Type, {SEEN}",
    "Access-Control-Max-Age": "7200",
}


class CrossOriginView(TenantView):
    """Refusals carry the CORS headers too, or the widget could not tell an expired token from a lost connection."""

    is_allowed: bool | None = None  # unknown until the tenant is

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        origin = _foreign_origin(request)
        if origin and request.method == "OPTIONS":
            response: HttpResponseBase = HttpResponse(status=204, headers=PREFLIGHT)
        else:
            response = super().dispatch(request, *args, **kwargs)
            add_never_cache_headers(response)
        if origin and (_some_tenant_lists(origin) if self.is_allowed is None else self.is_allowed):
            response["Access-Control-Allow-Origin"] = origin
            response["Access-Control-Expose-Headers"] = "Retry-After"
        patch_vary_headers(response, ["Origin"])
        return response

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if origin := _foreign_origin(request):
            self.is_allowed = self.widget_settings().allows(origin)
            if not self.is_allowed:
                raise Forbidden("origin_not_allowed", "This page's origin is not in the shop's widget settings.")

    def widget_settings(self) -> WidgetSettings:
        return WidgetSettings.current()


def _foreign_origin(request: HttpRequest) -> str | None:
    origin = request.headers.get("Origin")
    own = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    return None if origin in own else origin


def _some_tenant_lists(origin: str) -> bool:
    """A preflight has no token, and a bad token names no tenant."""
    if not origin.isprintable():
        return False
    with all_tenants():
        return any(widget.allows(origin) for widget in WidgetSettings.objects.filter(origins__icontains=origin))
