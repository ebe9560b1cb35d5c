"""What is shown when a request goes wrong."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from tenants import console
from tenants.api import errors


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = "The request is malformed or too large, or its Host is not the one in NIMBUS_BASE_URL."
    return failure(request, 400, "bad_request", message)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return failure(request, 403, "forbidden", "You may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if console.is_htmx(request) and not request.user.is_authenticated:
        return console.ask_to_sign_in(request)
    return failure(request, 403, "csrf_failed", "This page is out of date. Reload it and try again.")


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return failure(request, 404, "not_found", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    return failure(request, 500, "server_error", "Something went wrong on our side. It is safe to try again.")


def failure(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse(errors.body(code, message), status=status)
    if console.is_htmx(request):
        return console.interrupt(message, status=status)
    page = render_to_string("error.html", {"title": HTTPStatus(status).phrase.capitalize(), "message": message})
    return HttpResponse(page, status=status)
