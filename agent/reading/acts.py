"""Plain yes, no, hello and thanks.

A yes moves money, so nothing here is learned or fuzzy: one word or sign outside these lists, and the
message is not plain.
"""

import re
from enum import Enum, auto

from agent.reading.result import Remark
from agent.reading.text import LETTER, fold, tidy, words


class _Says(Enum):
    YES = auto()
    OKAY = auto()  # a yes on its own, but "ok thanks" and "ok no" agree to nothing
    NO = auto()
    HELLO = auto()
    THANKS = auto()
    POLITENESS = auto()


_PHRASES = {
    _Says.YES: """yes, y, yess, yse, yeah, yea, yep, yup, ya, yah, confirm, confirmed, i confirm, confirm it,
        go ahead, go for it, proceed, do it, please do, correct, thats correct, that is correct, thats right,
        that is right, agreed, i agree, absolutely, of course, sure, sounds good, looks good,
        yes refund it, yes please refund it, ok refund it, go ahead and refund it, go ahead with it,
        haan, haa, han, ha, haanji, hanji, bilkul, zaroor, kar do, kardo, kr do, krdo, karo, kar dijiye,
        pannunga, kijiye, sahi hai, confirm karo, confirm kar do, aama, aamaa, aamam,
        हाँ, हा, हांजी, बिल्कुल, बिलकुल, ज़रूर, कर दो, कर दें, कर दीजिए, कर दीजिये, करो, कीजिए, सही है, पुष्टि करें,
        ஆம், ஆமாம், ஆமா, ஆமாங்க, செய்யுங்கள், செய்யவும், பண்ணுங்க, தொடரவும், தொடருங்கள், உறுதி, கண்டிப்பாக,
        உறுதிப்படுத்து, உறுதிப்படுத்துகிறேன், உறுதி செய்கிறேன்""",
    _Says.OKAY: """ok, okay, okk, okey, alright, all right, fine, theek hai, thik hai, thik h, theek, thik,
        sari, seri, ठीक है, ठीक, ओके, சரி, சரிங்க, ஓகே""",
    _Says.NO: """no, n, noo, nope, nah, not now, not yet, not really, dont, do not, dont do it, cancel,
        cancel it, cancel that, stop, never mind, nevermind, leave it, forget it, thats wrong,
        nahi, nahin, nhi, nai, na, mat karo, rehne do, abhi nahi, nahi chahiye, cancel karo, cancel kar do,
        illa, illai, vendam, venam, नहीं, नही, ना, मत करो, मत कीजिए, रहने दो, रहने दीजिए, अभी नहीं, नहीं चाहिए,
        रद्द करें, இல்லை, இல்ல, வேண்டாம், வேணாம், இப்போது வேண்டாம்""",
    _Says.HELLO: """hi, hii, hello, helo, hlo, hey, hiya, hi there, hello there, hey there, good morning,
        good afternoon, good evening, namaste, namaskar, vanakkam, नमस्ते, नमस्कार, हैलो, हेलो, வணக்கம், ஹலோ, ஹாய்""",
    _Says.THANKS: """thanks, thank you, thank u, thankyou, thanx, thnx, thx, ty, many thanks, cheers, bye, nanri,
        goodbye, dhanyavad, dhanyawad, dhanyavaad, shukriya, nandri, धन्यवाद, शुक्रिया, थैंक्स, நன்றி""",
    _Says.POLITENESS: """please, pls, plz, kindly, sir, madam, maam, team, great, perfect, so much, very much,
        a lot, for your help, for the help, ji, bhai, bahut, aapka, kripya, romba,
        जी, कृपया, बहुत, आपका, सर, தயவுசெய்து, தயவு செய்து, மிக்க, ரொம்ப, சார்""",
}
_MEANING = {
    tuple(words(fold(tidy(phrase)))): says for says, phrases in _PHRASES.items() for phrase in phrases.split(",")
}
_LONGEST_PHRASE = max(map(len, _MEANING))
_DOUBLE_NEGATIVE = re.compile(r"(?:dont|do not) (?:cancel|stop|leave|forget)|cancel (?:mat|nahi)")
# Each word is a yes, but together they say "put it right".
_MEND_IT = re.compile(
    r"(?:please|pls|plz|kindly) correct|correct (?:please|pls|plz)"
    r"|(?:correct|theek|thik|ठीक|sari|seri|சரி) (?:k[ai]?[rj]|कर|कीजि|pannu|பண்ணு|செய்)"
)
_THUMBS = str.maketrans({"👍": " ok ", "👌": " ok ", "✅": " ok ", "👎": " no ", "❌": " no "})
_HARMLESS_SIGNS = re.compile(rf"(?:{LETTER}|[ .,!'🙏🙂😊\U0001f3fb-\U0001f3ff])*")


def plain_remark(text: str) -> Remark | None:
    """The remark, if the folded text holds nothing else."""
    if _DOUBLE_NEGATIVE.search(" ".join(words(text))) or _MEND_IT.search(text):
        return None
    text = text.translate(_THUMBS)
    said = _meanings(words(text)) - {_Says.POLITENESS}
    if _Says.THANKS in said and said <= {_Says.THANKS, _Says.OKAY, _Says.HELLO}:
        return Remark.THANKS
    if said == {_Says.HELLO}:
        return Remark.GREETING
    if ".." in text or not _HARMLESS_SIGNS.fullmatch(text):  # "ok..." hesitates
        return None
    said -= {_Says.THANKS, _Says.HELLO}
    if said - {_Says.OKAY} == {_Says.NO}:
        return Remark.NO
    is_laughter = words(text).count("ha") > 1
    if said and _Says.NO not in said and not is_laughter:
        return Remark.YES
    return None


def _meanings(message: list[str]) -> set[_Says]:
    """What each phrase says, taking the longest first; nothing if any word is left over."""
    said = set()
    start = 0
    while start < len(message):
        for length in range(_LONGEST_PHRASE, 0, -1):
            if says := _MEANING.get(tuple(message[start : start + length])):
                said.add(says)
                start += length
                break
        else:
            return set()
    return said
