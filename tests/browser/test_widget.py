"""The widget on a shop's own site, at another origin, on a phone. Screenshots go to test-results/."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import servers
from tests.conftest import PRIYA_ASKS
from tests.installs import ROOT, LiveStaff

pytestmark = pytest.mark.slow

PAGE = """<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Shop</title><link rel="stylesheet" href="/shop.css"><main><h1>Our shop</h1></main>
<script async src="{nimbus}/widget.js" data-tenant="nimbuspay" data-token-url="/token"></script>"""
HOSTILE_CSS = "html { font-size: 40px } * { color: #900 !important; letter-spacing: 3px } button { display: none }"


class Site(ThreadingHTTPServer):
    """A merchant's server. `tokens` are handed out in turn, the last one for ever; None is a guest."""

    def __init__(self, nimbus):
        super().__init__(("127.0.0.1", 0), Handler)
        self.nimbus, self.tokens, self.url = nimbus, [None], f"http://localhost:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        if self.path == "/token":
            token = site.tokens.pop(0) if site.tokens[1:] else site.tokens[0]
            kind, body = "application/json", json.dumps({"token": token})
        elif self.path == "/shop.css":
            kind, body = "text/css", HOSTILE_CSS
        else:
            kind, body = "text/html", PAGE.format(nimbus=site.nimbus)
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Security-Policy", f"default-src 'self' {site.nimbus}; style-src 'self'")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *args):
        pass


@contextmanager
def merchant_site(demo):
    with Site(demo.url) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        admin = LiveStaff(demo.shop().connect({}), "nimbuspay", **demo.demo["admin"]).http
        route = "/admin/agent/widgetsettings/add/"
        form = {
            "tenant": re.search(r'value="(\d+)"[^>]*>NimbusPay<', admin.get(route).text)[1],
            "origins": site.url,
            "colour": "#0f766e",
            "guests_may_sign_in": "on",
            "csrfmiddlewaretoken": admin.cookies["csrftoken"],
        }
        assert admin.post(route, data=form).status_code == 302
        yield site
        site.shutdown()


