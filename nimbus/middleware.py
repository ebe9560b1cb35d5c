from collections.abc import Callable

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponseBase

from nimbus import views
from tenants.scope import all_tenants

Handler = Callable[[HttpRequest], HttpResponseBase]


class AdminAcrossTenants:
    """Django admin is the platform operator's, so it alone runs unscoped. Its theme needs a looser CSP."""

    def __init__(self, get_response: Handler) -> None:
        self._plain = get_response
        looser = {
            "script-src": ["'self'", "'unsafe-eval'", "'unsafe-inline'"],
            "style-src": ["'self'", "'unsafe-inline'"],
        }
        self._admin = csp_update(looser)(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/admin/"):
            return self._plain(request)
        with all_tenants():
            response: HttpResponseBase = self._admin(request)
            return response


class RefuseNul:
    """PostgreSQL can't compare text that holds a NUL, so no address that holds one can name anything."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "\x00" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            return views.bad_request(request)
        return self._get_response(request)
