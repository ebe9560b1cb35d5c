"""The vendors' fakes, for any test that names one."""

import pytest

from integrations.shopify import client
from tests.fakes.razorpay import FakeRazorpay
from tests.fakes.shopify import FakeShopify, schema
from tests.fakes.stripe import FakeStripe
from tests.refunds.gateways.support import OnShopify, OnVendor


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


@pytest.fixture(scope="session")
def shopify_server():
    with FakeShopify() as fake:
        yield fake


@pytest.fixture
def fake_store(shopify_server, settings, monkeypatch):
    """A request that the schema or the store finds wrong fails the test, as does one for too much money."""
    schema.load()
    shopify_server.reset()
    settings.NIMBUS_SHOPIFY_BASE_URL = shopify_server.url
    monkeypatch.setattr(client, "_buckets", {})
    yield shopify_server
    assert (shopify_server.mistakes, shopify_server.excess) == ([], [])


@pytest.fixture
def store(shop, fake_store):
    """Not yet connected."""
    return OnShopify(shop, fake_store)
