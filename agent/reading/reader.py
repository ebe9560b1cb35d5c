"""Joins the rules and the classifier into one reading."""

import re
from collections.abc import Sequence

from agent.reading import references
from agent.reading.acts import plain_remark
from agent.reading.concepts import concepts_in
from agent.reading.cues import cues_in
from agent.reading.language import language_of
from agent.reading.meaning import meaning_of
from agent.reading.numbers.amounts import Amount, figures_in, find_amount
from agent.reading.numbers.order_ids import find_orders
from agent.reading.result import Expecting, Intent, Meaning, Reading, Remark
from agent.reading.text import fold, tidy, words

MOST_CLAUSES = 20

_CLAUSE_BREAK = re.compile(
    r"[;!?]+ ?|,(?!\d) ?|\n|\.{2,} ?|(?<!rs)(?<!no)[.।] | - "
    r"| (?:and|n|&|but|aur|lekin|magar|aana|और|लेकिन|मगर|மற்றும்|ஆனால்|ஆனா) | (?=(?:baa?ki|बाकी|matha|மத்த|others|rest) )",
    re.IGNORECASE,
)


def read(
    text: str, *, order_ids: Sequence[str] = (), expecting: Expecting | None = None, may_answer: bool = False
) -> Reading:
    """Read one message, given the customer's order ids and what the agent has just asked for.

    `may_answer` says that it follows an offer or a decision, so that "leave it" is likelier a no than a request.
    """
    message = tidy(text.strip().replace("\n", " , "))
    orders = find_orders(message, order_ids, expecting)
    rest = orders.rest
    language, language_is_sure = language_of(words(rest))
    position = references.list_position(rest, expecting)
    latest = references.wants_latest_order(rest)
    amount = find_amount(rest, expecting)
    everything = references.wants_everything(rest, expecting) and not amount.is_unclear

    names_an_order = bool(orders.known or orders.unknown or position or latest)
    gives_details = names_an_order or everything or amount != Amount()
    if not gives_details and (remark := plain_remark(fold(message))):
        concepts = frozenset(concepts_in(rest))
        meaning = Meaning(Intent.OTHER, sure=True, remark=remark, opposes=remark == Remark.NO, concepts=concepts)
    else:
        meaning = meaning_of(
            rest, is_english=language == "en", gives_details=gives_details, expecting=expecting, may_answer=may_answer
        )

    return Reading(
        **vars(meaning),
        amount_paise=amount.paise,
        amount_is_unclear=amount.is_unclear,
        amount_has_currency=amount.has_currency,
        figures_paise=figures_in(rest),
        wants_everything=everything,
        order_ids=orders.known,
        unknown_order_id=orders.unknown,
        wants_latest_order=latest,
        list_position=position,
        language=language,
        language_is_sure=language_is_sure,
        cues=cues_in(fold(message)),
    )


def clauses_of(text: str) -> list[str]:
    return [clause for clause in _CLAUSE_BREAK.split(text, maxsplit=MOST_CLAUSES) if clause.strip()]


def read_each(text: str, *, order_ids: Sequence[str]) -> dict[str, Reading]:
    """For a message that names several orders: a reading of each one's own clauses, where it has any."""
    clauses: dict[str, list[str]] = {}
    subject: tuple[str, ...] = ()
    for clause in clauses_of(text):
        subject = find_orders(tidy(clause), order_ids, None).known or subject
        if len(subject) == 1:
            clauses.setdefault(subject[0], []).append(clause)
    # Read as answers to "how much?", since a clause need not be a request in itself.
    return {id: read(", ".join(own), order_ids=order_ids, expecting="amount") for id, own in clauses.items()}
