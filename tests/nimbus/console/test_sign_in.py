import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from tenants.models import User
from tests.nimbus.console.pages import set_controls, url, words
from tests.people import Browser, error_code

APPROVALS = "/api/v1/tenants/nimbuspay/approvals"


@pytest.fixture
def sign_in(shop):
    login = shop.credentials["staff"]["finance_lead"]

    def with_password():
        browser = Browser()
        browser.post("/accounts/login/", {"login": login["email"], "password": login["password"]})
        return browser

    return with_password


def code(secret):
    return {"code": format_hotp_value(hotp_value(secret, int(time.time()) // 30))}


def set_up_totp(browser, shop):
    browser.post("/accounts/reauthenticate/", {"password": shop.credentials["staff"]["finance_lead"]["password"]})
    secret = browser.get("/accounts/2fa/totp/activate/").context["form"].secret
    browser.post("/accounts/2fa/totp/activate/", code(secret))
    return secret


def test_a_tenant_can_require_totp_of_the_console_and_the_api(shop, acme, sign_in, clock):
    browser, older_session = sign_in(), sign_in()
    set_controls(shop, requires_totp="on")

    assert browser.get(url("approvals:queue"))["Location"].startswith("/accounts/2fa/totp/activate/")
    assert error_code(browser.get(APPROVALS), 403) == "totp_required"
    assert acme.staff("finance_lead").approvals() == []

    secret = set_up_totp(browser, shop)
    assert browser.get(url("approvals:queue")).status_code == browser.get(APPROVALS).status_code == 200
    assert len(shop.audit(action="staff.totp_added")) == 1

    assert error_code(older_session.get(APPROVALS), 403) == "totp_required"
    clock.skip(minutes=1)
    older_session.post(older_session.get(url("approvals:queue"))["Location"], code(secret))
    assert older_session.get(APPROVALS).status_code == 200

    clock.skip(minutes=1)
    newcomer = sign_in()
    assert newcomer.get(APPROVALS).status_code == 401
    newcomer.post("/accounts/2fa/authenticate/", code(secret))
    assert newcomer.get(APPROVALS).status_code == 200

    clock.skip(minutes=1)
    newcomer.post("/accounts/2fa/reauthenticate/", code(secret))
    assert "cannot deactivate" in words(newcomer.post("/accounts/2fa/totp/deactivate/"))
    assert Authenticator.objects.filter(type="totp").exists()


def test_totp_secrets_are_encrypted_at_rest(shop, sign_in):
    secret = set_up_totp(sign_in(), shop)

    assert secret not in Authenticator.objects.get(type="totp").data["secret"]


def test_staff_cannot_change_the_address_that_their_refunds_are_raised_under(sign_in):
    browser = sign_in()

    for action in ("action_add", "action_primary"):
        browser.post("/accounts/email/", {"email": "someone.else@example.com", action: ""})

    assert not User.objects.filter(email="someone.else@example.com").exists()


def test_one_click_sign_in_exists_only_in_the_demo(db, settings):
    browser, choice = Browser(), {"tenant": "acme", "role": "auditor", "next": "//elsewhere.example/"}
    assert "Try the demo" not in words(browser.get("/accounts/login/"))
    assert browser.post("/accounts/demo/", choice).status_code == 404

    settings.NIMBUS_DEMO = True
    assert "Try the demo" in words(browser.get("/accounts/login/"))
    assert browser.post("/accounts/demo/", choice | {"role": "admin"}).status_code == 404
    assert browser.post("/accounts/demo/", choice)["Location"] == browser.get("/")["Location"] == "/console/acme/"
