"""The dialogue's rules, with the built-in planner, through the chat's URLs."""

from itertools import pairwise

import pytest

from agent.models import Turn
from agent.turn import turns
from tenants.jobs import leases
from tests.agent.chat.support import buttons, case_of, payouts, talk
from tests.agent.support import clothing_order, set_rules
from tests.conftest import KARTHIK_ASKS, PRIYA_ASKS
from tests.helpers import change_policy
from tests.people import Browser, expect
from tests.refunds.claims.support import TOTAL_PAISE, goods, shipment

WAYS_TO_SAY_NO = [
    *("cancel", "cancel it", "cancel kardo", "cancle", "no i dont want it", "leave it yaar", "stop stop", "nah"),
    *("no need", "dont refund", "thats wrong", "wait no", "forget about it", "i changed my mind", "not this"),
    *("rehne do", "mat karo bhai", "nahi chahiye mujhe", "कैंसल कर दो", "रद्द करो", "नहीं चाहिए रहने दो"),
    *("ரத்து செய்யுங்கள்", "வேண்டாம் விடுங்க", "venam vidunga", "cancel pannunga"),
]


@pytest.fixture
def clothes(shop):
    set_rules()
    clothing_order(shop)
    return shop.chat()


def card(chat):
    proposal = chat.proposal
    return proposal["claim"], {item["id"]: item["quantity"] for item in proposal["items"]}, proposal["amount_paise"]


def test_a_complaint_gets_the_facts_before_any_offer(shop, priya, clothes):
    assert "Our records show order 448100" in priya.say("my parcel is late")
    assert shop.refunds("448100") == []

    assert "It was promised by 6 June 2026, and delivered on 8 June 2026." in clothes.say("my parcel is late")
    assert card(clothes) == ("late", {}, 79_00)


@pytest.mark.parametrize("no", WAYS_TO_SAY_NO)
def test_any_sign_of_no_takes_the_card_down_and_ok_then_pays_nothing(shop, priya, no):
    talk(priya, PRIYA_ASKS, no)
    assert shop.statuses("448100") == ["withdrawn"]

    priya.say("ok")
    assert (shop.statuses("448100"), shop.paid()) == (["withdrawn"], [])


def test_a_wordy_yes_keeps_the_card_and_pays_nothing_by_itself(shop, priya):
    assert "waiting for you to confirm" in talk(priya, PRIYA_ASKS, "yes thats fine, go ahead with the refund quickly")
    assert shop.statuses("448100") == ["awaiting_customer"]


def test_cancel_it_after_tracking_one_order_leaves_the_refund_on_another(shop, clothes):
    shop.post_order("1002", TOTAL_PAISE, **goods())
    talk(clothes, "I want to return the kurta from order 1001", "yes", "where is order 1002", "cancel it")

    assert (shop.statuses("1001"), clothes.proposal["order_id"], clothes.proposal["claim"]) == (
        ["waiting"],
        "1002",
        "cancel",
    )


def test_cancel_it_out_of_the_blue_is_asked_about(shop, waiting_suresh):
    later = shop.chat("suresh@example.com")

    assert "cancel an order, or to withdraw" in later.say("cancel it")
    assert shop.statuses("882741") == ["awaiting_approval"]
    later.say(buttons(later)[1]["text"])
    assert shop.statuses("882741") == ["withdrawn"]


def test_a_mistyped_order_is_never_told_that_nothing_will_be_refunded(shop, waiting_suresh):
    reply = waiting_suresh.say("withdraw my refund request on order 882714")

    assert "withdrawn nothing" in reply
    assert "882741" in reply


def test_a_refund_behind_many_newer_orders_is_still_told(shop, waiting_suresh):
    for number in range(25):
        shop.post_order(f"N{number}", 100_00, email="suresh@example.com", days_ago=1)

    assert "still under review" in shop.chat("suresh@example.com").say("where is my refund?")


def test_a_refund_made_elsewhere_is_told(shop):
    shop.post_order("7001", 900_00, payments=[{"id": "pay_1", "amount_paise": 900_00, "refunded_paise": 400_00}])

    assert "₹400 already refunded on order 7001" in shop.chat().say("where is my refund?")


