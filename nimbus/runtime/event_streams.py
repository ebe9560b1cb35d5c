"""ASGI middleware that holds a conversation's stream of events open, with no thread and no database connection.

Django keeps a thread for a request until its response ends. So the view only signs the customer in and gives the first
event, and the stream goes on from here once Django has done.
"""

import asyncio
import random
import re
import signal
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from redis import RedisError
from redis.asyncio import Redis

from agent.chat import polling
from agent.chat.polling import Subscription
from nimbus.runtime.request_limits import Application, Message, Receive, Send
from tenants import changes, database
from tenants.errors import NotFound

HEARTBEAT_S = 20  # by which proxies and the widget know that the stream is alive
LOOK_ANYWAY_S = 180  # in case a hint was lost
WITHOUT_REDIS_S = 3
MOST_PER_CUSTOMER = 20  # in each process. The oldest makes way

_PATH = re.compile(r"/api/v1/conversations/[^/]+/events\Z")


class _Stream:
    def __init__(self) -> None:
        self.woken, self.is_over = asyncio.Event(), False

    def end(self) -> None:
        self.is_over = True
        self.woken.set()


class EventStreams:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._streams: dict[str, list[_Stream]] = defaultdict(list)  # by customer
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="streams")
        self._listening: asyncio.Task[None] | None = None
        self._is_stopping = False

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET" or not _PATH.search(scope["path"]):
            return await self._application(scope, receive, send)
        subscriptions: list[Subscription] = []

        async def keep_open(message: Message) -> None:
            if subscriptions and message["type"] == "http.response.start":
                headers = [pair for pair in message["headers"] if pair[0].lower() != b"content-length"]
                await send({**message, "headers": headers})
            else:
                await send({**message, "more_body": True} if subscriptions else message)

        await self._application(scope | {polling.HOLD: subscriptions.append}, receive, keep_open)
        if subscriptions:
            await self._hold(subscriptions[0], receive, send)
        return None

    async def _hold(self, subscription: Subscription, receive: Receive, send: Send) -> None:
        self._listening = self._listening or self._start_listening()
        stream, its_customers = _Stream(), self._streams[subscription.customer_id]
        its_customers.append(stream)
        for oldest in its_customers[:-MOST_PER_CUSTOMER]:
            oldest.end()
        hung_up = asyncio.ensure_future(_until_hung_up(receive))
        hung_up.add_done_callback(lambda _: stream.end())
        try:
            # Either way the client connects again, and is told why if it can't.
            with suppress(NotFound, DatabaseError):
                await self._follow(stream, subscription, send)
            await send({"type": "http.response.body", "body": b""})
        finally:
            hung_up.cancel()
            its_customers.remove(stream)
            if not its_customers:
                del self._streams[subscription.customer_id]

    async def _follow(self, stream: _Stream, subscription: Subscription, send: Send) -> None:
        version, look_at, sent_at = subscription.version, 0.0, time.monotonic()  # no hint could reach it until now
        while not (stream.is_over or self._is_stopping) and (left_s := subscription.ends_s - time.time()) > 0:
            before = version.tag
            if stream.woken.is_set() or time.monotonic() >= look_at:
                stream.woken.clear()
                version = await asyncio.get_running_loop().run_in_executor(self._threads, _version_of, subscription)
                look_at = time.monotonic() + LOOK_ANYWAY_S * random.uniform(0.5, 1)
            if version.tag != before or time.monotonic() >= sent_at + HEARTBEAT_S:
                body, sent_at = polling.event(version) if version.tag != before else b": alive\n\n", time.monotonic()
                await send({"type": "http.response.body", "body": body, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(min(min(sent_at + HEARTBEAT_S, look_at) - time.monotonic(), left_s)):
                    await stream.woken.wait()

    def _start_listening(self) -> asyncio.Task[None]:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(servers_handler := signal.getsignal(number)):
                    signal.signal(number, partial(self._stop, asyncio.get_running_loop(), servers_handler))
        return asyncio.create_task(self._listen_to_redis() if settings.REDIS_URL else self._listen_in_process())

    def _stop(self, loop: asyncio.AbstractEventLoop, servers_handler: Any, *details: Any) -> None:
        """The server waits for every response to end before it stops, and ASGI gives no word that it wants to."""
        self._is_stopping = True
        loop.call_soon_threadsafe(self._wake_all)
        servers_handler(*details)

    async def _listen_in_process(self) -> None:
        loop = asyncio.get_running_loop()

        def listener(customer_id: str) -> None:
            if customer_id in self._streams:
                loop.call_soon_threadsafe(self._wake, customer_id)

        changes.listeners.add(listener)
        try:
            self._wake_all()
            await asyncio.Event().wait()
        finally:
            changes.listeners.remove(listener)

    async def _listen_to_redis(self) -> None:
        while True:
            redis = Redis.from_url(settings.REDIS_URL, decode_responses=True, **settings.NIMBUS_REDIS_TIMEOUTS)
            with suppress(RedisError, OSError):
                async with redis, redis.pubsub() as channel:
                    await channel.subscribe(changes.CHANNEL)
                    while True:
                        if (message := await channel.get_message(timeout=HEARTBEAT_S)) is None:
                            await channel.ping()  # a dead connection is otherwise as silent as a quiet one
                            if (message := await channel.get_message(timeout=WITHOUT_REDIS_S)) is None:
                                break
                        if message["type"] == "subscribe":
                            self._wake_all()
                        elif message["type"] == "message":
                            self._wake(message["data"])
            self._wake_all()
            await asyncio.sleep(WITHOUT_REDIS_S)

    def _wake(self, customer_id: str) -> None:
        for stream in self._streams.get(customer_id, ()):
            stream.woken.set()

    def _wake_all(self) -> None:
        for customer_id in self._streams:
            self._wake(customer_id)


async def _until_hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":  # nobody has read the request's empty body
        pass


def _version_of(subscription: Subscription) -> polling.Version:
    try:
        return subscription.current_version()
    except DatabaseError:
        connection.close()  # without a pool a thread keeps its connection, so a broken one must be dropped
        raise
    finally:
        database.release_connection()
