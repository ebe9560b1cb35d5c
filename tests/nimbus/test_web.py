"""The ASGI application, and the streams of events that it holds open."""

import asyncio
import json
import threading
from contextlib import asynccontextmanager
from datetime import timedelta

import httpx2
import pytest
from django.utils import timezone

from agent.chat import pictures, polling
from agent.inbox import handoffs
from agent.models import WidgetSettings
from nimbus import web
from nimbus.runtime import event_streams, thread_share
from refunds.payouts import webhooks
from tenants import changes
from tenants.access import staff
from tenants.models import User
from tenants.scope import tenant_scope
from tests.agent.chat.support import case_of
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.people import error_code


class Stream:
    """A request that is made straight to the application, since no test client reads an answer as it comes."""

    def __init__(self, application, chat, token):
        headers = [(b"host", b"127.0.0.1"), (b"accept", b"text/event-stream")]
        scope = {"type": "http", "method": "GET", "path": f"{chat.url}/events", "query_string": b""}
        scope["http_version"] = "1.1"
        scope["headers"] = [*headers, (b"authorization", f"Bearer {token}".encode())]
        self.sent, self.coming, self.version = asyncio.Queue(), asyncio.Queue(), None
        self.sent.put_nowait({"type": "http.request"})
        self.task = asyncio.create_task(application(scope, self.sent.get, self.coming.put))

    async def next(self):
        return await asyncio.wait_for(self.coming.get(), 30)

    async def comes_to(self, version):
        while self.version != version:
            if (body := (await self.next()).get("body", b"")).startswith(b"data: "):
                before, self.version = self.version, json.loads(body.removeprefix(b"data: "))["version"]
                assert self.version != before

    async def hang_up(self):
        self.sent.put_nowait({"type": "http.disconnect"})
        await asyncio.wait_for(self.task, 30)


def web_client(headers=None):
    transport = httpx2.ASGITransport(web.application())
    return httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1", headers=headers)


@pytest.fixture
def follow(shop):
    application = web.application()

    @asynccontextmanager
    async def follow(chat, email, **claims):
        stream = Stream(application, chat, shop.token(email, **claims))
        stream.start = await stream.next()
        yield stream
        await stream.hang_up()

    return follow


@pytest.fixture
def do(tenant):
    """Django refuses to query on an event loop's thread."""
    return lambda action: asyncio.to_thread(tenant_scope(tenant)(action))


def test_each_change_is_an_event(follow, do, shop, suresh, lead, director, clock):
    anu = staff.find(User.objects.get(email=shop.credentials["staff"]["support"]["email"]), shop.slug)

    async def story():
        async with follow(suresh, "suresh@example.com") as stream:
            headers = {name.lower(): value for name, value in stream.start["headers"]}
            assert (headers[b"content-type"], b"content-length" in headers) == (b"text/event-stream", False)
            for change in [
                lambda: None,
                lambda: suresh.send(SURESH_ASKS),
                suresh.tap,
                lambda: lead.edit(4_00_000_00),
                director.approve,
                lambda: suresh.send("I want to talk to a human"),
                lambda: handoffs.take_over(case_of(suresh), staff=anu),
                lambda: handoffs.reply(case_of(suresh), "Hello, this is Anu.", staff=anu),
                lambda: handoffs.close(case_of(suresh), staff=anu),
            ]:
                await do(change)
                await stream.comes_to(await do(lambda: suresh.http.get(f"{suresh.url}/events").text.split('"')[3]))
            assert stream.version == (await do(suresh.read))["version"]

    asyncio.run(story())


def test_a_lost_hint_is_made_up_for(follow, do, priya, monkeypatch):
    monkeypatch.setattr(changes, "announce", lambda customer_id: None)
    monkeypatch.setattr(event_streams, "HEARTBEAT_S", 0.01)
    monkeypatch.setattr(event_streams, "LOOK_ANYWAY_S", 0.1)

    async def story():
        async with follow(priya, "priya@example.com") as stream:
            while (await stream.next())["body"] != b": alive\n\n":
                pass
            await do(lambda: priya.send(PRIYA_ASKS))
            await stream.comes_to((await do(priya.read))["version"])

    asyncio.run(story())


def test_streams_take_no_threads_and_a_customer_has_only_so_many(shop, priya):
    application, token = web.application(), shop.token("priya@example.com")

    async def story():
        before, streams = threading.active_count(), []
        for _ in range(event_streams.MOST_PER_CUSTOMER + 5):
            streams.append(stream := Stream(application, priya, token))
            assert (await stream.next())["status"] == 200
        await asyncio.wait_for(asyncio.gather(*(stream.task for stream in streams[:5])), 30)
        assert not any(stream.task.done() for stream in streams[5:])
        assert threading.active_count() - before < 8
        await asyncio.gather(*(stream.hang_up() for stream in streams))

    asyncio.run(story())


def test_a_stream_ends_with_its_token(follow, priya):
    async def story():
        async with follow(priya, "priya@example.com", exp=timezone.now() + timedelta(seconds=3)) as stream:
            assert stream.start["status"] == 200
            while (await stream.next()).get("more_body"):
                pass

    asyncio.run(story())


def test_only_its_own_customer_can_follow_a_chat(follow, priya, karthik, acme):
    for other in (karthik, acme.chat("priya@example.com")):
        refused = other.http.get(f"{priya.url}/events", headers={"Accept": "text/event-stream"})
        assert error_code(refused, 404) == "not_found"

    async def story():
        async with follow(priya, "karthik@example.com") as stream:
            assert stream.start["status"] == 404
            await asyncio.wait_for(stream.task, 30)

    asyncio.run(story())


