"""Nimbus as it is really run: one process with Celery's worker inside, or several on PostgreSQL and Redis."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from tests import servers
from tests.chaos.stack import Order, Production
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.installs import LiveShop
from tests.people import expect

pytestmark = pytest.mark.slow


def test_a_packet_and_an_accepted_message_survive_kill_9(install):
    with install.serving() as server:
        shop = install.shop()
        suresh, priya = shop.chat("suresh@example.com"), shop.chat("priya@example.com")
        suresh.refund(SURESH_ASKS)
        priya.say(PRIYA_ASKS)
        server.send_signal(signal.SIGKILL)
        server.wait()

    with install.serving(port=int(install.url.rpartition(":")[2])) as server:
        assert (shop.statuses("882741"), shop.paid()) == (["awaiting_approval"], [])
        expect(shop.staff("finance_lead").approve(), 200)
        priya.say("yes")

        suresh.wait_to_hear("We have refunded ₹4,27,000")
        priya.wait_to_hear("We have refunded ₹6,400")
        assert sorted(shop.paid()) == [6_400_00, 4_27_000_00]
        assert install.json("doctor")["ok"]
        server.send_signal(signal.SIGINT)
        assert server.wait(30) in (0, 130)
    assert install.run("verify_audit").returncode == 0


def test_a_busy_port_is_one_sentence(install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = install.run("demo", "--port", taken.getsockname()[1])

    assert done.returncode == 1
    assert "address already in use" in done.stderr
    assert len(done.stderr.strip().splitlines()) == 1


@pytest.mark.postgres_only
def test_the_procfile_pays_through_outages_and_stops_gracefully(tmp_path):
    few = {"WEB_CONCURRENCY": "1", "NIMBUS_EMBEDDINGS": "off"}
    with (
        Production(tmp_path, orders=[Order("kettle", "K-1", 6_400_00)], **few) as stack,
        ThreadPoolExecutor() as meanwhile,
        ExitStack() as following,
    ):
        processes, razorpay = stack.processes, stack.gateways["razorpay"]
        shop = LiveShop(stack.url, "kettle", stack.shops["kettle"])
        customer = shop.chat("k-1@customers.test")
        assert shop.http.get("/readyz").status_code == 200

        # PostgreSQL restarts under every pool, and a message comes while the broker is down.
        for name in ("redis", "postgres"):
            processes[name].stop()
        processes["postgres"].start()
        processes["postgres"].wait_until_ready()
        expect(customer.send("My order K-1 arrived very late. I'd like a refund."), 202)
        assert customer.read()["busy"]
        assert [shop.http.get(route).status_code for route in ("/healthz", "/readyz")] == [200, 503]
        processes["redis"].start()
        servers.wait_until(lambda: not customer.read()["busy"], "the agent has answered")
        findings = json.loads(stack.run("nimbus doctor --json", check=False).stdout)["checks"]
        assert [found["name"] for found in findings if found["status"] not in ("ok", "warning")] == []

        # The worker is told to stop while the gateway has its request.
        stopped = []

        def stop_the_worker():
            stopped.append(meanwhile.submit(processes["payments.1"].stop))
            servers.wait_until(lambda: "Warm shutdown" in processes["payments.1"].log.read_text(), "it is stopping")

        razorpay.meanwhile = stop_the_worker
        stream = customer.http.stream("GET", f"{customer.url}/events")
        events = (line for line in following.enter_context(stream).iter_lines() if line.startswith("data:"))
        next(events)
        tap = customer.tap()
        assert servers.wait_until(lambda: stopped, "the gateway is asked")[0].result()
        assert (shop.statuses("K-1"), razorpay.paid()) == (["processed"], [6_400_00])
        customer.wait_to_hear("We have refunded ₹6,400")
        version = customer.read()["version"]
        assert any(version in event for event in events)  # which the worker woke, through Redis

        # The web is told to stop while a stream is open, and a request waits for a lock.
        with psycopg.connect(stack.env["DATABASE_URL"]) as blocker:
            blocker.execute("LOCK TABLE refunds_refund")
            answer = meanwhile.submit(shop.statuses, "K-1")
            waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'refunds_refund'::regclass"
            servers.wait_until(lambda: stack.query(waiting), "the request waits")
            has_stopped = meanwhile.submit(processes["web"].stop)
            servers.wait_until(lambda: not servers.is_listening(stack.port), "the web takes no more")
        assert (answer.result(), has_stopped.result()) == (["processed"], True)
        assert all(meanwhile.map(lambda name: processes[name].stop(), ["turns.1", "imports.1", "beat"]))

    logs = "".join((tmp_path / f"{name}.log").read_text() for name in ("web", "turns.1", "payments.1"))
    lines = [json.loads(line) for line in logs.splitlines() if line.startswith("{")]
    of_the_tap = {
        line.get("task", line.get("request")) for line in lines if line.get("request_id") == tap.headers["X-Request-ID"]
    }
    assert {"POST /api/v1/conversations/<str:session_id>/confirmations", "refunds.tasks.advance_refund"} <= of_the_tap
    private = [
        "very late",
        "customers.test",
        stack.shops["kettle"]["api_key"],
        stack.model.key,
        razorpay.keys["key_secret"],
    ]
    assert [words for words in private if words in logs] == []
