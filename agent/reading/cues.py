"""Turns of phrase that mean little alone, and much after what was just said: "both", "that one too", "why?"."""

import re

from agent.reading.numbers.order_ids import ORDER
from agent.reading.result import Cue
from agent.reading.text import any_of


def _alone(entries: str) -> str:
    return rf"^(?:(?:but|and|so|please|par|lekin) )?{any_of(entries)}\W*$"


_PARCEL = rf"(?:{ORDER}|ஆர்ட|parcel|package|delivery|पार्सल|பார்சல்)"
_WHERE = any_of("where, wheres, track, kahan, kaha, kidhar, कहाँ, कहां, किधर, எங்கே, எங்க")
_OF_REFUNDS = any_of("refund, refunds, return, returns, रिफंड, ரீஃபண்ட்")
_POLICY = any_of("policy, rules, नीति, पॉलिसी, கொள்கை, பாலிசி")
_WHAT_IS_IT = any_of("please, kya hai, batao, क्या है, बताइए, என்ன")

_PATTERNS = {
    Cue.CANCEL: any_of("cancel, withdraw, रद्द, कैंसल, ரத்து"),
    Cue.SECOND_THOUGHTS: any_of("""changed my mind, change of mind, second thoughts, mann badal, man badal,
        irada badal, मन बदल, इरादा बदल, மனம் மாறிவிட்டது, மனசு மாறிடுச்சு"""),
    Cue.DONT: any_of("dont refund, do not refund, not for, mat, मत, வேண்டாம்") + r"|^not\b",
    Cue.INSTEAD: any_of("instead, i meant, i mean, wrong order, matlab, ki jagah, मतलब, की जगह, பதிலாக"),
    Cue.LIKEWISE: any_of("also, as well, same, bhi, wahi, भी, वही, அதே, கூட") + r"|\btoo\W*(?:please\W*)?$|யும்",
    Cue.IT: any_of("""refund it, go ahead, do it, after all, again, that order, this order, same order,
        kar do, kardo, कर दो, कर दीजिए, அதை"""),
    Cue.THE_REST: any_of("the rest, the remainder, remaining amount, baaki, बाकी, மீதி"),
    Cue.ANOTHER: any_of("""other one, other order, another order, another one, another refund, different order,
        ek aur, koi aur order, एक और, कोई और ऑर्डर, இன்னொரு, மற்றொரு, வேறு ஆர்டர்"""),
    Cue.ALL_ORDERS: any_of("""both orders, both of them, both my orders, refund both, all of them, all my orders,
        all orders, all the orders, every order, dono, sabhi order, saare order, दोनों, सभी ऑर्डर, सारे ऑर्डर,
        இரண்டும், இரண்டையும், எல்லா ஆர்டர்களும்""")
    + "|"
    + _alone("both, both please"),
    Cue.NONE_OF_THEM: any_of("""none of, neither, not listed, not there, not in the list, koi nahi, कोई नहीं,
        எதுவும் இல்லை, எதுவுமில்லை""")
    + "|"
    + _alone("none, no, nope, nahi, नहीं, இல்லை"),
    Cue.HOW_LONG: any_of("""how long, how much longer, when will, kitna time, kitni der, kab tak, कब तक, कितना समय,
        कितनी देर, எவ்வளவு நேரம், எப்போது"""),
    Cue.WHY: _alone("why, why not, why is that, how come, kyun, kyu, kyon, kyun nahi, क्यों, क्यों नहीं, ஏன்"),
    Cue.MY_CASE: any_of("""my case, my appeal, my complaint, my ticket, mera case, mere case, meri appeal,
        मेरा केस, मेरे केस, मेरी अपील, என் புகார்"""),
    Cue.ARE_YOU_A_BOT: r"\b(?:are you|are u|r u|is this) (?:an? )?(?:bot|robot|ai|human|real|machine)\b|"
    + any_of("bot ho, robot ho, बॉट हो, रोबोट हो, ரோபோவா"),
    Cue.HELP: _alone("help, help me, i need help, what can you do, menu, madad, madad karo, मदद, मदद करो, உதவி"),
    Cue.THE_POLICY: rf"(?:^|(?:the|your|aapki|आपकी|உங்கள்) )(?:{_OF_REFUNDS} )?{_POLICY}(?: {_WHAT_IS_IT})?\W*$",
    Cue.WHERE_IS_MY_ORDER: rf"{_WHERE}(?: is| s)?(?: my| the)? {_PARCEL}|{_PARCEL}\S*(?: \S+)? {_WHERE}",
    Cue.THE_GOODS: rf"{_PARCEL}|{any_of('item, items, product, shipment, saman, samaan, सामान, பொருள்')}",
    Cue.THE_MONEY: any_of("refund, refunds, money, amount, paisa, paise, रिफंड, पैसा, पैसे") + "|பணம்|ரீஃபண்",
    Cue.WHAT_IF: r"^(?:what (?:happens )?if|can i return (?!(?:it|my|this|that|the|order)\b))",
}
_COMPILED = {cue: re.compile(pattern) for cue, pattern in _PATTERNS.items()}


def cues_in(text: str) -> frozenset[Cue]:
    """The cues of the folded text."""
    text = text.replace("'", "")
    return frozenset(cue for cue, pattern in _COMPILED.items() if pattern.search(text))
