"""A clothing shop's customer, through the chat's URLs: what the rules say is what happens."""

import pytest
from django.utils import translation

from agent.dialogue import quick_replies
from agent.models import Session
from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import has_rules_of_its_own
from refunds.policy import versions as policy_versions
from tests.agent.chat.support import buttons, case_of, talk
from tests.agent.support import clothing_order, set_rules
from tests.fakes.messages_api import call
from tests.people import expect
from tests.refunds.claims.support import KURTA, VESTS, shipment


@pytest.fixture
def chat(shop):
    set_rules()
    clothing_order(shop)
    return shop.chat()


def asked(chat):
    return chat.read()["messages"][-1].get("asks_for")


def labels(chat):
    return [choice["label"] for choice in buttons(chat)]


def items(chat):
    return [(item["id"], item["quantity"], item["amount_paise"]) for item in chat.proposal["items"]]


def test_a_late_order_gets_its_shipping_with_no_question(shop, chat):
    reply = chat.say("My order came late, I want a full refund")

    assert "gives ₹79 on order 1001, which is less than you asked for" in reply
    assert (chat.proposal["claim"], chat.proposal["shipping_paise"], items(chat)) == ("late", 79_00, [])
    talk(chat, "only 50", "yes")
    assert shop.paid() == [50_00]


def test_an_order_that_came_on_time_is_declined_with_both_dates(shop, chat):
    clothing_order(shop, shipment("delivered", delivered=5))

    assert "promised by 6 June 2026, and delivered on 5 June 2026" in chat.say("It arrived late")
    assert (shop.statuses("1001"), labels(chat)) == (["denied"], ["I want to appeal"])


def test_a_parcel_on_its_way_gets_its_tracking_and_no_refund(shop, chat):
    clothing_order(shop, shipment("in_transit"), promised=1)

    for text in ["my parcel is late", "my parcel never came", "Where is my order?", "where is order 1001"]:
        assert "on its way. Tracking: Delhivery DL123\nIt was promised by 9 June 2026" in chat.say(text)
    assert shop.refunds() == []


def test_a_torn_item_is_asked_about_and_then_its_photo(shop, chat):
    chat.say("I want a refund")
    assert (asked(chat), len(labels(chat))) == ("claim", len(CLAIMS))
    chat.say("It arrived damaged")
    assert asked(chat) == "items"
    assert labels(chat) == ["Kurta (M)", "Vest", "More than one item", "Everything in the order"]

    assert "We need a photo" in chat.say("Kurta (M)")
    assert (asked(chat), chat.proposal["claim"], items(chat)) == (None, "damaged", [("kurta", 1, 1_299_00)])
    assert "please add a photo" in chat.say("yes")
    assert (asked(chat), labels(chat)) == ("photo", ["I have no photo"])
    assert (shop.statuses("1001"), shop.paid()) == (["waiting"], [])


def test_a_lost_parcel_is_refunded_in_full(shop, chat):
    clothing_order(shop, shipment("lost"))

    assert "The courier reports your parcel as lost." in chat.say("my order is late")
    chat.say("yes")

    assert shop.paid() == [1_977_00]


def test_innerwear_is_left_out_of_a_return(shop, chat):
    refusal = talk(chat, "I want to return it", "Vest", "2 × Vest")
    assert "does not cover: innerwear" in refusal
    assert "clause 3 of our refund policy leaves out Vest" in refusal

    assert "Vest is left out, since clause 3" in talk(chat, "I want to return it", "Everything in the order")
    assert (items(chat), chat.proposal["fee_paise"]) == ([("kurta", 1, 1_299_00)], 50_00)
    assert chat.proposal["amount_paise"] == 1_249_00


def test_the_same_unit_is_not_refunded_twice(shop, chat):
    talk(chat, "I got the wrong item", "Vest", "3 × Vest", "yes")

    assert "already been refunded" in talk(chat, "I want a refund", "It arrived damaged", "Vest")
    assert shop.paid() == [599_00]


@pytest.mark.parametrize(
    ("said", "picked"),
    [
        ("More than one item | Vest | 2 × Vest | Kurta (M)", {"kurta": 1, "vests": 2}),
        ("More than one item | Kurta (M) | no", {"kurta": 1}),
        ("the vests and the kurta | two", {"kurta": 1, "vests": 2}),
        ("not the kurta | the vests | 12 | 1", {"vests": 1}),
    ],
)
def test_items_are_picked_by_taps_or_by_name(chat, said, picked):
    talk(chat, "I got the wrong item", *said.split(" | "))

    assert {id: units for id, units, _ in items(chat)} == picked
    assert chat.proposal["amount_paise"] == sum(paise for *_, paise in items(chat))


