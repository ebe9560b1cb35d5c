"""SQLite lets in one writer at a time. It is in the PostgreSQL pass that these test the row locks."""

from functools import partial

from agent.models import Turn
from agent.turn import turns
from approvals import gate
from refunds.ledger import assessments, proposals
from refunds.models import Order, Refund
from refunds.payouts import send
from tenants import audit
from tenants.errors import Conflict
from tenants.jobs import idempotency
from tests.conftest import PRIYA_ASKS
from tests.helpers import change_policy
from tests.races import at_once, meet_after


def test_of_two_reviewers_one_wins_and_the_other_sees_who(shop, waiting_suresh, lead, director, monkeypatch):
    packet = lead.pending()
    meet_after(monkeypatch, assessments, "judge_again")

    responses = at_once(partial(lead.approve, packet), partial(director.approve, packet))

    (_, winner), (lost, _) = sorted(zip(responses, [lead, director], strict=True), key=lambda r: r[0].status_code)
    assert sorted(response.status_code for response in responses) == [200, 409]
    assert f"{winner.email} approved" in lost.json()["error"]["message"]
    assert shop.paid() == [4_27_000_00]


def test_two_taps_at_once_are_one_refund(shop, priya, monkeypatch, mailoutbox):
    priya.say(PRIYA_ASKS)
    tap = partial(priya.tap, proposal=priya.proposal)
    meet_after(monkeypatch, assessments, "judge_again")

    assert [response.status_code for response in at_once(tap, tap)] == [200, 200]
    assert (shop.paid(), len(mailoutbox)) == ([6_400_00], 1)


def test_two_chats_refund_one_order_at_once_for_different_reasons(shop, monkeypatch):
    change_policy(needs_confirmation=False, courtesy_cap_paise=None)
    first, second = shop.chat("priya@example.com"), shop.chat("priya@example.com")
    meet_after(monkeypatch, assessments, "judge_request")

    at_once(partial(first.say, PRIYA_ASKS), partial(second.say, "Order 448100 arrived damaged, refund it"))

    assert shop.paid() == [6_400_00]
    assert first.replies
    assert second.replies


def confirm_two_orders_at_once(shop, monkeypatch, emails):
    refunds = []
    for number, email in zip("AB", emails, strict=True):
        shop.post_order(number, 30_000_00, email=email)
        refunds.append(gate.request(Order.objects.get(number=number), reason="delay", amount_paise=None, actor="agent"))
    meet_after(monkeypatch, assessments, "judge_again")
    at_once(*(partial(gate.confirm, refund.pk, actor=refund.customer_id) for refund in refunds))
    return sorted(refund["status"] for refund in shop.refunds())


def test_two_orders_confirmed_at_once_cannot_both_slip_under_the_customers_threshold(shop, monkeypatch):
    statuses = confirm_two_orders_at_once(shop, monkeypatch, ["meera@example.com"] * 2)

    assert statuses == ["awaiting_approval", "processed"]


def test_two_customers_confirming_at_once_cannot_both_slip_under_the_daily_cap(shop, monkeypatch):
    change_policy(daily_automatic_cap_paise=50_000_00)

    statuses = confirm_two_orders_at_once(shop, monkeypatch, ["meera@example.com", "arun@example.com"])

    assert statuses == ["awaiting_approval", "processed"]


def test_a_withdrawal_racing_the_payout_ends_one_way_or_the_other(shop, priya, broker):
    priya.say(PRIYA_ASKS)
    broker.deliveries = 0
    refund_id = priya.tap().json()["id"]
    broker.deliveries = 1

    def withdraw():
        try:
            return proposals.withdraw(refund_id, actor="customer").status
        except Conflict:
            return "too late"

    answer, _ = at_once(withdraw, partial(broker.publish, Refund.task, Refund.objects.get().tenant_id, refund_id))

    assert (answer, shop.paid()) in [("withdrawn", []), ("too late", [6_400_00])]


def test_eight_workers_given_one_refund_send_it_once(shop, priya, gateway, broker):
    priya.say(PRIYA_ASKS)
    broker.deliveries = 0
    refund_id = priya.tap().json()["id"]

    at_once(*[partial(send.pay, refund_id)] * 8)

    assert (len(gateway.sent), shop.statuses("448100")) == (1, ["processed"])


def test_a_message_resent_at_once_is_stored_and_answered_once(shop, priya, broker):
    broker.deliveries = 0
    at_once(*[partial(priya.send, PRIYA_ASKS, "same")] * 4)
    at_once(*[partial(turns.answer, Turn.objects.get().pk)] * 4)

    assert [message["role"] for message in priya.read()["messages"]] == ["customer", "agent"]


def test_an_order_posted_twice_at_once_is_one_order(shop):
    replies = at_once(*[partial(shop.post_order, "771200", 100_00)] * 4)

    assert {reply["balance_paise"] for reply in replies} == {100_00}


def test_an_intent_raced_for_is_carried_out_once(tenant):
    done = []

    def act():
        done.append(True)
        return {"n": len(done)}

    assert at_once(*[partial(idempotency.once, "send_1_test", act)] * 4) == [{"n": 1}] * 4


def test_fifty_events_appended_at_once_form_one_chain(tenant):
    before = audit.verify(tenant).seq

    at_once(*[partial(audit.record, "test.happened", actor="system", n=n) for n in range(50)])

    assert audit.verify(tenant).seq == before + 50
