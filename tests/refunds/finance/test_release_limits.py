"""Limits and the hold bind transfers and resends, and the overview counts what they pay."""

import html
import re

import pytest
from django.db import transaction

from refunds.gateways import Report
from refunds.ledger import balances
from refunds.models import Leg, Refund
from tenants import rupees
from tenants.jobs import switches
from tenants.models import Membership, Role, Switch
from tests.helpers import take_report
from tests.nimbus.console.pages import read, set_controls, url, words
from tests.refunds.gateways.support import act, refund

UTR = "HDFCN52026061012"


def bounced(shop, number, paise):
    shop.post_order(number, paise)
    made = refund(number)
    leg = made.legs.get()
    take_report(leg, Report(Leg.Status.FAILED, leg.gateway_refund_id))
    return made


@pytest.fixture
def failed(shop):
    return bounced(shop, "700", 9_000_00)


def test_a_limit_binds_a_transfer_and_a_resend(shop, failed, lead, director):
    set_controls(shop, finance_lead_limit_paise="1,000")
    oncall = shop.staff("finance_oncall")
    assert [act(lead, failed, action) for action in ("send_again", "check")] == ["over_limit"] * 2

    act(oncall, failed, "transfer", bank_reference=UTR)

    assert act(lead, failed, "approve") == "over_limit"
    assert act(director, failed, "approve") is None


def test_those_who_may_approve_a_transfer_are_emailed(shop, failed, lead, director, mailoutbox):
    set_controls(shop, finance_oncall_limit_paise="1,000")
    mailoutbox.clear()

    act(lead, failed, "transfer", bank_reference=UTR)

    [mail] = mailoutbox
    assert (mail.to, mail.subject) == ([director.email], "Bank transfer needs your approval: ₹9,000 on order 700")
    assert url("refunds:exception", failed.pk) in mail.body


@pytest.mark.parametrize("whose", ["tenant", "platform"])
def test_a_transfer_is_recorded_under_the_hold_but_not_approved(tenant, failed, lead, director, whose):
    where = {"tenant": tenant if whose == "tenant" else None, "actor": "system"}
    switches.set_switch(Switch.Kind.PAYOUTS, **where)

    assert act(lead, failed, "check") == "payouts_held"
    assert act(lead, failed, "transfer", bank_reference=UTR) is None
    assert act(director, failed, "approve") == "payouts_held"

    switches.clear_switch(Switch.Kind.PAYOUTS, **where)
    assert act(director, failed, "approve") is None


def test_what_someone_recorded_is_void_once_they_have_left(failed, lead, director):
    act(lead, failed, "transfer", bank_reference=UTR)
    Membership.objects.filter(role=Role.FINANCE_LEAD).delete()

    assert act(director, failed, "approve") == "first_approval_void"


def test_a_transfer_that_needs_two_needs_both_within_their_limits(shop, failed, lead, director):
    set_controls(shop, finance_lead_limit_paise="1,000", two_approvers_above_paise="5,000")
    act(lead, failed, "transfer", bank_reference=UTR)

    assert act(director, failed, "approve") == "first_approval_void"


def test_a_failed_refunds_timeline_links_to_its_next_step(failed, lead):
    assert url("refunds:exception", failed.pk) in lead.http.get(url("console:refund", failed.pk)).text


def test_the_overview_and_the_list_agree_on_what_was_paid(shop, failed, lead, director, clock):
    shop.post_order("701", 100_00)
    refund("701")
    clock.skip(days=10)
    act(lead, failed, "transfer", bank_reference=UTR)
    act(director, failed, "approve")
    bounced(shop, "702", 200_00)
    for number, paise in [("703", 400_00), ("704", 800_00), ("705", 1_600_00)]:
        shop.post_order(number, paise)
        refund(number)
    Refund.objects.filter(order__number="704").update(status="pending")
    with transaction.atomic():
        balances.make_rehearsal(Refund.objects.get(order__number="705"))

    for days, paise, count in [(7, 9_400_00, 2), (30, 9_500_00, 3)]:
        overview = lead.http.get(url("console:overview"), {"days": days})
        assert f"Paid {rupees.display(paise)} {count} refunds" in words(overview)
        [link] = re.findall(r'href="([^"]*dated=paid[^"]*)"', overview.text)
        listed = lead.http.get(html.unescape(link)).context["page"]
        assert (sum(each.amount_paise for each in listed), len(listed)) == (paise, count)
    page = read(lead, "console:overview")
    assert "₹800 more is accepted by the gateway" in page
    assert "Paid 3 ₹9,500" in page
