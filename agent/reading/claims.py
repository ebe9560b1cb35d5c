"""Plain words for a claim. The classifier knows only three reasons, and takes a lost parcel for a late one."""

import re

from agent.reading.concepts import concepts_in
from agent.reading.result import Expecting, Reason
from agent.reading.text import any_of

_NOT = any_of("never, not, hasnt, havent, didnt, hadnt, isnt, wasnt, yet to")
_MONEY = r"(?:refund|money|amount|payment|credit|reply|response|e?mail|answer)"
_BUT_IT_CAME = rf"(?: \w+){{0,3}} (?:on time|in time|until|till|before|when|as promised|by the|{_MONEY})"
_CANCEL = any_of("cancel, cancellation, रद्द, कैंसल, कैंसिल, ரத்து, கேன்சல்")

_MENTIONS = {
    "not_received": rf"{_NOT}(?: (?:yet|even|been|be|still))* "
    + any_of("arrive, arrived, came, come, received, receive, recieved, delivered, reached, showed up, turned up")
    + rf"(?!{_BUT_IT_CAME})|{_NOT} (?:got|get) (?:it|(?:my|the) (?:order|parcel|package|delivery))(?!{_BUT_IT_CAME})|"
    + r"(?:still waiting for|no sign of) (?:my|the) (?:order|parcel|package|delivery)|"
    + r"(?<!time pe )(?<!time par )(?<!समय पर )"
    + any_of("""lost, undelivered, non-delivery, nahi aaya, nahi aya, nhi aaya, nhi aya, nahi aayi, nahi mila, nhi mila,
        nahi mili, nahi pahuncha, aaya hi nahi, aaya nahi, mila hi nahi, mila nahi, deliver nahi hua, kho gaya, नहीं आया,
        नहीं आई, नहीं मिला, नहीं मिली, नहीं पहुंचा, आया ही नहीं, आया नहीं, मिला ही नहीं, मिला नहीं, डिलीवर नहीं हुआ, खो गया,
        வரவில்லை, வரவே இல்லை, வரல, வரலை, கிடைக்கவில்லை, சேரவில்லை, தொலைந்துவிட்டது, varala, varave illa"""),
    "cancel": _CANCEL,
    "late": any_of("late, delay, delayed, der, deri, देर, देरी, लेट, லேட்") + "|தாமத",
    "unwanted": any_of("return, returns, returning, रिटर्न, ரிட்டர்ன்")
    + rf"(?! (?:my |the )?{_MONEY}| policy)|"
    + any_of("dont like, doesnt fit, does not fit, too small, too big, pasand nahi, पसंद नहीं, பிடிக்கவில்லை"),
    "damaged": any_of("damage, damaged, broken, torn, cracked, defective, faulty, toota, tuta, phata, फटा, फटी, टूटा")
    + "|சேத|கிழி|உடைந்",
    "wrong_item": any_of("wrong, galat, गलत, தவறான")
    + " "
    + any_of("item, items, product, size, colour, color, thing, saman, samaan, सामान, साइज़, பொருள்"),
    "missing_item": any_of("missing, gayab, गायब, காணவில்லை"),
}
_COMPILED = {claim: re.compile(pattern) for claim, pattern in _MENTIONS.items()}

# "My order is late" may be a parcel that is lost. This one came.
_CAME_LATE = re.compile(
    r"\b(?:came|arrived|delivered|reached|was|were|turned up)(?: \w+){0,3} (?:late|delayed)\b|late delivery|"
    + any_of("late aaya, late aya, late mila, der se, deri se, देर से, देरी से, लेट आया, தாமதமாக வந்தது")
)
_CANCELS_NO_ORDER = re.compile(
    rf"{_NOT} (?:\w+ ){{0,2}}{_CANCEL}|dont (?:\w+ ){{0,2}}{_CANCEL}|{_CANCEL} (?:mat|nahi|मत|नहीं|செய்ய வேண்டாம்)|"
    rf"{_CANCEL} (?:(?:my|the|this|that) )?(?:refund|request)|(?:refund|request|रिफंड|ரீஃபண்ட்)\S* (?:ko |को )?{_CANCEL}"
)
_MONEY_HAS_NOT_COME = re.compile(
    r"(?:refund|money|amount|paisa|paise|रिफंड|पैसा|पैसे|பணம்|ரீஃபண்ட்) "
    r"(?:(?:has|is|was|still|abhi|tak|wapas|अभी|तक|वापस|இன்னும்) )*(?:never|not|hasnt|didnt|nahi|nhi|नहीं|வரவில்லை|வரல)"
)


def mentioned_in(text: str) -> tuple[str, ...]:
    """Every claim that the folded text has a word for, whether or not it makes that claim."""
    text = text.replace("'", "")
    ruled_out = {"cancel": _CANCELS_NO_ORDER.search(text), "not_received": _MONEY_HAS_NOT_COME.search(text)}
    return tuple(claim for claim, pattern in _COMPILED.items() if pattern.search(text) and not ruled_out.get(claim))


def made_in(text: str, *, reason: Reason | None, expecting: Expecting | None) -> str | None:
    """The claim, if the folded text leaves no doubt. A word is enough only in answer to "what went wrong?"."""
    mentioned, concepts = mentioned_in(text), set(concepts_in(text))
    if reason == "duplicate":
        return None
    for claim in ("not_received", "cancel"):  # which would otherwise be paid as late, or as a courtesy
        if claim in mentioned:
            return claim
    if len(mentioned) != 1 or concepts & {"not late", "not fault", "twice"}:
        return None
    is_plainly_late = reason == "delay" and _CAME_LATE.search(text) and mentioned == ("late",)
    return mentioned[0] if is_plainly_late or expecting == "reason" else None
