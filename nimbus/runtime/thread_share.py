"""ASGI middleware that lets only a few of one tenant's chat requests have a thread at once.

A flood, or a queue on one tenant's lock, then waits here and leaves threads for everyone else. Nothing is lost by it,
since a process computes on one core, and a few threads fill that.
"""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from agent.chat import identity
from nimbus.runtime.request_limits import Application, Receive, Send

THREADS_A_TENANT = 3


class ShareThreads:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()  # by slug, while in use

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        token = dict(scope["headers"]).get(b"authorization", b"").decode("latin1").partition(" ")[2].strip()
        places = self._places.setdefault(identity.claimed_tenant(token), asyncio.Semaphore(THREADS_A_TENANT))
        answer = []

        async def keep(message: Any) -> None:
            answer.append(message)

        async with places:
            await self._application(scope, receive, keep)
        for message in answer:  # afterwards, so that a client which is slow to read holds no place
            await send(message)
