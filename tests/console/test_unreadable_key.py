import pytest

from tenants import vault
from tenants.models import Credential
from tests.console.pages import read, words
from tests.people import Browser


@pytest.fixture(autouse=True)
def unreadable_claude_key(tenant):
    vault.put(tenant.pk, scope=vault.ANTHROPIC_KEY, secret="dummy_key", actor="system")
    Credential.objects.filter(scope=vault.ANTHROPIC_KEY).update(ciphertext="under a key that is lost")


def test_the_switches_and_the_page_that_replaces_the_key_still_open(shop):
    owner = shop.staff("owner")

    assert "Approved refunds wait" in read(owner, "console:overview")
    assert "Claude" in read(owner, "onboarding:claude")


def test_the_sample_shop_still_opens(settings):
    settings.NIMBUS_DEMO = True

    assert "Priya" in words(Browser().get("/demo/"))
