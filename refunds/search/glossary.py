"""Customers' words for refunds, in the English that policies and the embedding model use.

Model-written. An entry ending in * matches any ending, as Tamil joins its case markers to the word.
"""

import re
import unicodedata

# \w alone would cut Hindi and Tamil words at every vowel sign.
_WORD = re.compile(r"[\w\u0900-\u0963\u0966-\u097f\u0b80-\u0bff]+(?:'[a-z]+)?")

_ENGLISH_FOR = {
    "refund": "रिफंड रिफ़ंड रीफंड वापसी wapsi vapsi rifund ரீஃபண்ட* ரீபண்ட* ரிஃபண்ட* பணத்திருப்ப*",
    "back": "वापस wapas vapas waapas wapis திரும்ப* திருப்ப*",
    "money": "पैसा पैसे paisa paise பணம* பணத்த*",
    "amount": "राशि रकम rakam தொகை*",
    "order": "ऑर्डर आर्डर ஆர்டர*",
    "payment": "भुगतान पेमेंट bhugtan கட்டண*",
    "days": "दिन दिनों din dino dinon நாள* நாட்க*",
    "time": "समय samay நேர* கால*",
    "limit": "सीमा अवधि seema வரம்ப* அவகாச*",
    "within": "अंदर भीतर andar",
    "how many": "कितने कितना कितनी kitne kitna kitni எத்தனை எவ்வளவு",
    "how": "कैसे kaise எப்படி",
    "when": "कब kab எப்போ*",
    "where": "कहाँ कहां kahan kaha எங்க*",
    "ask": "मांग* माँग* maang* mang mangna கேட்க* கோரலா* கோர",
    "reach": "आएगा आएंगे आएँगे आता आते aayega aayenge ayega aata aate வரும் வர",
    "takes": "लगेगा लगेंगे लगता लगते lagega lagenge lagta lagte ஆகும்",
    "twice": "दोबार डबल இருமுறை",
    "charged": "कटा कटे कट kata kate kat katt வசூல* பிடித்த* எடுக்கப்பட்ட*",
    "late": "देर देरी लेट der deri தாமத*",
    "delivery": "डिलीवरी டெலிவரி*",
    "part": "आधा आधे आंशिक हिस्सा aadha aadhe adha thoda hissa பகுதி* பாதி",
    "full": "पूरा पूरे poora pura poore முழு*",
    "more": "ज़्यादा ज्यादा अधिक zyada jyada அதிக*",
    "large": "बड़ा बड़े बड़ी bada bade badi பெரிய",
    "approval": "मंज़ूरी मंजूरी manzoori manjuri ஒப்புதல*",
    "bank": "बैंक வங்கி*",
    "account": "खाता खाते अकाउंट khata khate கணக்க*",
    "card": "कार्ड கார்ட*",
    "cash": "नकद कैश nakad ரொக்க*",
    "different": "दूसरे दूसरा dusre doosre dusra வேறு",
    "dispute": "विवाद vivad தகராற*",
    "chargeback": "चार्जबैक சார்ஜ்பேக*",
    "cancel": "रद्द कैंसल radd ரத்து*",
    "request": "अनुरोध anurodh கோரிக்கை*",
    "rejected": "अस्वीकार खारिज मना mana நிராகரி*",
    "appeal": "अपील மேல்முறையீ*",
    "policy": "नीति पॉलिसी नियम niyam கொள்கை*",
}
_PHRASES = {"do baar": "twice", "do bar": "twice", "दो बार": "twice", "இரண்டு முறை": "twice"}

# Grammar that says nothing of the topic, and would count against every clause as unmatched words.
_GRAMMAR = """
    hai hain ho hoga hogi hota hoti hua tha thi ka ki ke ko se mein mai par pe tak kya kyu kyun aur ya toh bhi
    mera meri mere mujhe hum aap aapka aapki aapke ye yeh wo woh agar liye kar karu karun karna karein karte
    sakta sakti sakte hu hoon gaya gayi gaye diya liya raha rahi milega milta milenge mil chahiye kis ek bhai
    है हैं हो होगा होता हुआ था थी का की के को से में पर तक क्या क्यों और या तो भी मैं मेरा मेरी मेरे मुझे हम आप आपका
    आपकी यह वह अगर लिए कर करूं करूँ करें करना सकता सकती सकते हूँ हूं गया गई गए दिया मिलेगा मिलता मिल चाहिए किस एक
    நான் என் எனது எனக்கு என்ன உங்கள் ஒரு இந்த அந்த வேண்டும் முடியுமா கிடைக்குமா கிடைக்கும் செய்ய செய்வது பெற
"""


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


_ENTRIES = {word: english for english, words in _ENGLISH_FOR.items() for word in _folded(words).split()}
_WHOLE_WORDS = _ENTRIES | dict.fromkeys(_folded(_GRAMMAR).split(), "")
_STEMS = {word.removesuffix("*"): english for word, english in _ENTRIES.items() if word.endswith("*")}
_PHRASE = re.compile(rf"(?<!\S)(?:{'|'.join(_PHRASES)})(?!\w)")


def english_words(text: str) -> list[str]:
    """The text's words in lower case, with those that the glossary knows put into English."""
    text = _PHRASE.sub(lambda phrase: _PHRASES[phrase[0]], _folded(text))
    return [english for word in _WORD.findall(text) for english in _translated(word).split()]


def _translated(word: str) -> str:
    if word in _WHOLE_WORDS:
        return _WHOLE_WORDS[word]
    return next((english for stem, english in _STEMS.items() if word.startswith(stem)), word)
