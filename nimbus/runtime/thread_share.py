"""ASGI middleware that lets only a few of one tenant's chat requests have a thread at once.

A flood, or a queue on one tenant's lock, then waits here and leaves threads for everyone else. Nothing is lost by it,
since a process computes on one core, and a few threads fill that.
"""

import asyncio
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from agent.chat import identity
from nimbus.runtime.request_limits import Application, Receive, Send, refuse
from tenants.errors import RateLimited

THREADS_A_TENANT = 3
THREADS_FOR_PHOTOS = 2  # for all tenants together: decoding one can take seconds, and most of a gigabyte
LONGEST_QUEUE = 500
RETRY_AFTER_S = 5


@dataclass
class Queue:
    threads: asyncio.Semaphore
    length: int = 0


class ShareThreads:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._photos = Queue(asyncio.Semaphore(THREADS_FOR_PHOTOS))
        self._tenants: WeakValueDictionary[str, Queue] = WeakValueDictionary()  # by slug, while in use

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        queue, answer = self._queue_for(scope), []
        if queue.length >= LONGEST_QUEUE:
            busy = RateLimited("Too many requests are waiting. Try again shortly.", retry_after_s=RETRY_AFTER_S)
            await refuse(scope, busy, send)
            return

        async def keep(message: Any) -> None:
            answer.append(message)

        queue.length += 1
        try:
            async with queue.threads:
                await self._application(scope, receive, keep)
        finally:
            queue.length -= 1
        for message in answer:  # afterwards, so that a client which is slow to read holds no thread
            await send(message)

    def _queue_for(self, scope: Any) -> Queue:
        if scope["method"] == "POST" and scope["path"].endswith("/attachments"):
            return self._photos
        token = dict(scope["headers"]).get(b"authorization", b"").decode("latin1").partition(" ")[2].strip()
        return self._tenants.setdefault(identity.claimed_tenant(token), Queue(asyncio.Semaphore(THREADS_A_TENANT)))
