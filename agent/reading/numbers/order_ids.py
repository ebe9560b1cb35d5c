"""The order ids in a message. A shop's id is any text, and customers retype it loosely."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.reading.numbers.context import is_a_measure, without_dates_and_contacts
from agent.reading.result import Expecting
from agent.reading.text import LETTER, any_of, fold, tidy

Span = tuple[int, int]

ORDER = any_of("order, orders, ordr, oder, odr, ordre, purchase, ऑर्डर, आर्डर, ஆர்டர், ஆர்டர்கள்")
_NUMBER = any_of("number, num, no, id, ref, नंबर, संख्या, आईडी, எண், நம்பர்")
_INTRODUCTION = re.compile(rf"(?:{ORDER}(?: ?{_NUMBER}\.?(?: is)?)?[ :-]{{0,3}}|# ?|(?<![a-z])id[ :]{{1,3}})$")
_CALLED_AN_ORDER = re.compile(rf" (?:(?:wala|wale|वाला|वाले) )?{ORDER}")
_PIECE = re.compile(rf"[0-9]+|(?:{LETTER}|[^\W\d_])+")
_STARTS = r"(?:(?<![a-z0-9])(?<![a-z0-9][-_/])(?<!\d\.)|(?<=order)|(?<=order-))"
_ENDS = r"(?![a-z0-9]|[-_/.]\d|,\d{2,3}(?!\d))"
_ID_LIKE = re.compile(r"(?<![a-z0-9])(?<!\d[.,])[a-z0-9]++(?:[-_/][a-z0-9]++)*+(?![.,]\d)")
_QUANTITY = re.compile(r"\d{1,2} (?:more|[a-z]{3,20}s)\b")  # "order 3 shirts"
_CODE = re.compile(r"(?!rs|inr|usd|refund)[a-z]{1,8}(?:[-_/][a-z]*\d|\d{4})")


@dataclass(frozen=True)
class Mentions:
    known: tuple[str, ...]
    unknown: str | None
    rest: str  # the folded message, with "#" for each id and no dates or phone numbers


def find_orders(message: str, order_ids: Sequence[str], expecting: Expecting | None) -> Mentions:
    """The ids in a tidied message."""
    text = fold(message)
    named = _named_ids(message, order_ids, expecting)
    text = _blank(text, list(named))
    introduced = [match for match in _ID_LIKE.finditer(text) if _is_introduced(text, match.start())]
    # Before phone numbers go, since "order 9876543210" looks like one.
    strangers = [match.span() for match in introduced if match[0].isdigit() and len(match[0]) >= 10]
    text = without_dates_and_contacts(text)
    strangers += [match.span() for match in _ID_LIKE.finditer(text) if _is_offered_as_id(match, order_ids, expecting)]
    return Mentions(
        known=tuple(dict.fromkeys(order_id for span in sorted(named) for order_id in named[span])),
        unknown=message[slice(*min(strangers))] if strangers else None,
        rest=" ".join(_blank(text, strangers).split()),
    )


def _named_ids(message: str, order_ids: Sequence[str], expecting: Expecting | None) -> dict[Span, list[str]]:
    text = fold(message)
    squeezed = "".join(_PIECE.findall(text))
    candidates = defaultdict(list)
    for order_id in order_ids:
        pieces = _PIECE.findall(fold(tidy(order_id)))
        is_lettered = len(pieces) == 2 and pieces[0].isalpha() and pieces[1].isdigit() and len(pieces[1]) > 3
        is_lettered &= not any(other.lstrip("#") == pieces[-1] for other in order_ids if is_lettered)
        if pieces and "".join(pieces) in squeezed:
            spans = list(_places(pieces, text, expecting))
        else:  # "8214" for EL-8214, unless it is the end of another id or a round sum
            spans = list(_places(pieces[1:], text, expecting)) if is_lettered and pieces[1][-2:] != "00" else []
        for span in spans:
            candidates[span].append(order_id)

    named = {}
    reached = 0
    for start, end in sorted(candidates, key=lambda span: (span[0], -span[1])):
        if start >= reached:  # the 17 of "A 17" is not also order 17
            named[start, end] = _best_spelled(candidates[start, end], message[start:end])
            reached = end
    return named


def _places(pieces: list[str], text: str, expecting: Expecting | None) -> Iterator[Span]:
    bare = "".join(pieces)
    could_be_anything = len(bare) < 4 and len(pieces) == 1
    pattern = "#?" + _STARTS + r"[\W_]{0,3}".join(map(re.escape, pieces)) + _ENDS
    for match in re.finditer(pattern, text):
        if match[0][-1].isdigit() and is_a_measure(text, *match.span()):
            continue
        is_introduced = match[0].startswith("#") or _is_introduced(text, match.start())
        is_introduced |= match.start() == 0 and len(bare) == 3 and not bare.endswith("0") and match.end() < len(text)
        if is_introduced or expecting == "order" or not could_be_anything:
            yield match.span()


def _best_spelled(order_ids: list[str], typed: str) -> list[str]:
    """A shop may have both "A-1" and "a_1". If the spelling fits both, the message names both."""
    for spelling in (typed, typed.removeprefix("#")):
        if spelling in order_ids:
            return [spelling]
    return [order_id for order_id in order_ids if fold(order_id) == fold(typed)] or order_ids


def _is_offered_as_id(match: re.Match[str], order_ids: Sequence[str], expecting: Expecting | None) -> bool:
    token, text = match[0], match.string
    if not any(map(str.isdigit, token)) or is_a_measure(text, *match.span()):
        return False
    if re.fullmatch(r"\d+(?:st|nd|rd|th|k|rs|days?)|(?:rs|inr)\d+", token):
        return False
    if _is_introduced(text, match.start()):
        return not _QUANTITY.match(text, match.start())
    if _CODE.match(token) or re.match(r"order\d", token):
        return True
    if expecting == "order":
        return len(token) > 2
    if not token.isdigit() or expecting == "amount" or token.endswith("000"):
        return False
    is_called_an_order = len(token) > 3 and _CALLED_AN_ORDER.match(text, match.end()) and token[-2:] != "00"
    return bool(is_called_an_order) or len(token) >= 6 or any(_is_slip_for(token, o) for o in order_ids)


def _is_slip_for(digits: str, order_id: str) -> bool:
    known = order_id.removeprefix("#")
    if len(digits) != len(known) or len(digits) < 4 or digits.endswith("00"):
        return False
    return sum(a != b for a, b in zip(digits, known, strict=True)) == 1


def _is_introduced(text: str, start: int) -> bool:
    return bool(_INTRODUCTION.search(text, max(0, start - 24), start))


def _blank(text: str, spans: list[Span]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "#".ljust(end - start)
    return "".join(characters)
