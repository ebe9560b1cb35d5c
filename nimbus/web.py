"""The ASGI application: Django's own handlers, behind the few things that are settled without a thread.

Django's ASGI handler starts a thread for each request, and crosses to it and back several times, which costs more than
most of the widget's calls do. So those go to its WSGI handler, on a few lasting threads. Nothing may join them that
streams or calls out, since it would hold up every tenant's chats.
"""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.asgi import get_asgi_application
from django.core.wsgi import get_wsgi_application

from nimbus.runtime import warm_up

CHAT_PATH = "/api/v1/conversations"
CHAT_THREADS = 16


def application() -> Any:
    handler: Any = get_wsgi_application()
    # These need the models.
    from nimbus.runtime.event_streams import EventStreams
    from nimbus.runtime.preflights import RememberPreflights
    from nimbus.runtime.request_limits import RequestLimits
    from nimbus.runtime.thread_share import ShareThreads

    on_threads: Any = WSGIMiddleware(handler, workers=CHAT_THREADS)
    chat, the_rest = ShareThreads(on_threads), get_asgi_application()

    async def django_application(scope: Any, receive: Any, send: Any) -> None:
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        is_chat = scope["type"] == "http" and path.startswith(CHAT_PATH)
        await (chat if is_chat else the_rest)(scope, receive, send)

    warm_up.warm(serves_pages=True)
    return RequestLimits(RememberPreflights(EventStreams(django_application)))
