from contextlib import ExitStack
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.dateparse import parse_datetime
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions, generics, pagination, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tenants.access import api_keys, sign_in, staff
from tenants.access.staff import Permission, Staff
from tenants.models import ApiKey, Tenant, User
from tenants.scope import tenant_scope


class Pages(pagination.CursorPagination):
    page_size = 100
    ordering: tuple[str, ...] = ("created_at", "id")

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        try:
            return super().paginate_queryset(queryset, request, view)
        except (exceptions.NotFound, ValidationError, ValueError, OverflowError):
            raise exceptions.ValidationError({"cursor": "Use the one in a page's `next`."}) from None

    def decode_cursor(self, request: Request) -> pagination.Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor and (moment := parse_datetime(str(cursor.position))) and moment.utcoffset():
            raise ValueError("Our cursors are in UTC, and PostgreSQL fails on some other offsets.")
        return cursor

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        next_page = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": next_page}
        return {"type": "object", "required": list(properties), "properties": properties}


class TenantView(generics.GenericAPIView):
    """Runs its handler in the scope and time zone of the caller's tenant."""

    pagination_class = Pages

    def tenant_of(self, request: Request) -> Tenant:
        raise NotImplementedError

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._context:
            return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.successful_authenticator is None:
            raise exceptions.NotAuthenticated
        tenant = self.tenant_of(request)
        self._context.enter_context(tenant_scope(tenant))
        self._context.enter_context(timezone.override(tenant.zone))

    def read(self, form: type[serializers.Serializer], data: Any) -> dict[str, Any]:
        serializer = form(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


def credential(request: HttpRequest, scheme: str) -> str | None:
    given_scheme, _, value = request.headers.get("Authorization", "").partition(" ")
    return value.strip() if given_scheme.lower() == scheme.lower() else None


class ApiKeyAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, ApiKey] | None:
        if (key := credential(request, "Api-Key")) is None:
            return None
        if not key.isprintable() or (record := api_keys.find(key)) is None:
            raise exceptions.AuthenticationFailed("This API key is unknown, revoked or expired.")
        return None, record

    def authenticate_header(self, request: Request) -> str:
        return "Api-Key"


class ApiKeyScheme(OpenApiAuthenticationExtension):
    target_class = ApiKeyAuthentication
    name = "merchantKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": "`Api-Key KEY`"}


class MerchantView(TenantView):
    """For the merchant's own server."""

    authentication_classes = [ApiKeyAuthentication]
    key: ApiKey

    def tenant_of(self, request: Request) -> Tenant:
        assert isinstance(request.auth, ApiKey)
        self.key = request.auth
        return self.key.tenant


class SignedIn(authentication.SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        return "Session"  # without one, the framework answers 403 where 401 is meant


class SignedInScheme(OpenApiAuthenticationExtension):
    target_class = SignedIn
    name = "staffSession"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": "sessionid", "description": "With `X-CSRFToken`."}


class StaffView(TenantView):
    """For signed-in staff, under `/tenants/{slug}/`."""

    authentication_classes = [SignedIn]
    permission = Permission.VIEW
    staff: Staff

    def tenant_of(self, request: Request) -> Tenant:
        assert isinstance(request.user, User)
        self.staff = staff.find(request.user, self.kwargs["slug"])
        sign_in.check_second_step(request, self.staff)
        self.staff.require(self.permission)
        return self.staff.tenant
