"""Raising a refund by item, and reviewing a claim."""

import csv
import io
import json

import pytest

from approvals import packets
from approvals.models import Revision
from tests.helpers import change_policy
from tests.nimbus.console.pages import download, follow, hidden, post, raise_by_hand, read, url, words
from tests.refunds.claims.support import RULES, TOTAL_PAISE, goods, shipment


@pytest.fixture
def support(shop):
    change_policy(rules=RULES | {"other": {"route": "decline", "clause": "9"}})
    return shop.staff("support")


def sell(shop, status="delivered", *, delivered=1, **more):
    parcel = shipment(status, delivered=delivered if status == "delivered" else None)
    shop.post_order("1001", TOTAL_PAISE, days_ago=12, **goods(parcel, **more))


def preview(person, **form):
    return post(person, "console:preview_refund", order="1001", **form)


def test_a_return_is_priced_by_its_rule_and_the_reviewer_sees_what_for_and_what_to_wait_for(shop, support, lead):
    change_policy(review_above_paise=1_000_00)
    sell(shop)
    sums = "1 \N{MULTIPLICATION SIGN} Kurta (M) ₹1,299 Fee kept back −₹50 "
    sums += "Vest The rule for this claim leaves such items out. Left out Refund ₹1,249"
    assert sums in words(preview(support, claim="unwanted"))

    timeline = follow(support, raise_by_hand(support, "1001", "", claim="unwanted"))

    assert sums in timeline
    assert "Claim: Unwanted · 1 \N{MULTIPLICATION SIGN} Kurta (M): ₹1,299" in timeline
    approval = lead.pending()
    assert approval["claim"] == "unwanted"
    assert approval["items"] == [{"id": "kurta", "quantity": 1, "amount_paise": 1_299_00}]
    packet = read(lead, "approvals:packet", approval["id"])
    for expected in [
        sums,
        "Unwanted: the item's price, less a fee of ₹50, within 7 days of delivery",
        "The claim rests on the return of the goods. Promised by 6 June 2026 Kurta (M) Delivered on 9 June 2026",
        "Nothing is paid until the goods are back",
    ]:
        assert expected in packet
    assert "Kurta" not in json.dumps(Revision.objects.get().contents)
    for page in ("approvals:queue", "console:refunds"):
        assert "Unwanted, ₹1,249" in read(lead, page, claim="unwanted")
        assert "₹1,249" not in read(lead, page, claim="late")


def test_records_that_changed_stand_beside_the_frozen_ones_and_call_for_a_note(shop, support, lead):
    change_policy(review_above_paise=1_000_00)
    sell(shop, "lost")
    raise_by_hand(support, "1001", "", claim="not_received")
    sell(shop, "delivered")

    page = read(lead, "approvals:packet", lead.pending()["id"])

    assert "The records support the claim. Now: The records contradict the claim." in page
    assert "Kurta (M) Lost Now: Delivered on 9 June 2026" in page
    assert "Needed. The shop's records of the parcel have changed" in page
    assert "Now:" not in read(lead, "approvals:revision", lead.pending()["id"], 1)


def test_a_reviewer_is_told_that_more_than_the_rule_needs_a_note_and_it_is_marked(shop, support, lead):
    change_policy(rules={"late": {"pays": "shipping", "route": "review"}})
    sell(shop)
    raise_by_hand(support, "1001", "")
    packet = lead.pending()["id"]

    assert "Up to ₹1,977. More than the rule’s ₹79 is an exception" in read(lead, "approvals:packet", packet)
    foreseen = read(lead, "approvals:preview", packet, revision=1, amount="500")
    assert "The rule gives ₹79 of ₹500. Paying it is an exception, so it needs a note." in foreseen
    assert lead.edit(500_00, note="").status_code == 400
    lead.edit(500_00)

    assert shop.paid() == [500_00]
    assert "Shipping ₹79 Above the rule ₹421 Refund ₹500" in read(lead, "approvals:packet", packet)
    assert "Shipping ₹79 Refund ₹79" in read(lead, "approvals:revision", packet, 1)
    [event] = shop.audit("1001", "approval.edited")
    assert (event["data"]["past_the_rule"], event["data"]["past_the_evidence"]) == (True, False)
    assert "Amount edited" in read(lead, "console:audit", report="past_rule")
    edited, _ = csv.DictReader(io.StringIO(download(lead, "console:export_packets").decode("utf-8-sig")))
    assert list(edited.values())[16:] == ["late", "79.00", "yes"]
    assert json.loads(download(lead, "console:export_revisions").splitlines()[0])["decisions"][0]["past_the_rule"]


