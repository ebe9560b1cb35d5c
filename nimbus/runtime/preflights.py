"""ASGI middleware that repeats Django's answer to a CORS preflight.

A browser sends one for each address in each new chat, which is nearly half of the widget's requests. A stale yes lets
nothing through, since the request that follows has its origin checked again.
"""

import re
import time
from typing import Any

from nimbus.runtime.request_limits import Application, Message, Receive, Send

REMEMBERED_S = 60

_PATH = re.compile(r"/api/v1/conversations\b")


class RememberPreflights:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._answers: dict[bytes, tuple[float, list[Any]]] = {}  # by origin, and only those that a tenant lists

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "OPTIONS" or not _PATH.search(scope["path"]):
            return await self._application(scope, receive, send)
        origin = dict(scope["headers"]).get(b"origin", b"")
        ends_s, headers = self._answers.get(origin, (0, []))
        if time.monotonic() < ends_s:
            await send({"type": "http.response.start", "status": 204, "headers": headers})
            return await send({"type": "http.response.body"})

        async def remember(message: Message) -> None:
            given = {name.lower(): value for name, value in message.get("headers", ())}
            if message.get("status") == 204 and given.get(b"access-control-allow-origin") == origin:
                kept = [pair for pair in given.items() if pair[0].startswith((b"access-control-", b"vary"))]
                self._answers[origin] = time.monotonic() + REMEMBERED_S, kept
            await send(message)

        return await self._application(scope, receive, remember)
