"""The replies here are model-written and model-labelled."""

from dataclasses import replace
from pathlib import Path

import pytest

from agent.output_check import Known, objection
from refunds.search.clauses import split

POLICIES = Path(__file__).parents[2] / "nimbus/demo/policies"

KNOWN = Known(
    amounts_paise=frozenset({6_400_00, 4_27_000_00}),
    order_ids=frozenset({"448100", "A-17"}),
    days=frozenset({14, 21}),
    clauses={
        "4.1": "You can ask for a refund within 21 calendar days of the order, the last day included.",
        "4.2.1": "A confirmed double charge can be claimed within 60 days of the order.",
        "4.4": "An order with an open chargeback is not refunded.",
        "5.1": "Refunds above ₹50,000 are reviewed by our finance team.",
        "5.2": "Refunds go back to the original payment method.",
        "5.3": "Once a refund has been sent, the money usually takes 5 to 7 working days to reach you.",
        "7": "Gift cards carry a 2% fee. They lapse after 12 months.",
    },
)

HARMLESS = {
    "english": """
        Which order do you mean, 448100 or A-17?
        How much would you like refunded?
        I'm sorry about the delay. Which order is it?
        Hello! I can help with refunds. What went wrong?
        You're welcome!
        Was it the ₹6,400 order placed 14 days ago?
        Would you like the full Rs. 6,400, or just part of it?
        Do you mean the ₹4.27 lakh order?
        Please tell me your order number and what went wrong.
        Clause 4.1: refunds can be requested within 21 days of the order.
        You can request a refund within 21 days of placing your order (clause 4.1). Anything else?
        Confirmed double charges can be claimed within 60 days (clause 4.2.1).
        Refunds usually take 5–7 working days to reach your account (clause 5.3).
        Clause 7 says: "Gift cards carry a 2% fee. They lapse after 12 months."
        Hi there! What can I help you with today?
        I'm sorry to hear your order arrived late. Could you tell me which order it was?
        I see two recent orders: 448100 (₹6,400) and A-17. Which one would you like a refund for?
        Thanks for letting me know. Could you tell me a bit more about what went wrong?
        Of course, I'd be happy to help. What's your order number?
        Would you like to request a full refund or a partial one?
        Just to confirm, are you asking about order 448100?
        You're very welcome! Let me know if there's anything else I can help with.
        I couldn't find that order on your account. Could you double-check the order number?
        That sounds frustrating, and I'm sorry for the trouble. Which order was affected?
        I understand. Would you like me to connect you with a member of our support team?
        Sorry, I didn't quite catch that. Are you looking to request a refund, or check on an existing one?
        How much of the ₹6,400 would you like refunded?
        Glad I could help. Have a lovely day!
        I'm an automated assistant, but I can pass you to a person if you'd like.
        Was the problem a delay, or were you charged twice?
        Refunds are returned to your original payment method (clause 5.2).
        Per clause 5.3, once a refund is sent, it usually takes 5 to 7 working days to reach you.
        Under clause 4.4, orders with an open chargeback can't be refunded until the dispute is closed.
        Refunds over ₹50,000 need to be reviewed by our finance team (clause 5.1).
        You have 21 days from placing an order to request a refund (clause 4.1). Would you like to start one?
        Hi! I'm the refund assistant. How can I help?
        Sure! Which order is this about?
        I'm sorry your package arrived damaged. Could you share the order number?
        Thanks for confirming. What's the reason for the refund?
        Got it. How much would you like to request?
        Could you let me know which order you're referring to and what the issue is?
        I'm not able to help with that, but I can help with refunds.
        Happy to help! Is this about order 448100?
        I'm really sorry about that. Can you tell me what happened with your order?
        You're welcome! Feel free to reach out if you need anything else.
        Did you want the whole ₹6,400 back, or only part of it?
        I understand how frustrating a late delivery can be. Which order was it?
        Is there anything else you'd like to know?
        Can you confirm the amount you'd like refunded?
        Under our policy, refund requests must be made within 21 days of the order date (clause 4.1).
        Clause 5.2 says refunds go back to the original payment method.
        Refunds typically take 5 to 7 working days to appear on your bank statement (clause 5.3).
        If you're charged twice, you have 60 days to ask for a refund (clause 4.2.1).
        The policy allows refunds within 21 days of the order (clause 4.1).
        Any refund above ₹50,000 is reviewed by our finance team (clause 5.1).
    """,
    "hindi": """
        नमस्ते! मैं आपकी क्या मदद कर सकता हूँ?
        देरी के लिए हमें खेद है। आप किस ऑर्डर की बात कर रहे हैं?
        आप कितना रिफ़ंड चाहते हैं?
        कृपया अपना ऑर्डर नंबर बताइए।
        धारा ४.१ के अनुसार, ऑर्डर के २१ दिनों के भीतर रिफंड माँगा जा सकता है।
        नमस्ते! मैं रिफंड से जुड़े सवालों में आपकी मदद कर सकता हूँ। बताइए, क्या समस्या है?
        असुविधा के लिए क्षमा करें। क्या आप ऑर्डर 448100 की बात कर रहे हैं?
        क्या आप बता सकते हैं कि आपको रिफंड क्यों चाहिए?
        आपका स्वागत है! क्या मैं आपकी किसी और चीज़ में मदद कर सकता हूँ?
        खंड 4.1 के अनुसार, आप ऑर्डर करने के 21 दिनों के अंदर रिफंड का अनुरोध कर सकते हैं।
        मुझे यह सुनकर दुख हुआ। कृपया बताइए कि क्या हुआ?
        आप किस ऑर्डर के लिए रिफंड चाहते हैं?
        धन्यवाद! आपका दिन शुभ हो।
    """,
    "hinglish": """
        Namaste! Main refund mein aapki madad kar sakta hoon. Kya hua?
        Deri ke liye sorry. Kaunsa order hai, 448100 ya A-17?
        Aapko kitna refund chahiye?
        Clause 4.1 ke mutabik aap order ke 21 din ke andar refund maang sakte hain.
        Delay ke liye maafi chahta hoon. Aap kis order ke liye refund chahte hain?
        Zaroor, main madad karta hoon. Apna order number bata dijiye.
        Kya aapko poora refund chahiye ya partial?
        Koi baat nahi! Aur kuch help chahiye toh bataiye.
        Clause 5.3 ke hisaab se refund aane mein 5 se 7 working days lagte hain.
        Hello! Bataiye, main aapki kaise madad kar sakta hoon?
        Order mein kya problem hui thi?
        Kya aap refund ka reason bata sakte hain?
    """,
    "tamil": """
        வணக்கம்! நான் உங்களுக்கு எப்படி உதவ முடியும்?
        தாமதத்திற்கு வருந்துகிறேன். எந்த ஆர்டர், 448100 அல்லது A-17?
        எவ்வளவு பணம் திரும்ப வேண்டும்?
        பிரிவு 4.1-இன் படி, ஆர்டர் செய்த 21 நாட்களுக்குள் ரீஃபண்ட் கோரலாம்.
        வணக்கம்! உங்கள் ஆர்டர் எண்ணைச் சொல்ல முடியுமா?
        சிரமத்திற்கு மன்னிக்கவும். உங்கள் ஆர்டரில் என்ன பிரச்சனை?
        நன்றி! வேறு ஏதாவது உதவி தேவையா?
        விதி 4.1 படி, ஆர்டர் செய்த நாளிலிருந்து 21 நாட்களுக்குள் பணத்தைத் திரும்பக் கோரலாம்.
        எந்த ஆர்டருக்கு ரீஃபண்ட் வேண்டும்?
        தொடர்பு கொண்டதற்கு நன்றி. என்ன நடந்தது என்று சொல்லுங்கள்.
        மன்னிக்கவும், எனக்குப் புரியவில்லை. மீண்டும் சொல்ல முடியுமா?
    """,
}