@pytest.mark.parametrize(
    ("correction", "paid"),
    [
        ("नहीं, 500 कर दो", ("B-22", 500_00)),
        ("its 450 not 900", ("B-22", 450_00)),
        ("wrong order | A-17", ("A-17", 1_200_00)),
    ],
)
def test_a_correction_changes_only_what_it_names(shop, meera, correction, paid):
    talk(meera, "B-22 came late, refund please", *correction.split(" | "), "yes")

    assert (payouts(shop), meera.proposal["claim"]) == ([paid], "late")


def test_a_corrected_request_outlives_its_card(shop, clothes):
    talk(clothes, "the kurta came torn", "sorry not the kurta, the vests", "2")

    assert card(clothes)[:2] == ("damaged", {"vests": 2})


def test_again_is_no_double_charge(meera):
    talk(meera, "B-22 late aaya refund karo", "nahi", "dobara kar do refund")

    assert meera.proposal["claim"] == "late"


@pytest.mark.parametrize("which", ["900 wala", "rendavadhu", "the one from 5 June", "b22"])
def test_an_order_is_found_by_price_place_date_or_number(meera, which):
    talk(meera, "it came late, I want a refund", which)

    assert meera.proposal["order_id"] == "B-22"


@pytest.mark.parametrize(
    ("said", "units"),
    [
        ("कुर्ता फटा हुआ आया", {"kurta": 1}),
        ("2 of the baniyans are torn", {"vests": 2}),
        ("it arrived damaged | all but the kurta", {"vests": 3}),
        ("kurta is fine but one vest is torn", {"vests": 1}),
        ("it arrived damaged | the 1299 one", {"kurta": 1}),
    ],
)
def test_items_are_found_by_name_count_price_or_exception(clothes, said, units):
    talk(clothes, *said.split(" | "))

    assert card(clothes)[:2] == ("damaged", units)


@pytest.mark.parametrize(
    ("text", "summary"),
    [
        ("send me a replacement for the kurta", "an exchange or a replacement (order 1001). Items: 1 × Kurta (M)."),
        ("please change my delivery address", "change an order or its address"),
        ("money deducted but no order placed", "no order came of it"),
    ],
)
def test_what_cannot_be_done_goes_to_a_person_at_once(shop, clothes, text, summary):
    assert case_of_reply(clothes, text).startswith("I can't")
    assert summary in case_of(clothes).summary
    assert shop.refunds() == []


def case_of_reply(chat, text):
    reply = chat.say(text)
    assert case_of(chat).pk in reply
    return reply


def test_a_repeated_card_is_a_miss_and_the_third_fetches_a_person(shop, priya):
    talk(priya, *[PRIYA_ASKS] * 4)

    replies = [message for message in priya.read()["messages"] if message["role"] == "agent"]
    assert [reply.get("missed", False) for reply in replies] == [False, True, True, False]
    assert all(one["text"] != other["text"] for one, other in pairwise(replies))
    assert (case_of(priya).pk in priya.last_reply, len(shop.refunds())) == (True, 1)


def test_while_a_person_is_awaited_the_agent_only_adds_to_the_case(shop, karthik):
    talk(karthik, KARTHIK_ASKS, "I want to appeal", "it came late because of your courier, refund it", "I was away")

    assert karthik.replies[-1] != karthik.replies[-2]
    assert "They added: “it came late because of your courier" in case_of(karthik).summary
    assert shop.statuses("339182") == ["denied"]
    karthik.say(buttons(karthik)[0]["text"])
    assert "21 calendar days" in karthik.say("What is the refund window?")


def test_a_burst_gets_one_reply_and_its_ok_confirms_nothing(shop, priya, broker, clock):
    broker.deliveries = 0
    for text in ("hi", "order 448100", "came very late, refund pls", "ok"):
        priya.send(text)
    broker.deliveries = 1
    clock.wait(seconds=5)

    assert (len(priya.replies), shop.statuses("448100")) == (1, ["awaiting_customer"])


def test_two_orders_with_two_troubles_are_both_dealt_with(shop, clothes):
    shop.post_order("1002", TOTAL_PAISE, **goods(shipment("lost")))

    talk(clothes, "1001 came late and 1002 never arrived", "yes", "yes", "yes")

    assert payouts(shop) == [("1001", 79_00), ("1002", TOTAL_PAISE)]


