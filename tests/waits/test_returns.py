import pytest

from nimbus.policy_editor import replay
from nimbus.policy_editor.replay import Route
from refunds.ledger import proposals
from refunds.models import DailyTotal, Refund, Wait
from tenants.models import Tenant, WorkItem
from tests.fakes.razorpay import FakeRazorpay
from tests.helpers import change_policy, open_cases
from tests.people import error_code, expect
from tests.refunds.claims.support import KURTA, TOTAL_PAISE, VESTS, change_rule, delivered, shipment
from tests.refunds.gateways.support import set_gateway
from tests.waits.support import CASH, CONSOLE, claim_in_chat, end_wait, give, receive, state, text_of

PLAIN = [KURTA, VESTS | {"tags": []}]


@pytest.fixture
def order(desk):
    return lambda **news: desk.order(delivered(2), items=PLAIN, **news)


@pytest.fixture
def vests(desk, order):
    order()
    return desk.refund("unwanted", vests=3)


def test_the_customer_gets_the_instructions_and_is_paid_once_it_is_back(desk, shop, order, tenant):
    Tenant.objects.filter(pk=tenant.pk).update(return_instructions="Post it to Unit 4.")
    order()
    refund = claim_in_chat(chat := shop.chat(), "I want to return it", "Kurta (M)")
    assert (refund["waiting_for"], desk.paid) == ("return", [])
    assert "Post it to Unit 4." in chat.last_reply
    assert "once we have the goods back" in chat.say("Where is my refund?")

    expect(receive(shop, refund, kurta=1), 200)

    assert desk.paid == [1_249_00]


def test_a_part_goes_to_a_reviewer_with_the_amount_for_what_came(desk, shop, lead, vests):
    assert expect(receive(shop, vests, vests=2), 200)["items"] == [
        {"id": "vests", "quantity": 2, "amount_paise": 399_33}
    ]
    assert (desk.paid, desk.triggers) == ([], ["short_return"])

    expect(lead.approve(note=""), 200)

    assert desk.paid == [349_33]
    assert desk.quote("wrong_item", vests=3)["items"] == [{"id": "vests", "quantity": 1, "amount_paise": 199_67}]


def test_if_nothing_came_in_good_order_paying_needs_a_note(desk, shop, lead, vests):
    expect(receive(shop, vests), 200)

    assert desk.triggers == ["needs_return"]
    assert error_code(lead.approve(note=""), 400) == error_code(lead.edit(100_00, note=""), 400) == "note_needed"


def test_a_receipt_counts_once(desk, shop, vests):
    for _ in range(2):
        expect(receive(shop, vests, vests=3), 200)

    assert error_code(receive(shop, vests, vests=1), 409) == "already_received"
    assert desk.paid == [549_00]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "invalid"),
        ({"item": []}, "invalid"),
        ({"items": [{"id": "kurta", "quantity": 1}]}, "item_not_found"),
        ({"items": [{"id": "vests", "quantity": 4}]}, "quantity_out_of_range"),
    ],
)
def test_a_bad_receipt_changes_nothing(shop, vests, body, code):
    assert error_code(shop.http.post_json(f"/api/v1/refunds/{vests['id']}/return", body), 400) == code
    assert state(vests) == ("waiting", "return")


def test_an_order_that_lists_no_items_comes_back_whole(desk, shop):
    change_rule("unwanted", needs=["return"], fee_inr=50)
    desk.order(delivered(2), items=None)
    refund = desk.refund("unwanted")

    expect(shop.http.post_json(f"/api/v1/refunds/{refund['id']}/return"), 200)

    assert desk.paid == [TOTAL_PAISE - 50_00]


def test_staff_find_it_among_those_awaited_and_record_it(desk, support, vests):
    assert "3 × Vest ₹549" in text_of(support.http.get(f"{CONSOLE}waits/?q=L-1"))
    assert "Nothing here matches" in text_of(support.http.get(f"{CONSOLE}waits/?q=L-2"))
    assert end_wait(support, "receive", units0=4).status_code == 400

    end_wait(support, "receive", units0=3)

    assert desk.paid == [549_00]


def test_it_holds_its_items_and_blocks_no_claim_on_another(desk, vests):
    assert desk.quote("wrong_item", vests=1)["route"] == "decline"

    desk.refund("late")

    assert (desk.paid, state(vests)) == ([79_00], ("waiting", "return"))


def test_it_takes_its_turn_after_a_refund_that_is_open(desk, shop, lead, vests):
    desk.refund("wrong_item", kurta=1)
    receive(shop, vests, vests=3)
    assert (desk.paid, state(vests)) == ([], ("waiting", ""))

    expect(lead.reject(), 200)

    assert desk.paid == [549_00]


def test_an_approval_stands_and_waiting_closes_no_window(desk, shop, lead, order, clock):
    change_rule("unwanted", route="review", needs=["return"], window_days=10)
    order()
    refund = desk.refund("unwanted", kurta=1)
    assert error_code(receive(shop, refund, kurta=1), 409) == "not_waiting"
    assert error_code(lead.approve(expected_outcome="paid"), 409) == "outcome_changed"
    expect(lead.approve(expected_outcome="waits"), 200)
    clock.wait(days=12)
    assert desk.paid == []

    receive(shop, refund, kurta=1)

    assert (desk.paid, Refund.objects.get(pk=refund["id"]).released_by) == ([1_299_00], lead.email)


