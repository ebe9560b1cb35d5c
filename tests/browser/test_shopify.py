"""From an invitation to a shopper's refund in the store. After `create_tenant`, everything is done in a browser."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2
import pytest
from playwright.sync_api import expect

from tests import servers
from tests.browser.test_onboarding import SLUG, follow, invite_a_reviewer, join, press
from tests.browser.test_widget import Widget, look_at
from tests.fakes.receiver import Receiver
from tests.fakes.shopify.orders import Line, Parcel
from tests.installs import Install
from tests.nimbus.onboarding.support import link_in

pytestmark = pytest.mark.slow


class Storefront(BaseHTTPRequestHandler):
    """The theme with the snippet in it, and the app proxy, for a shopper who is signed in."""

    def do_GET(self):
        shop = self.server
        if self.path.startswith("/apps/nimbus/"):
            url = shop.proxy_url + self.path.removeprefix("/apps/nimbus")
            body = httpx2.get(url, params=shop.store.proxied(shop.shopper), trust_env=False).text
        else:
            body = (
                f'<!doctype html><html lang="en"><title>Kettles</title><main><h1>Kettle & Co</h1></main>{shop.snippet}'
            )
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        """Keep the tests' output clean."""


def test_an_owner_goes_live_and_a_shopper_is_refunded_for_one_item(tmp_path, new_page, fake_store):
    lines = [Line("Copper kettle", 2_400_00), Line("Tea mug", 600_00)]
    parcels = [Parcel(lines, "DELIVERED", time.time() - 86_400)]
    order = fake_store.sell("#1001", lines, email="asha@example.com", shipping=80_00, parcels=parcels)
    fake_store.sell("#1002", email=None)
    install = Install(tmp_path, NIMBUS_SHOPIFY_BASE_URL=fake_store.url, NIMBUS_PRIVATE_HOSTS="127.0.0.1")
    made = install.run("create_tenant", SLUG, "--name", "Kettle & Co", "--owner", "meera@example.com")

    with install.serving("serve"), ThreadingHTTPServer(("127.0.0.1", 0), Storefront) as site, Receiver() as receiver:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        fake_store.storefront = f"http://127.0.0.1:{site.server_port}"
        site.store, site.shopper = fake_store, fake_store.sign_up("asha@example.com")
        owner = join(new_page(), install.url + link_in(made.stdout))
        look_at(owner, "shopify-offer")
        reviewer = join(new_page(), invite_a_reviewer(owner))
        site.proxy_url, site.snippet = connect(owner, fake_store)
        secret = add_a_webhook(owner, receiver)

        widget = Widget(new_page())
        widget.page.goto(fake_store.storefront)
        widget.page.locator("nimbus-chat").get_by_role("button").first.click()
        widget.say("The tea mug is missing from order 1001. Please refund it.")
        widget.page.locator(".card button.primary").click()
        expect(widget.log).to_contain_text("review")
        reviewer.reload()
        reviewer.get_by_role("row", name="1001").locator(".row-link").click()
        reviewer.get_by_role("button", name="Approve and pay ₹600").click()

        expect(widget.log).to_contain_text("refunded ₹600 for order #1001")
        look_at(widget.page, "shopify-widget")
        assert (fake_store.paid(), order.refunds[0].units) == ([600_00], {lines[1].id: 1})
        servers.wait_until(lambda: "refund.processed" in receiver.types, "the shop has heard")
        assert receiver.events(secret)[-1]["data"]["amount_paise"] == 600_00
        follow(owner, "Settings")
        expect(owner.get_by_text("4 of 5 done")).to_be_visible()
        site.shutdown()


def connect(owner, store):
    follow(owner, "Settings", "Connect Shopify")
    proxy_url = owner.locator("li .once").last.inner_text()
    owner.get_by_label("Store address").fill(store.domain)
    owner.get_by_label("Client id").fill(store.keys["client_id"])
    owner.get_by_label("Client secret").fill(store.keys["client_secret"])
    store.scopes.remove("read_products")
    press(owner, "Connect")
    expect(owner.get_by_text("The app lacks read_products")).to_be_visible()
    look_at(owner, "shopify-connect")
    store.scopes.append("read_products")
    press(owner, "Connect")
    expect(owner.get_by_text("Up to date")).to_be_visible()
    expect(owner.get_by_role("row", name="#1002")).to_contain_text("no email address")
    look_at(owner, "shopify-connected")
    owner.once("dialog", lambda dialog: dialog.accept())
    press(owner, "Go live")
    expect(owner.get_by_text("New refunds move real money")).to_be_visible()
    return proxy_url, owner.locator("#snippet").inner_text()


def add_a_webhook(owner, receiver):
    follow(owner, "Webhooks")
    owner.get_by_label("Address").fill(receiver.url)
    look_at(owner, "webhooks")
    press(owner, "Add the webhook")
    secret = owner.locator(".notice .once").inner_text()
    press(owner, "Send a test")
    expect(owner.locator("tr", has_text="webhook.test")).to_contain_text("Delivered")
    look_at(owner, "webhooks-log")
    return secret
