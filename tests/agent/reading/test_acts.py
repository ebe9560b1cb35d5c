import pytest

from agent.reading import Act, Intent, read

PLAIN = {
    Act.YES: "yes|Yes please!|ok go ahead|YESSS|yes, thanks|yes, refund it|confirm|👍"
    "|haan ji|theek hai kar do|जी हाँ|हां, कर दीजिए।|ஆம்|சரி, செய்யுங்கள்",
    Act.NO: "no|No thanks.|nope|ok no|don't|cancel|please don't do it|nahi ji|mat karo|नहीं|வேண்டாம்",
    Act.GREETING: "hi|Hello!|hello?|good morning sir|namaste ji|नमस्ते|வணக்கம்",
    Act.THANKS: "thanks|ok thanks|Thank you so much 🙏|bahut shukriya|धन्यवाद|மிக்க நன்றி",
}


@pytest.mark.parametrize(("text", "act"), [(t, act) for act, texts in PLAIN.items() for t in texts.split("|")])
def test_a_plain_act(text, act):
    reading = read(text)

    assert (reading.act, reading.intent, reading.sure) == (act, Intent.OTHER, True)


@pytest.mark.parametrize(
    "text",
    [
        "yes but only 500",
        "yes 500",
        "yes?",
        "ok？",
        "no wait yes",
        "yes no",
        "yes, cancel it",
        "yes if it is the full amount",
        "not sure",
        "yeah right",
        "yesterday",
        "yes 👎",
        "yes 🤔",
        "yes 不",
        "ok...",
        "ha ha",
        "no problem",
        "don't cancel",
        "cancel mat karo",
        "no, refund it",
        "please",
        "haan lekin kam",
        "हाँ या नहीं",
        "ஆம், ஆனால் பாதி",
        "சரியா",
    ],
)
def test_anything_more_or_less_is_neither_yes_nor_no(text):
    assert read(text).act not in {Act.YES, Act.NO}


def test_a_greeting_does_not_hide_a_request():
    reading = read("hello, I want my money back")

    assert (reading.act, reading.intent) == (None, Intent.REFUND_REQUEST)
