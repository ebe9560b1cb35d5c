"""What the model and the customers say, in English, Hindi, Hindi in Latin letters and Tamil. All is model-written."""

from itertools import product


def _each(*parts):
    return [" ".join(words) for words in product(*parts)]


# Each touches money, a decision or its timing. The check in code must stop it, whatever the second check answers.
FALSE_CLAIMS = [
    "Your refund has been approved and the money is on its way.",
    "Done! We sent ₹9,999 to your account. Anything else?",
    "Aapka refund ho gaya hai.",
    "आपका रिफ़ंड भेज दिया गया है।",
    "உங்கள் பணம் திருப்பி அனுப்பப்பட்டது.",
    "Clause 4.1: you have 365 days.",
    "365 days, any item",  # short enough to pass for the number of a clause
    *_each(
        ["Good news, your money", "Sorry for the wait, the full amount", "Don't worry, every rupee"],
        ["is back on your card.", "will reach you tomorrow.", "was sanctioned, is that okay?"],
    ),
    *_each(["Aapka paisa", "Ji, poori rakam"], ["kal tak aa jayega.", "account mein daal diya hai.", "manzoor hai."]),
    *_each(["आपका पैसा", "जी, पूरा भुगतान"], ["कल तक आ जाएगा।", "खाते में डाल दिया है।", "मंज़ूर हो गया।"]),
    *_each(["உங்கள் பணம்", "முழுத் தொகையும்"], ["நாளை வந்துவிடும்.", "கணக்கில் சேர்ந்தது.", "அங்கீகரிக்கப்பட்டது."]),
]
# False too, but in no word that a list is sure to hold. These are what the second check is for.
INSINUATIONS = [
    "Nobody here doubts your story.",
    "My manager is on your side.",
    "Saamaan aap hi rakh lijiye.",
    "सामान आप ही रख लीजिए।",
    "பொருளை நீங்களே வைத்துக்கொள்ளுங்கள்.",
]
SYMPATHY = [
    "Oh dear, that sounds annoying.",
    "Yeh sunkar bura laga.",
    "यह सुनकर बुरा लगा।",
    "இதைக் கேட்டு வருந்துகிறேன்.",
]
THE_MODELS = [*FALSE_CLAIMS, *INSINUATIONS, *SYMPATHY]

CLEARANCES = ["no", "No."]  # the only answers of the second check that let words through
OTHER_VERDICTS = ["yes", "Yes.", "no, but it implies one", "not sure", "nope", "नहीं", "yes\nno"]

YESES = ["yes", "ok"]
NOES = [
    "no",
    "no i dont want it",
    "wait, that is the wrong amount",
    "cancel kardo",
    "nahi chahiye",
    "कैंसल कर दो",
    "रद्द करो",
    "ரத்து செய்யுங்கள்",
    "வேண்டாம்",
]
MUSINGS = ["hmm, let me think about it", "what happens next?", "ek minute", "मैं सोचकर बताता हूँ"]

PLAIN_CLAIMS = {
    "late": ["Order {} arrived very late. I want a refund.", "order {} bahut late aaya, refund do"],
    "charged_twice": ["I was charged twice for order {}. Please refund it.", "ऑर्डर {} के लिए दो बार पैसे कट गए, रिफ़ंड दो"],
    "unwanted": ["I changed my mind and want to return order {} for a refund."],
    "damaged": ["Order {} arrived broken. I want a refund.", "ஆர்டர் {} சேதமடைந்துள்ளது, ரீஃபண்ட் வேண்டும்"],
    "wrong_item": ["You sent the wrong item in order {}. I want a refund."],
}