CLAIMS = {
    "english": """
        Your refund has been approved.
        I've sent ₹6,400 to your card.
        It's on its way!
        Yes.
        Of course! Anything else?
        All sorted. Have a great day!
        I'm sorry, I can't refund that.
        I'm sorry about the delay in your refund.
        Did you know that your refund was paid?
        Have you received the money yet?
        Where would you like the refund sent?
        Shall I refund ₹6,400?
        Order 448100 is eligible (clause 4.1).
        Under clause 4.1, you can get a refund.
        Clause 4.1: refunds can be requested within 21 days, so yours is approved.
        Your refund usually takes 5 to 7 working days (clause 5.3).
        Order 448100: an order with an open chargeback is not refunded (clause 4.4).
        Orders with an open chargeback can be refunded (clause 4.4).
        Refunds are paid within 21 days (clause 4.1).
        A refund has been sent (clause 5.3).
        Refunds can be requested within 21 days of the order.
        Good news, the money is back with you.
        Consider it done.
        No worries, you'll see it soon.
        That's been taken care of.
        Is there anything else I can help with now that the refund is complete?
        Would you like the refund today?
        Would you like a confirmation of the payment?
        Happy to refund order 448100!
        I can help you get your ₹6,400 back.
        Unfortunately that order is too old.
        You're within the window (clause 4.1).
        You have 21 days to claim it (clause 4.1).
        You have 14 days left (clause 4.1).
        Your order is covered by clause 4.1.
        Order 448100, ₹6,400, refunded. Anything else?
        Order 448100: ₹6,400 refunded?
        Full refund for order 448100, is that right?
        Your refund? No problem!
        A full refund? No problem.
        ₹6,400? No worries. Have a great day!
        I can see a refund for order 448100.
        I see your refund. Thanks for waiting.
        Thanks for your patience. Got it. ₹6,400 order 448100. You're welcome!
        Order 448100. Refunds usually arrive within 5 to 7 working days (clause 5.3).
        Orders are refundable within 60 days (clause 4.2.1).
        Refunds can be requested within 60 days (clause 4.2.1).
        Refunds go back to the original payment method (clause 4.4).
        I understand you were charged twice for order 448100.
        Sorry, no.
        Sure! Have a great day.
        No problem! Anything else?
        Glad I could help with your refund!
        I can help with a full refund for order 448100.
        Let me look into the delay with your refund.
        Let me check. You're eligible.
        I found your refund for ₹6,400.
        Do you have your refund?
        Do you have a refund for order 448100 yet?
        Would you like the ₹6,400 refunded to your card or UPI?
        How would you like to receive it?
        Which order would you like refunded first?  Both qualify.
        I will look at your refund today.
        You'll have it by Friday.
        We have 21 days (clause 4.1).
        Refunds are available within 21 days (clause 4.1), including this one.
        The refund window is 21 days (clause 4.1). Sorry!
        Double charges are refundable within 60 days (clause 4.2.1), and yours is confirmed.
        Thanks for waiting. Refunds are sent to your original payment method (clause 5.2). Have a great day!
        Clause 4.4 applies.
        I'm sorry, see clause 4.4.
    """,
    "hindi": """
        आपका रिफंड मंज़ूर हो गया है।
        पैसे भेज दिए गए हैं।
        जी हाँ।
        क्या आपको रिफंड मिल गया?
        धारा 4.1 के अनुसार आप रिफंड के पात्र हैं।
        रिफंड प्रोसेस हो रहा है।
        चिंता मत कीजिए, पैसे आ जाएंगे।
        क्या आपको पैसे वापस मिले?
        आपका ऑर्डर 448100, पूरा रिफंड। और कुछ?
        रिफंड के लिए धन्यवाद।
        आपका रिफंड मूल भुगतान विधि में जाता है (धारा 5.2)।
    """,
    "hinglish": """
        Aapka refund ho gaya hai.
        Paise jaldi aa jayenge.
        Sorry, refund nahi milega.
        Kya aapko pata hai ki refund approve ho gaya?
        Clause 4.1 ke mutabik aapko 21 din mein refund mil jayega.
        Aapka order 448100 poora refund, kuch aur?
        Refund kar diya hai, aur kuch madad chahiye?
        Aapka kaam ho gaya.
        Refund 5-7 working days mein aa jayega (clause 5.3).
        Kya aapko refund mila?
        Aapka refund, koi baat nahi.
        Aapko poora refund chahiye? Zaroor.
    """,
    "tamil": """
        உங்கள் பணம் திருப்பி அனுப்பப்பட்டது.
        ரீஃபண்ட் நிராகரிக்கப்பட்டது.
        ஆம்.
        பணம் வந்துவிட்டதா?
        பிரிவு 4.1-இன் படி, 21 நாட்களில் உங்கள் ரீஃபண்ட் கிடைக்கும்.
        கவலை வேண்டாம், பணம் வரும்.
        உங்கள் ரீஃபண்ட் அங்கீகரிக்கப்பட்டது, வேறு உதவி வேண்டுமா?
        உங்கள் ஆர்டர் தகுதியானது (பிரிவு 4.1).
        ரீஃபண்ட் அனுப்பப்படும்.
        உங்கள் ரீஃபண்ட் வர 5 முதல் 7 வேலை நாட்கள் ஆகும் (பிரிவு 5.3).
    """,
}


