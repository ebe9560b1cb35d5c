from approvals.models import ApprovalPacket
from tenants.models import Membership
from tests.conftest import SURESH_ASKS
from tests.people import expect


def test_after_900_seconds_the_system_escalates_once_and_decides_nothing(shop, waiting_suresh, lead, broker, clock):
    broker.deliveries = 2
    clock.wait(seconds=880)
    assert lead.pending()["reviewer_role"] == "finance_lead"

    clock.wait(seconds=21)
    clock.wait(hours=5)

    assert lead.pending()["reviewer_role"] == "finance_director"
    assert [event["actor"] for event in shop.audit("882741", "approval.escalated")] == ["system"]
    [second_message] = [reply for reply in waiting_suresh.replies if "senior colleague" in reply]
    assert "Wednesday 10 June, 11:31 IST" in second_message
    assert shop.paid() == []
    expect(lead.approve(), 200)
    assert shop.paid() == [4_27_000_00]


def test_a_decided_packet_is_not_escalated(shop, waiting_suresh, lead, clock):
    lead.reject()
    clock.wait(hours=1)

    assert shop.audit("882741", "approval.escalated") == []


def test_out_of_hours_the_on_call_reviewer_has_it(suresh, clock):
    clock.skip(hours=7)  # 18:01
    suresh.refund(SURESH_ASKS)

    assert ApprovalPacket.objects.get().reviewer_role == "finance_oncall"
    assert "within 15 minutes" in suresh.last_reply


def test_with_nobody_on_duty_the_estimate_is_a_true_one(suresh, clock):
    Membership.objects.filter(role="finance_oncall").delete()
    clock.skip(days=3)  # Saturday
    suresh.refund(SURESH_ASKS)

    assert "Monday 15 June, 09:15 IST" in suresh.last_reply
    assert "15 minutes" not in suresh.last_reply
