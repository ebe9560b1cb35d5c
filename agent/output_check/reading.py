"""Turning text into sentences of plain words, with each figure replaced by the name of its kind."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from agent.output_check.characters import FRIENDLY_EMOJI


class Kind(StrEnum):
    """In capitals, so that no word of the case-folded text can pass for one."""

    CLAUSE = "CLAUSE"
    ORDER = "ORDER"
    AMOUNT = "AMOUNT"
    DAYS = "DAYS"
    WORKDAYS = "WORKDAYS"


@dataclass(frozen=True)
class Figure:
    kind: Kind
    value: str | Decimal  # a clause number, an order id, paise or days


@dataclass(frozen=True)
class Sentence:
    words: tuple[str, ...]
    figures: tuple[Figure, ...]
    is_question: bool


_LETTER = r"[\w\u0900-\u0963\u0966-\u097f\u0b80-\u0bff]"  # \w alone leaves out vowel signs
_PUNCTUATION = rf"""\s.,;:!?।()"'“”*•–—\-{FRIENDLY_EMOJI}"""
_WORD = re.compile(rf"{_LETTER}+(?:'[a-z]+)?|[^{_PUNCTUATION}]")  # any other symbol is a word nobody knows
_SENTENCE_END = re.compile(
    r"""(?<=[.!?।]) ["'”*)]* (?:[ ]+ | (?=\n))
        (?<!\brs\.[ ]) (?<!ரூ\.[ ]) (?<!रु\.[ ])
        (?<!\bsure![ ]) (?<!course![ ]) (?<!problem![ ])  # "Sure!" is judged with what follows it
        (?!\s*[-•*][ ])  # and a list with what leads to it
      | \n (?!\s*[-•*][ ])""",
    re.VERBOSE,
)
_CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "won't": "will not", "let's": "let us", "n't": " not",
    "'m": " am", "'re": " are", "'ve": " have", "'ll": " will", "'d": " would", "it's": "it is",
    "that's": "that is", "what's": "what is", "there's": "there is",
}  # fmt: skip
_CONTRACTION = re.compile(rf"(?:{'|'.join(_CONTRACTIONS)})\b")

_SCALES = {"k": 10**3, "हजार": 10**3, "lakh": 10**5, "लाख": 10**5, "லட்சம்": 10**5, "crore": 10**7}
_NUMBER = rf"(?:\d{{1,3}}(?:,\d{{2,3}})*,\d{{3}}|\d+)(?:\.\d+)?(?:\ ?(?:{'|'.join(_SCALES)}))?"
_FIGURE = rf"""
    (?:clause|section|§|धारा|खंड|क्लॉज|नियम|dhara|niyam|பிரிவு|விதி)\ ?(?P<clause>\d+(?:\.\d+)*)
  | (?:₹|rs\.?|inr|रु\.?|ரூ\.?)\ ?(?P<rupees>{_NUMBER})
  | (?P<rupees_first>{_NUMBER})\ ?(?:rupees?|rupaye|रुपये|रुपए|ரூபாய்)
  | (?:(?P<least>\d+)\ ?(?:-|–|to|se|से|முதல்)\ ?)?(?P<most>\d+)[ -]
    (?:(?P<working>working|business|कार्य|कामकाजी|வேலை)\ |(?:calendar|कैलेंडर)\ )?
    (?:days?|din(?:on?)?|दिन(?:ों)?|दिवस(?:ों)?|நாட்கள(?:்|ுக்குள்|ில்)|(?P<weeks>weeks?))
"""


def folded(text: str) -> str:
    """One spelling for each word: lower case, straight apostrophes, and Hindi without its optional marks."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return plain.translate(str.maketrans("’‘\u0901", "''\u0902", "\u093c"))


def sentences(text: str, order_ids: Collection[str] = ()) -> list[Sentence]:
    text = folded(text)
    # An id with no digit is left as a word: an order called "paid" must not hide a claim.
    ids = (folded(id_) for id_ in order_ids if re.search(r"\d", id_))
    named = sorted((id_ for id_ in ids if id_ in text), key=len, reverse=True)  # mostly none, so `re` has it compiled
    order = "|".join(map(re.escape, named)) or "(?!)"
    figure = re.compile(rf"(?<!{_LETTER})(?:{_FIGURE} | \#?(?P<order>{order}))(?!{_LETTER})", re.VERBOSE)
    return [_sentence(part, figure) for part in _SENTENCE_END.split(text) if part.strip()]


def _sentence(text: str, figure: re.Pattern[str]) -> Sentence:
    figures = tuple(each for found in figure.finditer(text) for each in _figures(found))
    masked = figure.sub(lambda found: f" {_figures(found)[0].kind} ", text)
    spelled_out = _CONTRACTION.sub(lambda found: _CONTRACTIONS[found[0]], masked)
    return Sentence(tuple(_WORD.findall(spelled_out)), figures, is_question="?" in text)


def _figures(found: re.Match[str]) -> list[Figure]:
    if found["clause"]:
        number = re.sub(r"\d", lambda digit: str(int(digit[0])), found["clause"])
        return [Figure(Kind.CLAUSE, number)]
    if found["order"]:
        return [Figure(Kind.ORDER, found["order"])]
    if rupees := found["rupees"] or found["rupees_first"]:
        scale = next((word for word in _SCALES if rupees.endswith(word)), "")
        digits = rupees.removesuffix(scale).replace(",", "")
        return [Figure(Kind.AMOUNT, Decimal(digits) * _SCALES.get(scale, 1) * 100)]
    kind = Kind.WORKDAYS if found["working"] else Kind.DAYS
    days_each = 7 if found["weeks"] else 1
    return [Figure(kind, Decimal(count) * days_each) for count in found.group("least", "most") if count]
