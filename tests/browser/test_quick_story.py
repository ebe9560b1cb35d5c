"""The quick suite's one browser story. It serves the tests' own database, which spares it the demo's start-up."""

import pytest
from django.test.testcases import LiveServerThread
from playwright.sync_api import expect, sync_playwright

from tests import servers
from tests.conftest import PRIYA_ASKS

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def url(db, settings):
    server = LiveServerThread("127.0.0.1", lambda application: application)
    server.start()
    server.is_ready.wait()
    settings.NIMBUS_DEMO, settings.NIMBUS_BASE_URL = True, f"http://127.0.0.1:{server.port}"
    yield settings.NIMBUS_BASE_URL
    server.terminate()


def test_priya_asks_in_the_widget_confirms_and_is_paid(url, shop):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=servers.program("chromium")).new_page()
        page.goto(f"{url}/demo/?as=priya")
        page.locator("[data-suggestion]").first.click()
        page.locator("dialog textarea").fill(PRIYA_ASKS)
        page.locator("dialog textarea").press("Enter")
        page.locator(".card button.primary").click()

        expect(page.get_by_role("log")).to_contain_text("We have refunded ₹6,400 for order 448100")

    assert shop.paid() == [6_400_00]
