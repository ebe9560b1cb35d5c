import pytest

from tests.helpers import change_policy
from tests.refunds.claims.support import RULES, Helpdesk
from tests.waits.support import Finance


@pytest.fixture
def desk(shop):
    change_policy(rules=RULES)
    return Helpdesk(shop)


@pytest.fixture
def support(shop):
    return shop.staff("support")


@pytest.fixture
def finance(lead, director):
    return Finance(lead, director)
