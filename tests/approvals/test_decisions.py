import pytest

from approvals import packets
from approvals.models import Revision
from refunds.models import Refund
from tests.helpers import to_customers
from tests.people import Browser, error_code, expect

pytestmark = pytest.mark.usefixtures("waiting_suresh")

DOUBLE_CHARGE = {"kind": "double_charge", "status": "confirmed", "amount_paise": 2_400_00}


def update_sureshs_order(shop, **changes):
    shop.post_order("882741", 4_27_000_00, email="suresh@example.com", days_ago=9, **changes)


def test_the_packet_is_built_from_the_records():
    contents = packets.contents_of(Revision.objects.get())

    assert (contents.order_number, contents.tenure_months, contents.facts.balance_paise) == ("882741", 51, 4_27_000_00)
    assert contents.citation == {"document": "refund-policy-in", "version": "2026", "clause": "4.2.1"}
    assert [(dispute.kind, dispute.amount_paise) for dispute in contents.disputes] == [("double_charge", 2_400_00)]
    assert "above the threshold of ₹50,000" in str(contents.triggers[0])
    assert "The evidence supports ₹2,400 of ₹4,27,000." in contents.warnings


def test_approval_pays_under_the_key_it_would_have_had_ungated(shop, lead, mailoutbox):
    expect(lead.approve(), 200)

    [payout] = shop.payouts()
    assert payout["amount_paise"] == 4_27_000_00
    assert payout["key"].startswith("refund_882741_duplicate_")
    assert len(to_customers(mailoutbox)) == 1


def test_going_past_the_evidence_needs_a_note_even_by_an_edit(shop, lead):
    assert error_code(lead.approve(note=" "), 400) == "note_needed"
    assert error_code(lead.edit(49_999_00, note=""), 400) == "note_needed"
    assert shop.paid() == []

    expect(lead.edit(2_400_00, note=""), 200)
    assert shop.paid() == [2_400_00]


def test_an_edit_under_the_threshold_is_paid_and_audited_with_both_amounts(shop, lead, suresh):
    assert expect(lead.edit(49_999_00), 200)["status"] == "approved"

    assert shop.paid() == [49_999_00]
    [event] = shop.audit("882741", "approval.edited")
    assert (event["data"]["original_amount_paise"], event["data"]["reviewed_amount_paise"]) == (4_27_000_00, 49_999_00)
    assert event["actor"] == lead.email
    assert "₹49,999" in suresh.last_reply


def test_an_editor_cannot_release_their_own_revision(shop, lead):
    lead.edit(4_20_000_00)

    assert error_code(lead.approve(), 403) == "own_edit"
    assert error_code(lead.edit(49_999_00), 403) == "own_edit"
    assert shop.paid() == []


def test_a_team_of_one_may_approve_its_own_edit_but_only_as_a_separate_step(shop, tenant, lead):
    tenant.editor_may_approve = True
    tenant.save()

    lead.edit(4_20_000_00)
    assert shop.paid() == []
    expect(lead.approve(), 200)
    assert shop.paid() == [4_20_000_00]


def test_whoever_raised_a_refund_cannot_release_it(shop, lead):
    Refund.objects.update(raised_by=lead.email)

    assert error_code(lead.approve(), 403) == "own_refund"
    assert error_code(lead.edit(49_999_00), 403) == "own_refund"
    assert shop.paid() == []


def test_edit_edit_approve_is_one_refund_and_one_email(shop, lead, director, mailoutbox):
    lead.edit(4_20_000_00)
    lead.edit(4_00_000_00)
    expect(director.approve(), 200)

    assert (shop.statuses("882741"), shop.paid()) == (["processed"], [4_00_000_00])
    [email] = to_customers(mailoutbox)
    assert "₹4,00,000" in email.body


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"amount_paise": 4_27_000_01}, "amount_too_high"),
        ({"amount_paise": 4_27_000_00}, "amount_unchanged"),
        ({"amount_paise": 99}, "amount_out_of_range"),
        ({"amount_paise": -100}, "invalid"),
        ({"amount_paise": 4999.0}, "invalid"),
        ({"amount_paise": True}, "invalid"),
        ({"amount_paise": "4999"}, "invalid"),
        ({}, "invalid"),
        ({"amount_paise": 100_00, "order_id": "448100"}, "invalid"),
        ({"amount_paise": 100_00, "tool": "send_customer_email"}, "invalid"),
    ],
)
def test_a_bad_edit_changes_nothing(shop, lead, body, code):
    before = lead.pending()

    assert error_code(lead.decide("edit", **body), 400) == code
    assert (lead.pending(), shop.paid()) == (before, [])


