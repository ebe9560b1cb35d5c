"""Numbers as people write them: "4,27,000", "6.4k", "two thousand five hundred", "ढाई हज़ार"."""

import re
from collections.abc import Sequence
from decimal import Decimal

from agent.reading.text import vocabulary


def _values(spellings: dict[int | str, str]) -> dict[str, Decimal]:
    return {word: Decimal(value) for value, entries in spellings.items() for word in vocabulary(entries)}


_COUNTS = _values(
    {
        0: "zero शून्य",
        1: "one ek एक ஒரு ஒன்று ஒண்ணு oru onnu",
        "1.5": "dedh डेढ़ ஒன்றரை",
        2: "two दो இரண்டு ரெண்டு rendu",
        "2.5": "dhai dhaai ढाई இரண்டரை",
        3: "three teen तीन மூன்று மூணு moonu",
        4: "four char chaar चार நான்கு நாலு naalu",
        5: "five panch paanch पाँच ஐந்து அஞ்சு",
        6: "six chhe chhah che छह छः छे ஆறு",
        7: "seven saat सात ஏழு",
        8: "eight aath आठ எட்டு",
        9: "nine nau नौ ஒன்பது",
        10: "ten das dus दस பத்து",
        11: "eleven gyarah ग्यारह",
        12: "twelve barah बारह",
        13: "thirteen terah तेरह",
        14: "fourteen chaudah चौदह",
        15: "fifteen pandrah पंद्रह பதினைந்து",
        16: "sixteen solah सोलह",
        17: "seventeen satrah सत्रह",
        18: "eighteen atharah अठारह",
        19: "nineteen unnis उन्नीस",
        20: "twenty bees बीस இருபது",
        25: "pachees pachchis पच्चीस",
        30: "thirty tees तीस முப்பது",
        40: "forty fourty chalis चालीस நாற்பது",
        50: "fifty pachas pachaas पचास ஐம்பது",
        60: "sixty साठ அறுபது",
        70: "seventy sattar सत्तर எழுபது",
        80: "eighty assi अस्सी எண்பது",
        90: "ninety nabbe नब्बे தொண்ணூறு",
        # Tamil joins a count to its hundred or thousand, and changes the ending when more follows.
        200: "இருநூறு இருநூற்று",
        300: "முந்நூறு முன்னூறு முந்நூற்று",
        400: "நானூறு நானூற்று",
        500: "ஐந்நூறு ஐநூறு ஐந்நூற்று ஐநூற்று",
        600: "அறுநூறு அறுநூற்று",
        700: "எழுநூறு எழுநூற்று",
        800: "எண்ணூறு எண்ணூற்று",
        900: "தொள்ளாயிரம் தொள்ளாயிரத்து",
        2000: "இரண்டாயிரம் ரெண்டாயிரம் இரண்டாயிரத்து",
        3000: "மூவாயிரம் மூன்றாயிரம் மூவாயிரத்து",
        4000: "நான்காயிரம் நாலாயிரம் நான்காயிரத்து",
        5000: "ஐயாயிரம் ஐந்தாயிரம் அஞ்சாயிரம் ஐயாயிரத்து",
        6000: "ஆறாயிரம் ஆறாயிரத்து",
        7000: "ஏழாயிரம் ஏழாயிரத்து",
        8000: "எட்டாயிரம் எட்டாயிரத்து",
        9000: "ஒன்பதாயிரம் ஒன்பதாயிரத்து",
        10_000: "பத்தாயிரம் பத்தாயிரத்து",
        20_000: "இருபதாயிரம்",
        50_000: "ஐம்பதாயிரம்",
    }
)
_SCALES = _values(
    {
        100: "hundred hundered sau सौ நூறு நூற்று",
        1000: "k thousand thousnd hazaar hazar hajar hajaar हज़ार ஆயிரம் ஆயிரத்து",
        1_00_000: "l lakh lakhs lac lacs laakh लाख லட்சம் லட்சத்து இலட்சம்",
        10_00_000: "million",
        1_00_00_000: "cr crore crores karod करोड़ கோடி",
    }
)
# "sadhe teen" is three and a half.
_ADJUSTMENTS = _values({"0.5": "sadhe saadhe साढ़े", "0.25": "sawa sava सवा", "-0.25": "paune पौने"})
# Counts only before a scale: "do hazaar" and "a thousand", but not "refund kar do" or "a refund".
_COUNTS_OF_A_SCALE = _values({1: "a", 2: "do"})
_SUFFIXES = vocabulary("k l cr")
_DIGITS = re.compile(r"(?:\d{1,12}|[1-9]\d{0,2}(?:,\d{2,3}){0,3},\d{3})(?:\.\d{1,7})?")


def is_digits(token: str) -> bool:
    return "0" <= token[:1] <= "9"


def is_scale(token: str) -> bool:
    return token in _SCALES


def end_of_number(tokens: Sequence[str], start: int) -> int:
    """Where the number that begins at `start` ends; `start` itself if none begins there."""
    end = start
    while end < len(tokens):
        token = tokens[end]
        previous = tokens[end - 1] if end > start else ""
        following = tokens[end + 1] if end + 1 < len(tokens) else ""
        if is_digits(token):
            belongs = not previous or is_scale(previous) or previous in _ADJUSTMENTS
        elif token in _SUFFIXES:
            belongs = is_digits(previous)
        elif token in _COUNTS_OF_A_SCALE:
            belongs = is_scale(following) and following not in _SUFFIXES
        elif token == "and":
            belongs = is_scale(previous) and following in _COUNTS
        elif token in _COUNTS:
            belongs = not is_digits(previous)
        else:
            belongs = is_scale(token) or token in _ADJUSTMENTS
        if not belongs:
            break
        end += 1
    return end


def value_of(number: Sequence[str]) -> Decimal | None:
    """The value of one number's tokens, or None if they make no sense together ("64,00", "five six")."""
    if len(number) > 16:
        return None
    terms: list[Decimal] = []  # "4 lakh 27 thousand" is two terms, each smaller than the one before
    adjustment = Decimal(0)
    for token in number:
        if token in _ADJUSTMENTS:
            adjustment = _ADJUSTMENTS[token]
        elif scale := _SCALES.get(token):
            counted = []
            while terms and terms[-1] < scale:
                counted.append(terms.pop())
            if terms and not counted and not _has_room_for(terms[-1], scale):
                return None
            terms.append(((sum(counted) if counted else 1) + adjustment) * scale)
            adjustment = Decimal(0)
        elif token != "and":
            count = _count(token)
            if count is None or (terms and not _has_room_for(terms[-1], count)):
                return None
            terms.append(count)
    return sum(terms, adjustment) if terms else None


def _count(token: str) -> Decimal | None:
    if is_digits(token):
        return Decimal(token.replace(",", "")) if _DIGITS.fullmatch(token) else None
    return _COUNTS.get(token, _COUNTS_OF_A_SCALE.get(token))


def _has_room_for(larger: Decimal, smaller: Decimal) -> bool:
    """Twenty has room for five, but six has none for fifty."""
    return larger % Decimal(10) ** (smaller.adjusted() + 1) == 0
