"""What is settled before Django sees a request, through the ASGI application itself."""

import asyncio
import json

import httpx2
import pytest

from nimbus import web
from refunds.imports import limits
from refunds.models.imports import Upload
from tests.people import error_code, expect, order_body

JSON = {"Content-Type": "application/json"}
UPLOAD = "/console/nimbuspay/imports/"


class Body:
    """So many megabytes, sent in chunks, counting those that are asked for."""

    def __init__(self, megabytes):
        self.megabytes, self.taken = megabytes, 0

    async def __aiter__(self):
        while self.taken < self.megabytes:
            self.taken += 1
            yield b" " * 1_000_000


async def in_chunks(content):
    yield content[:50]
    yield content[50:]


@pytest.fixture
def ask(db):
    application = web.application()

    async def ask(method, path, **options):
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(application), base_url="http://127.0.0.1") as http:
            return await http.request(method, path, **options)

    return lambda *args, **options: asyncio.run(ask(*args, **options))


@pytest.fixture
def merchant(shop):
    return {"Authorization": f"Api-Key {shop.credentials['api_key']}"}


def signed_in(member):
    token = "t" * 32
    return {"Cookie": f"sessionid={member.http.session.session_key}; csrftoken={token}", "X-CSRFToken": token}


def test_a_chunked_body_is_read(ask, merchant):
    body = json.dumps(order_body("771200", 100_00)).encode()

    expect(ask("POST", "/api/v1/orders", content=in_chunks(body), headers=JSON | merchant), 201)


@pytest.mark.parametrize("path", ["/api/v1/orders", "/webhooks/stripe/nimbuspay", "/accounts/login/", UPLOAD])
def test_a_strangers_large_body_is_refused_at_the_header_or_as_it_passes_the_limit(ask, path):
    declared, chunked = Body(8), Body(8)

    answers = [
        ask("POST", path, content=declared, headers={"Content-Length": "8000000"}),
        ask("POST", path, content=chunked),
    ]

    assert ([answer.status_code for answer in answers], declared.taken, chunked.taken) == ([413, 413], 0, 2)
    assert all("larger than 1 MB" in answer.text for answer in answers)


def test_only_staff_who_may_import_there_get_the_uploads_limit(ask, shop, acme, lead):
    for member, path in [(shop.staff("support"), UPLOAD), (acme.staff("owner"), UPLOAD), (lead, "/api/v1/orders")]:
        body = Body(8)
        assert (ask("POST", path, content=body, headers=signed_in(member)).status_code, body.taken) == (413, 2)

    body, too_large = Body(8), {"Content-Length": str(2 * limits.LARGEST_FILE_BYTES)}
    answer = ask("POST", UPLOAD, content=body, headers=signed_in(lead) | too_large)
    assert (answer.status_code, body.taken, "larger than 100 MB" in answer.text) == (413, 0, True)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_an_upload_of_several_megabytes_arrives(ask, lead, broker, is_chunked):
    broker.deliveries = 0
    form = httpx2.Request("POST", "http://127.0.0.1", files={"file": ("orders.csv", b"order_id\n" * 300_000)})
    content, headers = form.read(), signed_in(lead) | {"Content-Type": form.headers["Content-Type"]}

    answer = ask("POST", UPLOAD, content=in_chunks(content) if is_chunked else content, headers=headers)

    assert (answer.status_code, Upload.objects.get().file_name) == (302, "orders.csv")


def test_a_body_that_stops_arriving_is_given_up(ask, monkeypatch):
    monkeypatch.setattr("nimbus.runtime.request_limits.LONGEST_SILENCE_S", 0.01)

    async def stalls():
        yield b"{"
        await asyncio.sleep(5)

    assert error_code(ask("POST", "/api/v1/orders", content=stalls()), 408) == "body_stalled"


@pytest.mark.parametrize(
    "header",
    [
        {"Content-Type": "application/json; a*=bad''%ff"},
        {"Content-Type": "application/json; charset=hex"},
        {"Content-Type": "application/json; charset=utf-7"},
        {"Accept": "a/b;q=1," * 300},
        {"Accept": "text/html, application/json; a*=bad''%ff"},
    ],
    ids=lambda header: str(header)[:60],
)
def test_a_media_type_that_cannot_be_read_is_named(ask, merchant, header):
    answer = ask("GET", "/api/v1/refunds?order_id=%2B2AA-", headers=merchant | header)

    assert next(iter(header)) in expect(answer, 400)["error"]["message"]
    assert ask("GET", "/accounts/login/", headers=header).status_code == 400


@pytest.mark.parametrize("charset", ["UTF-8", '"utf-8"', "ISO-8859-1", "windows-1252", "us-ascii", "utf8mb4"])
def test_ordinary_charsets_are_taken(ask, merchant, charset):
    headers = merchant | {"Content-Type": f"application/json; charset={charset}"}

    expect(ask("POST", "/api/v1/orders", content=json.dumps(order_body("771200", 100_00)), headers=headers), 201)


@pytest.mark.parametrize("host", ["10.1.2.3:8000", "web:8000", "nimbus_web_1"])
def test_probes_are_answered_under_any_name_and_nothing_else_is(ask, settings, host):
    settings.NIMBUS_METRICS_TOKEN = "a-dummy-token"
    headers = {"Host": host, "Authorization": "Bearer a-dummy-token"}
    paths = ["/healthz", "/readyz", "/metrics", "/accounts/login/"]

    assert [ask("GET", path, headers=headers).status_code for path in paths] == [200, 200, 200, 400]