def test_an_item_can_be_tapped_whatever_its_name(shop, chat):
    names = ["Yes", "Card 4111 1111 1111 1111", "Cancel my order ₹5", "Cancel my order ₹5", "Everything in the order"]
    clothing_order(
        shop,
        items=[
            KURTA | {"id": n, "name": name, "variant": "", "paid_paise": 300_00}
            for n, name in zip("abcde", names, strict=True)
        ],
    )

    for place, item_id in enumerate("abcde"):
        chat.say("I got the wrong item")
        chat.say(buttons(chat)[place]["text"])
        assert items(chat) == [(item_id, 1, 300_00)]
        expect(chat.tap(accept=False), 200)


@pytest.mark.parametrize("language", ["en", "hi", "hi-latn", "ta"])
def test_a_tap_needs_neither_the_reader_nor_a_model(chat, claude, monkeypatch, language):
    monkeypatch.delattr("agent.reading.read")
    with translation.override(language):
        chat.say(quick_replies.text_of("claim_wrong_item"))
    for place in (2, 1, 0, -1):  # several, the vests, one of them, and no more
        chat.say(buttons(chat)[place]["text"])

    assert (chat.proposal["claim"], items(chat)) == ("wrong_item", [("vests", 1, 199_66)])
    assert (chat.read()["language"], claude.requests) == (language, [])


def test_no_two_buttons_that_differ_in_meaning_have_one_text():
    same = {"duplicate": "claim_charged_twice", "courtesy": "claim_other"}
    for language in ["en", "hi", "hi-latn", "ta"]:
        with translation.override(language):
            for name in quick_replies.BUTTONS:
                found, _ = quick_replies.by_spelling()[quick_replies.spelling(quick_replies.text_of(name))]
                assert same.get(found, found) == same.get(name, name)


def test_a_question_from_before_claims_can_be_answered_with_its_old_button(chat):
    Session.objects.filter(pk=chat.id).update(wish={"order_id": "1001", "is_for_refund": True, "expecting": "reason"})

    chat.say("It came late")

    assert chat.proposal["amount_paise"] == 79_00


def test_a_late_order_that_claude_calls_a_wrong_item_is_reviewed(shop, chat, claude):
    claude.script(call("reply", requests=[{"topic": "wrong_item", "items": [{"id": "vests", "quantity": 1}]}]))

    talk(chat, "My order came late, please refund it", "yes")

    assert (shop.statuses("1001"), shop.paid()) == (["awaiting_approval"], [])


def test_one_unit_needs_no_question_about_items(shop, chat):
    clothing_order(shop, items=[VESTS | {"quantity": 1}])

    chat.say("I got the wrong item")

    assert items(chat) == [("vests", 1, 599_00)]


def test_shipping_that_the_shop_never_gave_is_asked_for(shop):
    set_rules()
    shop.post_order("7", 1_977_00)
    chat = shop.chat()

    assert "How much did you pay for shipping" in chat.say("It came late, refund all 1977")
    assert (asked(chat), labels(chat), shop.refunds()) == ("amount", [], [])
    talk(chat, "79", "yes")
    assert [(refund["amount_paise"], refund["status"]) for refund in shop.refunds()] == [(79_00, "awaiting_approval")]


@pytest.mark.parametrize(
    "text", ["my parcel never came", "I have not received my order", "mera order nahi aaya", "என் ஆர்டர் வரவில்லை"]
)
def test_under_the_old_rules_a_parcel_that_never_came_is_reviewed(priya, text):
    refund = priya.refund(text)

    assert (refund["claim"], refund["status"]) == ("not_received", "awaiting_approval")


@pytest.mark.parametrize("text", ["cancel my order", "cancel order 448100", "ऑर्डर कैंसल कर दो"])
def test_under_the_old_rules_a_cancellation_goes_to_a_person(shop, priya, text):
    reply, case = priya.say(text), case_of(priya)

    assert case.pk in reply
    assert (case.order_number, shop.refunds()) == ("448100", [])
    assert "the claim “cancel”" in case.summary


def test_a_question_about_policy_is_answered_with_the_rule_that_is_enforced(chat):
    assert "• Late: the shipping only, within 21 days of the order.\n" in chat.say("what is your policy")
    assert "less a fee of ₹50" in chat.say("can I return innerwear?")
    set_rules(late={"pays": "shipping", "clause": "4.2.2"})

    answer = chat.say("What is your policy on late delivery?")
    assert answer.startswith("Clause 4.2.2")
    assert "Late: the shipping only" in answer
    assert "• देरी: सिर्फ़ शिपिंग शुल्क" in chat.say("आपकी रिफंड नीति क्या है?")


