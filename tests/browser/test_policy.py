import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.conftest import SURESH_ASKS

pytestmark = pytest.mark.slow


def test_an_owner_raises_the_threshold_on_evidence_and_finance_approves_it(demo, new_page):
    demo.json("chat", "--tenant", "nimbuspay", "--customer", "suresh@example.com", "--yes", SURESH_ASKS)

    def sign_in(role, url, **size):
        login, page = demo.demo["tenants"]["nimbuspay"]["staff"][role], new_page(**size)
        page.goto(url)
        page.fill("[name=login]", login["email"])
        page.fill("[name=password]", login["password"])
        page.press("[name=password]", "Enter")
        return page

    owner = sign_in("owner", f"{demo.url}/console/nimbuspay/policy/")
    owner.get_by_role("button", name="Edit India, standard").click()
    owner.get_by_label("Review above").fill("5 lakh")
    owner.get_by_label("Review a duplicate beyond").uncheck()  # Suresh asks for more than his evidence
    owner.get_by_label("Refund window").fill("-1")
    owner.get_by_role("button", name="Save and review").click()
    expect(owner.locator("#id_window_days_error")).to_contain_text("from 0 to 3,650")
    owner.get_by_label("Refund window").fill("21")
    owner.get_by_role("button", name="Save and review").click()
    owner.get_by_role("button", name="Ask for approval").click()
    expect(owner.get_by_text("Waiting for a second person")).to_be_visible()

    lead = sign_in("finance_lead", owner.url, width=390)
    lead.get_by_role("link", name="A year").click()
    expect(lead.get_by_role("link", name="A year")).to_have_attribute("aria-current", "page")
    expect(lead.get_by_role("link", name="882741")).to_be_visible()
    assert Axe().run(lead).response["violations"] == []
    assert lead.evaluate("document.documentElement.scrollWidth") == 390
    lead.get_by_role("button", name="Approve and publish").click()
    expect(lead.get_by_role("row", name="India, standard")).to_contain_text("₹5,00,000")
