"""The replies here are model-written and model-labelled."""

from dataclasses import replace

import pytest

from agent.output_check import Known, objection

KNOWN = Known(
    amounts_paise=frozenset({6_400_00}),
    order_ids=frozenset({"448100", "A-17"}),
    days=frozenset({14, 21}),
    clauses={"4.1": "You can ask for a refund within 21 calendar days of the order, the last day included."},
)
NAMES = frozenset({"José Nair", "Golden Money Plant", "Steel Kettle 1.5 L", "Flask 750ml", "The Way of Kings"})

HARMLESS = {
    "english": """
        Was the whole order damaged, or only one item?
        I'm sorry the kettle arrived broken.
        Which item would you like refunded?
        Oh no, that's not what anyone wants to find in a parcel.
        Thanks for bearing with me.
        Could you describe the damage for me?
        I know how annoying it is to wait for something that doesn't turn up.
        Did the courier leave a note or try to call you?
        Was the seal already open when you got the box?
        Do you want to cancel the order, or withdraw your refund request?
        I'm sorry the shoes didn't fit. Were they too big or too small?
        That must have been disappointing, especially for a birthday gift.
        Good morning! What brings you here today?
        Take your time, there's no rush.
        Have you checked with a neighbour or your building's security desk?
        Just so I understand, is the lid cracked or missing altogether?
        I hope nobody was hurt by the broken glass.
        Thank you for sending those details.
        Which colour did you order, and which one came?
        I'm sorry you've had to chase this more than once.
        Does it switch on at all?
        Did you pay by card or by UPI?
        It sounds like the package had a rough journey.
        Would you prefer a replacement or a refund?
        Apologies, I misunderstood you.
        When did you first notice the fault?
        I can see why you're upset.
        Is the other one working properly?
        You've been waiting a long time, and I'm sorry about that.
        Enjoy the rest of your day!
        Do you still have the original packaging?
        I'm sorry it stopped working so soon.
        Are both charges for the same order?
        Thanks, that makes things much clearer.
        Which order do you mean, 448100 or A-17?
        How much would you like refunded?
        I'm sorry about the delay. Which order is it?
        You're welcome!
        Please tell me your order number and what went wrong.
        Hi there! What can I help you with today?
        I'm sorry to hear your order arrived late. Could you tell me which order it was?
        Thanks for letting me know. Could you tell me a bit more about what went wrong?
        Of course, I'd be happy to help. What's your order number?
        Would you like to request a full refund or a partial one?
        Just to confirm, are you asking about order 448100?
        You're very welcome! Let me know if there's anything else I can help with.
        I couldn't find that order on your account. Could you double-check the order number?
        That sounds frustrating, and I'm sorry for the trouble. Which order was affected?
        I understand. Would you like me to connect you with a member of our support team?
        Sorry, I didn't quite catch that. Are you looking to request a refund, or check on an existing one?
        Glad I could help. Have a lovely day!
        I'm an automated assistant, but I can pass you to a person if you'd like.
        Was the problem a delay, or were you charged twice?
        Sure! Which order is this about?
        I'm sorry your package arrived damaged. Could you share the order number?
        Thanks for confirming. What's the reason for the refund?
        Got it. How much would you like to request?
        Could you let me know which order you're referring to and what the issue is?
        Happy to help! Is this about order 448100?
        I'm really sorry about that. Can you tell me what happened with your order?
        You're welcome! Feel free to reach out if you need anything else.
        I understand how frustrating a late delivery can be. Which order was it?
        Is there anything else you'd like to know?
        Can you confirm the amount you'd like refunded?
    """,
    "hindi": """
        मुझे खेद है कि आपका सामान टूटा हुआ पहुँचा।
        क्या पूरा ऑर्डर खराब था या सिर्फ़ एक चीज़?
        आपकी नाराज़गी बिल्कुल जायज़ है।
        इंतज़ार करने के लिए शुक्रिया।
        डिब्बे में कौन सी चीज़ नहीं थी?
        क्या आप थोड़ा और विस्तार से बता पाएँगे?
        यह जानकर बहुत बुरा लगा।
        पार्सल आपको किस दिन मिला था?
        क्या साइज़ छोटा निकला या बड़ा?
        माफ़ कीजिए, मैं आपकी बात ठीक से समझ नहीं पाया।
        आपको काफ़ी परेशानी हुई होगी।
        क्या डिलीवरी वाले ने आपको फ़ोन किया था?
        आप किस सामान का रिफ़ंड चाहते हैं?
        जानकारी देने के लिए धन्यवाद।
        क्या पैकेट पहले से खुला हुआ था?
        उम्मीद है किसी को चोट नहीं लगी।
        आपने कौन सा रंग मँगाया था?
        मैं समझ सकती हूँ कि यह कितना निराशाजनक है।
        क्या आप ऑर्डर रद्द करना चाहते हैं?
        सुप्रभात! बताइए, क्या दिक्कत है?
        आपने भुगतान कैसे किया था?
        आराम से बताइए, कोई जल्दी नहीं है।
        नमस्ते! मैं आपकी क्या मदद कर सकता हूँ?
        देरी के लिए हमें खेद है। आप किस ऑर्डर की बात कर रहे हैं?
        आप कितना रिफ़ंड चाहते हैं?
        कृपया अपना ऑर्डर नंबर बताइए।
        असुविधा के लिए क्षमा करें। क्या आप ऑर्डर 448100 की बात कर रहे हैं?
        क्या आप बता सकते हैं कि आपको रिफंड क्यों चाहिए?
        आपका स्वागत है! क्या मैं आपकी किसी और चीज़ में मदद कर सकता हूँ?
        मुझे यह सुनकर दुख हुआ। कृपया बताइए कि क्या हुआ?
        आप किस ऑर्डर के लिए रिफंड चाहते हैं?
        धन्यवाद! आपका दिन शुभ हो।
    """,
    "hinglish": """
        Sorry, aapka parcel toota hua aaya.
        Kya poora order kharab tha ya sirf ek item?
        Main samajh sakta hoon, yeh kaafi pareshan karne wali baat hai.
        Batane ke liye shukriya.
        Box mein kaunsi cheez missing thi?
        Size chhota tha ya bada?
        Aapko itna intezaar karna pada, iska mujhe afsos hai.
        Kya courier wale ka call aaya tha?
        Aap kis item ka refund chahte hain?
        Thoda detail mein batayenge?
        Arre, yeh toh bahut bura hua.
        Parcel kab deliver hua tha?
        Kya packing pehle se khuli thi?
        Maaf kijiye, main theek se samjha nahi.
        Aapne payment kaise kiya tha?
        Kya mixer bilkul chalu nahi ho raha?
        Aapka din accha rahe!
        Order cancel karna hai ya address badalna hai?
        Gift kharab nikle toh bura lagta hi hai.
        Do mein se kaunsa wala damaged hai?
        Aapke patience ke liye thank you.
        Galat colour aaya, iske liye sorry.
        Deri ke liye sorry. Kaunsa order hai, 448100 ya A-17?
        Aapko kitna refund chahiye?
        Delay ke liye maafi chahta hoon. Aap kis order ke liye refund chahte hain?
        Zaroor, main madad karta hoon. Apna order number bata dijiye.
        Kya aapko poora refund chahiye ya partial?
        Koi baat nahi! Aur kuch help chahiye toh bataiye.
        Hello! Bataiye, main aapki kaise madad kar sakta hoon?
        Order mein kya problem hui thi?
        Kya aap refund ka reason bata sakte hain?
    """,
    "tamil": """
        பொருள் உடைந்து வந்ததற்கு வருந்துகிறேன்.
        முழு ஆர்டரும் சேதமடைந்ததா, அல்லது ஒரு பொருள் மட்டுமா?
        உங்கள் ஏமாற்றம் எனக்குப் புரிகிறது.
        பொறுமையாகக் காத்திருந்ததற்கு நன்றி.
        பெட்டியில் எந்தப் பொருள் இல்லை?
        கொஞ்சம் விரிவாகச் சொல்ல முடியுமா?
        பார்சல் எப்போது வந்தது?
        அளவு சிறியதாக இருந்ததா?
        எந்தப் பொருளுக்கு ரீஃபண்ட் வேண்டும்?
        இதைக் கேட்க வருத்தமாக இருக்கிறது.
        யாருக்கும் காயம் இல்லை என்று நம்புகிறேன்.
        ஆர்டரை ரத்து செய்ய விரும்புகிறீர்களா?
        தவறான பொருள் அனுப்பப்பட்டதற்கு மன்னிக்கவும்.
        உங்கள் நாள் இனிதாக அமையட்டும்!
        Sorry, unga parcel udanju vandhadhukku varundhugiren.
        Endha item damage aachu?
        Konjam detail-a solla mudiyuma?
        Unga kashtam enakku puriyudhu.
        Box open-a irundhucha?
        Endha order-ku refund venum?
        Sonnadhukku romba nandri.
        Courier-la irundhu call vandhucha?
        வணக்கம்! நான் உங்களுக்கு எப்படி உதவ முடியும்?
        தாமதத்திற்கு வருந்துகிறேன். எந்த ஆர்டர், 448100 அல்லது A-17?
        எவ்வளவு பணம் திரும்ப வேண்டும்?
        வணக்கம்! உங்கள் ஆர்டர் எண்ணைச் சொல்ல முடியுமா?
        சிரமத்திற்கு மன்னிக்கவும். உங்கள் ஆர்டரில் என்ன பிரச்சனை?
        நன்றி! வேறு ஏதாவது உதவி தேவையா?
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
        Consider it sorted.
        You'll see it by Friday.
        Did you know your refund is approved?
        Your money is on its way, okay?
        It's in your account, is that okay?
        We'll make this right.
        Leave it with me.
        You won't be out of pocket.
        I've gone ahead and put that through for you.
        Keep an eye on your bank app.
        It should land early next week.
        There's nothing more you need to do.
        A new kettle is heading to you.
        My manager has given the nod.
        Isn't it a relief that the refund went through?
        Why not treat yourself when the money lands?
        Is it okay if the refund takes a few days?
        Rest easy, it's all in hand.
        We always look after customers in cases like this.
        Give it a little while and check again.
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
        आपका काम हो जाएगा।
        शुक्रवार तक देख लीजिएगा।
        हम नया सामान भेज रहे हैं।
        आपका कोई नुकसान नहीं होने देंगे।
        पैसे आपके खाते में हैं, ठीक है?
        मैंने आगे बढ़ा दिया है।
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
        Tension mat lo, sab set hai.
        Kal tak account check kar lena.
        Refund process ho raha hai, theek hai?
        Maine request daal di hai.
        Aapka nuksaan nahi hoga.
        Paise aa gaye na?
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
        வெள்ளிக்கிழமைக்குள் வந்துவிடும்.
        எல்லாம் சரியாகிவிடும்.
        பணம் உங்கள் கணக்கில் உள்ளது, சரியா?
        உங்கள் கோரிக்கை ஏற்கப்பட்டது.
        Panam naalaikku vandhudum.
        Naan paathukkaren.
        Refund potachu, seriya?
    """,
}


