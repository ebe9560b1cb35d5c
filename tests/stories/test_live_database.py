"""The Procfile's processes behind a transaction pooler, and through a change of schema."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from django.db import DatabaseError
from django.db.utils import ConnectionHandler

from nimbus import environment
from nimbus.runtime.postgres import base as engine
from tests import servers
from tests.chaos.stack import Order, Production
from tests.installs import LiveShop
from tests.people import expect

pytestmark = [pytest.mark.slow, pytest.mark.postgres_only]

FEW = {"WEB_CONCURRENCY": "1", "NIMBUS_EMBEDDINGS": "off"}
WIDENINGS = [
    "tenants_tenant ALTER name TYPE varchar(200)",
    "refunds_customer ALTER name TYPE varchar(400)",
    "refunds_order ALTER status TYPE varchar(80)",
    "refunds_refund ALTER problem TYPE text",
    "agent_message ALTER author TYPE text",
    "agent_turn ALTER attempts TYPE bigint",
]


def refund(shop, order):
    chat = shop.chat(order.email)
    chat.refund(f"My order {order.number} arrived very late. I'd like a refund.")
    chat.wait_to_hear("We have refunded ₹900")


def errors_logged(folder):
    lines = [line for log in folder.glob("*.log") for line in log.read_text().splitlines() if line.startswith("{")]
    return [line for line in lines if json.loads(line)["level"] in ("error", "critical")]


def test_refunds_go_through_pgbouncer_and_an_idle_transaction_still_loses_its_locks(
    tmp_path, monkeypatch, django_db_blocker
):
    orders = [Order("kettle", f"K-{number}", 900_00) for number in range(4)]
    with Production(tmp_path, orders=orders, behind_pgbouncer=True, **FEW) as stack, ThreadPoolExecutor(8) as callers:
        shop = LiveShop(stack.url, "kettle", stack.shops["kettle"])
        list(callers.map(lambda number: shop.post_order(f"N-{number}", 500_00), range(100)))
        list(callers.map(lambda order: refund(shop, order), orders))

        assert stack.gateways["razorpay"].paid() == [900_00] * len(orders)
        assert "events verified" in stack.run("nimbus verify_audit").stdout
        assert errors_logged(tmp_path) == []

        monkeypatch.setenv("DATABASE_URL", stack.env["DATABASE_URL"])
        frozen = ConnectionHandler({"default": {}, "frozen": environment.database(tmp_path)})["frozen"]
        with django_db_blocker.unblock(), closing(frozen):
            for _ in range(10):  # so on each of the pooler's sessions
                frozen.set_autocommit(False)
                assert frozen.cursor().execute("SHOW idle_in_transaction_session_timeout").fetchone() == ("20s",)
                frozen.commit()
                frozen.set_autocommit(True)

            monkeypatch.setattr(engine, "IDLE_LIMIT", "300ms")
            frozen.set_autocommit(False)
            frozen.cursor().execute("SELECT id FROM tenants_platform FOR UPDATE")
            with psycopg.connect(stack.env["DATABASE_URL"]) as other:
                other.execute("SET LOCAL lock_timeout = '15s'")
                assert other.execute("SELECT id FROM tenants_platform FOR UPDATE").fetchall()
            with pytest.raises(DatabaseError):
                frozen.commit()
        frozen.close_pool()


def test_widening_columns_under_live_traffic_fails_no_request_and_no_turn(tmp_path):
    orders = [Order("kettle", f"K-{number}", 900_00) for number in range(200)]
    with Production(tmp_path, orders=orders, **FEW) as stack, ThreadPoolExecutor(3) as callers:
        shop = LiveShop(stack.url, "kettle", stack.shops["kettle"])
        waiting, refunded, stop = iter(orders), [], threading.Event()

        def keep_refunding():
            while not stop.is_set():
                order = next(waiting)
                shop.post_order(f"N{order.number}", 500_00)
                refund(shop, order)
                expect(shop.http.get("/api/v1/refunds"), 200)
                refunded.append(order)

        def let_refunds_pass(count):
            enough = len(refunded) + count
            servers.wait_until(lambda: len(refunded) >= enough or any(t.done() for t in traffic), "refunds are paid")

        traffic = [callers.submit(keep_refunding) for _ in range(3)]
        try:
            let_refunds_pass(6)  # so that every connection has run its statements before
            for change in WIDENINGS:
                stack.query(f"ALTER TABLE {change}")
                let_refunds_pass(1)
            let_refunds_pass(3)
        finally:
            stop.set()
        for caller in traffic:
            caller.result()

        assert stack.gateways["razorpay"].paid() == [900_00] * len(refunded)
        assert stack.query("SELECT DISTINCT attempts FROM agent_turn") == [(1,)]
        assert errors_logged(tmp_path) == []
