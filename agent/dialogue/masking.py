"""Takes card numbers, security codes and payout details out of a message before it is stored or read."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from agent.models import Message
from refunds.finance import payout_details
from refunds.models import Customer
from tenants.errors import Refused, TooLarge

# No digits are kept, since the reader would take the last four for an amount or an order.
MASK = "••••"
MOST_LOOKUPS = 10  # of order ids, for one message; any further number that could be a card is masked unasked

# How each network's numbers start, and how long they are.
_ISSUED = re.compile(
    r"""4 (\d{12} | \d{15} | \d{18})        # Visa
    | (5[1-5] | 8[12]) \d{14}             # Mastercard, RuPay
    | (2[2-7] | 35) \d{14,17}             # Mastercard, Mir, JCB, RuPay
    | 3[47] \d{13}                        # American Express
    | 3[0689] \d{12,17}                   # Diners Club
    | (5[06-9] | 6\d) \d{11,17}           # Maestro, RuPay, Discover, UnionPay
    """,
    re.VERBOSE,
)
_SHORTEST, _LONGEST = 13, 19
_DOUBLED = str.maketrans("0123456789", "0246813579")  # twice each digit, with the digits of that added up
_GAP = r"[\s.\-\u2010-\u2015\u200b-\u200d]{1,3}"
_DIGITS = re.compile(r"\d+")
_RUN = re.compile(rf"\d+(?:{_GAP}\d+)*")
_CODE_NAME = r"(?:\b(?:cvv|cvc|cvn)2?|\bc\.v\.v\.?|security\s+code|card\s+code|सीवीवी|சிவிவி)"
_FILLER = r"(?:[\s:=#.\-]|\b(?:is|was|no|number|code|hai|h)\b|नंबर|है|எண்){0,12}"
_CODE = r"(?<![\d,₹])\d{3,4}(?!\d|,\d)"
_EXPIRY = r"[\s,;|]{0,4}(?:(?:exp\w{0,8}|valid \w{1,6})[\s:.]{0,4})?\d\d?\s?/\s?\d{2,4}"
_CODES = [
    re.compile(rf"({_CODE_NAME}{_FILLER}){_CODE}()", re.IGNORECASE),
    re.compile(rf"(){_CODE}(\s+(?:is|hai)\s+(?:(?:my|the|mera)\s+)?{_CODE_NAME})", re.IGNORECASE),
    re.compile(rf"({MASK}(?:{_EXPIRY}[\s,;|]{{1,4}}|[ |]{{1,3}}(?=\d{{3}}\s*$))){_CODE}()", re.IGNORECASE),
]
# With a dot and more after it, it is an email address.
_UPI_ID = re.compile(rf"(?<![\w.-]){payout_details.UPI_ID}(?![\w-]|\.[a-z])", re.IGNORECASE)
_SPACED_UPI_ID = re.compile(
    r"(?<![\w.-])[\w.-]{2,256} ?@ ?(?:ok[a-z]{3,}|[iay][bxp]l|upi|paytm)\b(?!\.[a-z])", re.IGNORECASE
)
_IFSC = re.compile(rf"\b{payout_details.IFSC}\b", re.IGNORECASE)
_OF_AN_ACCOUNT = re.compile(r"\b(?:a/c|acc(?:oun)?t?|ifsc|khata)\b|खाता|खाते|अकाउंट|கணக்கு", re.IGNORECASE)
_OF_PAYOUT_DETAILS = re.compile(r"\b(?:upi|ifsc|account (?:number|no|details)|bank details)\b|यूपीआई", re.IGNORECASE)
_ACCOUNT_NUMBER = re.compile(r"(?<![\w,₹])\d(?:[ -]?\d){8,17}(?!\d)")


def speaks_of_payout_details(text: str) -> bool:
    return bool(_OF_PAYOUT_DETAILS.search(text)) or mask_payout_details(text) != text


def mask_payout_details(text: str, *, is_order: Callable[[str], bool] = lambda _: False, expected: bool = False) -> str:
    """A long number is an account's only beside a word that says so, or while details are `expected`."""

    def hide(found: re.Match[str]) -> str:
        return found[0] if next(lookups, None) is not None and is_order(found[0]) else MASK

    lookups = iter(range(MOST_LOOKUPS))
    names_an_account = expected or _OF_AN_ACCOUNT.search(text) or _IFSC.search(text)
    text = _IFSC.sub(hide, _SPACED_UPI_ID.sub(MASK, _UPI_ID.sub(MASK, text)))
    return _ACCOUNT_NUMBER.sub(hide, text) if names_an_account else text


