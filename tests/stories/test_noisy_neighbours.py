"""Kettle's clients and the mail server misbehave, and Loom is served all the while, by the Procfile's processes."""

import http.client
import resource
import socket
import time
from contextlib import ExitStack, closing, suppress

import pytest

from tests import servers
from tests.chaos.stack import Order, Production
from tests.installs import LiveShop

pytestmark = [pytest.mark.postgres_only, pytest.mark.slow]

MB = 1_000_000
STALLED = 12  # more than the pool has connections
EMAILS = 60
KETTLE = "(SELECT id FROM tenants_tenant WHERE slug = 'kettle')"
LOOMS_ORDER = Order("loom", "L-1", 900_00)


def stall(stack, request):
    """A client that has sent this much, and neither sends nor reads any more."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.settimeout(60)
    client.connect(("127.0.0.1", stack.port))
    client.sendall(request.encode())
    return client


def headers(stack):
    session = stack.shops["kettle"]["reviewers"]["finance_lead@kettle.test"]
    return f"Host: 127.0.0.1\r\nCookie: sessionid={session}\r\n"


def while_clients_stall(stack, loom):
    stack.query(f"""
        INSERT INTO tenants_auditevent (tenant_id, seq, at, action, actor, order_number, data, hash)
        SELECT {KETTLE}, 1000000 + n, now(), 'test.filled', 'system', '', jsonb_build_object('a', repeat('a', 9000)), ''
        FROM generate_series(1, 900) n""")
    download = f"GET /console/kettle/audit/events.csv HTTP/1.1\r\n{headers(stack)}\r\n"
    upload = f"POST /console/kettle/imports/ HTTP/1.1\r\n{headers(stack)}Content-Length: {5 * MB}\r\n\r\nabc"
    with ExitStack() as clients:
        for _ in range(STALLED):
            clients.enter_context(stall(stack, upload))
            assert clients.enter_context(stall(stack, download)).recv(12) == b"HTTP/1.1 200"
        return loom.http.get("/api/v1/refunds").status_code


def while_a_stranger_sends_400_mb(stack, loom, extra_headers):
    def body():
        for sent in range(400):
            if sent == 30:
                statuses.append(loom.http.get("/api/v1/refunds").status_code)
            yield b" " * MB

    statuses = []
    with closing(http.client.HTTPConnection("127.0.0.1", stack.port, timeout=60)) as stranger, suppress(OSError):
        stranger.request("POST", "/console/kettle/imports/", body(), extra_headers)
        statuses.append(stranger.getresponse().status)
    return statuses


def while_mail_hangs(stack, loom, mail_server):
    """Whether a payout left before the first email could time out, and how many messages the emails took."""
    chat = loom.chat(LOOMS_ORDER.email)
    chat.say("My order L-1 arrived very late. I'd like a refund.")
    stack.query(f"""
        INSERT INTO tenants_email (id, tenant_id, key, "to", subject, body, sealed, customer_id, order_number, status,
                                   created_at, due_at, attempts, lease)
        SELECT 'eml_k' || n, {KETTLE}, n, 'a@kettle.test', 'Code', '1', '', '', '', 'queued', now(), now(), 0, ''
        FROM generate_series(1, {EMAILS}) n""")
    with mail_server.accept()[0]:
        deadline = time.monotonic() + 15
        chat.tap()
        servers.wait_until(lambda: time.monotonic() > deadline or loom.statuses("L-1") != ["queued"], "it is sent")
        is_paid = loom.statuses("L-1") in (["pending"], ["processed"])
        time.sleep(max(deadline - time.monotonic(), 0))  # three sweeps
        logged = stack.processes["payments.1"].log.read_text().splitlines()
        return is_paid, sum("task_succeeded" in line and "eml_k" in line for line in logged)


def test_loom_is_served_whatever_kettle_and_the_mail_server_do(tmp_path):
    with ExitStack() as running:
        mail_server = running.enter_context(socket.create_server(("127.0.0.1", 0)))  # it never says a word
        mail_server.settimeout(60)
        variables = {"EMAIL_URL": f"smtp://127.0.0.1:{mail_server.getsockname()[1]}", "WEB_CONCURRENCY": "1"}
        orders = [Order("kettle", "K-1", 900_00), LOOMS_ORDER]
        stack = running.enter_context(Production(tmp_path, orders=orders, NIMBUS_EMBEDDINGS="off", **variables))
        [web] = stack.processes["web"].pids
        resource.prlimit(web, resource.RLIMIT_DATA, (1000 * MB, 1000 * MB))
        resource.prlimit(web, resource.RLIMIT_FSIZE, (20 * MB, 20 * MB))
        loom = LiveShop(stack.url, "loom", stack.shops["loom"])
        running.callback(loom.http.close)

        found = {
            "400 MB, declared": while_a_stranger_sends_400_mb(stack, loom, {"Content-Length": 400 * MB}),
            "400 MB, chunked": while_a_stranger_sends_400_mb(stack, loom, {}),
            "mail hangs": while_mail_hangs(stack, loom, mail_server),
            "clients stall": while_clients_stall(stack, loom),
        }

    assert found == {
        "400 MB, declared": [200, 413],
        "400 MB, chunked": [200, 413],
        "mail hangs": (True, EMAILS),
        "clients stall": 200,
    }
