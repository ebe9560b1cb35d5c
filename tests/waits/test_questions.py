import pytest

from approvals.models import ApprovalPacket
from refunds.models import Wait
from tests.people import Browser, error_code, expect
from tests.refunds.claims.support import delivered
from tests.waits.support import CONSOLE, attach, claim_in_chat, end_wait, state, text_of

QUESTION = "Which size did you get?"


@pytest.fixture
def chat(desk, shop):
    desk.order(delivered(2))
    return shop.chat()


@pytest.fixture
def asked(chat, lead):
    refund = claim_in_chat(chat, "I got the wrong item", "Kurta (M)")
    assert expect(lead.decide("ask", question=QUESTION), 200)["status"] == "waiting"
    return refund


@pytest.mark.parametrize("answer", ["It is an XL, I ordered M", "No", "yes", "It came as XL so I want my refund", "42"])
def test_the_answer_lands_on_the_packet(desk, chat, lead, asked, answer):
    assert (state(asked), QUESTION in chat.last_reply) == (("waiting", "customer"), True)

    assert "passed that to the team" in chat.say(answer)

    assert Wait.objects.get().answer == answer
    assert f"“{QUESTION}” {answer}" in text_of(lead.http.get(f"{CONSOLE}approvals/{lead.pending()['id']}/"))
    expect(lead.approve(), 200)
    assert desk.paid == [1_299_00]


def test_an_answer_in_two_messages_is_one(chat, asked):
    chat.say("the label says XL")
    chat.say("and the colour is off too")

    assert Wait.objects.get().answer == "the label says XL\nand the colour is off too"


def test_a_photo_answers_it_too(chat, asked):
    attach(chat)

    assert state(asked) == ("awaiting_approval", "")


@pytest.mark.parametrize(
    ("words", "then"),
    [("I want to talk to a person", ("waiting", "customer")), ("Please withdraw my refund request", ("withdrawn", ""))],
)
def test_what_is_plainly_something_else_is_no_answer(chat, asked, words, then):
    chat.say(words)

    assert (state(asked), Wait.objects.get().answer) == (then, "")


def test_the_deadline_pauses(chat, asked, clock):
    left_s = ApprovalPacket.objects.get().seconds_left
    clock.wait(days=2)

    chat.say("XL")

    packet = ApprovalPacket.objects.get()
    assert (packet.escalated_at, packet.seconds_left) == (None, pytest.approx(left_s, abs=30))
    clock.wait(seconds=left_s + 60)
    assert ApprovalPacket.objects.get().escalated_at


def test_nobody_decides_while_the_customer_is_being_asked(desk, lead, director, asked):
    [packet] = lead.approvals("waiting")

    assert error_code(director.approve(packet), 409) == "already_decided"
    assert "Customer asked" in text_of(lead.http.get(f"{CONSOLE}?tab=others"))
    end_wait(director, "stop")
    expect(director.approve(), 200)
    assert desk.paid == [1_299_00]


def test_a_question_needs_words(chat, lead):
    claim_in_chat(chat, "I got the wrong item", "Kurta (M)")

    assert error_code(lead.decide("ask", question=" "), 400) == "question_needed"


def test_the_email_leads_back_to_that_chat_and_for_nobody_else(shop, chat, asked, mailoutbox):
    assert QUESTION in mailoutbox[-1].body
    assert (
        f'data-refund="{asked["id"]}"' in Browser().get(mailoutbox[-1].body.split("Open the chat: ")[1].split()[0]).text
    )
    later, stranger = shop.chat(), shop.chat("ravi@example.com")

    body = {"resume": True, "refund_id": asked["id"]}

    assert expect(later.http.post_json("/api/v1/conversations", body), 200)["id"] == chat.id
    assert expect(stranger.http.post_json("/api/v1/conversations", body), 200)["id"] == stranger.id
