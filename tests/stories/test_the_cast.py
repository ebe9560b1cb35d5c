from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS, SURESH_ASKS
from tests.helpers import to_customers
from tests.people import expect


def test_priya_is_refunded_and_emailed(shop, priya, mailoutbox):
    assert "₹6,400 on order 448100, for the delay" in priya.say(PRIYA_ASKS)
    assert shop.paid() == []

    priya.tap()

    [refund] = shop.refunds("448100")
    assert (refund["status"], refund["idempotency_key"]) == ("processed", "refund_448100_delay")
    assert shop.paid("448100") == [6_400_00]
    assert "We have refunded ₹6,400 for order 448100" in priya.last_reply
    assert [mail.to for mail in to_customers(mailoutbox)] == [["priya@example.com"]]
    assert shop.audit("448100", "email.queued")[0]["data"]["key"] == "notify_refund_448100"


def test_karthik_is_declined_with_the_dates_the_clause_and_a_way_to_appeal(shop, karthik):
    reply = karthik.say(KARTHIK_ASKS)

    for words in ["16 May 2026", "25 days ago", "clause 4.1", "21 days", "6 June 2026", "appeal"]:
        assert words in reply
    [refund] = shop.refunds("339182")
    assert (refund["status"], refund["idempotency_key"]) == ("denied", None)
    assert "case number" in karthik.say("appeal")


def test_suresh_waits_is_edited_is_gated_again_and_is_paid(shop, suresh, lead, director):
    refund = suresh.refund(SURESH_ASKS)
    assert (refund["status"], refund["idempotency_key"]) == ("awaiting_approval", "refund_882741_duplicate")
    assert "expected within 15 minutes" in suresh.last_reply

    assert expect(lead.edit(4_20_000_00), 200)["status"] == "pending"
    assert shop.paid() == []
    assert expect(director.approve(), 200)["status"] == "approved"

    assert shop.paid("882741") == [4_20_000_00]
    assert shop.refunds("882741")[0]["idempotency_key"] == "refund_882741_duplicate"
    assert "refunded ₹4,20,000" in suresh.last_reply


def test_acme_pays_its_own_priya_with_no_review(shop, acme):
    acme.chat("priya@example.com").refund(PRIYA_ASKS)

    assert acme.paid("448100") == [75_000_00]
    assert shop.refunds() == shop.payouts() == []
