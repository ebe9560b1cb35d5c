"""A clothing shop's owner enters its policy with no shell, and Nimbus then decides by it."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.test_onboarding import SLUG, follow, join, make_an_api_key, press
from tests.browser.test_widget import look_at
from tests.installs import Install, LiveShop
from tests.nimbus.onboarding.support import link_in
from tests.refunds.claims.support import TOTAL_PAISE, days_ago, goods, shipment

pytestmark = pytest.mark.slow


def test_an_owner_enters_a_clothing_shop_s_rules_and_they_decide(tmp_path, new_page):
    install = Install(tmp_path)
    made = install.run("create_tenant", SLUG, "--name", "Kurta & Co", "--owner", "meera@example.com")
    assert made.returncode == 0, made.stderr

    with install.serving("serve"):
        owner = join(new_page(), install.url + link_in(made.stdout))
        shop = LiveShop(install.url, SLUG, make_an_api_key(owner))
        owner.get_by_role("navigation", name="Console").get_by_role("link", name="Policy").click()
        follow(owner, "Use a starter or a file")
        look_in_every_light(owner, "policy-starters")
        owner.go_back()
        press(owner, "Edit Every region, standard")
        enter_the_rules(owner)
        look_in_every_light(owner, "policy-rules")
        press(owner, "Save and review")
        expect(owner.get_by_role("row", name="Rule for “Late”")).to_contain_text("The shipping only")
        expect(owner.get_by_text("no cases in this period")).to_be_visible()
        look_in_every_light(owner, "policy-publish")
        press(owner, "Publish")
        expect(owner.get_by_text("Published. It applies")).to_be_visible()
        expect(owner.get_by_text("once it is returned, but not for innerwear")).to_be_visible()
        look_in_every_light(owner, "policy-index")

        def quote(number, claim, parcel, **more):
            shop.post_order(number, TOTAL_PAISE, placed_at=days_ago(9).isoformat(), **goods(parcel))
            return shop.http.post_json("/api/v1/quotes", {"order_id": number, "claim": claim, **more}).json()

        late = quote("1", "late", shipment("delivered", delivered=2))
        assert (late["route"], late["amount_paise"]) == ("review", 79_00)  # a new tenant reviews every refund
        on_time = quote("2", "late", shipment("delivered", delivered=5))
        assert on_time["route"] == "decline"
        for day in (timezone.localdate(days_ago(days)) for days in (4, 5)):
            assert f"{day.day} {day:%b}" in on_time["why"]
        assert quote("3", "late", shipment("in_transit"))["route"] == "too_early"
        assert quote("4", "not_received", shipment("lost"))["amount_paise"] == TOTAL_PAISE
        assert quote("5", "damaged", shipment("delivered", delivered=2))["needs"] == ["photo"]
        assert quote("6", "unwanted", shipment("delivered", delivered=2))["amount_paise"] == 1_299_00
        assert quote("7", "unwanted", shipment("delivered", delivered=8))["route"] == "decline"
        assert quote("8", "cancel", shipment("in_transit"))["route"] == "decline"


def enter_the_rules(owner):
    def rule(claim, pays):
        row = owner.get_by_role("group", name=claim, exact=True)
        row.get_by_label("Route").select_option(label="Automatic")
        row.get_by_label("Pays").select_option(label=pays)
        row.get_by_label("Trust up to").fill("")
        return row

    expect(rule("Late", "Shipping only").get_by_role("status")).to_contain_text("the shipping only, within 14 days")
    expect(rule("Cancelled", "Whole order").get_by_role("status")).to_contain_text("until it is dispatched")
    rule("Not received", "Whole order")
    damaged, unwanted = rule("Damaged", "Items"), rule("Unwanted", "Items")
    for row, need in [(damaged, "Photo"), (unwanted, "Return")]:
        row.get_by_label("Days to ask").fill("7")
        row.get_by_label("Counted from").select_option(label="Delivery")
        row.get_by_label(need).check()
    unwanted.get_by_text("Fee and exceptions").click()
    unwanted.get_by_label("Except tags").fill("innerwear")

    damaged.get_by_label("Days to ask").fill("a week")
    expect(damaged.get_by_role("status")).to_contain_text("Enter a whole number of days")
    press(owner, "Save and review")
    expect(owner.locator("#id_rule-damaged-window_days_error")).to_be_visible()
    expect(damaged.get_by_label("Days to ask")).to_have_value("a week")
    damaged.get_by_label("Days to ask").fill("7")
    expect(damaged.get_by_role("status")).to_contain_text("the item's price, within 7 days of delivery, with a photo")


def look_in_every_light(page, name):
    for scheme, width in [("dark", 390), ("light", 1440)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 1600})
        look_at(page, f"{name}-{scheme}")
