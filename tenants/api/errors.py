"""Every failure is `{"error": {"code", "message"}}`."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from tenants.errors import NotFound, RateLimited, Refused, TooLarge


def body(code: str, message: str) -> dict[str, Any]:
    return {"error": {"code": code, "message": message}}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Http404):
        error = NotFound("not_found", "Not found.")
    elif isinstance(error, RequestDataTooBig):
        error = TooLarge("body_too_large", "The request's body is larger than 1 MB.")
    elif isinstance(error, exceptions.ValidationError):
        error = Refused("invalid", " ".join(_sentences(error.detail)))

    if isinstance(error, Refused):
        headers = {"Retry-After": str(error.retry_after_s)} if isinstance(error, RateLimited) else None
        return Response(body(error.code, error.message), status=error.status, headers=headers)
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = body(detail.code, str(detail))
    return response


def describe(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """Add the one form of error to every operation in the OpenAPI description."""

    def record(**fields: Any) -> dict[str, Any]:
        return {"type": "object", "required": list(fields), "properties": fields}

    result["components"]["schemas"]["Error"] = record(error=record(code={"type": "string"}, message={"type": "string"}))
    for operation in (operation for path in result["paths"].values() for operation in path.values()):
        operation["responses"]["4XX"] = {
            "description": "400 bad input, 401, 403, 404, 409 stale or already decided, 413, or 429 with Retry-After.",
            "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
        }
    return result


def _sentences(detail: Any, path: str = "") -> Iterator[str]:
    """Flatten nested field errors into `payments[0].amount_paise: …`."""
    if isinstance(detail, str):
        yield f"{path.lstrip('.')}: {detail}" if path else detail
        return
    for name, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        if isinstance(inner, str) or name == api_settings.NON_FIELD_ERRORS_KEY:
            yield from _sentences(inner, path)
        else:
            yield from _sentences(inner, f"{path}[{name}]" if isinstance(name, int) else f"{path}.{name}")
