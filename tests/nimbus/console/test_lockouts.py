"""With production's own cache settings, and a Redis that refuses every connection."""

import runpy
import socket

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.db import connection

import nimbus.settings
from tenants import tasks
from tenants.access.rate_limits import SIGN_IN_TABLE
from tenants.models import User
from tests.nimbus.console.pages import words
from tests.nimbus.console.test_sign_in import code
from tests.people import Browser


@pytest.fixture
def login(shop, settings, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setenv("REDIS_URL", f"redis://127.0.0.1:{not_listening.getsockname()[1]}/0")
        monkeypatch.setenv("NIMBUS_SECRET_KEY", settings.SECRET_KEY)
        monkeypatch.setenv("NIMBUS_VAULT_KEYS", settings.NIMBUS_VAULT_KEYS[0])
        monkeypatch.setenv("NIMBUS_BASE_URL", settings.NIMBUS_BASE_URL)
        settings.CACHES = runpy.run_path(nimbus.settings.__file__)["CACHES"]
        lead = shop.credentials["staff"]["finance_lead"]
        yield {"login": lead["email"], "password": lead["password"]}


def test_staff_sign_in_and_a_code_still_works_only_once(login):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(User.objects.get(email=login["login"]), secret)
    once, statuses = code(secret), []

    for browser in (Browser(), Browser()):
        browser.post("/accounts/login/", login)
        browser.post("/accounts/2fa/authenticate/", once)
        statuses.append(browser.get("/console/nimbuspay/").status_code)

    assert statuses == [200, 302]


def test_a_lockout_holds_until_it_ends_and_is_then_tidied_away(login, clock):
    for _ in range(5):
        Browser().post("/accounts/login/", login | {"password": "a guess"})
    tasks.tidy()
    assert "Too many failed login attempts" in words(Browser().post("/accounts/login/", login))

    clock.skip(minutes=6)
    tasks.tidy()

    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {SIGN_IN_TABLE}")
        assert cursor.fetchall() == []
    assert Browser().post("/accounts/login/", login).status_code == 302
