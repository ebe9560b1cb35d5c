"""Claude says what a message means, in one call, and code does the rest."""

import pytest

from agent.models import Turn
from refunds.models import Refund
from tests.agent.planners.support import offered, reading
from tests.agent.support import clothing_order, set_rules
from tests.conftest import PRIYA_ASKS
from tests.fakes.messages_api import call
from tests.fakes.stand_in import block
from tests.helpers import error_codes, open_cases, steps_by

LATE = reading("late", "448100")


def test_a_clear_request_takes_one_call_which_sees_the_check_that_was_run_ahead(shop, priya, claude):
    claude.script(LATE)

    priya.say(PRIYA_ASKS)
    priya.say("yes")

    [request], turn = claude.requests, Turn.objects.first()
    check = block(request, "observed")[-1]
    assert (check["tool"], check["result"]["eligible"]) == ("check_eligibility", True)
    assert (turn.planner, turn.model_calls, shop.paid()) == ("claude", 1, [6_400_00])


@pytest.mark.parametrize(
    "text", ["hello", "zxqv", "Any news of my refund?", "I want to talk to a human", "What is the refund window?"]
)
def test_claude_reads_the_message_whatever_the_local_reader_thinks(priya, claude, text):
    claude.script(reading("late", "448100", amount_paise=500_00))

    priya.say(text)

    assert (priya.proposal["amount_paise"], len(claude.requests), open_cases("handoff")) == (500_00, 1, [])


@pytest.mark.parametrize(("answer", "paid"), [("yes", [6_400_00]), ("haan", [6_400_00]), ("no", []), ("இல்லை", [])])
def test_it_never_reads_a_tap_or_a_plain_yes_or_no(shop, priya, claude, answer, paid):
    claude.script(reading("refund", "448100"))
    priya.say("I need my money back for 448100")

    priya.say("It arrived late")  # a button's text
    priya.say(answer)

    assert (len(claude.requests), shop.paid()) == (1, paid)
    assert shop.statuses("448100") == ["processed" if paid else "withdrawn"]


def test_it_sees_items_and_parcels_and_can_name_an_item(shop, claude):
    set_rules()
    clothing_order(shop)
    claude.script(reading("wrong_item", "1001", items=[{"id": "kurta"}]))

    shop.chat().say("the long top is not the one in the picture")

    [order] = block(claude.requests[0], "observed")[1]["result"]["orders"]
    assert ([item["id"] for item in order["items"]], order["parcels"]) == (["kurta", "vests"], ["delivered"])
    assert Refund.objects.values_list("claim", "claimed_items").get() == ("wrong_item", {"kurta": 1})


def test_it_can_read_an_order_that_is_too_old_to_be_listed_but_not_another_customers(shop, claude):
    shop.post_order(
        "OLD-1", 900_00, days_ago=200, items=[{"id": "k", "name": "Kettle", "quantity": 1, "paid_paise": 900_00}]
    )
    claude.script(*(call("get_order", order_id=id) for id in ("OLD-1", "448100")), reading("where_is_order", "OLD-1"))
    meera = shop.chat()

    assert "OLD-1" in meera.say("what became of that thing from last winter")

    assert ["Kettle" in str(request) for request in claude.requests] == [False, True, True]
    assert error_codes(steps_by("claude", meera)[1]) == ["order_not_found"]


@pytest.mark.parametrize(
    "malformed",
    [
        call("reply"),
        call("reply", requests="late"),
        reading("jackpot", "448100"),
        reading("late", "448100", amount_paise="100"),
        reading("late", "448100", amount_paise=100.5),
        reading("late", "448100", paid=True),
        reading(remark="yes"),
        reading("human", summary="a\x00b"),
    ],
)
def test_after_a_malformed_reply_the_local_reading_stands(priya, claude, malformed):
    claude.script(malformed)

    priya.say(PRIYA_ASKS)

    assert (priya.proposal["amount_paise"], Turn.objects.get().planner) == (6_400_00, "built-in")
    assert "broke the schema" in steps_by("claude", priya)[0]["think"]


@pytest.mark.parametrize("amount_paise", [-5, 99, 10**30])
def test_an_amount_that_no_refund_could_have_is_asked_about(shop, priya, claude, amount_paise):
    claude.script(reading("late", "448100", amount_paise=amount_paise))

    assert "How much" in priya.say(PRIYA_ASKS)
    assert shop.refunds() == []


def test_an_order_that_is_not_the_customers_is_dropped_from_a_reading(shop, karthik, claude):
    claude.script(LATE)

    assert "can't find that order" in karthik.say("Refund order 448100, it was late")
    assert shop.refunds() == []


@pytest.mark.parametrize(("first", "read_as"), [(PRIYA_ASKS, LATE), ("Get me a person", reading("human"))])
def test_with_a_card_open_or_a_person_awaited_it_can_only_read(shop, priya, claude, first, read_as):
    claude.script(read_as, call("issue_refund", order_id="448100", reason="delay", amount_paise=100_00))
    priya.say(first)

    priya.say("hello")

    assert offered(claude.requests[1]) == {"reply"}
    assert 100_00 not in [refund["amount_paise"] for refund in shop.refunds()]
