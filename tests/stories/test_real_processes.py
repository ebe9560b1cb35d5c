"""Nimbus as it is really run: one process with Celery's worker inside, or several on PostgreSQL and Redis."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from cryptography.fernet import Fernet

from tests import servers
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.installs import Install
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
def test_a_separate_worker_pays_through_redis_and_postgres_even_after_the_broker_was_down(tmp_path):
    web_port, redis_port = servers.free_port(), servers.free_port()
    with ExitStack() as stack:
        install = Install(
            tmp_path,
            DATABASE_URL=stack.enter_context(servers.postgres(servers.free_port())),
            REDIS_URL=f"redis://127.0.0.1:{redis_port}/0",
            NIMBUS_SECRET_KEY="a-dummy-key-that-is-long-enough-for-django-to-be-content",
            NIMBUS_VAULT_KEYS=Fernet.generate_key().decode(),
            NIMBUS_BASE_URL=f"http://127.0.0.1:{web_port}",
        )
        with servers.redis(redis_port):
            assert install.run("load_demo").returncode == 0
            stack.enter_context(install.serving("serve", web_port))
            shop = install.shop()
            priya = shop.chat("priya@example.com")

        expect(priya.send(PRIYA_ASKS), 202)
        assert priya.read()["busy"]

        stack.enter_context(servers.redis(redis_port))
        worker = [sys.executable, "-m", "celery", "-A", "nimbus", "worker", "--concurrency", "2"]
        stack.enter_context(servers.running(worker, env=install.env, cwd=tmp_path, stdout=subprocess.DEVNULL))
        priya.wait_to_hear("Shall I go ahead?")
        priya.say("yes please")

        priya.wait_to_hear("We have refunded ₹6,400")
        assert shop.paid("448100") == [6_400_00]
