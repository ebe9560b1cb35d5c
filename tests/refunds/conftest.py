import pytest

from refunds import gateways
from tests.refunds.gateways.support import OnSandbox, set_gateway


def choose(vendor):
    set_gateway(vendor.name, vendor.keys)
    vendor.sell()
    return vendor


@pytest.fixture
def razorpay(vendors):
    """Each of these four fixtures has sold order 1001, for ₹6,400."""
    return choose(vendors["razorpay"])


@pytest.fixture
def stripe(vendors):
    return choose(vendors["stripe"])


@pytest.fixture(params=["razorpay", "stripe"])
def real(request, vendors):
    return choose(vendors[request.param])


@pytest.fixture(params=["sandbox", "razorpay", "stripe", "shopify"])
def any_gateway(request, vendors, shop, monkeypatch):
    if request.param == "shopify":
        store = request.getfixturevalue("store").go_live()
        store.sell()
        return store
    if request.param in vendors:
        return choose(vendors[request.param])
    sandbox = OnSandbox(shop)
    monkeypatch.setitem(gateways.ADAPTERS, "sandbox", sandbox.connect)
    sandbox.sell()
    return sandbox
