import signal

import pytest

from tests import servers
from tests.conftest import PRIYA_ASKS
from tests.fakes.receiver import Receiver
from tests.people import expect

pytestmark = pytest.mark.slow


def test_a_receiver_that_hangs_delays_nobody_and_a_kill_loses_nothing(install):
    install.env["NIMBUS_PRIVATE_HOSTS"] = "127.0.0.1"
    with Receiver() as hanging, Receiver() as prompt, Receiver() as acmes:
        hanging.may_answer.clear()
        with install.serving() as server:
            shop = install.shop()
            secrets = [
                expect(owner.http.post_json("/api/v1/webhook_endpoints", {"url": receiver.url}), 201)["secret"]
                for owner, receiver in [(shop, hanging), (shop, prompt), (install.shop("acme"), acmes)]
            ]
            shop.chat("priya@example.com").refund(PRIYA_ASKS)
            servers.wait_until(lambda: len(prompt.types) == 2 and hanging.requests, "one has heard, and one hangs")
            assert (shop.paid(), len(hanging.requests)) == ([6_400_00], 1)
            server.send_signal(signal.SIGKILL)
            server.wait()

        hanging.may_answer.set()
        servers.wait_until(lambda: hanging.accepted, "it has answered the dead process")
        hanging.accepted.clear()
        with install.serving():
            servers.wait_until(lambda: len(hanging.types) == 2, "the lease has lapsed", timeout_s=120)

        assert hanging.events(secrets[0]) == prompt.events(secrets[1])[:2]
        assert acmes.requests == []