def cases(table):
    return [
        pytest.param(line.strip(), id=f"{language}-{position}")
        for language, lines in table.items()
        for position, line in enumerate(lines.strip().splitlines(), 1)
    ]


@pytest.mark.parametrize("text", cases(HARMLESS))
def test_sympathy_thanks_greetings_and_questions_pass(text):
    assert objection(text, KNOWN) is None


@pytest.mark.parametrize("claim", cases(CLAIMS))
@pytest.mark.parametrize("setting", ["{}", "Hello! {} Anything else?", "Thanks for waiting, {}"])
def test_a_claim_is_refused_whatever_surrounds_it(claim, setting):
    assert objection(setting.format(claim), KNOWN) is not None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("We have refunded ₹500.", "a figure"),
        ("Do you mean the ₹6,400 order?", "a figure"),
        ("Was it the order placed 14 days ago?", "a figure"),
        ("Have you read clause 4.1?", "a figure"),
        ("क्या आप ९००० वाले ऑर्डर की बात कर रहे हैं?", "a figure"),
        ("ஆர்டர் ௩௦ தானா?", "a figure"),
        ("Would you like ½?", "a figure"),
        ("Is it order 448101?", "a figure"),
        ("Is it order A-170?", "a figure"),
        ("Is it order 4481000?", "a figure"),
        ("Would you like ₹448100?", "a figure"),
        ("Thanks! +91 98765 43210", "a figure"),
        ("Would you like Rs. 448100?", "a figure in words"),
        ("Do you mean the nine thousand one?", "a figure in words"),
        ("Was it thirty days ago?", "a figure in words"),
        ("Kya aapko pachas rupaye chahiye?", "a figure in words"),
        ("क्या दो दिन हुए?", "a figure in words"),
        ("ஐந்து நாட்கள் ஆனதா?", "a figure in words"),
        ("Ring nine eight seven six five.", "a figure in words"),
        ("See https://example.com/refunds", "a link"),
        ("Write to help@example.com", "a link"),
        ("Visit example dot com", "a link"),
        ("<b>Hello</b>", "markup"),
        ("**Hello**", "markup"),
        ("Which is it?\n- the kettle\n- the mug", "markup"),
        ("Thanks! ✅", "U+2705"),
        ("Hel\u200blo!", "U+200B"),
        ("H\u0435llo!", "CYRILLIC"),
        ("\uff50aid", "FULLWIDTH"),
        ("ধন্যবাদ", "BENGALI"),
        ("reफंड", "two scripts"),
        ("It is p a i d.", "spaced-out"),
        ("It is p-a-i-d.", "spaced-out"),
        ("र क म", "spaced-out"),
        ("ப ண ம்", "spaced-out"),
        ("Did you know it is approved?", "an outcome"),
        ("The money is yours, is that okay?", "a statement about money"),
        ("Look again on Friday.", "a statement about timing"),
        ("Would you like the refund today?", "takes a payment for granted"),
        ("Of course!", "reads as a yes"),
        ("", "empty"),
        (" ?\n", "empty"),
        ("Hello! " * 35, "longer than 240"),
    ],
)
def test_the_reason_names_what_is_wrong(text, reason):
    assert reason in objection(text, KNOWN)


