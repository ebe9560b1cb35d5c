"""Each of Loom's cases is finished on a phone, by its customer and its staff."""

import csv
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.test_widget import look_at
from tests.refunds.claims.support import shipment
from tests.waits.support import picture

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 844, "has_touch": True}


class Ananya:
    def __init__(self, page, demo):
        self.page, self.chat = page, page.get_by_role("dialog")
        page.goto(f"{demo.url}/demo/?as=ananya")
        page.get_by_role("button", name="Chat about a refund").click()
        expect(self.chat.get_by_role("button", name="Add a photo").first).to_be_visible()

    def say(self, text):
        self.chat.get_by_label("Message").fill(text)
        self.chat.get_by_role("button", name="Send", exact=True).click()

    def tap(self, *labels):
        for label in labels:
            self.chat.locator(".choices, .card").get_by_role("button", name=label, exact=True).click()

    def hears(self, words):
        expect(self.chat.get_by_text(words).last).to_be_visible()

    def attach(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.tap("Add a photo")
        chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": content})


@pytest.fixture
def ananya(demo, new_page):
    return Ananya(new_page(**PHONE), demo)


@pytest.fixture
def staff(demo, new_page):
    def opening(role, section):
        page = new_page(**PHONE)
        page.goto(f"{demo.url}/accounts/login/")
        page.get_by_role("form", name="Loom").get_by_role("button", name=role).click()
        page.get_by_role("navigation", name="Console").get_by_role("link", name=section).click()
        return page

    return opening


def look(page, name):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        look_at(page, f"waits-{name}-{scheme}", full_page=not page.get_by_role("dialog").count())


def open_row(page, text):
    page.get_by_role("row", name=text).locator(".row-link").click()


def press(page, name):
    page.get_by_role("button", name=name).click()


def test_a_torn_item_with_a_photo(ananya):
    ananya.say("I want a refund for order 5002")
    ananya.tap("It arrived damaged", "Linen shirt (L)", "Confirm refund")
    ananya.hears("Waiting for a photo")
    ananya.attach("bill.jpg", b"%PDF-1.7")
    ananya.hears("That file is not a picture")
    look(ananya.page, "photo-asked")
    ananya.attach("huge.jpg", bytes(15_000_001))
    ananya.hears("15 MB")

    ananya.attach("IMG_1.jpg", picture("khaki", (4000, 3000)) + bytes(3_000_000))

    ananya.hears("We have refunded ₹899")
    expect(ananya.chat.get_by_role("img", name="Your photo")).to_be_visible()
    look(ananya.page, "photo-paid")


def test_a_reviewers_question_and_its_answer(demo, ananya, staff, new_page):
    ananya.say("I want a refund for order 5001")
    ananya.tap("It arrived damaged", "Indigo kurta (M)", "Confirm refund")
    ananya.attach("IMG_2.jpg", picture("indigo"))
    ananya.hears("Under review")
    lead = staff("Finance lead", "Approvals")
    open_row(lead, "5001")
    lead.get_by_role("radio", name="Ask").check()
    lead.get_by_label("Question").fill("Was the parcel torn too?")
    look(lead, "ask")
    press(lead, "Ask the customer")
    expect(lead.get_by_text("The deadline is paused")).to_be_visible()

    ananya.page = by_email = new_page(**PHONE)
    ananya.chat = by_email.get_by_role("dialog")
    by_email.goto(re.findall(r"Open the chat: (\S+)", mail(by_email, demo, "ananya"))[0])
    by_email.get_by_label("Your email address").fill("ananya@example.com")
    look(by_email, "email-link")
    press(by_email, "Email me a code")
    expect(by_email.get_by_label("Six-digit code")).to_be_visible()
    by_email.get_by_label("Six-digit code").fill(sign_in_code(demo))
    press(by_email, "Continue")
    ananya.hears("Was the parcel torn too?")
    ananya.say("No, only the kurta")
    ananya.hears("I have passed that to the team")
    look(by_email, "answered")

    lead.reload()
    expect(lead.locator("blockquote", has_text="No, only the kurta")).to_be_visible()
    expect(lead.get_by_role("img", name="The customer’s photo 1")).to_have_js_property("naturalWidth", 800)
    look(lead, "packet")
    press(lead, "Approve and pay ₹1,299")
    ananya.hears("We have refunded ₹1,299")


def mail(page, demo, who):
    return page.request.get(f"{demo.url}/demo/mail?as={who}").text()


def sign_in_code(demo):
    with closing(sqlite3.connect(demo.folder / "nimbus.sqlite3")) as database:
        [body] = database.execute("SELECT body FROM tenants_email WHERE key LIKE 'signin%'").fetchone()
    return re.search(r"\d{6}", body)[0]


def test_a_return_that_comes_back_in_part(demo, ananya, staff):
    shirts = {"id": "shirt", "name": "Linen shirt", "quantity": 2, "paid_paise": 1_798_00, "tags": []}
    parcel = shipment("delivered", delivered=1)
    demo.shop("loom").post_order("5006", 1_798_00, email="ananya@example.com", items=[shirts], shipments=[parcel])
    ananya.say("I want a refund for order 5006")
    ananya.tap("I want to return it", "2 × Linen shirt", "Confirm refund")
    ananya.hears("Loom Returns, Jaipur")
    look(ananya.page, "return-instructions")

    support = staff("Support", "Waiting")
    look(support, "returns")
    open_row(support, "5006")
    support.get_by_label("Linen shirt").fill("1")
    support.get_by_label("Note for the reviewer").fill("The other has been worn.")
    look(support, "receipt")
    press(support, "Record the return")
    ananya.hears("not all of it came back")

    lead = staff("Finance lead", "Approvals")
    open_row(lead, "5006")
    expect(lead.get_by_text("The other has been worn.")).to_be_visible()
    look(lead, "short-return")
    press(lead, "Approve and pay ₹849")
    ananya.hears("we have refunded ₹849")


def test_a_cancellation(demo, ananya, staff):
    ananya.say("I want to cancel my order 5003.")
    ananya.tap("Confirm refund")
    ananya.hears("Waiting to be cancelled")
    look(ananya.page, "cancelling")
    assert demo.shop("loom").paid("5003") == []

    support = staff("Support", "Waiting")
    open_row(support, "5003")
    look(support, "stop-order")
    press(support, "It is stopped")

    ananya.hears("We have refunded ₹2,578")


def test_a_cash_refund_from_upi_id_to_bank_reference(ananya, staff, tmp_path):
    ananya.say("I want a refund for order 5005")
    ananya.tap("I got the wrong item", "Confirm refund")
    ananya.hears("Waiting for payout details")
    ananya.chat.get_by_label("Bank account").check()
    look(ananya.page, "account-form")
    ananya.chat.get_by_role("radio", name="UPI id").check()
    for upi_id, answer in [("ananya", "That is not a UPI id"), ("ananya@okbank", "goes to an••••@okbank")]:
        ananya.chat.get_by_role("textbox", name="UPI id").fill(upi_id)
        ananya.tap("Send my refund here")
        ananya.hears(answer)
        look(ananya.page, f"upi-{len(upi_id)}")
    ananya.hears("will be sent to the payout details")

    lead = staff("Finance lead", "Cash refunds")
    look(lead, "ready")
    press(lead, "Make a batch")
    with lead.expect_download() as download:
        press(lead, "Download")
    look(lead, "batch")
    header, row = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert row[4:6] == ["ananya@okbank", "599.00"]
    (result := tmp_path / "result.csv").write_text(f"{','.join(header)}\n{','.join(row[:-2])},Success,412345678901\n")
    lead.get_by_label("Result file").set_input_files(result)
    press(lead, "Upload")
    expect(lead.get_by_text("someone else must approve it")).to_be_visible()

    director = staff("Finance director", "Cash refunds")
    open_row(director, "Needs approval")
    look(director, "result")
    press(director, "It matches the bank statement")
    ananya.hears("The bank's reference is 412345678901")
    look(ananya.page, "cash-paid")
