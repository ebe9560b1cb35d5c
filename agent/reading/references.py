"""References with no id or figure in them: "my last order", "the second one", "all of it"."""

import re

from agent.reading.numbers.order_ids import ORDER
from agent.reading.result import Expecting
from agent.reading.text import any_of, vocabulary, words

_ORDINALS = {
    1: "first, 1st, frist, top, pehla, pahla, pehle wala, pehle wale, pehli, पहला, पहली, पहले वाला, पहले वाले, "
    "முதல், முதலாவது, முதலாவதா, mudhal, muthal, modhal, mudhalavadhu, mothalavathu",
    2: "second, 2nd, secnd, dusra, doosra, dusre, doosre, dusri, doosri, दूसरा, दूसरे, दूसरी, இரண்டாவது, ரெண்டாவது, "
    "rendavadhu, rendavathu, rendaavadhu, rendaavathu, irandavadhu",
    3: "third, 3rd, teesra, tisra, teesre, तीसरा, तीसरे, तीसरी, மூன்றாவது, மூணாவது, moonavadhu, moonavathu",
    4: "fourth, 4th, chautha, चौथा, चौथे, நான்காவது",
    5: "fifth, 5th, panchva, पाँचवाँ, ஐந்தாவது",
    6: "sixth, 6th, छठा, ஆறாவது",
    7: "seventh, 7th, सातवाँ, ஏழாவது",
    8: "eighth, 8th, आठवाँ, எட்டாவது",
    9: "ninth, 9th, नौवाँ, ஒன்பதாவது",
    10: "tenth, 10th, दसवाँ, பத்தாவது",
    -1: "last, bottom, final, aakhri, akhri, aakhiri, आख़िरी, अंतिम, கடைசி, கடைசியது, kadaisi, kadasi",
}
_ONE_OF_THEM = rf"(?:{any_of('one, option, wala, wale, wali, वाला, वाले, वाली, ஒன்று')}|{ORDER}|ஆர்ட)"
_ORDINAL_PATTERNS = {position: re.compile(any_of(entries)) for position, entries in _ORDINALS.items()}
_THEN_ONE_OF_THEM = re.compile(rf" {_ONE_OF_THEM}")
_NUMBERED = re.compile(r"(?:(?:the|option|number|no\.?) ?)?([1-9]\d?)[.)]?(?: please)?")
_FILLER = vocabulary("the a it its is that ok yes please pls refund for i want mean ji hai है जी")
_FROM_THE_END = re.compile(r"(?:second|2nd|third|3rd|next)[- ](?:to[- ])?last")

_NEWEST = any_of("latest, newest, most recent, recent, recently, சமீபத்திய")
_LAST = any_of("""last, lst, previous, pichla, pichhla, pichle, pichhle, aakhri, akhri, aakhiri,
    पिछला, पिछले, आख़िरी, अंतिम, हाल का, हाल के, கடைசி, கடைசியாக, கடைசியா, முந்தைய, kadaisi, kadasi""")
_LATEST_ORDER = re.compile(
    rf"(?:{_NEWEST}|{_LAST}) (?:(?:wala|wale|वाला|वाले|செய்த) )?(?:{ORDER}|ஆர்ட|payment|thing i)"
    rf"|{_NEWEST} (?:one|wala)|^(?:the |my )?{_NEWEST}\W?$"
)

_EVERYTHING = re.compile(
    any_of("""all of it, it all, all my money, all of my money, all the money, refund everything, refund all,
        refund the whole thing, refund the whole order, refund the entire order,
        everything back, in full, fully refund, fully refunded, sab kuch wapas, sab wapas, सब वापस,
        முழுவதும், முழுவதையும், முழுமையாக, முழுசா""")
    + "|"
    + any_of("""full, ful, whole, entire, complete, total, poora, pura, poore, pure, poori, puri, saara, sara,
        saare, sare, पूरा, पूरे, पूरी, सारा, सारे, முழு, முழுப், முழுத், மொத்த, மொத்தப், எல்லா""")
    + r" (?:refund|refnd|amount|money|sum|balance|pais|rakam|wapas|पैस|रकम|राशि|रिफंड|वापस|பண|தொகை|ரீ)"
)
_EVERYTHING_AS_AN_ANSWER = re.compile(
    any_of("""all, everything, full, whole, total, max, maximum, sab, poora, pura, saara,
        सब, पूरा, पूरे, सारा, எல்லாம், முழு, மொத்தமும்""")
)
_REFUSAL_BEFORE = re.compile(rf"{any_of('not, dont, no')}[^,.;]{{0,16}}$")
_REFUSAL_AFTER = re.compile(rf"\S{{0,8}} {any_of('nahi, nahin, nhi, mat, नहीं, मत, வேண்டாம், இல்லை')}")


def wants_latest_order(text: str) -> bool:
    return any(not _is_refused(match) for match in _LATEST_ORDER.finditer(_FROM_THE_END.sub("|", text)))


def list_position(text: str, expecting: Expecting | None) -> int | None:
    if _FROM_THE_END.search(text) or wants_latest_order(text):
        return None
    if expecting in ("order", "items") and (numbered := _NUMBERED.fullmatch(text)):
        return int(numbered[1])
    positions = {
        position
        for position, ordinal in _ORDINAL_PATTERNS.items()
        for match in ordinal.finditer(text)
        if _picks_from_a_list(match, expecting) and not _is_refused(match)
    }
    return positions.pop() if len(positions) == 1 else None


def wants_everything(text: str, expecting: Expecting | None) -> bool:
    matches = list(_EVERYTHING.finditer(text))
    if not matches and expecting == "amount":
        matches = list(_EVERYTHING_AS_AN_ANSWER.finditer(text))
    return any(not _is_refused(match) for match in matches)


def _picks_from_a_list(ordinal: re.Match[str], expecting: Expecting | None) -> bool:
    """True of "the second one", and not of "the second time" or "last week"."""
    text = ordinal.string
    if _THEN_ONE_OF_THEM.match(text, ordinal.end()) or " " in ordinal[0]:
        return True
    if expecting not in ("order", "items") or len(text) > 60:
        return False
    stands_alone = _FILLER.issuperset(words(text.replace(ordinal[0], " ")))
    return stands_alone or text[ordinal.end() :].startswith((",", "."))


def _is_refused(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 24) : match.start()].replace("'", "")
    return bool(_REFUSAL_BEFORE.search(before) or _REFUSAL_AFTER.match(match.string, match.end()))
