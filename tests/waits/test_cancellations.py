import pytest

from refunds.models import Wait
from tenants.models import WorkItem
from tests.helpers import open_cases
from tests.people import expect
from tests.refunds.claims.support import TOTAL_PAISE, shipment
from tests.waits.support import CONSOLE, claim_in_chat, end_wait, state, text_of


def is_requested(shop):
    return expect(shop.http.get("/api/v1/orders?order_id=L-1"), 200)["results"][0]["cancellation_requested"]


@pytest.fixture
def refund(desk):
    desk.order(status="processing")
    return desk.refund("cancel")


def test_no_money_goes_until_the_shop_reports_it_cancelled(desk, shop, refund, mailoutbox):
    assert (refund["waiting_for"], is_requested(shop)) == ("cancellation", True)
    assert any("stop order L-1" in mail.subject for mail in mailoutbox)
    desk.order(status="packing")
    assert desk.paid == []

    desk.order(status="cancelled")

    assert (desk.paid, is_requested(shop)) == ([TOTAL_PAISE], False)


def test_staff_can_say_so_for_one_item(desk, support):
    desk.order(shipment("in_transit", item_ids=["vests"]))
    desk.refund("cancel", kurta=1)

    end_wait(support, "stopped")

    assert desk.paid == [1_299_00]
    assert end_wait(support, "stopped").status_code == 409


@pytest.mark.parametrize("news", [{}, {"status": "cancelled"}])
@pytest.mark.parametrize("item_ids", [[], ["kurta"]])
def test_a_shipment_that_comes_first_closes_it(desk, refund, mailoutbox, news, item_ids):
    desk.order(shipment("in_transit", item_ids=item_ids), **news)

    assert (desk.paid, state(refund)) == ([], ("denied", ""))
    assert ("Kurta (M) on order L-1 was dispatched" if item_ids else "it has been dispatched") in mailoutbox[-1].body


def test_staffs_word_does_not_overrule_a_shipment(desk, refund, support, broker):
    broker.deliveries = 0
    desk.order(shipment("in_transit"))
    broker.deliveries = 1

    end_wait(support, "stopped")

    assert (desk.paid, state(refund)) == ([], ("denied", ""))


def test_a_shipment_after_the_payment_opens_one_case(desk, refund, support):
    desk.order(status="cancelled")
    desk.order(shipment("in_transit"))
    [case] = open_cases(WorkItem.Kind.ORDER_ATTENTION)
    assert "It was shipped, though ₹1,977 was released" in text_of(support.http.get(f"{CONSOLE}waits/"))

    support.http.post(f"{CONSOLE}waits/cases/{case.pk}/close/")
    desk.order(shipment("delivered"))

    assert open_cases(WorkItem.Kind.ORDER_ATTENTION) == []


def test_a_shop_that_never_answers_is_reminded_and_no_timer_pays(desk, refund, clock, mailoutbox):
    clock.wait(days=8)
    assert "Still waiting" in mailoutbox[-1].subject

    clock.wait(days=7)

    assert (desk.paid, desk.triggers) == ([], ["needs_cancellation"])


@pytest.fixture
def unpaid(desk, shop):
    def report(*shipments, **news):
        return desk.order(*shipments, **{"payments": [], "total_paise": TOTAL_PAISE, "status": "processing"} | news)

    report()
    chat = shop.chat()
    assert "Shall I ask our team to cancel it?" in chat.say("Please cancel my order L-1")
    return chat, report


@pytest.mark.parametrize(
    ("shipments", "news", "told"),
    [([], {"status": "cancelled"}, "is cancelled"), ([shipment("in_transit")], {}, "before we could stop it")],
)
def test_an_unpaid_order_is_cancelled_with_no_refund(shop, unpaid, mailoutbox, shipments, news, told):
    chat, report = unpaid
    assert "I have asked our team to stop" in chat.say("Yes")
    assert is_requested(shop)

    report(*shipments, **news)

    assert (told in chat.last_reply, told in mailoutbox[-1].body, shop.refunds("L-1")) == (True, True, [])


def test_an_unpaid_order_is_not_cancelled_without_a_yes(unpaid):
    chat, _ = unpaid

    chat.say("No")
    chat.say("Yes")

    assert not Wait.objects.exists()


def test_an_unpaid_cancellation_that_nobody_answers_goes_to_a_person(unpaid, clock):
    unpaid[0].say("yes please cancel it")

    clock.wait(days=15)

    assert len(open_cases(WorkItem.Kind.ORDER_ATTENTION)) == 1


def test_the_shipping_is_not_paid_on_the_strength_of_a_cancellation_that_may_fall_through(desk):
    desk.order()
    desk.refund("cancel", kurta=1)

    assert desk.refund("cancel", vests=3)["amount_paise"] == 599_00


@pytest.fixture(params=["paid", "unpaid"])
def cancelling(request, desk, shop):
    if request.param == "unpaid":
        (chat := request.getfixturevalue("unpaid")[0]).say("Yes")
    else:
        desk.order()
        claim_in_chat(chat := shop.chat(), "I want to cancel my order", "Everything in the order")
    return chat


@pytest.mark.parametrize("words", ["cancel it", "is it cancelled?", "hmm and now"])
def test_saying_it_again_takes_nothing_back(shop, cancelling, words):
    assert "stop order L-1" in cancelling.say(words)
    assert is_requested(shop)


@pytest.mark.parametrize("words", ["I changed my mind", "do not cancel my order", "withdraw my cancellation"])
def test_a_customer_who_wants_the_order_after_all_is_asked_and_staff_are_told(shop, cancelling, words):
    assert "keep it instead" in cancelling.say(words)

    assert "you want order L-1 after all" in cancelling.say("yes")

    assert (is_requested(shop), len(open_cases(WorkItem.Kind.ORDER_ATTENTION))) == (False, 1)
