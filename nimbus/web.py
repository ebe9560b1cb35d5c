"""The ASGI application: Django's own, behind the few things that are settled without a thread."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.core.asgi import get_asgi_application

from nimbus.runtime import warm_up


def application() -> Callable[..., Awaitable[None]]:
    django_application: Any = get_asgi_application()
    # These need the models.
    from nimbus.runtime.event_streams import EventStreams
    from nimbus.runtime.preflights import RememberPreflights
    from nimbus.runtime.request_limits import RequestLimits

    warm_up.warm(serves_pages=True)
    return RequestLimits(RememberPreflights(EventStreams(django_application)))
