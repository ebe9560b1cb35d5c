import pytest

from tenants.access.rate_limits import Rate
from tenants.errors import RateLimited


@pytest.mark.parametrize(
    ("window_s", "words"),
    [
        (3600, "1 an hour. Try again in 29 minutes."),
        (600, "1 in 10 minutes. Try again in 9 minutes."),
        (60, "1 a minute. Try again in [1-5][0-9] seconds."),
    ],
)
def test_a_limit_is_given_in_everyday_units(tenant, clock, window_s, words):
    clock.skip(seconds=10)
    rate = Rate("tries", limit=1, window_s=window_s)
    rate.spend()

    with pytest.raises(RateLimited, match=words):
        rate.spend()
