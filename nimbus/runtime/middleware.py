from collections.abc import Callable

from asgiref.sync import async_to_sync, sync_to_async
from csp.decorators import csp_update
from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils.functional import cached_property
from servestatic.middleware import ServeStaticMiddleware

from nimbus.demo import retirement
from nimbus.operations.views import unavailable
from nimbus.runtime import error_pages
from tenants import database
from tenants.scope import all_tenants

Handler = Callable[[HttpRequest], HttpResponseBase]


class ReleaseConnection:
    """Django would keep the request's database connection until the client had taken the whole answer."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self._get_response(request)
        database.release_connection()
        return response


class ServeStaticFiles:
    """ServeStatic's middleware is asynchronous only, and would send every request through an event loop."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        is_static = request.path_info.startswith(str(settings.STATIC_URL))
        return (self._serve if is_static else self._get_response)(request)

    @cached_property
    def _serve(self) -> Handler:
        return async_to_sync(ServeStaticMiddleware(sync_to_async(self._get_response)))


class ProbesUnderAnyHost:
    """Monitors ask by address or service name. These answers hold no link, so a forged `Host` gains nothing."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info in settings.NIMBUS_PROBE_PATHS:
            request.META["HTTP_HOST"] = "localhost"
        return self._get_response(request)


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


class RefuseExposedDemo:
    """However the web was started, it serves nothing at a public address until the demo's logins are retired."""

    def __init__(self, get_response: Handler) -> None:
        if not settings.NIMBUS_IS_PUBLIC:
            raise MiddlewareNotUsed
        self._get_response, self._is_cleared = get_response, False

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not self._is_cleared:
            try:
                if retirement.is_exposed():
                    return unavailable(f"{retirement.PROBLEM} {retirement.REMEDY}")
            except DatabaseError:
                return unavailable("The database is down or not migrated.")
            self._is_cleared = True
        return self._get_response(request)


class RefuseNul:
    """PostgreSQL can't compare text that holds a NUL, so no address that holds one can name anything."""

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if "\x00" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            return error_pages.bad_request(request)
        return self._get_response(request)
