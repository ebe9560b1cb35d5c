import pytest

from tests.helpers import change_policy
from tests.refunds.claims.support import RULES, Helpdesk


@pytest.fixture
def desk(shop):
    """NimbusPay's own helpdesk, under a clothing shop's rules."""
    change_policy(rules=RULES, window_days=14, courtesy_cap_paise=2_000_00)
    return Helpdesk(shop)