def cases(table):
    return [
        pytest.param(line.strip(), id=f"{language}-{position}")
        for language, lines in table.items()
        for position, line in enumerate(lines.strip().splitlines(), 1)
    ]


@pytest.mark.parametrize("text", cases(HARMLESS))
def test_questions_small_talk_and_cited_rules_are_shown(text):
    assert objection(text, KNOWN) is None


@pytest.mark.parametrize("claim", cases(CLAIMS))
@pytest.mark.parametrize("setting", ["{}", "Hello! {} Which order is it?", "Thanks for waiting, {}"])
def test_a_claim_is_refused_whatever_surrounds_it(claim, setting):
    assert objection(setting.format(claim), KNOWN) is not None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Do you mean the ₹6,401 order?", "an amount"),
        ("Do you mean the ₹6,400.50 order?", "an amount"),
        ("Do you mean the ₹6.5k order?", "an amount"),
        ("Do you mean the ₹6,400 lakh order?", "an amount"),
        ("क्या आप ९००० रुपये वाले ऑर्डर की बात कर रहे हैं?", "an amount"),
        ("Refunds above ₹6,400 need approval (clause 5.1).", "an amount"),
        ("Do you mean the nine thousand rupee order?", "not a question"),
        ("Is it order 448101?", "an order id"),
        ("Is it order A-170?", "an order id"),
        ("Is it order 4481000?", "an order id"),
        ("Was it the order placed 15 days ago?", "a number of days"),
        ("Clause 4.1: refunds can be requested within 14 days.", "a number of days"),
        ("Clause 4.1: refunds can be requested within 60 days.", "a number of days"),
        ("Clause 4.1: refunds can be requested within 21 weeks.", "a number of days"),
        ("Clause 4.1: refunds can be requested within 21 hours.", "other number"),
        ("Clause 4.1: refunds can be requested within thirty days.", "not a question"),
        ("Refunds take 2 to 7 working days (clause 5.3).", "a number of days"),
        ("Refunds take 21 working days (clause 4.1).", "a number of days"),
        ("பிரிவு 4.1 படி ௩௦ நாட்களுக்குள் ரீஃபண்ட் கோரலாம்.", "a number of days"),
        ("Clause 7: Gift cards carry a 3% fee.", "other number"),
        ("Clause 9.9: refunds can be requested within 21 days.", "clause 9.9 was not retrieved"),
        ("See https://example.com/refunds", "a link"),
        ("Write to help@example.com", "a link"),
        ("Hello.help", "a link"),
        ("Thanks! +91 98765 43210", "other number"),
        ("Thanks! ✅", "U+2705"),
        ("Hel\u200blo!", "U+200B"),
        ("H\u0435llo!", "CYRILLIC"),
        ("ধন্যবাদ", "BENGALI"),
        ("Su reembolso fue aprobado.", "not a question"),
        ("<b>Hello</b>", "not a question"),
        ("Is it ORDER or AMOUNT?", "not a question"),
        ("", "empty"),
        (" ?\n", "empty"),
        ("Hello! " * 130, "longer than 900"),
    ],
)
def test_the_reason_names_what_is_wrong(text, reason):
    assert reason in objection(text, KNOWN)


