"""Kettle's clients and the mail server misbehave, and Loom is served all the while, by the Procfile's processes."""

import http.client
import math
import resource
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx2
import pytest

from tests import servers
from tests.chaos.stack import Order, Production
from tests.installs import LiveShop
from tests.refunds.imports.files import plain
from tests.refunds.imports.test_limits import cell_on_each_row, workbook_of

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


def upload(stack, slug, name, content):
    token = "t" * 32
    cookies = {"sessionid": stack.shops[slug]["reviewers"][f"finance_lead@{slug}.test"], "csrftoken": token}
    with httpx2.Client(base_url=stack.url, cookies=cookies, trust_env=False, timeout=60) as browser:
        sent = browser.post(
            f"/console/{slug}/imports/", files={"file": (name, content)}, headers={"X-CSRFToken": token}
        )
    assert sent.status_code == 302


def while_vast_workbooks_are_read(stack):
    """Whether each was refused for its columns, and what became of Loom's file behind them."""
    worker = stack.processes["imports.1"]
    [pid], most_cpu_s = worker.pids, math.ceil(worker.cpu_s) + 10
    resource.prlimit(pid, resource.RLIMIT_DATA, (1000 * MB, 1000 * MB))
    resource.prlimit(pid, resource.RLIMIT_CPU, (most_cpu_s, most_cpu_s))
    upload(stack, "kettle", "a.xlsx", workbook_of(f"<row>{'<c/>' * 6_000_000}</row>"))
    upload(stack, "kettle", "b.xlsx", cell_on_each_row("XFD", 50_000))
    upload(stack, "loom", "c.csv", plain().encode())
    servers.wait_until(lambda: not stack.query("SELECT 1 FROM refunds_upload WHERE stage = 'checking'"), "all are read")
    found = stack.query("SELECT stage, problem LIKE '%1,000 columns%' FROM refunds_upload ORDER BY file_name")
    resource.prlimit(pid, resource.RLIMIT_CPU)  # raises if the cap has killed it
    return found


def while_a_customer_with_5000_orders_sends_digits(stack, loom):
    stack.query(f"""
        INSERT INTO refunds_order (tenant_id, customer_id, number, placed_at, status, total_paise, source,
                                   reported_refunded_paise)
        SELECT tenant_id, customer_id, 'M-' || n, now(), 'delivered', 100, 'api', 0
        FROM refunds_order, generate_series(1, 5000) n WHERE tenant_id = {KETTLE} AND number = 'K-1'""")
    chat = LiveShop(stack.url, "kettle", stack.shops["kettle"]).chat("k-1@customers.test")
    with ThreadPoolExecutor() as meanwhile:
        sent = [meanwhile.submit(chat.send, "0 " * count) for count in (2_000, 2_001)]
        return [loom.http.get("/api/v1/refunds").status_code, *(each.result().status_code for each in sent)]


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
            "vast workbooks": while_vast_workbooks_are_read(stack),
            "digits": while_a_customer_with_5000_orders_sends_digits(stack, loom),
            "mail hangs": while_mail_hangs(stack, loom, mail_server),
            "clients stall": while_clients_stall(stack, loom),
        }

    assert found == {
        "400 MB, declared": [200, 413],
        "400 MB, chunked": [200, 413],
        "vast workbooks": [("failed", True), ("failed", True), ("ready", False)],
        "digits": [200, 202, 413],
        "mail hangs": (True, EMAILS),
        "clients stall": 200,
    }
