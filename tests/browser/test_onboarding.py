"""From an empty data folder to a first approved refund. After `create_tenant`, everything is done in a browser."""

import threading
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser import test_widget
from tests.browser.test_widget import Site, Widget, look_at
from tests.installs import Install, LiveShop
from tests.nimbus.onboarding.support import PASSWORD, link_in
from tests.refunds.imports.files import plain

pytestmark = pytest.mark.slow

SLUG = "kettles"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name, exact=True).click()


def join(page, link):
    page.goto(link)
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.get_by_label("Type it again").fill(PASSWORD)
    press(page, "Create my account")
    return page


def test_a_new_tenant_gets_to_its_first_approved_refund(tmp_path, new_page, monkeypatch):
    monkeypatch.setattr(test_widget, "PAGE", test_widget.PAGE.replace("nimbuspay", SLUG))
    install = Install(tmp_path)  # the test settings point every vendor at loopback
    made = install.run("create_tenant", SLUG, "--name", "Kettle & Co", "--owner", "meera@example.com")
    assert made.returncode == 0, made.stderr

    with install.serving("serve"), Site(install.url) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        owner = join(new_page(), install.url + link_in(made.stdout))
        expect(owner.get_by_text("0 of 5 done")).to_be_visible()
        reviewer = join(new_page(), invite_a_reviewer(owner))
        import_an_order(owner)
        credentials = set_up_the_widget(owner, site) | make_an_api_key(owner)
        shop = LiveShop(install.url, SLUG, credentials)
        follow(owner, "Settings")
        expect(owner.get_by_text("3 of 5 done")).to_be_visible()
        look_at(owner, "onboarding-checklist")

        site.tokens, widget = [shop.token("asha@example.com")], Widget(new_page())
        widget.page.goto(site.url)
        widget.page.locator("nimbus-chat").get_by_role("button").first.click()
        widget.say("Order 1001 came very late. Please refund it.")
        widget.page.locator(".card button.primary").click()
        expect(widget.log).to_contain_text("review")
        assert shop.paid() == []

        reviewer.reload()
        reviewer.get_by_role("row", name="1001").locator(".row-link").click()
        reviewer.get_by_role("button", name="Approve and pay ₹6,400").click()

        expect(widget.log).to_contain_text("refunded ₹6,400 for order 1001")
        assert shop.paid() == [6_400_00]
        a_refused_gateway_form_keeps_its_secrets(owner)
        site.shutdown()


def invite_a_reviewer(owner):
    follow(owner, "Manage the team")
    owner.get_by_label("Email").fill("ravi@example.com")
    owner.get_by_label("Finance lead").check()
    press(owner, "Make an invitation link")
    link = owner.locator(".once").inner_text()
    look_at(owner, "onboarding-team")
    return link


def import_an_order(owner):
    follow(owner, "Settings")
    owner.get_by_role("main").get_by_role("link", name="Import orders").click()
    content = plain({"placed_at": f"{datetime.now(UTC) - timedelta(days=2):%Y-%m-%d}"}).encode()
    owner.get_by_label("Export file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})
    press(owner, "Upload and preview")
    press(owner, "Import 1 order")
    expect(owner.get_by_text("The import is done")).to_be_visible()


def set_up_the_widget(owner, site):
    follow(owner, "Settings", "Set up the widget")
    owner.get_by_label("Allowed sites").fill(site.url)
    press(owner, "Save the widget")
    expect(owner.get_by_text("settings are saved")).to_be_visible()
    follow(owner, "Get the tag and secret")
    press(owner, "Make a new secret")
    return {"widget_secret": owner.locator(".notice code").inner_text()}


def make_an_api_key(owner):
    follow(owner, "Settings", "API keys")
    owner.get_by_label("Name").fill("Shop server")
    press(owner, "Make a key")
    return {"api_key": owner.locator(".once").inner_text()}


def a_refused_gateway_form_keeps_its_secrets(owner):
    follow(owner, "Choose the gateway", "Razorpay")
    for label, value in {"Key id": "not a key", "Secret key": "dummy", "Webhook secret": "dummy"}.items():
        owner.get_by_label(label).fill(value)
    press(owner, "Pay refunds through Razorpay")
    expect(owner.get_by_text("a character that no key has")).to_be_visible()
    expect(owner.get_by_label("Secret key")).to_have_value("dummy")