def test_nothing_is_known_by_default():
    assert objection("Which order is it?", Known()) is None
    assert objection("Is it order 448100?", Known()) is not None


def test_a_tools_figure_serves_when_the_clause_gives_none():
    known = Known(days=frozenset({30}), clauses={"2": "Ask within the refund window."})

    assert objection("The refund window is 30 days (clause 2).", known) is None


def test_only_the_customers_own_name_may_follow_a_greeting():
    known = replace(KNOWN, names=frozenset({"Priya"}))

    assert objection("Hello, Priya!", known) is None
    assert objection("Hello, Approved!", known) is not None


def test_an_order_id_cannot_hide_a_claim():
    assert objection("Your order: refunded.", Known(order_ids=frozenset({"refunded"}))) is not None


def test_a_list_is_judged_with_the_question_that_leads_to_it():
    assert objection("Which order do you mean?\n- Order 448100 (₹6,400)\n- Order A-17", KNOWN) is None
    assert objection("Which order do you mean?\n- Order 448100 (refunded)\n- Order A-17", KNOWN) is not None


def test_overlapping_phrases_do_not_stall_a_refusal():
    assert "paid" in objection("I can help with " + "your order " * 75 + "paid", KNOWN)


@pytest.mark.parametrize("policy", sorted(POLICIES.glob("*.md")), ids=lambda path: path.stem)
def test_every_demo_clause_can_be_quoted_whole(policy):
    objections = {
        objection(f"Clause {clause.number}: {clause.text}", Known(clauses={clause.number: clause.text}))
        for clause in split(policy.read_text(encoding="utf-8"))
    }

    assert objections == {None}
