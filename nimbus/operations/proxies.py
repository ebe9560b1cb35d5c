"""Notices a proxy that the server does not believe, behind which all visitors share one address and its rate limits."""

import ipaddress
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.cache import caches
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase
from redis import RedisError

REMEMBERED_S = 600
_NOTE_EVERY_S = 60
_KEY = "ignored_proxy"


def lately_ignored() -> str | None:
    """Its address."""
    address: str | None = caches["heartbeats"].get(_KEY)
    return address


class NoteIgnoredProxy:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        if not settings.NIMBUS_IS_PUBLIC:
            raise MiddlewareNotUsed
        self._get_response, self._next_note_at = get_response, 0.0

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if time.monotonic() >= self._next_note_at and _came_by_ignored_proxy(request):
            self._next_note_at = time.monotonic() + _NOTE_EVERY_S
            with suppress(RedisError, OSError):
                caches["heartbeats"].set(_KEY, request.META["REMOTE_ADDR"], REMEMBERED_S)
        return self._get_response(request)


def _came_by_ignored_proxy(request: HttpRequest) -> bool:
    """uvicorn takes the address from the header of a proxy that it believes. A public sender may be anyone."""
    address, forwarded_for = request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", "")
    if not (forwarded_for or "X-Forwarded-Proto" in request.headers) or address in forwarded_for:
        return False
    try:
        return not ipaddress.ip_address(address).is_global
    except ValueError:
        return False