def test_static_files_and_pages_are_served(db):
    async def fetch(*paths):
        async with web_client() as client:
            return [await client.get(path) for path in paths]

    logo, missing, page = asyncio.run(fetch("/static/console/logo.svg", "/static/console/none.svg", "/accounts/login/"))

    assert (logo.headers["Content-Type"], missing.status_code, page.status_code) == ("image/svg+xml", 404, 200)
    assert "<svg" in logo.text


def test_a_remembered_preflight_lets_nothing_through(shop, do, priya):
    WidgetSettings.objects.create(origins="https://shop.test")
    hers = {"Origin": "https://shop.test", "Authorization": f"Bearer {shop.token('priya@example.com')}"}

    async def story():
        async with web_client() as client:
            first = await client.options(priya.url, headers=hers)
            await do(lambda: WidgetSettings.objects.update(origins=""))
            again = await client.options(f"{priya.url}/events", headers=hers)
            stranger = await client.options(priya.url, headers={"Origin": "https://other.test"})
            return first, again, stranger, await client.get(priya.url, headers=hers)

    first, again, stranger, refused = asyncio.run(story())

    assert again.headers["Access-Control-Allow-Headers"] == first.headers["Access-Control-Allow-Headers"]
    assert [each.headers.get("Access-Control-Allow-Origin") for each in (again, stranger)] == [
        "https://shop.test",
        None,
    ]
    assert refused.status_code == 403


def test_a_header_with_an_underscore_cannot_pass_for_another(shop, priya):
    token = shop.token("priya@example.com")
    version = priya.read()["version"]

    async def status_with(name):
        async with web_client() as client:
            return (
                await client.get(priya.url, headers={"Authorization": f"Bearer {token}", name: version})
            ).status_code

    assert [asyncio.run(status_with(name)) for name in ("Nimbus-Seen", "Nimbus_Seen")] == [204, 200]


def test_webhooks_that_wait_on_a_gateway_hold_up_no_chat(shop, priya, monkeypatch):
    entered, gateway_answers = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr(webhooks, "read", lambda *_: (entered.release(), gateway_answers.wait(60), [])[-1])
    monkeypatch.setitem(webhooks.credentials.FIELDS, "sandbox", ())
    hers = {"Authorization": f"Bearer {shop.token('priya@example.com')}"}

    async def story():
        async with web_client() as client:
            waiting = []
            for _ in range(web.CHAT_THREADS):
                waiting.append(asyncio.create_task(client.post(f"/webhooks/sandbox/{shop.slug}")))
                assert await asyncio.to_thread(entered.acquire, timeout=30)
            assert (await client.get(priya.url, headers=hers)).status_code == 200
            assert not any(each.done() for each in waiting)
            gateway_answers.set()
            await asyncio.gather(*waiting)

    asyncio.run(story())


def test_one_tenants_stuck_requests_leave_threads_for_another(shop, acme, priya, monkeypatch):
    theirs, is_freed, version_of = acme.chat("priya@example.com"), threading.Event(), polling.of

    def stuck_for_priya(session_id, *more, **options):
        assert session_id != priya.id or is_freed.wait(60)
        return version_of(session_id, *more, **options)

    monkeypatch.setattr(polling, "of", stuck_for_priya)
    ours, acmes = ({"Authorization": f"Bearer {each.token('priya@example.com')}"} for each in (shop, acme))

    async def story():
        async with web_client() as client:
            flood = [asyncio.create_task(client.get(priya.url, headers=ours)) for _ in range(2 * web.CHAT_THREADS)]
            other = await asyncio.create_task(client.get(theirs.url, headers=acmes))
            assert (other.status_code, any(each.done() for each in flood)) == (200, False)
            is_freed.set()
            assert {each.status_code for each in await asyncio.gather(*flood)} == {200}

    asyncio.run(story())


def test_a_request_beyond_the_longest_queue_is_told_to_come_back(shop, priya, monkeypatch):
    is_freed, version_of = threading.Event(), polling.of
    monkeypatch.setattr(polling, "of", lambda *given, **options: is_freed.wait(60) and version_of(*given, **options))
    monkeypatch.setattr(thread_share, "LONGEST_QUEUE", 5)
    hers = {"Authorization": f"Bearer {shop.token('priya@example.com')}"}

    async def story():
        async with web_client(headers=hers) as client:
            flood = [asyncio.create_task(client.get(priya.url)) for _ in range(6)]
            refused = await next(asyncio.as_completed(flood))
            assert (error_code(refused, 429), refused.headers["Retry-After"]) == ("rate_limited", "5")
            is_freed.set()
            assert sorted(each.status_code for each in await asyncio.gather(*flood)) == [200] * 5 + [429]
            assert (await client.get(priya.url)).status_code == 200

    asyncio.run(story())


def test_slow_photos_hold_up_no_chat(shop, priya, monkeypatch):
    is_freed, reencode = threading.Event(), pictures.reencode
    monkeypatch.setattr(pictures, "reencode", lambda file: is_freed.wait(60) and reencode(file))
    hers = {"Authorization": f"Bearer {shop.token('priya@example.com')}"}

    async def story():
        async with web_client(headers=hers) as client:
            sending = (client.post(f"{priya.url}/attachments", files={"file": b"no picture"}) for _ in range(4))
            photos = [asyncio.create_task(each) for each in sending]
            read = await asyncio.create_task(client.get(priya.url))
            assert (read.status_code, any(each.done() for each in photos)) == (200, False)
            is_freed.set()
            assert {error_code(each, 400) for each in await asyncio.gather(*photos)} == {"not_a_picture"}

    asyncio.run(story())
