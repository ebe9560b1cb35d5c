"""Whole conversations in each language, typos and all. A model wrote them, as it did the catalogs."""

import re

import pytest
from django.utils import translation

from agent import reading
from agent.dialogue import quick_replies
from agent.reading import Act, Intent
from refunds.notices import wording
from tests.agent.chat.support import case_of, payouts, talk
from tests.conftest import PRIYA_ASKS
from tests.people import Browser, expect

INDIC = re.compile("[\u0900-\u0bff]")


@pytest.mark.parametrize(
    ("said", "paid_words", "subject"),
    [
        (
            "helo | i wnat a refnud | the secnd one | it arived very late | only 500 pls | yess",
            "We have refunded ₹500",
            "Your refund for order B-22",
        ),
        (
            "नमस्ते | मुझे रिफन्ड चाहिये | दुसरा वाला B-22 | बहूत देर से आया | सिर्फ ५०० रुपये | हां",
            "हमने ऑर्डर B-22 के ₹500",
            "ऑर्डर B-22 का आपका रिफंड",
        ),
        (
            "mujhe refnd chaiye | dusra wala | bohot late aya tha | sirf 500 | haan kr do",
            "Humne order B-22 ke ₹500",
            "Order B-22 ka aapka refund",
        ),
        (
            "வணக்கம் | எனக்கு ரிபண்ட் வேணும் | இரண்டாவது | ரொம்ப தாமதமா வந்துச்சு | ௫௦௦ ரூபாய் மட்டும் | ஆமா",
            "ஆர்டர் B-22-க்கான ₹500 தொகையை",
            "ஆர்டர் B-22-க்கான உங்கள் ரீஃபண்ட்",
        ),
    ],
    ids=["en", "hi", "hi-latn", "ta"],
)
def test_a_refund_is_asked_for_paid_and_emailed(shop, meera, mailoutbox, said, paid_words, subject):
    assert paid_words in talk(meera, *said.split(" | ")), meera.replies

    assert payouts(shop) == [("B-22", 500_00)]
    [email] = mailoutbox
    assert (email.subject, paid_words in email.body) == (subject, True)


@pytest.mark.parametrize(
    ("asks", "date"),
    [
        ("मेरा ऑर्डर देर से आया, मुझे रिफंड चाहिए", "16 मई 2026"),
        ("mera order late aaya, paise wapas karo", "16 May 2026"),
        ("என் ஆர்டர் தாமதமாக வந்தது, பணத்தைத் திருப்பித் தாருங்கள்", "16 மே 2026"),
    ],
    ids=["hi", "hi-latn", "ta"],
)
def test_a_refusal_has_its_dates_and_an_appeal_word_that_works(shop, karthik, asks, date):
    refusal = karthik.say(asks)
    assert date in refusal
    assert bool(INDIC.search(refusal)) == bool(INDIC.search(asks))

    reply = karthik.say(re.search("“(.+)”", refusal)[1])
    assert case_of(karthik).pk in reply
    assert "I have passed" not in reply
    assert shop.statuses("339182") == ["denied"]


@pytest.mark.parametrize(
    "said",
    [
        "मेरे पैसे दो बार कट गए, पूरे पैसे वापस करो | हाँ | मेरा रिफंड कहाँ है? | रिफंड रद्द कर दो",
        "paise do baar kat gaye, poora refund chahiye | haan | mera refund kab aayega | cancel kar do",
        "இருமுறை பணம் எடுக்கப்பட்டது, முழுப் பணமும் திரும்ப வேண்டும் | ஆம் | என் ரீஃபண்ட் எங்கே? | ரீஃபண்டை ரத்து செய்யுங்கள்",
    ],
    ids=["hi", "hi-latn", "ta"],
)
def test_a_refund_is_reviewed_asked_after_and_withdrawn(shop, suresh, said):
    *before, withdraws = said.split(" | ")
    assert "₹4,27,000" in talk(suresh, *before)
    assert shop.statuses("882741") == ["awaiting_approval"]

    suresh.say(withdraws)
    assert shop.statuses("882741") == ["withdrawn"], suresh.replies


def test_the_language_follows_the_customer_and_a_number_does_not_change_it(priya):
    priya.say("मुझे रिफंड चाहिए")
    assert INDIC.search(priya.say("448100"))
    assert priya.read()["language"] == "hi"

    assert "Shall I go ahead?" in priya.say(PRIYA_ASKS)
    assert translation.get_language() == "en"


def test_hinglish_has_its_times_in_latin_letters(tenant):
    with translation.override("hi-latn"):
        text = wording.render("escalated", {"order": "1", "expected_at": "2026-06-11T03:45:00+00:00"})

    assert "Guruwaar 11 June, 09:15 IST tak" in text


@pytest.mark.parametrize("language", ["en", "hi", "hi-latn", "ta"])
def test_every_button_is_read_as_it_is_meant(language):
    def read(name, expecting=None):
        with translation.override(language):
            said = reading.read(quick_replies.buttons(name)[0]["text"], expecting=expecting)
        assert said.sure, name
        assert said.language == language or not said.language_is_sure, name
        return said

    intents = [read(name).intent for name in ("ask_refund", "ask_status", "ask_policy", "ask_person")]
    assert intents == [Intent.REFUND_REQUEST, Intent.REFUND_STATUS, Intent.POLICY_QUESTION, Intent.HUMAN]
    assert [read(name).act for name in ("yes", "no", "appeal")] == [Act.YES, Act.NO, Act.APPEAL]
    assert [read(name, "reason").reason for name in ("delay", "duplicate")] == ["delay", "duplicate"]
    assert read("everything", "amount").wants_everything


@pytest.mark.parametrize(
    ("tag", "send"), [("en-IN", "Send"), ("hi", "भेजें"), ("hi-Latn-IN", "Bhejein"), ("ta_IN", "அனுப்பு"), ("fr", "Send")]
)
def test_the_widget_gets_its_words_and_its_policy_question_is_answered(db, tag, send):
    words = expect(Browser().get("/api/v1/widget/nimbuspay", {"language": tag}), 200)["words"]
    answer = Browser().post_json("/api/v1/widget/nimbuspay/questions", {"text": words["ask_policy"], "language": tag})

    assert words["send"] == send
    assert "21 calendar days" in expect(answer, 200)["reply"]
