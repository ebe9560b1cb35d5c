"""What the customer wants and why: the classifier's guess, weighed against what was just asked."""

import re
from dataclasses import dataclass

from agent.reading.classifier import Guess, classify
from agent.reading.concepts import concepts_in
from agent.reading.result import Act, Expecting, Intent, Reason
from agent.reading.text import any_of, words

SURE_FROM = 0.55
# A sure reason can override the model's label, and a withdrawal closes a request: both need more.
VERY_SURE_FROM = 0.7

_REASONS: dict[str, Reason] = {"delay": "delay", "duplicate": "duplicate", "courtesy": "courtesy"}
_REASON_CONCEPTS = {"late": "delay", "twice": "duplicate"}
_NO_WITHDRAWAL = {"not cancel", "why", "not why"}
_QUESTION = re.compile(r"\?|^" + any_of("what, why, how, where, when, who, can, do, kya, kaise, क्या, ஏன்"))
_STALLING = re.compile(
    any_of("dont know, not sure, no idea, wait, hmm, one moment, pata nahi, ruko, पता नहीं, தெரியவில்லை")
)


@dataclass(frozen=True)
class Meaning:
    intent: Intent
    sure: bool
    act: Act | None = None
    reason: Reason | None = None
    reason_is_sure: bool = False


def meaning_of(text: str, *, is_english: bool, gives_details: bool, expecting: Expecting | None) -> Meaning:
    """`gives_details` says that the rules found an order or an amount in the folded text."""
    if all(word.isdigit() for word in words(text)):
        return Meaning(Intent.REFUND_REQUEST, True) if expecting and gives_details else Meaning(Intent.OTHER, False)

    topics = set(concepts_in(text))
    kind, reason = classify(text, is_english=is_english, ruled_out=() if _may_withdraw(topics) else ["withdraw"])
    sure = kind.probability >= SURE_FROM
    if reason.label == "none" or (expecting != "reason" and reason.probability < SURE_FROM):
        reason = _named_reason(topics)

    changes_the_subject = sure and kind.label not in {"refund_request", "other"}
    if expecting and not changes_the_subject:
        if gives_details or (expecting == "reason" and reason.label != "none"):
            return _request(reason, sure=True)
        if expecting == "reason" and _may_be_a_reason(text, topics):
            return Meaning(Intent.REFUND_REQUEST, True, reason="courtesy")

    match kind.label:
        case "refund_request":
            # With nothing more, "I changed my mind" may as well be about the refund as about the goods.
            is_two_edged = topics - {"mine"} == {"regret"} and len(words(text)) <= 5 and not gives_details
            return _request(reason, sure=sure and not is_two_edged)
        case "withdraw":
            also_asks = {"refund", "not refund"} <= topics  # "don't refund this, refund that"
            return Meaning(Intent.OTHER, kind.probability >= VERY_SURE_FROM and not also_asks, Act.WITHDRAW)
        case "appeal":
            return Meaning(Intent.HUMAN, sure, Act.APPEAL)
        case "other":
            return Meaning(Intent.OTHER, sure and not gives_details)
    return Meaning(Intent(kind.label), sure)


def _request(guess: Guess, *, sure: bool) -> Meaning:
    reason = _REASONS.get(guess.label)
    reason_is_sure = reason is not None and guess.probability >= VERY_SURE_FROM
    return Meaning(Intent.REFUND_REQUEST, sure, reason=reason, reason_is_sure=reason_is_sure)


def _named_reason(topics: set[str]) -> Guess:
    """“Refund A-17, late” is too short for the classifier. Anything less plain is better asked for than guessed."""
    named = [reason for concept, reason in _REASON_CONCEPTS.items() if concept in topics]
    return Guess(named[0] if len(named) == 1 else "none", 0)


def _may_withdraw(topics: set[str]) -> bool:
    """Rules out "cancel my subscription", "don't cancel my refund" and "why no refund?"."""
    return (_is_about_a_refund(topics) or topics == {"cancel"}) and topics.isdisjoint(_NO_WITHDRAWAL)


def _may_be_a_reason(text: str, topics: set[str]) -> bool:
    """No set of examples holds every reason, so any statement that answers "why?" is taken for one."""
    is_evasive = _QUESTION.search(text) or _STALLING.search(text.replace("'", ""))
    return not is_evasive and not _is_about_a_refund(topics)


def _is_about_a_refund(topics: set[str]) -> bool:
    return any(topic.removeprefix("not ") in {"refund", "back", "request"} for topic in topics)
