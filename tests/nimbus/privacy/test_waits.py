"""Photos, answers and payout details: where they are kept, exported, and deleted."""

import io
import logging
from base64 import b64decode

import pytest
from django.core.management import call_command

from refunds.models import Batch, PayoutDetails, Photo
from tests.helpers import change_policy
from tests.nimbus.privacy.conftest import scan, url
from tests.people import expect
from tests.refunds.claims.support import RULES, Helpdesk, delivered
from tests.waits.support import ACCOUNT, CASH, UPI_ID, Finance, attach, claim_in_chat, give, picture

ADDRESS = "meera@example.com"
DETAILS = (UPI_ID, ACCOUNT["account_number"], ACCOUNT["ifsc"], ACCOUNT["name"])
WORDS = ("cuffed sleeve", "left seam")
MASKED = ("••@okbank", "••7890")
JPEG = r"\x10JFIF"  # as the scan prints its first bytes


@pytest.fixture
def waiting(shop, lead, caplog):
    caplog.set_level(logging.DEBUG)
    change_policy(rules=RULES)
    Helpdesk(shop).order(delivered(2), payments=CASH)
    refund = claim_in_chat(chat := shop.chat(), "It arrived damaged", "Kurta (M)")
    attach(chat)
    lead.decide("ask", question="Is it the cuffed sleeve?")
    chat.say("It is the left seam")
    lead.approve()
    chat.say(f"pay to {UPI_ID} or account {ACCOUNT['account_number']} {ACCOUNT['ifsc']}")
    return chat, refund


@pytest.fixture
def paid(waiting, lead, director):
    chat, refund = waiting
    expect(give(chat, refund), 200)
    expect(give(chat, refund, **ACCOUNT), 200)
    Finance(lead, director).pay()
    attach(chat, picture("red"))
    return chat


def assert_nothing_is_left():
    assert list(PayoutDetails.objects.values_list("sealed", "masked", "digest")) == [("", "", "")] * 2
    assert (Photo.objects.count(), scan(*MASKED, JPEG, "left seam")) == (0, set())


def test_payout_details_are_in_no_table_log_or_email_in_the_clear(paid, caplog, mailoutbox):
    assert scan(*DETAILS) == set()
    assert scan(*MASKED) == {"refunds.PayoutDetails.masked"}
    assert not any(detail in text for detail in DETAILS for text in [caplog.text, *(m.body for m in mailoutbox)])


def test_after_an_erasure_there_is_no_photo_and_no_payout_detail(paid, owner):
    assert scan(JPEG) == {"refunds.Photo.jpeg"}
    assert {"refunds.Wait.question", "refunds.Wait.answer", "refunds.Notice.values"} <= scan(*WORDS)

    assert owner.erase(ADDRESS).status_code == 302

    assert_nothing_is_left()
    assert scan(*WORDS) == set()
    call_command("verify_audit", stdout=(printed := io.StringIO()))
    assert "nimbuspay" in printed.getvalue()
    assert "Erased" in owner.page("refunds:batch", Batch.objects.get().pk)


def test_nobody_is_erased_while_a_refund_waits(waiting, owner):
    assert owner.erase(ADDRESS).status_code == 409


def test_they_go_with_the_conversation_when_it_is_too_old_to_keep(paid, owner, clock):
    owner.keep_chats_for(30)

    clock.wait(days=31)

    assert_nothing_is_left()


def test_the_export_has_them(paid, owner):
    held = owner.http.post(f"{owner.http.post(url('privacy:find'), {'email': ADDRESS}).url}export/").json()

    assert [b64decode(photo["jpeg_base64"])[:2] for photo in held["photos"]] == [b"\xff\xd8"] * 2
    assert [each["masked"] for each in held["payout_details"]] == ["me••••@okbank", "HDFC ••••7890"]
    assert all(words in str(held["waits"]) for words in WORDS)