class Widget:
    def __init__(self, page):
        self.page, self.log, self.box = page, page.get_by_role("log"), page.locator("nimbus-chat textarea")

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def say(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def shows(self, text, times=1):
        expect(self.log.get_by_text(text)).to_have_count(times)


def look_at(page, name, **options):
    page.screenshot(path=ROOT / "test-results" / f"{name}.png", **options)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert found.violations_count == 0, found.generate_report()


def test_the_widget_on_a_shops_site(demo, new_page):
    shop, widget = demo.shop(), Widget(new_page(360, 720, has_touch=True))
    with merchant_site(demo) as site:
        widget.page.goto(site.url)
        a_guest_signs_in_and_is_refunded(widget, shop)
        the_next_customer_sees_nothing_of_hers(widget, shop, site)
        a_bad_connection_loses_and_doubles_nothing(widget)
        a_person_takes_over_and_hands_back(widget, new_page(), demo)
        an_expired_token_is_renewed_and_the_language_follows(widget, shop, site)
        signing_out_clears_everything(widget, site)
        a_guest_who_signs_out_leaves_no_token_that_works(widget, shop)
        with_nimbus_down_the_page_is_unharmed(widget)


def a_guest_signs_in_and_is_refunded(widget, shop):
    page = widget.page
    widget.tap("Chat about a refund")
    expect(page.get_by_text("Automated refund assistant")).to_have_css("letter-spacing", "normal")
    widget.tap("How many days do I have to ask for a refund?")
    widget.shows("21 calendar days")

    widget.say(PRIYA_ASKS)
    page.get_by_label("Your email address").fill("priya@example.com")
    widget.tap("Email me a code")
    page.get_by_label("Six-digit code").fill("1")
    widget.tap("Continue")
    expect(page.get_by_role("alert")).to_contain_text("That code is wrong")
    look_at(page, "widget-guest")
    page.reload()  # as a phone may, while its owner looks for the email
    widget.say(re.search(r"code is (\d{6})", shop.http.get("/demo/mail").text)[1])  # in the wrong box

    widget.shows("Waiting for you")  # she did not have to ask again
    look_at(page, "widget-card")
    page.get_by_role("button", name="Confirm refund").dblclick()
    widget.shows("We have refunded ₹6,400")
    widget.box.fill("half a thou")
    page.reload()
    widget.shows("We have refunded ₹6,400")
    widget.shows(PRIYA_ASKS)
    expect(widget.log.get_by_text("Refunded", exact=True)).to_be_visible()
    expect(widget.box).to_have_value("half a thou")
    assert (shop.paid(), page.context.cookies()) == ([6_400_00], [])


def the_next_customer_sees_nothing_of_hers(widget, shop, site):
    shop.post_order("K-2", 800_00, email="karthik@example.com")
    site.tokens = [shop.token("karthik@example.com")]
    widget.page.reload()

    widget.tap("I want a refund")
    widget.shows("Which order is this about?")
    widget.shows("448100", 0)
    expect(widget.box).to_have_value("")
    assert "priya" not in widget.page.evaluate("JSON.stringify(sessionStorage)")
    look_at(widget.page, "widget-orders")
    widget.page.get_by_role("button", name="Order 339182").click()
    widget.tap("It arrived late")
    widget.shows("25 days ago")


def a_bad_connection_loses_and_doubles_nothing(widget):
    page = widget.page

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    widget.box.fill("नमस")
    widget.box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(widget.box).to_have_value("नमस")

    page.route("**/messages", lambda route: route.abort())
    widget.say("I want to appeal <img src=x>")
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    page.unroute("**/messages")
    page.route("**/messages", lose_the_reply, times=1)
    page.reload()

    widget.shows("Your case number")
    widget.shows("I want to appeal <img src=x>")
    expect(page.get_by_role("alert")).to_have_count(0)


def a_person_takes_over_and_hands_back(widget, console, demo):
    login = demo.demo["tenants"]["nimbuspay"]["staff"]["support"]
    cookies = LiveStaff(demo.shop().connect({}), "nimbuspay", **login).http.cookies
    console.context.add_cookies([{"name": name, "value": value, "url": demo.url} for name, value in cookies.items()])
    console.goto(f"{demo.url}/console/nimbuspay/inbox/")
    look_at(console, "inbox")
    console.locator(".row-link").click()
    console.get_by_role("button", name="Take over").click()
    expect(widget.page.get_by_text("You are chatting with a person")).to_be_visible()

    reply = console.get_by_label("Your reply")
    reply.fill("Hello Karthik, this is Anu.")
    widget.say("Is anyone there?")
    expect(console.get_by_text("Is anyone there?")).to_be_visible()
    expect(reply).to_be_focused()
    console.get_by_role("button", name="Send reply").click()
    widget.shows("Hello Karthik, this is Anu.")
    expect(widget.log.locator(".message").nth(-2)).to_contain_text("Is anyone there?")
    look_at(widget.page, "widget-person")
    look_at(console, "inbox-case")
    console.set_viewport_size({"width": 390, "height": 1400})
    look_at(console, "inbox-case-phone")

    console.get_by_role("button", name="Hand back and close").click()
    expect(console.get_by_text("Nobody is waiting")).to_be_visible()
    widget.shows("back with the automated assistant")


def an_expired_token_is_renewed_and_the_language_follows(widget, shop, site):
    site.tokens = [shop.token("karthik@example.com", exp=1), shop.token("karthik@example.com")]
    widget.page.reload()

    widget.say("K-2 ஆர்டர் தாமதமாக வந்தது, பணத்தைத் திருப்பித் தாருங்கள்")
    expect(widget.page.get_by_role("button", name="உறுதிப்படுத்து")).to_be_visible()
    look_at(widget.page, "widget-tamil")


def signing_out_clears_everything(widget, site):
    site.tokens = [None]
    widget.page.evaluate("Nimbus.signOut()")

    expect(widget.page.locator("nimbus-chat .message")).to_have_count(0)
    assert not re.search("karthik|conv_", widget.page.evaluate("JSON.stringify(sessionStorage)"))
    expect(widget.page.get_by_role("button", name="I want a refund")).to_be_visible()
    widget.box.press("Escape")
    expect(widget.page.get_by_role("button", name="Chat about a refund")).to_be_focused()


def a_guest_who_signs_out_leaves_no_token_that_works(widget, shop):
    page = widget.page
    widget.tap("Chat about a refund")
    widget.tap("I want a refund")
    page.get_by_label("Your email address").fill("suresh@example.com")
    widget.tap("Email me a code")
    expect(page.get_by_label("Six-digit code")).to_be_visible()
    widget.say(re.search(r"code is (\d{6})", shop.http.get("/demo/mail").text)[1])
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    token = page.evaluate("JSON.parse(sessionStorage['nimbus:nimbuspay']).guestToken")
    thief = shop.connect({"Authorization": f"Bearer {token}"})

    widget.tap("Sign out")

    servers.wait_until(lambda: thief.get("/api/v1/conversations/none").status_code == 401, "the token is revoked")
    widget.box.press("Escape")


def with_nimbus_down_the_page_is_unharmed(widget):
    page, attempts = widget.page, []
    page.route("**/api/v1/**", lambda route: (attempts.append(route), route.abort()))
    page.reload()
    servers.wait_until(lambda: page.title() and len(attempts) > 1, "the widget has tried twice")

    expect(page.locator("nimbus-chat")).to_have_count(0)
    expect(page.get_by_role("heading", name="Our shop")).to_be_visible()
    page.unroute("**/api/v1/**")
    expect(page.get_by_role("button", name="Chat about a refund")).to_be_visible()
