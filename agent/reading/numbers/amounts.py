"""The sum that a message asks for. In doubt there is none, and the planner asks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from agent.reading.numbers import numerals
from agent.reading.numbers.context import RUPEES, UNITS
from agent.reading.result import Expecting
from agent.reading.text import LETTER, any_of, vocabulary

_GARBLED_NUMBER = r"\d+(?:e\d+|o+\d*)(?![a-z])|(?<![\d.,])\d{1,3}(?:,? \d{3})+(?!\d)"  # 5oo, 6 400
_TOKEN = re.compile(rf"{_GARBLED_NUMBER}|\d+(?:[.,]\d+)*|/-|{LETTER}+|\S")
_ABBREVIATION_DOT = re.compile(rf"({any_of('rs, inr, रु, रू, ரூ')})(?:\.| ?:)")
_MINUS = re.compile(r"(?<![^ (₹])-(?=\d|₹|rs)")
_RANGE_DASH = re.compile(r"(?<=\d) ?- ?(?=\d)")
_RANGE = re.compile(
    rf"(?<![\d,.])\d[\d,.]* (?:k )?{any_of('to, or, ya, se, या, से, illa, இல்ல, அல்லது')} "
    rf"(?:₹ |rs )?\d[\d,.]*(?![\d,.]| {any_of(UNITS)})"
)
_SHARE = re.compile(
    any_of("""half, a quarter, a third of, one third, two thirds, partial, part of the money,
        aadha, adha, aadhe, adhe, आधा, आधे, आधी, பாதி, பாதிப், பாதியை""")
    + r"|(?<!\d)(?!100)\d{1,3} ?(?:%|percent|प्रतिशत|சதவீத)|(?<![\d/])[1-3]/[2-4](?![\d/])"
)
# "Half the box was crushed" and "50% off" are no share of the money.
_OF_SOMETHING_ELSE = re.compile(
    r" (?:of )?(?:the |my |an? )?"
    + any_of("items, box, parcel, food, hour, day, month, empty, eaten, off, discount, sale, saman, सामान")
)
_OF_A_FIGURE = re.compile(r" (?:of |a )?(?:₹|rs|\d|lakh|thousand|crore)")

_RUPEES = vocabulary(RUPEES.replace(",", " ")) | {"₹", "/-"}
_PAISE = vocabulary("paise paisa पैसे பைசா")
_UNITS = vocabulary(UNITS.replace(",", " ") + " st nd rd th % percent")
_FOREIGN = vocabulary("""$ € £ ¥ usd eur gbp aed sgd cad aud dollar dollars euro euros pound pounds dirham
    dirhams yen cents डॉलर டாலர்""")
# A figure with no currency is money only among words like these.
_LEADS = vocabulary("""refund refnd refud refunded reimburse return me my back only just want need pay send
    give get make amount of for it about around all full paid charged debited deducted cost not or to between
    than minus mujhe sirf bas do karo दो करो रिफंड मुझे सिर्फ़ केवल बस எனக்கு ரீஃபண்ட்""")
_FOLLOWERS = vocabulary("""back refund refunded only please pls plz for from on of out to as because since and
    or but not instead is was will would twice now thanks wapas vapas wapis chahiye ka ke hi de do kar
    kardo mattum podhum pothum kudunga போதும்
    वापस चाहिए का के ही दे रिफंड மட்டும் திருப்பி திரும்ப வேண்டும் ரீஃபண்ட்""")
_ASKING_AFTER = vocabulary("""hi kar kardo de mattum podhum pothum kudunga ही कर दे போதும்
    back refund wapas vapas wapis chahiye lauta वापस चाहिए रिफंड लौटा
    மட்டும் திருப்பி திரும்ப வேண்டும் ரீஃபண்ட்""")
# "I paid 6400" and "6400 diye the" tell what happened; they ask for nothing.
_TELLING_BEFORE = vocabulary("paid spent cost costs worth charged debited deducted billed was price")
_TELLING_AFTER = vocabulary("order diye diya kate mein me में दिए दिये कटे ஆர்டர் செலுத்தினேன் இல் ல்")
_SPOILERS = vocabulary("minus negative few couple several kuch कुछ சில")
# "Deduct 200" names what is not wanted, and how much that leaves is not for a reader to say.
_TAKEN_OFF_BEFORE = vocabulary("deduct deducting subtract except excluding less keep")
_TAKEN_OFF_AFTER = vocabulary("""less kam kaat kaatke katke kaatkar chhodkar chodkar कम काट काटके काटकर छोड़कर
    கழித்து கழித்துவிட்டு தவிர""")
_GUESSES = vocabulary("""around approx approximately roughly maybe ish something shayad lagbhag kareeb karib
    sumar शायद लगभग करीब சுமார் கிட்டத்தட்ட""")
_REFUSING_AFTER = vocabulary("nahi nahin nhi नहीं இல்லை வேண்டாம்")


@dataclass(frozen=True)
class Amount:
    paise: int | None = None
    is_unclear: bool = False
    has_currency: bool = False


@dataclass(frozen=True)
class _Figure:
    """A number with its currency, and the three tokens on either side, nearest first."""

    number: Sequence[str]
    currency: frozenset[str]
    before: Sequence[str]
    after: Sequence[str]
    extra_paise: Decimal | None

    def is_money(self, expecting: Expecting | None) -> bool:
        previous, following = self.before[0], self.after[0]
        if following == "order" and previous in {"my", "the", "a", "that"}:  # it only names the order
            return False
        if self.currency:
            return True
        if following in _UNITS or (following in {"to", "or", "-"} and self.after[2] in _UNITS):
            return False
        if expecting not in ("order", "items") and not previous and not following:
            return True
        if expecting == "amount" and self._counts_nothing and self.number != ["one"]:
            return True
        if following.endswith("s") and not self._counts_nothing:  # "200 pens"
            return False
        return self._sits_like_money(is_expected=expecting == "amount")

    def _sits_like_money(self, *, is_expected: bool) -> bool:
        """With no currency to go by: the smaller the number, the more its neighbours must vouch for it."""
        previous, following = self.before[0], self.after[0]
        rupees = numerals.value_of(self.number)
        is_in_digits = numerals.is_digits(self.number[0])
        is_asked_for = previous in _LEADS or following in _ASKING_AFTER
        if not rupees:
            return is_in_digits and (is_asked_for or is_expected)
        if rupees < 100:
            return rupees >= 10 and is_asked_for and self._counts_nothing
        is_written_as_money = is_in_digits and (len(self.number) > 1 or "," in self.number[0])
        stands_apart = not previous or (previous in ",.:#" and self._counts_nothing)
        is_told = previous in _TELLING_BEFORE or following in _TELLING_AFTER
        return is_expected or is_asked_for or is_told or is_written_as_money or stands_apart

    @property
    def _counts_nothing(self) -> bool:
        return self.after[0] in _FOLLOWERS or not self.after[0][:1].isalpha()

    @property
    def is_refused(self) -> bool:
        return self.before[0] == "not" or self.after[0] in _REFUSING_AFTER

    @property
    def is_background(self) -> bool:
        is_a_whole = self.before[0] == "of" and self.before[1] not in {"refund", "amount"}
        is_told = not _TELLING_BEFORE.isdisjoint(self.before[:2]) or self.after[0] in _TELLING_AFTER
        return is_a_whole or is_told

    @property
    def paise(self) -> int | None:
        rupees = numerals.value_of(self.number)
        if rupees is None or self.extra_paise is None or self.currency & _FOREIGN:
            return None
        if self.before[0] in _SPOILERS | _TAKEN_OFF_BEFORE or self.after[0] in _TAKEN_OFF_AFTER:
            return None
        if self.after[0] in _PAISE and not self.currency:  # which in Hindi is also just "money"
            return None
        if self.before[0] in _GUESSES or self.after[0] in _GUESSES:
            return None
        paise = rupees * 100 + self.extra_paise
        has_thousands_dot = len(self.number) == 1 and len(self.number[0].partition(".")[2]) > 2  # "6.400"
        return int(paise) if paise > 0 and paise == int(paise) and not has_thousands_dot else None


def find_amount(text: str, expecting: Expecting | None) -> Amount:
    """The amount in folded text that no longer holds order ids, dates or phone numbers."""
    figures = [figure for figure in _figures(_tokens(text)) if figure.is_money(expecting)]
    if _RANGE.search(" ".join(_tokens(text))) and figures:
        return Amount(is_unclear=True)
    wanted = [figure for figure in figures if not figure.is_refused]
    asked = [figure for figure in wanted if not figure.is_background]
    shares = [share for share in _SHARE.finditer(text) if not _OF_SOMETHING_ELSE.match(text, share.end())]
    if any(not asked or _OF_A_FIGURE.match(text, share.end()) for share in shares):
        return Amount(is_unclear=True)
    sums = {figure.paise for figure in asked or wanted}
    if len(sums) == 1 and None not in sums:
        return Amount(sums.pop(), has_currency=any(figure.currency for figure in asked or wanted))
    return Amount(is_unclear=bool(figures))


def figures_in(text: str) -> tuple[int, ...]:
    figures = (each for each in _figures(_tokens(text)) if not (each.is_refused or each.is_background))
    values = (numerals.value_of(each.number) for each in figures if each.after[0] not in _UNITS)
    return tuple(int(value * 100) for value in values if value)


def _tokens(text: str) -> list[str]:
    text = _ABBREVIATION_DOT.sub(r"\1 ", text.replace("'", ""))
    text = _MINUS.sub(" minus ", _RANGE_DASH.sub(" to ", text))
    return [token for token in _TOKEN.findall(text) if token != "-"]


def _figures(tokens: list[str]) -> Iterator[_Figure]:
    margin = [""] * 6  # so that every figure has neighbours to look at
    tokens = margin + tokens + margin
    start = 0
    while start < len(tokens):
        end = numerals.end_of_number(tokens, start)
        if end == start:
            start += 1
            continue
        first = start - 1 if _is_currency(tokens[start - 1]) else start
        is_signed = tokens[start - 1] == "minus" and _is_currency(tokens[start - 2])
        has_suffix = _is_currency(tokens[end]) and not (tokens[end] in {"₹", "$"} and tokens[end + 1].isdigit())
        last = end + 1 if has_suffix else end
        currency = frozenset(filter(_is_currency, tokens[first - is_signed : last]))
        extra_paise, last = _paise_after(tokens, last) if currency else (Decimal(0), last)
        before = tokens[first - 3 : first][::-1]
        yield _Figure(tokens[start:end], currency, before, tokens[last : last + 3], extra_paise)
        start = last


def _paise_after(tokens: list[str], position: int) -> tuple[Decimal | None, int]:
    """The "and 50 paise" that may follow the rupees, and where it ends."""
    start = position + (tokens[position] == "and")
    end = numerals.end_of_number(tokens, start)
    if end > start and tokens[end] in _PAISE:
        return numerals.value_of(tokens[start:end]), end + 1
    return Decimal(0), position


def _is_currency(token: str) -> bool:
    return token in _RUPEES or token in _FOREIGN
