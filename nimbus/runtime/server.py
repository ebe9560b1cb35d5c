"""The one-process server: uvicorn, with Celery's real workers and beat as threads beside it."""

import asyncio
import ctypes
import platform
import socket
import threading
from collections.abc import Callable
from typing import Any

import uvicorn
from celery.beat import EmbeddedService
from django.conf import settings

from nimbus import celery, environment, web
from refunds.search import embeddings
from tenants import tasks

# A pool for each queue, so that a slow model never delays money.
THREADS = {"payments": 4, "notices": 2, "turns": 32, "imports": 1}
_M_ARENA_MAX = -8


def listen(host: str, port: int) -> socket.socket:
    """Take the port before anything else is done, so that a busy one changes nothing."""
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if not environment.text("NIMBUS_BASE_URL"):
        name = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        settings.NIMBUS_BASE_URL = f"http://{name}:{listener.getsockname()[1]}"
        settings.ALLOWED_HOSTS.append(name)
        settings.NIMBUS_IS_PUBLIC = not environment.is_loopback(name.strip("[]"))
    return listener


def serve(listener: socket.socket, *, announce: Callable[[], None]) -> None:
    _share_one_heap()
    config = uvicorn.Config(web.application(), lifespan="off", log_config=None, timeout_graceful_shutdown=10)
    _Server(config, announce).run(sockets=[listener])


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and keeps what each has freed. Python's threads take turns anyway."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, announce: Callable[[], None]) -> None:
        super().__init__(config)
        self._announce = announce
        self._services: list[Any] = []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if not settings.REDIS_URL:
            await asyncio.to_thread(self._start_workers)
        await super().startup(sockets)
        self._announce()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        await asyncio.gather(*(asyncio.to_thread(service.stop) for service in self._services))

    def _start_workers(self) -> None:
        embeddings.embedder()  # any download happens now, in sight, and not during someone's turn
        for queue, threads in THREADS.items():
            # Celery keeps the queues to consume on the app, so each worker needs its own.
            worker = celery.create_app(is_default=False).WorkController(
                hostname=f"{queue}@nimbus",
                queues=[queue],
                pool_cls="threads",
                concurrency=threads,
                without_gossip=True,
                without_mingle=True,
                without_heartbeat=True,
            )
            threading.Thread(target=worker.start, name=queue, daemon=True).start()
            self._services.append(worker)
        beat: Any = EmbeddedService(celery.app, thread=True, scheduler_cls=settings.CELERY_BEAT_SCHEDULER)
        beat.start()
        self._services.append(beat)
        tasks.sweep.delay()
