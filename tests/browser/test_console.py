"""One server for the module: each test brings its own orders."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import servers
from tests.browser.test_widget import look_at
from tests.conftest import SURESH_ASKS
from tests.installs import Install
from tests.refunds.claims.support import TOTAL_PAISE, goods, shipment

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(loaded_folder, tmp_path_factory):
    install = Install(shutil.copytree(loaded_folder, tmp_path_factory.mktemp("console") / "data"))
    with install.serving():
        yield install


@pytest.fixture
def sign_in(site, new_page):
    def as_role(role, tenant="NimbusPay", page=None, **options):
        page = page or new_page(**options)
        page.goto(f"{site.url}/accounts/login/")
        page.get_by_role("form", name=tenant).get_by_role("button", name=role).click()
        expect(page.get_by_role("heading", name="Approvals")).to_be_visible()
        return page

    return as_role


def gate(site, number):
    """Put a refund of ₹60,000 in the queue."""
    shop, email = site.shop(), f"buyer{number}@example.com"
    shop.post_order(number, 60_000_00, email=email)
    chat = shop.chat(email)
    chat.refund(f"Order {number} was late, please refund it.")
    return chat


def open_packet(page, number):
    page.get_by_role("row", name=number).locator(".row-link").click()
    expect(page.get_by_role("heading", name="Decision")).to_be_visible()


def test_suresh_is_edited_a_stale_tab_is_told_and_a_second_reviewer_approves(site, sign_in):
    suresh = site.shop().chat("suresh@example.com")
    suresh.refund(SURESH_ASKS)
    lead, director = sign_in("Finance lead"), sign_in("Finance director")
    open_packet(director, "882741")
    director.locator("#approve-note").fill("The bank confirms it.")

    lead.keyboard.press("/")
    lead.keyboard.type("suresh")
    expect(lead).to_have_url(f"{site.url}/console/nimbuspay/?q=suresh&claim=&tab=mine")
    for key in ("Escape", "j", "Enter"):
        lead.keyboard.press(key)
    expect(lead.locator(".bubble.customer")).to_contain_text(SURESH_ASKS)
    lead.keyboard.press("e")
    lead.get_by_label("New amount").fill("4.2 lakh")
    expect(lead.get_by_text("It will be reviewed again")).to_be_visible()
    lead.get_by_role("button", name="Send ₹4,20,000 for review").click()
    expect(lead.get_by_text("Amount: ₹4,27,000 → ₹4,20,000")).to_be_visible()

    director.get_by_role("button", name="Approve and pay ₹4,27,000").click()
    expect(director.locator("#interruption")).to_contain_text("finance_lead@nimbuspay.example.com edited this refund")
    expect(director.locator("#approve-note")).to_have_value("The bank confirms it.")
    assert site.shop().paid("882741") == []

    director.get_by_role("link", name="Reload this page").click()
    expect(director.get_by_text("Four lakh twenty thousand rupees")).to_be_visible()
    director.locator("#approve-note").fill("The bank confirms it.")
    director.get_by_role("button", name="Approve and pay ₹4,20,000").click()
    suresh.wait_to_hear("refunded ₹4,20,000")


def test_a_signed_out_tab_keeps_its_words_and_rejects_after_signing_in_again(site, sign_in):
    customer = gate(site, "5001")
    page = sign_in("Finance lead")
    open_packet(page, "5001")
    page.get_by_role("radio", name="Reject").check()
    page.get_by_label("The customer reads this").fill("It arrived on time.")
    page.get_by_label("Note for the team").fill("The courier has a signature.")
    page.get_by_role("button", name="Add note").click()
    expect(page.locator("#history blockquote")).to_have_text("The courier has a signature.")
    page.context.clear_cookies()

    page.get_by_role("button", name="Reject for good").click()
    expect(page.locator("#interruption")).to_contain_text("You are signed out")
    expect(page.locator("#reject .answer")).to_be_empty()

    sign_in("Finance lead", page=page.context.new_page())
    page.get_by_role("button", name="Reject for good").click()
    customer.wait_to_hear("It arrived on time.")


def test_a_refresh_erases_no_typing_and_moves_no_row_under_the_pointer(site, sign_in):
    gate(site, "6001")
    page = sign_in("Finance lead")
    search, rows = page.get_by_role("searchbox"), page.locator("tbody tr")
    search.press_sequentially("buyer600")
    page.wait_for_url("**q=buyer600*")
    rows.first.hover()

    gate(site, "6002")
    page.wait_for_event("response", lambda response: "6002" in response.text())
    expect(page.get_by_text("Paused while you are in the list")).to_be_visible()
    expect(rows).to_have_count(1)

    page.mouse.move(0, 0)
    expect(rows).to_have_count(2)
    expect(search).to_be_focused()
    expect(search).to_have_value("buyer600")

    open_packet(page, "6001")
    note = page.locator("#approve-note")
    note.press_sequentially("Half a thou")
    director = site.shop().staff("finance_director")
    director.reject(director.pending("6001"))
    expect(page.locator("#interruption")).to_contain_text("rejected this refund")
    expect(note).to_be_focused()
    expect(note).to_have_value("Half a thou")


def test_support_raises_a_refund_and_an_auditor_verifies_the_export_elsewhere(site, sign_in, tmp_path):
    page = sign_in("Support")
    page.goto(f"{site.url}/console/nimbuspay/refunds/new/")
    page.get_by_label("Order number").fill("448100")
    page.get_by_label("Amount").fill("1,200")
    page.get_by_label("Why are you raising it?").fill("She rang us.")
    expect(page.get_by_text("It will be paid now")).to_be_visible()
    page.get_by_role("button", name="Raise the refund").dblclick()
    servers.wait_until(lambda: site.shop().paid("448100") == [1_200_00], "Priya is paid once")

    page = sign_in("Auditor", "Initech")
    page.get_by_role("link", name="Audit").click()
    key = page.locator("#public-key").text_content()
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="The signed chain").click()

    done = Install(tmp_path).run("verify_audit", "--file", download.value.path(), "--public-key", key)
    assert "events verified" in done.stdout, done.stderr
    assert not (tmp_path / "nimbus.sqlite3").exists()


def test_support_goes_from_an_order_to_refunding_one_of_its_items(site, sign_in):
    page = sign_in("Support", "Loom")
    page.get_by_role("link", name="Orders", exact=True).click()
    page.get_by_role("link", name="5001").click()
    page.get_by_role("link", name="Raise a refund").click()
    expect(page.locator(".figure")).to_have_text("₹79")
    page.get_by_label("Indigo kurta").fill("1")

    page.get_by_label("Order number").fill("5002")
    page.get_by_label("Cotton vest").fill("1")
    expect(page.get_by_label("Indigo kurta")).to_have_count(0)
    page.get_by_label("Claim").select_option("Missing item")
    page.get_by_label("Why are you raising it?").fill("One vest was not in the parcel.")
    expect(page.locator(".figure")).to_have_text("₹249")
    page.get_by_role("button", name="Raise the refund").click()

    servers.wait_until(lambda: site.shop("loom").paid("5002") == [249_00], "one vest is refunded")
    page.get_by_role("heading").get_by_role("link", name="5002").click()
    expect(page.get_by_text("1 of 2 refunded")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_overview_shows_how_the_demos_conversations_ended(site, sign_in, scheme):
    page = sign_in("Owner", "Initech", color_scheme=scheme)
    page.goto(f"{site.url}/console/initech/overview/")

    for name in ("Late", "Policy question", "Asked for a person", "English", "Hindi", "Hinglish", "Tamil"):
        expect(page.locator("#endings").get_by_role("rowheader", name=name, exact=True)).to_be_visible()
    expect(page.get_by_text("good, 1 bad")).to_be_visible()
    look_at(page, f"overview-{scheme}", full_page=True)
    page.set_viewport_size({"width": 390, "height": 800})
    look_at(page, f"overview-phone-{scheme}", full_page=True)
    page.goto(f"{site.url}/console/initech/settings/claude/")
    look_at(page, f"settings-claude-{scheme}", full_page=True)


@pytest.mark.parametrize("look", [{"width": 1440}, {"width": 390, "color_scheme": "dark"}], ids=["desk", "dark phone"])
def test_every_page_passes_axe_and_fits_the_screen(site, new_page, sign_in, look):
    page, faults = new_page(**look), []

    def check(address=None):
        if address:
            page.goto(site.url + address)
        expect(page.get_by_text("Loading…").or_(page.get_by_text("Verifying the chain"))).to_have_count(0)
        if page.evaluate("document.documentElement.scrollWidth") > look["width"]:
            faults.append((page.url, "wider than the screen"))
        for current in page.locator("[aria-current]").all():
            if not 0 <= (box := current.bounding_box())["x"] <= look["width"] - box["width"]:
                faults.append((page.url, "off the screen", current.text_content()))
        # Most of axe's time goes on rows that only repeat the first ones.
        page.evaluate("document.querySelectorAll('tbody tr:nth-child(n+9)').forEach((row) => row.remove())")
        found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
        faults.extend(
            (page.url, fault["id"], fault["nodes"][0]["html"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        )

    def check_first_row():
        check(page.locator(".row-link").first.get_attribute("href"))

    check("/accounts/login/")
    sign_in("Finance director", "Initech", page=page)
    check()
    check_first_row()
    check(page.get_by_role("link", name="Revision 1").get_attribute("href"))
    check("/console/initech/?tab=decided")
    for section in ("refunds", "mail"):
        check(f"/console/initech/{section}/")
        check_first_row()
    for section in ("overview", "audit", "controls", "refunds/new"):
        check(f"/console/initech/{section}/")
    for address in ("/?choose", "/accounts/2fa/", "/accounts/password/change/", "/nowhere"):
        check(address)

    page.context.clear_cookies()
    sign_in("Finance lead", "Loom", page=page)
    number = f"#{look['width']}"
    site.shop("loom").post_order(number, TOTAL_PAISE, **goods(shipment("delivered", delivered=1)))
    check("/console/loom/orders/")
    check_first_row()
    page.goto(f"{site.url}/console/loom/refunds/new/?claim=unwanted&order={look['width']}")
    page.get_by_label("Why are you raising it?").fill("It does not fit.")
    page.get_by_label("An exception to the policy").check()
    expect(page.get_by_text("It will be reviewed")).to_be_visible()
    check()
    page.get_by_role("button", name="Raise the refund").click()
    packet = page.get_by_role("link", name="Open the packet").get_attribute("href")
    check()
    check(packet)
    check(page.get_by_role("heading").get_by_role("link", name=number).get_attribute("href"))

    assert faults == []
