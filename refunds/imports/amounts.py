"""Rupees as exports and spreadsheets write them. Every layout gives rupees, so the unit is never inferred."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from refunds.imports.cells import Unusable, quoted
from refunds.imports.options import DecimalMark
from tenants.api.fields import LARGEST_PAISE

FLOAT_NOISE = Decimal("0.0001")  # of a paisa, as in 1659.9500000000001

_CURRENCY = re.compile(r"^(?:₹|rs\.?|inr) ?| ?(?:₹|rs\.?|inr|rupees?|/-)$")
_SHOWS_COMMA = re.compile(r"\d,\d\d?(?![\d,])")
_SHOWS_POINT = re.compile(r"\d\.\d\d?(?![\d.])|\d,\d{3}")
_AS_EXPORTED = re.compile(r"[0-9]{1,10}\.[0-9]{2}")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def _number(mark: str, grouping: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d?(?:[{grouping}]\d\d){{0,5}}[{grouping}]\d{{3}}|[1-9]\d{{0,2}}(?:[{grouping}]\d{{3}}){{1,4}}"
    return re.compile(rf"(?P<whole>\d{{1,15}}|{grouped})(?:[{mark}](?P<part>\d{{1,20}}))?(?P<power>e[+-]?\d\d?)?")


_NUMBERS: dict[str, re.Pattern[str]] = {
    DecimalMark.POINT: _number(".", ", '"),
    DecimalMark.COMMA: _number(",", ". '"),
}


class Amounts:
    """Reads the amounts of one file, which all have one decimal mark: a comma only if none says otherwise."""

    def __init__(self, values: Iterable[str], stated_mark: str, how_to_state_it: str) -> None:
        self.how_to_state_it = how_to_state_it
        self.is_stated = bool(stated_mark)
        self.mark = stated_mark or _mark_shown_by(values)

    def for_parts(self, values: Iterable[str]) -> "Amounts":
        """Whole totals show no mark, so their parts may. These are checked against the total, so none is unclear."""
        is_settled = self.is_stated or self.mark == DecimalMark.COMMA
        return Amounts((), self.mark if is_settled else _mark_shown_by(values), self.how_to_state_it)

    def paise(self, value: str, what: str) -> int:
        exact = self._exact(value, what)
        if abs(exact - round(exact)) > FLOAT_NOISE:
            raise Unusable(f"The {what} {quoted(value)} has a fraction of a paisa.")
        return round(exact)

    def rounded(self, value: str) -> int:
        """For a part of a total: WooCommerce keeps a price less its tax to six places."""
        return round(self._exact(value, "amount"))

    def _exact(self, value: str, what: str) -> Decimal:
        if not value:
            raise Unusable(f"There is no {what}.")
        if self.mark == DecimalMark.POINT and _AS_EXPORTED.fullmatch(value):  # many times faster this way
            return Decimal(value) * 100
        text = _CURRENCY.sub("", unicodedata.normalize("NFKC", value).lower())
        match = _NUMBERS[self.mark].fullmatch(text)
        is_unclear = not self.is_stated and self.mark == DecimalMark.POINT and _EITHER_WAY.fullmatch(text)
        if is_unclear or (not match and any(number.fullmatch(text) for number in _NUMBERS.values())):
            raise Unusable(
                f"The {what} {quoted(value)} depends on which mark is the decimal one. "
                f"Correct it, or {self.how_to_state_it}."
            )
        if not match:
            raise Unusable(f"The {what} {quoted(value)} is not a sum in rupees, such as 6400 or ₹4,27,000.00.")
        whole = re.sub(r"\D", "", match["whole"])
        exact = Decimal(f"{whole}.{match['part'] or 0}{match['power'] or ''}") * 100
        if exact > LARGEST_PAISE:
            raise Unusable(f"The {what} {quoted(value)} is too large.")
        return exact


def _mark_shown_by(values: Iterable[str]) -> str:
    mark = DecimalMark.POINT
    for value in values:
        if "e" in value.lower():
            continue
        if _SHOWS_POINT.search(value):
            return DecimalMark.POINT
        if _SHOWS_COMMA.search(value):
            mark = DecimalMark.COMMA
    return mark
