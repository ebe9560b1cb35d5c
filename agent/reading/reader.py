"""Joins the rules and the classifier into one reading."""

import re
from collections.abc import Sequence

from agent.reading import claims, references
from agent.reading.acts import plain_act
from agent.reading.cues import cues_in
from agent.reading.language import language_of
from agent.reading.meaning import Meaning, meaning_of
from agent.reading.numbers.amounts import Amount, find_amount
from agent.reading.numbers.order_ids import find_orders
from agent.reading.result import Act, Expecting, Intent, Reading
from agent.reading.text import fold, tidy, words

MOST_CLAUSES = 20

_CLAUSE_BREAK = re.compile(r"[,;] |\n|(?<!rs)(?<!no)[.।] | (?:and|but|aur|lekin|और|लेकिन|மற்றும்|ஆனால்) ", re.IGNORECASE)


def read(text: str, *, order_ids: Sequence[str] = (), expecting: Expecting | None = None) -> Reading:
    """Read one message, given the customer's order ids and what the agent has just asked for."""
    message = tidy(text)
    orders = find_orders(message, order_ids, expecting)
    rest = orders.rest
    language, language_is_sure = language_of(words(rest))
    position = references.list_position(rest, expecting)
    latest = references.wants_latest_order(rest)
    amount = find_amount(rest, expecting)
    everything = references.wants_everything(rest, expecting) and not amount.is_unclear

    names_an_order = bool(orders.known or orders.unknown or position or latest)
    gives_details = names_an_order or everything or amount != Amount()
    if not gives_details and (act := plain_act(fold(message))):
        meaning = Meaning(Intent.OTHER, sure=True, act=act)
    else:
        meaning = meaning_of(rest, is_english=language == "en", gives_details=gives_details, expecting=expecting)

    return Reading(
        intent=meaning.intent,
        sure=meaning.sure,
        act=meaning.act,
        reason=meaning.reason,
        reason_is_sure=meaning.reason_is_sure,
        amount_paise=amount.paise,
        amount_is_unclear=amount.is_unclear,
        wants_everything=everything,
        order_ids=orders.known,
        unknown_order_id=orders.unknown,
        wants_latest_order=latest,
        list_position=position,
        language=language,
        language_is_sure=language_is_sure,
        cues=cues_in(fold(message)),
        claim=None
        if meaning.act in (Act.YES, Act.NO)
        else claims.made_in(rest, reason=meaning.reason, expecting=expecting),
        claims_mentioned=claims.mentioned_in(rest),
    )


def read_each(text: str, *, order_ids: Sequence[str]) -> dict[str, Reading]:
    """For a message that names several orders: a reading of each one's own clauses, where it has any."""
    clauses: dict[str, list[str]] = {}
    subject: tuple[str, ...] = ()
    for clause in _CLAUSE_BREAK.split(text, maxsplit=MOST_CLAUSES):
        subject = find_orders(tidy(clause), order_ids, None).known or subject
        if len(subject) == 1:
            clauses.setdefault(subject[0], []).append(clause)
    # Read as answers to "how much?", since a clause need not be a request in itself.
    return {id: read(", ".join(own), order_ids=order_ids, expecting="amount") for id, own in clauses.items()}
