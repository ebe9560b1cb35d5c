"""Joins the rules and the classifier into one reading."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent.reading import choices
from agent.reading.acts import plain_act
from agent.reading.amounts import Amount, find_amount
from agent.reading.classifier import Guess, classify
from agent.reading.language import language_of
from agent.reading.orders import find_orders
from agent.reading.result import Act, Expecting, Intent, Reading, Reason
from agent.reading.text import fold, tidy, words

SURE_FROM = 0.55
# A sure reason overrides the model's label, and a withdrawal closes a request: both need more.
VERY_SURE_FROM = 0.7
_REASONS: dict[str, Reason] = {"delay": "delay", "duplicate": "duplicate", "courtesy": "courtesy"}


@dataclass(frozen=True)
class _Meaning:
    intent: Intent
    sure: bool
    act: Act | None = None
    reason: Reason | None = None
    reason_is_sure: bool = False


def read(text: str, *, order_ids: Sequence[str] = (), expecting: Expecting | None = None) -> Reading:
    """Read one message, given the customer's order ids and what the agent has just asked for."""
    message = tidy(text)
    orders = find_orders(message, order_ids, expecting)
    rest = orders.rest
    language, language_is_sure = language_of(words(rest))
    position = choices.list_position(rest, expecting)
    latest = choices.wants_latest_order(rest)
    amount = find_amount(rest, expecting)
    everything = choices.wants_everything(rest, expecting) and not amount.is_unclear

    names_an_order = bool(orders.known or orders.unknown or position or latest)
    gives_details = names_an_order or everything or amount != Amount()
    if not gives_details and (act := plain_act(fold(message))):
        meaning = _Meaning(Intent.OTHER, sure=True, act=act)
    else:
        meaning = _interpret(rest, language == "en", gives_details, expecting)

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
    )


def _interpret(text: str, is_english: bool, gives_details: bool, expecting: Expecting | None) -> _Meaning:
    if all(word.isdigit() for word in words(text)):
        kind, reason = Guess("other", 0), Guess("none", 0)
    else:
        kind, reason = classify(text, is_english=is_english)
    sure = kind.probability >= SURE_FROM

    changes_the_subject = sure and kind.label not in {"refund_request", "other"}
    gives_a_reason = expecting == "reason" and reason.label != "none"
    if expecting and (gives_details or gives_a_reason) and not changes_the_subject:
        return _request(reason, sure=True)

    match kind.label:
        case "refund_request":
            return _request(reason, sure=sure)
        case "withdraw":
            return _Meaning(Intent.OTHER, kind.probability >= VERY_SURE_FROM, Act.WITHDRAW)
        case "appeal":
            return _Meaning(Intent.HUMAN, sure, Act.APPEAL)
        case "other":
            return _Meaning(Intent.OTHER, sure and not gives_details)
    return _Meaning(Intent(kind.label), sure)


def _request(guess: Guess, *, sure: bool) -> _Meaning:
    reason = _REASONS.get(guess.label)
    reason_is_sure = reason is not None and guess.probability >= VERY_SURE_FROM
    return _Meaning(Intent.REFUND_REQUEST, sure, reason=reason, reason_is_sure=reason_is_sure)
