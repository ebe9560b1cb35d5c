"""The accountant's export by item adds up, to the paisa."""

import csv
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.helpers import change_policy
from tests.nimbus.console.pages import HOSTILE, download, url, words
from tests.refunds.claims.support import KURTA, VESTS, Helpdesk, change_rule, delivered, shipment

TAXED = [KURTA | {"tax_paise": 139_18}, VESTS | {"tax_paise": 28_52}]
FIGURES = ("Part", "Quantity", "Taxable value (INR)", "Tax (INR)", "Refunded (INR)")
TRUSTED = {"trust_up_to_inr": 2000, "clause": "2"}


@pytest.fixture
def desk(shop):
    change_rule("wrong_item", **TRUSTED)
    change_policy(window_days=14, courtesy_cap_paise=2_000_00)
    return Helpdesk(shop)


def exported(person, **query):
    return list(csv.DictReader(download(person, "refunds:items_export", **query).decode("utf-8-sig").splitlines()))


def figures(person, **query):
    return [tuple(row[name] for name in FIGURES) for row in exported(person, **query)]


def refund(desk, lead, claim, amount_paise=None, **units):
    desk.refund(claim, amount_paise, **units)
    if lead.approvals():
        assert lead.approve().status_code == 200


def test_a_whole_order_has_a_row_for_each_item_and_the_shipping(shop, desk, lead):
    desk.order(shipment("lost"), items=[TAXED[0], VESTS], invoice_number="INV/26/0042")
    refund(desk, lead, "not_received")

    assert figures(lead) == [
        ("item", "1", "1159.82", "139.18", "1299.00"),
        ("item", "3", "", "", "599.00"),
        ("shipping", "", "", "", "79.00"),
    ]
    kurta = exported(lead)[0]
    named = [kurta[name] for name in ("Order", "Invoice number", "Claim", "Item", "SKU")]
    assert named == ["L-1", "INV/26/0042", "not_received", "Kurta (M)", "KU-M"]
    assert shop.audit(action="accounts.exported")[0]["data"]["file"] == "refunded-items"


def test_every_unit_in_turn_gives_back_exactly_the_lines_tax_across_periods(desk, lead, clock):
    desk.order(delivered(1), items=TAXED)
    for _ in range(3):
        refund(desk, lead, "wrong_item", vests=1)
        clock.skip(days=1)

    days = [exported(lead, first_day=day, last_day=day) for day in ("2026-06-10", "2026-06-11", "2026-06-12")]
    assert [row["Tax (INR)"] for [row] in days] == ["9.50", "9.51", "9.51"]
    assert sum(Decimal(row["Taxable value (INR)"]) for [row] in days) == Decimal("570.48")


def test_a_fee_is_a_row_of_its_own_and_leaves_the_tax_whole(desk, lead):
    change_rule("wrong_item", **TRUSTED, fee_inr=50)
    desk.order(delivered(1), items=TAXED)
    refund(desk, lead, "wrong_item", kurta=1)

    assert figures(lead) == [("item", "1", "1159.82", "139.18", "1299.00"), ("fee", "", "", "", "-50.00")]
    assert desk.paid == [1_249_00]


def test_a_part_payment_has_its_share_of_the_tax_and_no_tax_is_not_unknown(desk, lead):
    desk.order(delivered(1), items=[TAXED[0], VESTS | {"tax_paise": 0}])
    refund(desk, lead, "wrong_item", 649_50, kurta=1)
    refund(desk, lead, "wrong_item", vests=3)

    assert figures(lead) == [("item", "1", "579.91", "69.59", "649.50"), ("item", "3", "599.00", "0.00", "599.00")]


def test_what_a_reviewer_pays_above_the_items_is_unnamed(desk, lead):
    change_rule("wrong_item", route="review", clause="2")
    desk.order(delivered(1), items=TAXED)
    desk.refund("wrong_item", kurta=1)
    lead.edit(1_400_00)
    if lead.approvals():
        lead.approve()

    assert figures(lead) == [("item", "1", "1159.82", "139.18", "1299.00"), ("unnamed", "", "", "", "101.00")]
    assert desk.paid == [1_400_00]


def test_a_fixed_sum_has_no_known_tax(desk, lead):
    change_rule("late", pays="fixed", amount_inr=100, clause="1")
    desk.order(delivered(1), items=TAXED)
    refund(desk, lead, "late")

    assert figures(lead) == [("fixed", "", "", "", "100.00")]


def test_only_money_that_left_is_there_though_its_order_lists_no_items(priya, karthik, waiting_suresh, lead):
    priya.refund(PRIYA_ASKS)
    karthik.say(KARTHIK_ASKS)

    assert figures(lead) == [("unnamed", "", "", "", "6400.00")]
    assert figures(lead, last_day="2026-06-09") == []
    refused = lead.http.get(url("refunds:items_export"), {"first_day": "2026-06-11", "last_day": "2026-06-10"})
    assert "comes after the last" in words(refused, 400)


def test_the_shops_text_is_no_formula(desk, lead):
    desk.order(delivered(1), items=[KURTA | {"name": HOSTILE, "sku": "@A1"}, VESTS], invoice_number="=1+1")
    refund(desk, lead, "wrong_item", kurta=1)

    [row] = exported(lead)
    assert [row["Item"], row["SKU"], row["Invoice number"]] == [f"'{HOSTILE} (M)", "'@A1", "'=1+1"]


def test_it_makes_as_many_queries_for_three_orders_as_for_one(desk, lead):
    counts = []
    for desk.number in ("L-1", "L-2", "L-3"):
        desk.order(delivered(1), items=TAXED)
        refund(desk, lead, "wrong_item", vests=1)
        with CaptureQueriesContext(connection) as queries:
            assert len(exported(lead)) == len(counts) + 1
        counts.append(len(queries))

    assert len(set(counts)) == 1