@pytest.mark.parametrize("amount", ["5-7 lakh", "2000 or 3000", "around 2000"])
def test_a_range_or_a_guess_is_asked_about(shop, priya, amount):
    priya.say(f"448100 came late, refund {amount}")

    assert (priya.read()["messages"][-1]["asks_for"], shop.refunds()) == ("amount", [])


def test_a_guest_who_is_not_understood_is_offered_a_sign_in(db):
    answer = Browser().post_json("/api/v1/widget/nimbuspay/questions", {"text": "that thing from before"})

    assert expect(answer, 200)["needs_identity"]


def test_a_policy_answer_fits_the_question_or_there_is_none(priya):
    assert "4.2.1" not in priya.say("Do you refund shipping?")
    assert "within 21 days" in priya.say("what is your return policy")


def test_a_few_hinglish_words_get_a_hinglish_reply(priya):
    priya.say("order late aaya refund do")

    assert priya.read()["language"] == "hi-latn"


@pytest.fixture
def burst(broker, clock):
    def send(chat, *texts):
        broker.deliveries = 0
        for text in texts:
            chat.send(text)
        broker.deliveries = 1
        clock.wait(seconds=5)

    return send


@pytest.mark.parametrize(
    "texts",
    [
        ["Order 448100 was late but I don't want a refund"],
        ["Order 448100 arrived late"],
        [PRIYA_ASKS, "wait"],
        ["no", PRIYA_ASKS, "no"],
    ],
)
def test_with_confirmation_off_only_a_plain_ask_for_money_is_paid(shop, priya, burst, texts):
    change_policy(needs_confirmation=False)

    burst(priya, *texts)

    assert (shop.paid(), len(priya.replies)) == ([], 1)


def test_a_yes_that_is_corrected_at_once_pays_nothing_yet(shop, priya, burst):
    priya.say(PRIYA_ASKS)

    burst(priya, "yes", "make it 500")

    assert (shop.paid(), priya.proposal["amount_paise"]) == ([], 500_00)


def test_a_retried_yes_gives_way_to_a_no_that_came_meanwhile(shop, priya, broker, clock):
    priya.say(PRIYA_ASKS)
    broker.deliveries = 0
    priya.send("yes")
    leases.claim(Turn, Turn.objects.last().pk, duration=turns.LEASE)  # by a worker that then dies
    priya.send("no, cancel it")
    broker.deliveries = 1

    clock.wait(minutes=2)

    assert (shop.statuses("448100"), priya.read()["busy"]) == (["withdrawn"], False)


def test_a_no_to_one_card_withdraws_no_other_refund(shop, waiting_suresh):
    shop.post_order("7001", 900_00, email="suresh@example.com")
    waiting_suresh.say("order 7001 came late, refund please")
    waiting_suresh.tap(accept=False)

    waiting_suresh.say("I don't want the refund")

    assert shop.statuses("882741") == ["awaiting_approval"]


def test_an_ok_sent_before_the_question_withdraws_nothing(shop, waiting_suresh, monkeypatch):
    finish = turns._finish

    def ok_arrives_first(*args):
        monkeypatch.setattr(turns, "_finish", finish)
        waiting_suresh.send("ok")
        finish(*args)

    monkeypatch.setattr(turns, "_finish", ok_arrives_first)
    waiting_suresh.send("I changed my mind")

    assert shop.statuses("882741") == ["awaiting_approval"]


def test_a_crash_after_the_first_card_loses_no_other_order(meera, clock, monkeypatch):
    with monkeypatch.context() as crashing:
        crashing.setattr(turns, "_finish", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            meera.send("Orders A-17 and B-22 were late, refund both")
    clock.wait(seconds=5)

    meera.say("yes")

    assert any("You also mentioned order B-22" in reply for reply in meera.replies)


@pytest.mark.parametrize("question", ["why are you cutting 50 rupees?", "why ₹50 fee?", "50 rs kyu kaat rahe ho"])
def test_a_question_about_the_fee_changes_no_amount(shop, clothes, question):
    talk(clothes, "return the kurta dont like it", question)

    assert [refund["amount_paise"] for refund in shop.refunds()] == [1_249_00]


def test_only_one_item_of_a_lost_parcel_can_be_claimed(shop, clothes):
    clothing_order(shop, shipment("lost"))

    talk(clothes, "never got my parcel refund pls", "only the kurta")

    assert card(clothes) == ("not_received", {"kurta": 1}, 1_299_00)