def test_rejection_gives_the_customer_the_reason_and_never_the_note(shop, lead, suresh, mailoutbox):
    assert error_code(lead.reject(customer_reason=""), 400) == "reason_needed"
    expect(lead.reject(customer_reason="Only one charge reached us.", note="Smells like fraud."), 200)

    [email] = to_customers(mailoutbox)
    for told in (suresh.last_reply, email.body):
        assert "Only one charge reached us." in told
        assert "fraud" not in told
    assert (shop.statuses("882741"), shop.paid()) == (["rejected"], [])
    assert "fraud" not in str(shop.audit())


def test_a_second_decision_changes_nothing_and_says_who_decided(shop, lead, director):
    seen = director.pending()
    lead.reject()

    error = expect(director.approve(seen), 409)["error"]
    assert error["code"] == "already_decided"
    assert f"{lead.email} rejected" in error["message"]
    assert shop.paid() == []


def test_a_decision_on_a_stale_revision_changes_nothing(shop, lead, director):
    seen = director.pending()
    lead.edit(4_20_000_00)

    error = expect(director.approve(seen), 409)["error"]
    assert error["code"] == "stale_revision"
    assert f"{lead.email} edited" in error["message"]
    assert shop.paid() == []


@pytest.mark.parametrize("role", ["owner", "support", "auditor"])
def test_only_finance_decides(shop, role):
    assert error_code(shop.staff(role).approve(), 403) == "role_not_allowed"
    assert shop.paid() == []


def test_to_another_tenant_the_packet_does_not_exist(shop, lead, acme):
    outsider, packet = acme.staff("finance_lead"), lead.pending()

    assert outsider.approvals() == []
    assert error_code(outsider.approve(packet), 404) == "not_found"
    assert error_code(outsider.http.get(lead.url), 404) == "not_found"
    assert error_code(Browser().get(lead.url), 401) == "not_authenticated"


def test_a_decision_needs_the_csrf_token(shop, lead):
    lead.http.handler.enforce_csrf_checks = True

    assert lead.approve().status_code == 403
    assert shop.paid() == []


@pytest.mark.parametrize(
    "change",
    [
        {"payments": [{"id": "pay_882741", "amount_paise": 4_27_000_00, "refunded_paise": 4_27_000_00}]},
        {"disputes": [DOUBLE_CHARGE, {"kind": "chargeback", "status": "open"}]},
    ],
)
def test_an_order_refunded_or_charged_back_during_review_is_not_paid(shop, lead, suresh, mailoutbox, change):
    update_sureshs_order(shop, **change)

    assert error_code(lead.approve(), 409) == "no_longer_eligible"
    assert (shop.statuses("882741"), shop.paid()) == (["denied"], [])
    assert "of our refund policy" in suresh.last_reply
    assert len(to_customers(mailoutbox)) == 1


def test_waiting_for_a_reviewer_does_not_close_the_window(shop, lead, clock):
    clock.wait(days=13)  # the order is now 22 days old

    expect(shop.staff("finance_lead").approve(), 200)
    assert shop.paid() == [4_27_000_00]


def test_a_customer_who_withdraws_closes_the_packet(shop, lead, suresh):
    seen = lead.pending()

    assert "withdrawn" in suresh.say("Please cancel my refund request")
    assert lead.approvals() == []
    assert "withdrew" in expect(lead.approve(seen), 409)["error"]["message"]
    assert shop.paid() == []


def test_of_two_packets_in_one_chat_only_the_approved_one_is_paid(shop, suresh, lead):
    shop.post_order("990011", 80_000_00, email="suresh@example.com")
    suresh.refund("Please also refund order 990011, it was delivered late")

    lead.reject(lead.pending("882741"))
    lead.approve(lead.pending("990011"))

    assert [(payout["order_id"], payout["amount_paise"]) for payout in shop.payouts()] == [("990011", 80_000_00)]


def test_approved_while_the_broker_is_down_it_is_paid_once_by_the_sweep(shop, lead, broker, clock):
    broker.deliveries = 0
    approval = expect(lead.approve(), 200)
    assert (approval["status"], approval["refund_status"], shop.paid()) == ("approved", "queued", [])

    broker.deliveries = 1
    clock.wait(seconds=5)
    clock.wait(minutes=5)
    assert shop.paid() == [4_27_000_00]