def test_an_approval_does_not_stand_for_another_amount(desk, shop, lead, order):
    change_rule("unwanted", route="review", needs=["return"])
    order()
    refund = desk.refund("unwanted", vests=3)
    lead.approve()

    receive(shop, refund, vests=1)

    assert (desk.paid, lead.pending()["amount_paise"], lead.pending()["revision"]) == ([], 199_66, 2)
    assert "Back for review at ₹199.66" in text_of(lead.http.get(f"{CONSOLE}approvals/{lead.pending()['id']}/"))


def test_a_chargeback_meanwhile_stops_it_and_calls_a_person(desk, shop, order, vests):
    order(disputes=[{"kind": "chargeback", "status": "open"}])

    receive(shop, vests, vests=3)

    assert (desk.paid, state(vests)) == ([], ("denied", ""))
    assert len(open_cases(WorkItem.Kind.ORDER_ATTENTION)) == 1


@pytest.mark.parametrize("paise", [549_00, TOTAL_PAISE - 100_00])
def test_a_refund_made_elsewhere_meanwhile_sends_it_to_a_reviewer(desk, shop, order, vests, paise):
    order(payments=[{"id": "pay_L-1", "amount_paise": TOTAL_PAISE, "refunded_paise": paise}])

    receive(shop, vests, vests=3)

    assert (desk.paid, desk.triggers) == ([], ["changed_while_waiting"])


def test_it_counts_toward_the_cap_of_the_day_on_which_it_is_paid(desk, shop, order):
    change_policy(daily_automatic_cap_paise=600_00)
    order()
    refund = desk.refund("unwanted", vests=3)
    assert DailyTotal.objects.get().automatic_paise == 0
    desk.refund("late")

    receive(shop, refund, vests=3)

    assert (desk.paid, desk.triggers) == ([79_00], ["daily_total"])


def test_it_has_one_reminder_and_then_goes_to_a_person(desk, vests, clock, mailoutbox):
    for _ in range(13):
        clock.wait(days=1)
    assert sum("This is a reminder." in mail.body for mail in mailoutbox) == 1
    assert state(vests) == ("waiting", "return")

    clock.wait(days=1)

    assert (desk.paid, state(vests), desk.triggers) == ([], ("awaiting_approval", ""), ["needs_return"])


def test_a_parcel_that_comes_after_the_deadline_is_shown_to_the_reviewer(desk, shop, lead, vests, clock):
    clock.wait(days=15)
    stale = shop.staff("finance_lead").pending()

    expect(receive(shop, vests, vests=2), 200)

    reviewer = shop.staff("finance_lead")
    assert error_code(reviewer.approve(stale), 409) == "stale_revision"
    expect(reviewer.approve(note=""), 200)
    assert desk.paid == [349_33]


def test_it_can_be_withdrawn_until_the_goods_are_back(desk, shop, order):
    order()
    chat = shop.chat()
    first = claim_in_chat(chat, "I want to return it", "Vest", "3")
    chat.say("Please withdraw my refund request")
    assert (state(first), Wait.objects.get().ending) == (("withdrawn", ""), "closed")
    assert error_code(receive(shop, first, vests=3), 409) == "not_waiting"

    receive(shop, claim_in_chat(chat, "I want to return it", "Vest", "3"), vests=2)

    assert "too late to withdraw" in chat.say("Please withdraw my refund request")


def test_whoever_set_the_amount_still_cannot_approve_it_after_the_return(desk, shop, lead, order):
    change_policy(review_above_paise=1_500_00)
    order()
    refund = desk.refund("unwanted", kurta=1)
    end_wait(lead, "stop")
    lead.edit(TOTAL_PAISE)

    receive(shop, refund, kurta=1)

    assert error_code(lead.approve(), 403) == "own_edit"


def test_the_parcel_that_brings_it_back_does_not_make_the_claim_too_early(desk, shop, vests):
    desk.order(delivered(2), shipment("in_transit", id="pickup", item_ids=["vests"]), items=PLAIN)

    receive(shop, vests, vests=3)

    assert desk.paid == [549_00]


def test_a_lines_odd_paisa_does_not_stop_a_return(desk, shop, order):
    order()
    first, second = desk.refund("unwanted", vests=1), desk.refund("unwanted", vests=1)
    proposals.withdraw(first["id"], actor="customer")

    receive(shop, second, vests=1)

    assert desk.paid == [149_67]


def test_a_person_is_called_however_late_it_is_closed_after_the_goods_came(desk, shop, lead, order, vests):
    receive(shop, vests, vests=2)
    lead.decide("ask", question="Where is the third?")
    order(disputes=[{"kind": "chargeback", "status": "open"}])

    end_wait(lead, "stop")

    assert (state(vests), len(open_cases(WorkItem.Kind.ORDER_ATTENTION))) == (("denied", ""), 1)


def test_going_live_closes_a_rehearsed_return_and_keeps_a_cash_refund(desk, shop, vests, settings, mailoutbox):
    desk.number = "L-2"
    desk.order(delivered(2), payments=CASH)
    cash = desk.refund("late")

    with FakeRazorpay() as fake:
        settings.NIMBUS_RAZORPAY_BASE_URL = fake.url
        set_gateway("razorpay", fake.keys)

    assert (state(vests), len(open_cases(WorkItem.Kind.ORDER_ATTENTION))) == (("withdrawn", ""), 1)
    assert "no real money was sent" in mailoutbox[-1].body
    assert expect(give(shop.chat(), cash), 200)["status"] == "queued"


def test_the_what_if_goes_by_the_policy_and_not_by_what_came_of_a_wait(desk, shop, lead, vests):
    receive(shop, vests, vests=2)
    lead.approve()
    desk.refund("damaged", kurta=1)

    assert [(case.route, case.review) for case in replay.cases()] == [(Route.REVIEWED, None), (Route.AUTOMATIC, None)]
