"""A guest's words and sign-in, and rating a chat, on a phone. Screenshots go to test-results/."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.test_widget import Widget, look_at, merchant_site
from tests.installs import Install

pytestmark = pytest.mark.slow

POLICY = "How many days do I have to ask for a refund?"


@pytest.fixture(scope="module")
def served(loaded_folder, tmp_path_factory):
    install = Install(shutil.copytree(loaded_folder, tmp_path_factory.mktemp("guests") / "data"))
    with install.serving(), merchant_site(install) as site:
        yield install.shop(), site


class Guest(Widget):
    """Keeps every text that the page sends as a question or a message, and every call to a conversation."""

    def __init__(self, page, shop, site):
        super().__init__(page)
        self.shop, self.site, self.asked, self.sent, self.calls = shop, site, [], [], []
        page.on("request", self.record)
        page.goto(site.url)
        self.tap("Chat about a refund")

    def record(self, request):
        route = request.url.rpartition("/")[2]
        if request.method == "POST" and route in ("questions", "messages"):
            (self.asked if route == "questions" else self.sent).append(request.post_data_json["text"])
        if "/conversations/" in request.url:
            self.calls.append(request.method)

    def ask(self, *texts):
        for text in texts:
            before = self.log.locator(".agent").count()
            self.say(text)
            expect(self.log.locator(".agent")).to_have_count(before + 1)

    def code_for(self, address):
        expect(self.page.get_by_text(f"We have sent a code to {address}.")).to_be_visible()
        return re.search(r"code is (\d{6})", self.shop.http.get("/demo/mail").text)[1]

    def has_in_the_conversation(self, texts):
        expect(self.page.get_by_role("button", name="Add a photo")).to_be_visible()
        expect(self.log.locator(".customer:not(.unsent) .bubble")).to_have_text(texts)


@pytest.fixture
def new_guest(served, new_page):
    shop, site = served
    site.tokens = [None]
    return lambda **look: Guest(new_page(360, 720, has_touch=True, **look), shop, site)


def test_what_needed_a_sign_in_survives_it_and_reloads_as_one_message(new_guest):
    guest, typed = new_guest(), ["Hello", POLICY, "I want a refund", "Order 700100 arrived very late"]
    guest.shop.post_order("700100", 900_00, email="anil@example.com")
    guest.ask(*typed[:3])
    guest.page.reload()
    guest.ask(typed[3])
    guest.say("anil@example.com")
    code = guest.code_for("anil@example.com")
    guest.page.reload()
    guest.box.fill("and one more thi")
    guest.page.get_by_label("Six-digit code").fill(code)
    guest.tap("Continue")

    replayed = ["\n".join(typed[2:])]
    guest.has_in_the_conversation(replayed)
    assert (guest.asked, guest.sent, guest.calls[0]) == (typed, replayed, "POST")
    expect(guest.box).to_have_value("and one more thi")


def test_a_reload_in_the_middle_of_the_replay_loses_and_doubles_nothing(new_guest):
    guest, typed = new_guest(), ["Hello", "I want a refund", POLICY]
    guest.ask(*typed)
    guest.say("my email is bela@example.com")
    code = guest.code_for("bela@example.com")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    guest.page.route("**/messages", lose_the_reply)
    guest.say(code)
    expect(guest.page.get_by_role("alert")).to_contain_text("Reconnecting")
    guest.page.unroute_all(behavior="wait")
    guest.page.reload()

    guest.has_in_the_conversation(["I want a refund"])


@pytest.mark.parametrize(
    ("written", "left"),
    [("{0}{1}", []), ("{0} {1}.", []), ("My code is {0}-{1}", []), ("{0}{1} and it was torn", ["and it was torn"])],
)
def test_an_address_and_a_code_work_in_the_chat_box_and_are_never_sent_on(new_guest, written, left):
    guest, address = new_guest(), f"chitra{len(written)}@example.com"
    guest.say("mistyped@example.com")  # before anyone has asked for it
    guest.code_for("mistyped@example.com")
    guest.say(address)
    code = guest.code_for(address)
    guest.say(f"{(int(code) + 1) % 10**6:06}")
    expect(guest.page.get_by_role("alert")).to_contain_text("That code is wrong")
    guest.tap("Change the address or get a new code")

    guest.say(written.format(code[:3], code[3:]))
    expect(guest.page.get_by_role("button", name="Sign out")).to_be_visible()
    guest.say(code)
    guest.say("Hello")

    guest.has_in_the_conversation([*left, "Hello"])
    assert (guest.asked, guest.sent) == ([], [*left, "Hello"])
    assert not re.search(rf"\b{code}\b", guest.page.evaluate("JSON.stringify(sessionStorage)"))


def test_an_order_number_or_somebody_elses_address_is_an_ordinary_message(new_guest):
    guest = new_guest()
    typed = ["I want a refund", "I wrote to care@example.com last week and nobody answered", "Order 700200 was late"]
    guest.ask(*typed[:2])
    guest.say("dev@example.com")
    guest.code_for("dev@example.com")
    guest.ask(typed[2], "700200")

    assert guest.asked == [*typed, "700200"]
    assert "care@example.com" not in guest.shop.http.get("/demo/mail").text


def test_a_guests_words_survive_signing_in_to_the_shop(new_guest):
    guest, typed = new_guest(), ["Hello", "I want a refund"]
    guest.ask(*typed)

    guest.site.tokens = [guest.shop.token("esha@example.com")]
    guest.page.reload()

    guest.has_in_the_conversation(["I want a refund"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_finished_chat_is_rated_with_one_tap(served, new_guest, scheme):
    shop, site = served
    number, address = {"light": "700300", "dark": "700400"}[scheme], f"{scheme}@example.com"
    shop.post_order(number, 1_200_00, email=address)
    site.tokens = [shop.token(address)]
    customer = new_guest(color_scheme=scheme)
    good, bad = (customer.page.get_by_role("button", name=name, exact=True) for name in ("Good", "Bad"))

    customer.say(f"Order {number} arrived very late. I'd like a refund.")
    customer.shows("Waiting for you")
    expect(good).to_have_count(0)
    customer.tap("Confirm refund")
    customer.shows("We have refunded ₹1,200")
    expect(good).to_be_in_viewport()
    look_at(customer.page, f"widget-rate-{scheme}")

    bad.click()
    expect(bad).to_have_attribute("aria-pressed", "true")
    good.press("Enter")
    expect(good).to_have_attribute("aria-pressed", "true")
    expect(good).to_be_focused()
    customer.page.reload()
    expect(customer.page.get_by_role("button", pressed=True)).to_have_text("Good")
    look_at(customer.page, f"widget-rated-{scheme}")
