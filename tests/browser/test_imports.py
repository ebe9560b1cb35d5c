import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.refunds.imports.files import plain

pytestmark = pytest.mark.slow


def test_finance_imports_a_file_through_a_real_worker(demo, new_page):
    login, page = demo.demo["tenants"]["nimbuspay"]["staff"]["finance_lead"], new_page()
    content = plain({"placed_at": "02/06/2025"}, {"order_id": "1002", "email": "", "payment_id": "pay_B"})

    def press(name):
        button = page.get_by_role("button", name=name, exact=True)
        expect(button).to_be_visible()
        assert Axe().run(page).response["violations"] == []
        button.click()

    page.goto(f"{demo.url}/console/nimbuspay/imports/")
    page.fill("[name=login]", login["email"])
    page.fill("[name=password]", login["password"])
    page.press("[name=password]", "Enter")
    page.get_by_label("Export file").set_input_files(
        {"name": "june.csv", "mimeType": "text/csv", "buffer": content.encode()}
    )
    press("Upload and preview")
    page.get_by_label("Day first").check()
    press("Preview")
    expect(page.get_by_text("2 Jun 2025")).to_be_visible()
    press("Import 1 order")

    expect(page.get_by_text("The import is done")).to_be_visible()
    [event] = demo.shop().audit(action="orders.imported")
    assert (event["data"]["new"], event["data"]["errors"]) == (1, 1)
