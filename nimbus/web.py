"""The ASGI application: Django's own handlers, behind the few things that are settled without a thread.

Django's ASGI handler starts a thread for each request, and crosses to it and back several times, which costs more than
most API calls do. So those go to its WSGI handler, on lasting threads. Pages don't, since some of them stream.
"""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.asgi import get_asgi_application
from django.core.wsgi import get_wsgi_application

from nimbus.runtime import warm_up

API_PATHS = ("/api/v1/", "/webhooks/")
API_THREADS = 16


def application() -> Any:
    handler: Any = get_wsgi_application()
    api, pages = WSGIMiddleware(handler, workers=API_THREADS), get_asgi_application()

    async def django_application(scope: Any, receive: Any, send: Any) -> None:
        is_api = scope["type"] == "http" and scope["path"].startswith(API_PATHS)
        await (api if is_api else pages)(scope, receive, send)

    # These need the models.
    from nimbus.runtime.event_streams import EventStreams
    from nimbus.runtime.preflights import RememberPreflights
    from nimbus.runtime.request_limits import RequestLimits

    warm_up.warm(serves_pages=True)
    return RequestLimits(RememberPreflights(EventStreams(django_application)))
