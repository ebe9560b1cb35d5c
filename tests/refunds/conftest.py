import pytest

from refunds import gateways
from tests.fakes.razorpay import FakeRazorpay
from tests.fakes.stripe import FakeStripe
from tests.refunds.gateways.support import OnSandbox, OnVendor, set_gateway


@pytest.fixture(scope="session")
def fake_servers():
    with FakeRazorpay() as razorpay, FakeStripe() as stripe:
        yield {"razorpay": razorpay, "stripe": stripe}


@pytest.fixture
def vendors(fake_servers, shop, settings):
    """Both fakes, neither yet chosen. Asking either for more than a payment holds fails the test."""
    for name, fake in fake_servers.items():
        fake.reset()
        setattr(settings, f"NIMBUS_{name.upper()}_BASE_URL", fake.url)
    vendors = {name: OnVendor(shop, fake) for name, fake in fake_servers.items()}
    yield vendors
    for vendor in vendors.values():
        vendor.show_the_book()
    assert [vendor.excess for vendor in vendors.values()] == [[], []]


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


@pytest.fixture(params=["sandbox", "razorpay", "stripe"])
def any_gateway(request, vendors, shop, monkeypatch):
    if request.param in vendors:
        return choose(vendors[request.param])
    sandbox = OnSandbox(shop)
    monkeypatch.setitem(gateways.ADAPTERS, "sandbox", sandbox.connect)
    sandbox.sell()
    return sandbox
