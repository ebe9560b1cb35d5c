import pytest

from tests.helpers import change_policy
from tests.refunds.claims.support import RULES, Helpdesk
from tests.refunds.gateways.support import set_gateway


@pytest.fixture
def live(store):
    return store.go_live()


@pytest.fixture
def desk(shop):
    change_policy(rules=RULES, courtesy_cap_paise=None)
    desk = Helpdesk(shop)
    desk.number = "#1001"
    return desk


@pytest.fixture
def razorpay(vendors, fake_store):
    """It takes the store's payments, and Nimbus has its keys."""
    razorpay = vendors["razorpay"]
    fake_store.gateway = razorpay.fake
    set_gateway("razorpay", razorpay.keys)
    return razorpay
