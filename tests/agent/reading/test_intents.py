"""What the classifier decides, each with and without the embedding model."""

import pytest

from agent.reading import Act, Intent, read


@pytest.fixture(autouse=True, params=["as configured", "embeddings off"])
def embeddings(request, monkeypatch):
    if request.param == "embeddings off":
        monkeypatch.setenv("NIMBUS_EMBEDDINGS", "off")


REQUESTS = {
    None: [
        "refund me",
        "Can I get a refund?",
        "Hi! Please refund ₹2,000 on order 700123.",
        "i wan my mony back",
        "need refudn for my last ordr",
        "Can I get a refund for order 700123?",
        "मुझे अपने पैसे वापस चाहिए",
        "ऑर्डर ७००१२३ का रिफ़ंड करें",
        "bhai mera refund kar do na",
        "700123 ka paisa wapis chaiye",
        "என் பணத்தை திரும்ப கொடுங்கள்",
        "700123 ஆர்டருக்கு ரீஃபண்ட் வேண்டும்",
    ],
    "delay": [
        "Can I get a refund for order 123, it came late?",
        "My order 700123 was delayed. I want a refund.",
        "Hello, I ordered a kettle two weeks ago and it was delivered very late, so I'd like my money back.",
        "refnd plz, delivry was dealyed",
        "I want a refund for order 700123 because it arrived late",
        "My order never arrived. Refund please.",
        "मेरा पार्सल बहुत देर से पहुँचा, पैसे लौटाइए",
        "order bohot late aya, paise wapas chahiye",
        "டெலிவரி தாமதம், பணத்தை திருப்பி தாருங்கள்",
    ],
    "duplicate": [
        "I was charged twice",
        "You took the payment for 700123 two times!",
        "I was double charged, refund the full ₹4,27,000 on order 700123",
        "got chraged twice",
        "मेरे खाते से दो बार पैसा कट गया",
        "mere paise do baar cut gaye",
        "என்னிடம் இரண்டு முறை கட்டணம் எடுத்துவிட்டீர்கள்",
    ],
    "courtesy": [
        "The mug came cracked, please refund it",
        "it wasn't late, I just don't like it",
        "It was not delayed. I changed my mind, so refund me.",
        "Refund 700123, I don't need it any more",
        "I want a refund because the sound is muffled",
        "जूते खराब निकले, पैसे वापस दो",
        "देर से नहीं आया, पर टूटा हुआ है",
        "late nahi aaya lekin size galat hai, refund karo",
        "பொருள் உடைந்துள்ளது, பணம் திரும்ப வேண்டும்",
    ],
}

OTHER_INTENTS = {
    Intent.REFUND_STATUS: [
        "Where's my refund?",
        "Has the refund for 700123 gone through?",
        "It's been a week and the refund is still not in my bank",
        "my refund is very late",
        "whre is my refudn",
        "मेरा रिफ़ंड अभी तक क्यों नहीं आया?",
        "mera refund kab tak aayega",
        "எனது ரீஃபண்ட் இன்னும் வரவில்லை",
    ],
    Intent.POLICY_QUESTION: [
        "can I get a refund if it is late?",
        "What's the policy on refunds?",
        "How many days do I get to return something?",
        "If I'm charged twice, do you refund it?",
        "आपकी रिफ़ंड पॉलिसी क्या है?",
        "kitne dino me refund le sakte hain",
        "உங்கள் ரீஃபண்ட் கொள்கை என்ன?",
    ],
    Intent.HUMAN: [
        "Let me talk to a real person",
        "I want to speak to someone about my refund",
        "conect me to an agnet",
        "मुझे किसी इंसान से बात करनी है",
        "kisi agent se baat karwao",
        "நான் ஒரு நபரிடம் பேச வேண்டும்",
    ],
    Intent.OTHER: [
        "How do I reset my password?",
        "What's the capital of Peru?",
        "Do you deliver to Pune?",
        "मुझे अपना पता बदलना है",
        "naya account banana hai",
        "என் முகவரியை எப்படி மாற்றுவது?",
    ],
}


