"""Money is integer paise in code and rupees, with Indian grouping, for people."""

import re
from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_decimal

from tenants.errors import Refused

MICROS_PER_PAISA = 10_000

_UNITS = {"k": 1_000, "thousand": 1_000, "l": 1_00_000, "lac": 1_00_000, "lakh": 1_00_000}
_UNITS |= {"cr": 1_00_00_000, "crore": 1_00_00_000}
_AMOUNT = re.compile(
    r"""(?:₹|rs\.?|inr)?\s*
        (?P<whole>\d{1,12} | \d{1,2}(?:,\d\d){0,4},\d{3} | \d{1,3}(?:,\d{3}){1,3})
        (?P<fraction>\.\d{1,9})?\s*
        (?:(?P<unit>k|thousand|l|lac|lakh|cr|crore)s?)?\s*(?:/-|rupees?)?""",
    re.VERBOSE,
)

_UNDER_TWENTY = """zero one two three four five six seven eight nine ten
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_PLACES = {"crore": 1_00_00_000, "lakh": 1_00_000, "thousand": 1_000, "hundred": 100}


@lru_cache(maxsize=1024)
def display(paise: int) -> str:
    """`₹4,27,000`, with paise only when there are some."""
    pattern = "₹#,##,##0.00" if paise % 100 else "₹#,##,##0"
    return format_decimal(Decimal(paise) / 100, pattern, locale="en_IN")


def in_words(paise: int) -> str:
    """As on a cheque: `four lakh twenty-seven thousand rupees`."""
    whole, part = divmod(paise, 100)
    words = f"{_spell(whole)} {'rupee' if whole == 1 else 'rupees'}"
    return f"{words} and {_spell(part)} {'paisa' if part == 1 else 'paise'}" if part else words


def _spell(number: int) -> str:
    for name, size in _PLACES.items():
        if number >= size:
            count, rest = divmod(number, size)
            return f"{_spell(count)} {name}" + (f" {_spell(rest)}" if rest else "")
    if number < 20:
        return _UNDER_TWENTY.split()[number]
    tens, units = divmod(number, 10)
    return _TENS.split()[tens - 2] + (f"-{_spell(units)}" if units else "")


def parse(text: str) -> int:
    """Read an amount that staff typed. A misplaced comma is more likely a slip than a style, so it is refused."""
    match = _AMOUNT.fullmatch(" ".join(text.lower().split()))
    if match is None:
        raise Refused("amount_unreadable", "Enter an amount in rupees, such as 4,20,000 or 4.2 lakh.")
    number = Decimal(match["whole"].replace(",", "") + (match["fraction"] or ""))
    paise = number * _UNITS.get(match["unit"], 1) * 100
    if paise != paise.to_integral_value():
        raise Refused("amount_unreadable", "An amount can't include a fraction of a paisa.")
    return int(paise)