def test_an_unknown_shipping_amount_is_the_reviewers_to_set(shop, support, lead):
    sell(shop, shipping_paise=None)
    raise_by_hand(support, "1001", "")

    page = read(lead, "approvals:packet", lead.pending()["id"])

    assert "Before it is paid The shop has not said what shipping was paid" in page
    assert "More than the rule’s ₹79 is an exception" in page


def test_a_packet_frozen_before_there_were_claims_still_opens(priya, lead, monkeypatch):
    gather = packets._gather

    class AsReleased:
        def __init__(self, *args):
            self.contents = gather(*args)

        def model_dump(self, mode):
            since = {"lines": True, "fee_paise": True, "due_paise": True, "facts": {"claim", "items", "parcel"}}
            return self.contents.model_dump(mode=mode, exclude=since)

    monkeypatch.setattr(packets, "_gather", AsReleased)
    change_policy(review_above_paise=1_00)
    priya.refund("My order 448100 arrived very late. I'd like a refund.")

    assert "Parcel Nothing is known of its delivery" in read(lead, "approvals:packet", lead.pending()["id"])


def test_the_form_is_held_to_the_amount_that_it_showed(shop, support):
    sell(shop)
    shown_paise = hidden("foretold_paise", preview(support, claim="late"))
    sell(shop, shipping_paise=60_00)

    for amount, foretold_paise in [("", shown_paise), ("", ""), ("50", 60_00)]:
        assert "Look again" in words(raise_by_hand(support, "1001", amount, foretold_paise=foretold_paise), 409)
    assert shop.refunds() == []

    assert "The rule gives ₹60. What is listed counts as refunded" in words(preview(support, claim="late", amount="50"))
    raise_by_hand(support, "1001", "50")
    assert shop.paid() == [50_00]


def test_quantities_typed_for_one_order_do_not_count_for_another(shop, support):
    sell(shop)
    stale = {"claim": "late", "items_for": "1000", "units-vests": 2}

    redrawn = preview(support, **stale)

    assert b"hx-swap-oob" in redrawn.content
    assert (hidden("items_for", redrawn), b'value="2"' in redrawn.content) == ("1001", False)
    assert raise_by_hand(support, "1001", "", **stale).status_code == 409


@pytest.mark.slow
def test_each_refusal_is_explained_beside_its_field_and_records_nothing(shop, support):
    def refused(amount="", *, field="__all__", **form):
        events = len(shop.audit("1001"))
        response = raise_by_hand(support, "1001", amount, request_id="refused", **form)
        assert "They rang us." in words(response, 400)
        assert len(shop.audit("1001")) == events
        [error] = response.context["form"].errors[field]
        return error

    sell(shop, "in_transit")
    assert "It is too early" in refused(claim="late")
    assert "It has been dispatched" in refused(claim="cancel")
    sell(shop, delivered=9)
    assert refused(claim="late") == (
        "It was promised by 6 June 2026, and delivered on 1 June 2026 (clause 1). "
        "Raise it as an exception, which a reviewer must approve."
    )
    assert "outside the window of 7 days from delivery" in refused(claim="damaged")
    sell(shop)
    assert "gives no refund for this claim" in refused(claim="other")
    assert "leaves such items out" in refused(claim="unwanted", **{"units-vests": 1})
    assert "gives ₹79 for this claim. Enter that or less, or raise an exception" in refused("80", field="amount")
    assert "Only ₹1,977" in refused("2000", field="amount", is_exception="on")
    assert "valid choice" in refused(claim="lost", field="claim")
    for typed in ("4", "-1", "1.5", "two"):
        assert "from 0 to 3" in refused(field="units-vests", **{"units-vests": typed})
    assert "at least one" in refused(field="units-vests", **{"units-vests": 0})

    raise_by_hand(support, "1001", "", claim="wrong_item", **{"units-vests": 2})
    raise_by_hand(support, "1001", "", request_id="shipping")
    shop.staff("finance_lead").approve()
    assert "Only 1 of these" in refused(claim="damaged", field="units-vests", **{"units-vests": 2})
    assert "refunded already" in refused(claim="late")
    assert "Enter the amount" in refused(claim="late", is_exception="on", field="amount")


def test_a_declined_claim_says_why_and_leads_to_an_exception_for_the_same_claim(shop, support, lead):
    sell(shop, delivered=9)
    shop.chat().say("Order 1001 was late, please refund it.")

    page = support.http.get(url("console:refund", shop.refunds()[0]["id"]))
    assert "Declined It was promised by 6 June 2026, and delivered on 1 June 2026." in words(page)
    assert page.context["exception_query"] == "order=1001&claim=late&is_exception=on"

    raise_by_hand(support, "1001", "200", is_exception="on")
    packet = read(lead, "approvals:packet", lead.pending()["id"])
    assert "Without the exception, it would not be paid. It was promised by 6 June" in packet
    assert "Needed. The rule gives ₹79 of ₹200." in packet
