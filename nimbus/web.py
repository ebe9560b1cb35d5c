"""The ASGI application. It answers the API on a few lasting threads, and pages as Django always does.

For each request Django's own handler starts a thread, and crosses to it and back several times. That costs more than
answering a widget's poll does. Pages keep that handler, since some of them stream.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import cached_property
from typing import IO, Any

import django
from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.urls import set_script_prefix
from servestatic.middleware import ServeStaticMiddleware

from nimbus.runtime import warm_up

API_PATHS = ("/api/v1/", "/webhooks/")
THREADS_ON_SQLITE = 8

Handler = Callable[[HttpRequest], HttpResponseBase]


def application() -> Callable[..., Awaitable[None]]:
    django.setup(set_prefix=False)
    from nimbus.runtime.request_limits import RequestLimits  # it needs the models

    api, pages = _ApiHandler(), ASGIHandler()
    warm_up.warm(serves_pages=True)

    async def route(scope: Any, receive: Any, send: Any) -> None:
        is_api = scope["type"] == "http" and scope["path"].startswith(API_PATHS)
        await (api if is_api else pages)(scope, receive, send)

    return RequestLimits(route)


class _ApiHandler(ASGIHandler):
    """The same middleware and views, run from start to end on one thread."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        pool = connection.settings_dict["OPTIONS"].get("pool")
        self._threads = ThreadPoolExecutor(pool["max_size"] if pool else THREADS_ON_SQLITE, thread_name_prefix="api")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        # An empty context, so that nothing of one request is left on the thread for the next.
        answer = self._threads.submit(Context().run, self._respond, scope, body)
        await self.send_response(await asyncio.wrap_future(answer), send)

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        with body:
            request, refusal = self.create_request(scope, body)
            response = refusal or self.get_response(request)  # type: ignore[arg-type]
        if connection.vendor == "sqlite":
            connection.close_at = None  # it has no pool, and to reconnect costs as much as the request
        response.close()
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
