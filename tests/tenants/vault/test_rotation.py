# ruff: noqa: F811 (a fixture is imported)
import re

import pytest
from cryptography.fernet import Fernet
from django.apps import apps
from django.core.management import CommandError

from tenants import vault
from tenants.audit import exports as audit_exports
from tenants.jobs import outbox
from tenants.scope import all_tenants
from tests.conftest import PRIYA_ASKS
from tests.nimbus.console.test_sign_in import (
    APPROVALS,
    code,
    set_up_totp,
    sign_in,  # noqa: F401
)
from tests.nimbus.privacy.conftest import Owner, scan
from tests.refunds.gateways.support import command


def new_key():
    return Fernet.generate_key().decode()


def every_ciphertext():
    """From every column, so that a new place for secrets which rotation does not know of shows here."""
    with all_tenants():
        rows = [row for model in apps.get_models() for row in model._base_manager.values_list()]
    return re.findall(r"gAAAAA[\w=-]{60,}", str(rows))


def test_after_a_rotation_everything_works_without_the_old_key(
    shop, acme, sign_in, broker, clock, settings, mailoutbox
):
    totp_secret, signer = set_up_totp(sign_in(), shop), audit_exports.public_key()
    broker.deliveries = 0
    outbox.queue(key="code", to="meera@example.com", subject="Code", body=outbox.HIDDEN, secret="481516")
    broker.deliveries = 1
    key, count = new_key(), len(every_ciphertext())
    settings.NIMBUS_VAULT_KEYS = [key, *settings.NIMBUS_VAULT_KEYS]

    assert f"Encrypted again: {count}. " in command("rotate_vault_keys")[0]
    assert "Encrypted again: 0. " in command("rotate_vault_keys")[0]

    settings.NIMBUS_VAULT_KEYS = [key]
    assert len(list(map(vault.unseal, every_ciphertext()))) == count
    clock.wait(minutes=1)
    assert "481516" in [message.body for message in mailoutbox]
    browser = sign_in()
    browser.post("/accounts/2fa/authenticate/", code(totp_secret))
    assert browser.get(APPROVALS).status_code == 200
    shop.chat("priya@example.com").refund(PRIYA_ASKS)
    assert (shop.paid(), audit_exports.public_key()) == ([6_400_00], signer)
    assert [event["data"]["kept_in"] for event in shop.audit(action="vault.rotated")] == ["credential", "email"]
    assert len(acme.audit(action="vault.rotated")) == 1


@pytest.mark.sqlite_only
def test_a_secret_that_no_key_opens_is_reported_and_left_alone(tenant, settings):
    before = every_ciphertext()
    settings.NIMBUS_VAULT_KEYS = [new_key()]

    with pytest.raises(CommandError, match=f"No key opens {len(before)} of the secrets"):
        command("rotate_vault_keys")

    assert every_ciphertext() == before


@pytest.mark.sqlite_only
def test_a_customer_stays_erased_after_the_secret_key_changes(shop, settings):
    Owner(shop.staff("owner")).erase("suresh@example.com")
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "a new key", [settings.SECRET_KEY]

    shop.post_order("7001", 500_00, email="suresh@example.com")

    assert scan("suresh@example.com") == set()