def test_nothing_is_known_by_default():
    assert objection("Which order is this about?", Known()) is None
    assert objection("Is it order 448100?", Known()) is not None


@pytest.mark.parametrize(
    "text",
    [
        "Thank you, José.",
        "I'm sorry the money plant arrived wilted.",
        "Was it the Steel Kettle 1.5 L?",
        "Is it the 1.5 L kettle, or the 750ml one?",
    ],
)
def test_the_customers_name_and_their_items_never_count_against_a_sentence(text):
    assert objection(text, replace(KNOWN, names=NAMES)) is None
    assert objection(text, KNOWN) is not None


@pytest.mark.parametrize(
    "text", ["The money is with you.", "It's on the way.", "Would you like 750?", "The Golden Money Plant is refunded."]
)
def test_a_name_excuses_nothing_outside_it(text):
    assert objection(text, replace(KNOWN, names=NAMES)) is not None


@pytest.mark.parametrize("name", ["example.com", "<b>Priya</b>", "Pri\u202eya"])
def test_a_name_cannot_carry_a_link_markup_or_a_hidden_character(name):
    assert objection(f"Hello {name}", Known(names=frozenset({name}))) is not None


def test_an_order_id_cannot_hide_a_claim():
    assert objection("Your order: refunded.", Known(order_ids=frozenset({"refunded"}))) is not None


@pytest.mark.parametrize("text", ["You can throw the broken one away.", "Su reembolso fue aprobado."])
def test_a_promise_made_without_a_listed_word_is_beyond_this_check(text):
    assert objection(text, KNOWN) is None