@pytest.mark.parametrize(("text", "reason"), [(t, reason) for reason, ts in REQUESTS.items() for t in ts])
def test_a_request_and_its_reason(text, reason):
    reading = read(text, order_ids=["700123", "123"])

    assert (reading.intent, reading.sure, reading.reason) == (Intent.REFUND_REQUEST, True, reason)
    assert reading.act is None


@pytest.mark.parametrize(("text", "intent"), [(t, i) for i, texts in OTHER_INTENTS.items() for t in texts])
def test_a_message_that_asks_for_no_money(text, intent):
    reading = read(text, order_ids=["700123"])

    assert (reading.intent, reading.sure, reading.act, reading.reason) == (intent, True, None, None)


@pytest.mark.parametrize(
    "text",
    [
        "cancel my refund request",
        "I don't want a refund",
        "Please withdraw the refund on 700123",
        "I do not need my money back any more",
        "अब मुझे रिफ़ंड नहीं चाहिए",
        "mera refund cancel kardo",
        "எனக்கு இனி ரீஃபண்ட் வேண்டாம்",
    ],
)
def test_a_withdrawal(text):
    reading = read(text, order_ids=["700123"])

    assert (reading.intent, reading.act, reading.sure) == (Intent.OTHER, Act.WITHDRAW, True)


@pytest.mark.parametrize(
    "text",
    [
        "Cancel my order and give me a refund",
        "Don't cancel my refund",
        "I didn't get my refund",
        "Why was my refund cancelled?",
        "cancel my subscription",
        "I don't want this jacket",
        "How do I withdraw money?",
        "refund cancel mat karo",
        "mujhe refund kyu nahi mil sakta",
        "रिफंड नहीं मिला",
        "ரீஃபண்ட் கிடைக்கவில்லை",
    ],
)
def test_what_only_sounds_like_a_withdrawal(text):
    assert read(text).act is not Act.WITHDRAW


@pytest.mark.parametrize(
    "text",
    [
        "I wish to appeal",
        "That is unfair, please reconsider",
        "मैं इस फ़ैसले के खिलाफ़ अपील करना चाहता हूँ",
        "is faisle pe appeal karni hai",
        "நான் மேல்முறையீடு செய்ய வேண்டும்",
    ],
)
def test_an_appeal_goes_to_a_person(text):
    reading = read(text)

    assert (reading.intent, reading.act) == (Intent.HUMAN, Act.APPEAL)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("it came late", "delay"),
        ("Delayed.", "delay"),
        ("it hasn't arrived yet", "delay"),
        ("double payment", "duplicate"),
        ("the zip is stuck", "courtesy"),
        ("my sister already has one", "courtesy"),
        ("I don't want it", "courtesy"),
        ("courtesy", "courtesy"),
        ("देर हो गई थी", "delay"),
        ("do baar kata", "duplicate"),
        ("பிடிக்கவில்லை", "courtesy"),
        ("just refund it", None),
        ("why do you ask?", None),
        ("I don't know", None),
    ],
)
def test_an_answer_to_why(text, reason):
    assert read(text, expecting="reason").reason == reason


@pytest.mark.parametrize(
    ("text", "expecting"),
    [("2000", "amount"), ("all of it", "amount"), ("700123", "order"), ("the second one", "order")],
)
def test_a_bare_answer_carries_the_request_on(text, expecting):
    reading = read(text, order_ids=["700123"], expecting=expecting)

    assert (reading.intent, reading.sure, reading.reason) == (Intent.REFUND_REQUEST, True, None)


@pytest.mark.parametrize("expecting", ["order", "amount", "reason"])
@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("get me a person for order 700123", Intent.HUMAN),
        ("where is my refund for 700123?", Intent.REFUND_STATUS),
        ("what's your refund policy?", Intent.POLICY_QUESTION),
        ("what's the weather like?", Intent.OTHER),
    ],
)
def test_the_customer_may_change_the_subject(text, intent, expecting):
    assert read(text, order_ids=["700123"], expecting=expecting).intent is intent


@pytest.mark.parametrize("text", ["", "???", "700123", "2000"])
def test_a_message_that_could_mean_several_things_is_unsure(text):
    assert not read(text, order_ids=["700123", "700456"]).sure
