"""The settings page says that Claude is in use only if its last call says so."""

import pytest
from cryptography.fernet import Fernet

from tests.agent.planners.support import reading
from tests.fakes.messages_api import error

PAGE = "/console/nimbuspay/settings/claude/"
HELLO = reading(remark="greeting")
WORKS = "Claude, with your own key"


@pytest.fixture
def owner(shop):
    return shop.staff("owner").http


def test_a_key_is_untested_then_refused_and_its_replacement_starts_afresh(owner, priya, claude):
    owner.post(PAGE, {"key": "a-mistyped-key"})
    untested = owner.get(PAGE).text
    priya.say("hello")
    refused = owner.get(PAGE).text
    owner.post(PAGE, {"key": claude.key})
    replaced = owner.get(PAGE).text
    claude.script(HELLO)
    priya.say("hello")

    assert [WORKS in page for page in (untested, refused, replaced, owner.get(PAGE).text)] == [False] * 3 + [True]
    assert ["Not tested" in page for page in (untested, refused, replaced)] == [True, False, True]
    assert "401 (authentication_error)" in refused


def test_the_platforms_key_is_judged_alike_and_by_this_tenants_calls(owner, priya, acme, claude):
    claude.script(HELLO, error(402, message="About Priya."), HELLO)

    priya.say("hello")
    assert "Claude, with the platform" in owner.get(PAGE).text
    priya.say("hello")
    acme.chat("priya@example.com").say("hello")

    page = owner.get(PAGE).text
    assert ["402" in page, "Claude, with the platform" in page, "About Priya" in page] == [True, False, False]


def test_a_key_that_cannot_be_decrypted_is_named(owner, settings):
    owner.post(PAGE, {"key": "dummy-key"})
    settings.NIMBUS_VAULT_KEYS = [Fernet.generate_key().decode()]

    assert "can’t be decrypted" in owner.get(PAGE).text
