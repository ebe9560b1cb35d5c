import pytest

from agent.chat import identity
from tenants import vault
from tenants.audit import exports as audit_exports
from tenants.models import Credential
from tests.nimbus.console.pages import read, url, words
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


@pytest.mark.parametrize(
    ("page", "scope"), [("console:chain", audit_exports.SIGNING_KEY), ("agent:embedding", identity.PREVIOUS_SECRET)]
)
def test_a_page_that_needs_a_lost_secret_names_it(shop, tenant, page, scope):
    vault.put(tenant.pk, scope=scope, secret="dummy_key", actor="system")
    Credential.objects.filter(scope=scope).update(ciphertext="under a key that is lost")

    shown = words(shop.staff("owner").http.get(url(page)), status=503)

    assert f"No key in NIMBUS_VAULT_KEYS opens the “{scope}” credential." in shown
