"""What staff type reaches the timeline and the exports, and never the audit chain."""

import csv
import io

from refunds.models import Refund
from tests.helpers import leave_cash_to_finance
from tests.nimbus.console.pages import download, post, raise_by_hand, read, set_controls
from tests.nimbus.privacy.conftest import url as privacy_url
from tests.refunds.gateways.support import act


def rows(person, name):
    return list(csv.DictReader(io.StringIO(download(person, name).decode("utf-8-sig"), newline="")))


def test_every_reason_is_shown_and_exported_until_the_customer_is_erased(shop, lead, director, clock):
    shop.post_order("700", 0, payments=[{"id": "cash_700", "amount_paise": 60_000_00, "method": "cod"}])
    post(lead, "console:switch", kind="payouts", to="set", reason="Checking meera@example.com first.")
    raise_by_hand(shop.staff("support"), "700", "60,000", why="The kettle leaked.")
    post(lead, "approvals:add_note", lead.pending()["id"], note="The courier agrees.")
    lead.approve(note="Photos are clear.")
    post(lead, "console:switch", kind="payouts", to="cleared")
    leave_cash_to_finance()
    clock.wait(minutes=1)
    refund = Refund.objects.get()
    act(lead, refund, "cancel", note="Took a new kettle.")
    act(director, refund, "approve")
    typed = ["first.", "The kettle leaked.", "The courier agrees.", "Photos are clear.", "Took a new kettle."]

    def places():
        timeline = read(lead, "console:refund", refund.pk).partition("Details")[0]
        return [timeline, read(lead, "console:audit"), download(lead, "console:export_events").decode()]

    assert [[words for words in typed if words in place] for place in places()] == [typed] * 3
    [row] = rows(lead, "console:export_refunds")
    assert (row["Why it was raised"], row["Why it was closed unpaid"]) == (typed[1], typed[4])
    assert typed[2] in rows(lead, "console:export_packets")[0]["Notes on the packet"]
    assert typed[2] in download(lead, "console:export_revisions").decode()
    assert not any(words in download(lead, "console:export_chain").decode() for words in typed)

    erasure = privacy_url("privacy:erase", refund.customer_id)
    assert shop.staff("owner").http.post(erasure, {"confirmation": "meera@example.com"}).status_code == 302
    assert not any(words in place for words in typed for place in places())


def test_the_refunds_export_names_both_approvers(shop, waiting_suresh, lead, director):
    set_controls(shop, two_approvers_above_paise="1 lakh")
    shop.staff("finance_oncall").approve()
    director.edit(4_00_000_00)
    lead.approve()
    shop.staff("finance_oncall").approve()

    [row] = rows(lead, "console:export_refunds")

    assert (row["First approval by"], row["Released by"]) == (lead.email, shop.staff("finance_oncall").email)


def test_the_packets_export_says_which_decision_released_the_money(waiting_suresh, lead, director):
    lead.edit(4_00_000_00)
    director.edit(49_999_00)

    decisions = [(row["Decision"], row["Released the money"]) for row in rows(lead, "console:export_packets")]

    assert decisions == [("edit", ""), ("edit", "yes"), ("", "")]
