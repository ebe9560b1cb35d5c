"""What the chaos run can meet only by luck, made to happen every time."""

import pytest

from agent import tools
from tests import servers
from tests.conftest import PRIYA_ASKS, SURESH_ASKS
from tests.fakes import stand_in
from tests.helpers import open_cases
from tests.people import expect


@pytest.mark.sqlite_only
def test_a_turn_that_is_under_way_does_not_need_redis(shop, priya, claude, settings):
    claude.respond_with(stand_in.reply)
    priya.say("Hello")
    down = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": f"redis://127.0.0.1:{servers.free_port()}",
    }
    settings.CACHES = settings.CACHES | {"tenants": down}

    priya.refund(PRIYA_ASKS)

    assert (shop.paid(), len(claude.requests)) == ([6_400_00], 2)


@pytest.mark.sqlite_only
def test_a_request_that_another_chat_overtakes_is_told_so_and_troubles_nobody(shop, suresh, claude, monkeypatch):
    claude.respond_with(stand_in.reply)
    suresh.say(SURESH_ASKS)
    run = tools.call

    def confirm_first(binding, name, arguments):
        if name == "issue_refund":
            expect(suresh.tap(), 200)
        return run(binding, name, arguments)

    monkeypatch.setattr(tools, "call", confirm_first)

    assert "still under review" in shop.chat("suresh@example.com").say(SURESH_ASKS)
    assert (shop.statuses("882741"), open_cases("handoff")) == (["awaiting_approval"], [])