def test_the_rules_that_policies_were_given_are_not_their_own(tenant):
    policy = policy_versions.current("IN", "standard")
    assert not has_rules_of_its_own(policy)
    policy.rules["not_received"] = {"pays": "order", "trust_up_to_inr": "any", "window_days": 7}
    assert not has_rules_of_its_own(policy)
    policy.rules["late"] = {"pays": "shipping"}
    assert has_rules_of_its_own(policy)


@pytest.mark.parametrize(
    ("first", "then", "claim"),
    [
        ("I changed my mind and want a refund", "Order 1001 came late. Please refund it.", "late"),
        ("I changed my mind and want a refund", "order 1001 came late", "late"),
        ("I want to return something", "The kurta in order 1001 is torn. I want a refund.", "damaged"),
        ("It came late and I want a refund", "The kurta in order 1001 is torn. I want a refund.", "damaged"),
        ("It is torn and I want a refund", "I want to return the kurta in order 1001 for a refund", "damaged"),
        ("It is torn and I want a refund", "the kurta in 1001, the one that came late", "damaged"),
        ("It is torn and I want a refund", "refund order 1001, the one that came late", "damaged"),
        ("I want to return something", "order 1001, jo late aaya tha", "unwanted"),
    ],
)
def test_an_answer_changes_the_claim_only_if_it_starts_over(shop, chat, first, then, claim):
    shop.post_order("1002", 500_00)
    chat.say(first)
    assert asked(chat) == "order"

    chat.say(then)

    assert Session.objects.get().wish["claim"] == claim


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("Actually I changed my mind, I do want the refund", "late"),
        ("I changed my mind about order 1001, refund it", "late"),
        ("maine mann badal liya, refund kar do", "late"),
        ("मैंने इरादा बदल दिया, रिफंड कर दो", "late"),
        ("மனதை மாற்றிக்கொண்டேன், ரீஃபண்ட் வேண்டும்", "late"),
        ("I changed my mind", "late"),
        ("Sorry, changed my mind. Go ahead", "late"),
        ("mera mann badal gaya", "late"),
        ("நான் மனதை மாற்றிக்கொண்டேன், பணத்தைத் திருப்பித் தாருங்கள்", "late"),
        ("Actually yes, go ahead", "late"),
        ("oops, I pressed no by mistake", "late"),
        ("galti se no daba diya", "late"),
        ("I changed my mind about the kurta, refund it", "unwanted"),
        ("I changed my mind, I want to return the kurta", "unwanted"),
    ],
)
def test_a_change_of_mind_after_no_thanks_brings_the_same_card_back(shop, chat, words, claim):
    shop.post_order("1002", 500_00)
    chat.say("Order 1001 came late. Please refund it.")
    chat.tap(accept=False)

    chat.say(words)

    assert (chat.proposal["status"], chat.proposal["claim"]) == ("awaiting_customer", claim)


@pytest.mark.parametrize(
    "words",
    [
        "I changed my mind, don't refund",
        "maine mann badal liya, refund nahi chahiye",
        "I changed my mind, I'll keep it",
        "Actually it is not torn, I just changed my mind. Refund please",
        "It's fine actually, I just changed my mind and want my money back",
        "I ordered it by mistake, refund please",
        "never mind",
        "I pressed no",
        "I pressed no, it was not a mistake",
        "I pressed no, I ordered it by mistake and will keep it",
        "galti se order ho gaya tha, refund chahiye",
        "I changed my mind about my other order, refund it",
    ],
)
def test_no_other_regret_brings_a_card_back(shop, chat, words):
    shop.post_order("1002", 500_00)
    chat.say("The kurta in order 1001 is torn. I want a refund.")
    chat.tap(accept=False)

    chat.say(words)

    assert [each["status"] for each in shop.refunds("1001") if each["claim"] == "damaged"] == ["withdrawn"]


@pytest.mark.parametrize(
    ("first", "then", "claim"),
    [
        ("I want to return something from order 1001", "refund the kurta, it is the wrong size for me", "unwanted"),
        ("Order 1001 arrived damaged", "cancel the kurta and refund it", "damaged"),
    ],
)
def test_naming_an_item_changes_no_claim(chat, first, then, claim):
    chat.say(first)
    chat.say(then)

    assert chat.proposal["claim"] == claim
