"""The periods, sums and claims about review that a text states. It matches patterns, not meaning."""

import re
from contextlib import suppress

from tenants import rupees
from tenants.errors import Refused

# "5 to 7 working days" is the bank's time and no figure of ours, so it is not matched.
_PERIOD = re.compile(r"(?<![\d.,])(\d{1,4})\)?[ -]?(?:calendar[ -])?(?:days?\b|din\b|दिन|நா[ளட]|(weeks?\b))", re.I)
_SUM = r"\d(?:[\d,]{0,20}\d)?(?:\.\d+)?(?: ?(?:k|thousand|lakh|lac|crore|cr)s?\b)?"
_AMOUNT = re.compile(rf"(?:₹|\brs\.?|\binr) ?({_SUM})|(?<![\d.,])({_SUM}) ?(?:rupees?\b|रुपय|रुपए|ரூபா)", re.I)

_ABOUT_REVIEW = re.compile(r"review|approv|automatic|समीक्षा|मंज़?ूरी|மதிப்பாய்வு|ஒப்புதல்", re.I)
ABOUT_SHIPPING = re.compile(r"shipping|postage|delivery (?:fee|charge)|शिपिंग|ஷிப்பிங்", re.I)
_ALL_REVIEWED = re.compile(r"reviews? (?:every|all) refunds?|(?:every|all) refunds? (?:is|are) reviewed", re.I)
_NONE_REVIEWED = re.compile(r"\bno review\b|(?:every|all) refunds?\b[^.]{0,80} (?:is|are) automatic", re.I)


def days(text: str) -> set[int]:
    return {int(count) * (7 if weeks else 1) for count, weeks in _PERIOD.findall(text)}


def amounts_paise(text: str) -> set[int]:
    found = set()
    for after_a_sign, before_a_word in _AMOUNT.findall(text):
        with suppress(Refused):
            found.add(rupees.parse(after_a_sign or before_a_word))
    return found


def review_limits_paise(text: str) -> set[int]:
    return amounts_paise(text) if _ABOUT_REVIEW.search(text) else set()


def says_all_are_reviewed(text: str) -> bool:
    """Not so "every refund above ₹50,000", which is judged by its amount."""
    return bool(_ALL_REVIEWED.search(text)) and not _AMOUNT.search(text)


def says_none_is_reviewed(text: str) -> bool:
    return bool(_NONE_REVIEWED.search(text)) and not _AMOUNT.search(text)
