"""What a newcomer does after `make run`."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_priya_is_paid_karthik_declined_and_suresh_reviewed_twice(demo, new_page):
    def ask_as(name):
        page = new_page()
        page.goto(f"{demo.url}/demo/")
        page.get_by_role("link", name=name).click()
        page.locator("[data-suggestion]").first.click()
        page.locator("dialog textarea").press("Enter")
        return page

    def review_as(role):
        login, page = demo.demo["tenants"]["nimbuspay"]["staff"][role], new_page()
        page.goto(f"{demo.url}/console/nimbuspay/")
        page.get_by_label("Email").fill(login["email"])
        page.get_by_label("Password").fill(login["password"])
        page.get_by_role("button", name="Sign in", exact=True).click()
        page.get_by_role("row", name="882741").locator(".row-link").click()
        return page

    def confirm(page):
        page.locator(".card button.primary").click()

    priya = ask_as("Priya")
    confirm(priya)
    expect(priya.get_by_role("log")).to_contain_text("We have refunded ₹6,400 for order 448100")
    expect(priya.locator("[data-mail]")).to_contain_text("Your refund for order 448100")

    expect(ask_as("Karthik").get_by_role("log")).to_contain_text("clause 4.1 of our refund policy allows 21 days")

    suresh = ask_as("Suresh")
    confirm(suresh)
    expect(suresh.get_by_role("log")).to_contain_text("under review")

    lead = review_as("finance_lead")
    expect(lead.get_by_text("The evidence supports ₹2,400 of ₹4,27,000").first).to_be_visible()
    lead.locator(".segments label", has_text="Edit").click()
    lead.get_by_label("New amount").fill("4,20,000")
    lead.get_by_role("button", name="Send ₹4,20,000 for review").click()
    expect(lead.get_by_text("someone else must approve it")).to_be_visible()
    assert demo.shop().paid("882741") == []

    director = review_as("finance_director")
    director.locator("#approve-note").fill("The bank confirms both charges.")
    director.get_by_role("button", name="Approve and pay ₹4,20,000").click()

    expect(suresh.get_by_role("log")).to_contain_text("we have refunded ₹4,20,000 for order 882741")
    assert demo.shop().paid() == [6_400_00, 4_20_000_00]

    director.goto(f"{demo.url}/api/docs")
    expect(director.get_by_text("Create or update an order")).to_be_visible()
