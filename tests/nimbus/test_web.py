"""The ASGI application, which answers the API by a shorter road than pages."""

import asyncio
import threading

import httpx2
from django.core.signals import request_finished
from django.db import connection, connections
from django.utils import translation
from django_scopes import get_scope

from nimbus import web
from tests.conftest import PRIYA_ASKS


def fetch(*requests):
    async def in_turn():
        transport = httpx2.ASGITransport(web.application())
        async with httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            return [await client.request(method, path, **options) for method, path, options in requests]

    return asyncio.run(in_turn())


def test_the_api_shares_a_few_threads_and_leaves_nothing_on_them(shop, priya):
    hers, found = {"headers": {"Authorization": f"Bearer {shop.token('priya@example.com')}"}}, []

    def look_and_litter(**_):
        found.append((threading.current_thread(), get_scope().get("tenant"), translation.get_language()))
        assert not connection.in_atomic_block
        connections.close_all()
        translation.activate("ta")

    request_finished.connect(look_and_litter)
    try:
        sent, refused, *polls = fetch(
            ("POST", f"{priya.url}/messages", hers | {"json": {"text": PRIYA_ASKS}}),
            ("GET", priya.url, {}),
            *[("GET", priya.url, hers)] * 10,
        )
    finally:
        request_finished.disconnect(look_and_litter)

    assert (sent.status_code, refused.status_code, refused.headers["X-Content-Type-Options"]) == (202, 401, "nosniff")
    assert polls[-1].json() == priya.read()
    assert {(tenant, language) for _, tenant, language in found} == {(None, "en")}
    assert len({thread for thread, *_ in found}) < len(found) == 12


def test_static_files_and_pages_are_served(db):
    paths = ["/static/console/logo.svg", "/static/console/none.svg", "/accounts/login/"]

    logo, missing, page = fetch(*(("GET", path, {}) for path in paths))

    assert (logo.headers["Content-Type"], missing.status_code, page.status_code) == ("image/svg+xml", 404, 200)
    assert "<svg" in logo.text
