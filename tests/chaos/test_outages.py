"""What the chaos run can meet only by luck, made to happen every time."""

import pytest

from tests import servers
from tests.conftest import PRIYA_ASKS
from tests.fakes import stand_in


@pytest.mark.sqlite_only
def test_a_turn_that_is_under_way_does_not_need_redis(shop, priya, claude, settings):
    claude.respond_with(stand_in.reply)
    priya.say("Hello")
    down = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": f"redis://127.0.0.1:{servers.free_port()}",
    }
    settings.CACHES = settings.CACHES | {"default": down}

    priya.refund(PRIYA_ASKS)

    assert (shop.paid(), len(claude.requests)) == ([6_400_00], 3)
