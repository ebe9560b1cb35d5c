"""Takes card numbers and security codes out of a message before it is stored or read."""

import re
from collections.abc import Callable

# No digits are kept, since the reader would take the last four for an amount or an order.
MASK = "••••"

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


def mask(text: str, *, is_order: Callable[[str], bool] = lambda _: False) -> str:
    """One long order id in ten passes a card's checksum, so `is_order` can vouch for it."""
    text = _RUN.sub(lambda run: _mask_run(run[0], is_order), text)
    for pattern in _CODES:
        text = pattern.sub(rf"\1{MASK}\2", text)
    return text


def _mask_run(run: str, is_order: Callable[[str], bool]) -> str:
    """A card may sit among other numbers, so every stretch of the run's groups is tried."""
    groups = list(_DIGITS.finditer(run))
    hidden: list[tuple[int, int]] = []
    for first, start in enumerate(groups):
        for last in range(first, min(first + 19, len(groups))):
            span = (start.start(), groups[last].end())
            if _is_card([group[0] for group in groups[first : last + 1]]) and not is_order(run[slice(*span)]):
                overlaps = hidden and span[0] < hidden[-1][1]
                hidden.append((hidden[-1][0], max(hidden.pop()[1], span[1])) if overlaps else span)
    for begin, end in reversed(hidden):
        run = run[:begin] + MASK + run[end:]
    return run


def _is_card(groups: list[str]) -> bool:
    sizes = [len(group) for group in groups]
    if sizes in ([4, 4, 4, 4], [4, 6, 5]):  # written as a card is, so even a mistyped one
        return True
    # Two order ids, or an order and a phone number, are not the halves of a card.
    is_grouped_like_one = len(sizes) == 1 or sizes[0] in (4, 8) or len(set(sizes)) == 1
    if not 13 <= sum(sizes) <= 19 or not is_grouped_like_one:
        return False
    digits = [int(digit) for digit in reversed("".join(groups))]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