def clean_text(text: str, customer: Customer | None = None, *, by_staff: bool = False) -> str:
    """Anyone's message passes through here first: it is refused, or comes back with no card or payout details.

    Staff send tracking numbers, and have no card to mistype, so theirs are masked only if they pass the checksum.
    """
    if not (text := text.strip()):
        raise Refused("message_empty", "The message is empty.")
    if len(text) > Message.LONGEST_TEXT:
        raise TooLarge("message_too_long", f"A message may be {Message.LONGEST_TEXT:,} characters at most.")
    is_order = partial(_is_order, customer)
    return mask(mask_payout_details(text, is_order=is_order), is_order=is_order, mistyped_too=not by_staff)


def without_payout_details(text: str, customer: Customer) -> str:
    """For a customer who has been asked for them, and may send a bare account number."""
    return mask_payout_details(text, is_order=partial(_is_order, customer), expected=True)


def _is_order(customer: Customer | None, text: str) -> bool:
    return customer is not None and customer.orders.filter(number__contains=text).exists()


def mask(text: str, *, is_order: Callable[[str], bool] = lambda _: False, mistyped_too: bool = True) -> str:
    """One long order id in ten passes a card's checksum, so `is_order` can vouch for it.

    With `mistyped_too`, a number that is grouped as a card's need not pass the checksum.
    """
    spans = [span for run in _RUN.finditer(text) for span in _cards_in(run, mistyped_too)]
    numbers = list(dict.fromkeys(text[begin:end] for begin, end in spans))
    orders = set(filter(is_order, numbers[:MOST_LOOKUPS]))
    pieces, shown_from = [], 0
    for begin, end in spans:
        if text[begin:end] not in orders:
            if begin >= shown_from:  # otherwise it overlaps the last, and they share a mask
                pieces += [text[shown_from:begin], MASK]
            shown_from = max(shown_from, end)
    text = "".join([*pieces, text[shown_from:]])
    for pattern in _CODES:
        text = pattern.sub(rf"\1{MASK}\2", text)
    return text


def _cards_in(run: re.Match[str], mistyped_too: bool) -> Iterator[tuple[int, int]]:
    """A card may sit among other numbers, so every stretch of the run's groups is tried."""
    groups = list(_DIGITS.finditer(run.string, *run.span()))
    in_ascii = ["".join(str(int(digit)) for digit in group[0]) for group in groups]
    for first, start in enumerate(groups):
        digits = ""
        for last in range(first, len(groups)):
            digits += in_ascii[last]
            if len(digits) > _LONGEST:
                break
            if len(digits) >= _SHORTEST and _is_card(digits, in_ascii[first : last + 1], mistyped_too):
                yield start.start(), groups[last].end()


def _is_card(digits: str, groups: list[str], mistyped_too: bool) -> bool:
    if not _ISSUED.fullmatch(digits):
        return False
    sizes = [len(group) for group in groups]
    if mistyped_too and sizes in ([4, 4, 4, 4], [4, 6, 5]):
        return True
    # Two order ids, or an order and a phone number, are not the halves of a card.
    is_grouped_like_one = sizes[0] in (4, 8) or len(set(sizes)) == 1
    return is_grouped_like_one and _passes_luhn(digits)


def _passes_luhn(digits: str) -> bool:
    doubled = digits[-2::-2].translate(_DOUBLED)
    return sum(map(int, digits[::-2] + doubled)) % 10 == 0
