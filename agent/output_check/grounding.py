"""Whether a sentence's figures, and the subject of its rule, come from the tools and the clause it cites."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from agent.output_check.reading import Figure, Kind, Sentence

_PERIODS = (Kind.DAYS, Kind.WORKDAYS)
_DOUBLE_CHARGE = re.compile("double|duplicate|twice|do baar|दो बार|डबल|दोहरे|இரண்டு முறை|இருமுறை|இரட்டை")
_SUBJECTS = (
    _DOUBLE_CHARGE,
    re.compile("chargeback|dispute"),
    re.compile("original|method|same (card|account)|you (used|paid with)|mool|मूल|அசல்"),
    re.compile("review|approval|samiksha|manzoori|समीक्षा|मंजूरी"),
    re.compile(r"\bpart(ial)?\b"),
    re.compile("withdraw|cancel"),
    re.compile("appeal|declined|rejected"),
    re.compile("weekend"),
    re.compile("digital"),
)


@dataclass(frozen=True)
class Known:
    """What the tools returned this turn."""

    amounts_paise: frozenset[int] = frozenset()
    order_ids: frozenset[str] = frozenset()
    days: frozenset[int] = frozenset()
    clauses: Mapping[str, str] = field(default_factory=dict)  # number to text; only those above the floor
    names: frozenset[str] = frozenset()  # what the customer may be called


def figure_objection(sentence: Sentence, source: Sequence[Sentence], known: Known) -> str | None:
    """`source` is the text of the clauses that the sentence cites."""
    stated = {figure for quotable in source for figure in quotable.figures}
    for figure in sentence.figures:
        if figure.kind is Kind.AMOUNT and not _is_supported(figure, stated, known.amounts_paise):
            return "an amount that no tool returned, or that the cited clause does not give"
        if figure.kind in _PERIODS and not _is_supported(figure, stated, known.days):
            return "a number of days that no tool returned, or that the cited clause does not give"
    return None


def keeps_to_the_subject(sentence: Sentence, source: Sequence[Sentence]) -> bool:
    """False for a rule that the cited clauses are not about, or an exception passed off as the rule."""
    for subject in _SUBJECTS:
        if _mentions(sentence, subject) and not any(_mentions(quotable, subject) for quotable in source):
            return False
    if _mentions(sentence, _DOUBLE_CHARGE):
        return True
    return not any(_only_for_double_charges(each, source) for each in sentence.figures if each.kind is Kind.DAYS)


def _is_supported(figure: Figure, stated: set[Figure], returned: Collection[int]) -> bool:
    # A clause's own figures overrule the tools': that an order is 14 days old doesn't make 14 the window.
    rivals = _PERIODS if figure.kind in _PERIODS else (figure.kind,)
    if any(each.kind in rivals for each in stated):
        return figure in stated
    return figure.value in returned


def _only_for_double_charges(figure: Figure, source: Sequence[Sentence]) -> bool:
    stating = [quotable for quotable in source if figure in quotable.figures]
    return bool(stating) and all(_mentions(quotable, _DOUBLE_CHARGE) for quotable in stating)


def _mentions(sentence: Sentence, subject: re.Pattern[str]) -> bool:
    return subject.search(" ".join(sentence.words)) is not None
