"""What the customer wants and why: the classifier's odds, weighed against what was just asked."""

import re
from collections import Counter
from dataclasses import replace

from agent.reading.classifier import CLAIMS, classify
from agent.reading.concepts import concepts_in
from agent.reading.result import Expecting, Intent, Meaning, Remark, Topic
from agent.reading.text import any_of, words

SURE_FROM = 0.55
VERY_SURE_FROM = 0.7  # for a withdrawal, which closes a request
SURE_WITHOUT_ITS_WORDS_FROM = 0.9  # for a claim
RIVAL_FROM = 0.25  # of the likeliest claim's odds
OPPOSES_FROM = 0.2  # a card that comes down needlessly costs a message, and one that stays up may cost money
CONTEXT_BOOST = 4  # after "what went wrong?" a claim is this much likelier, and with nothing asked, an answer less

_REQUESTS = (*CLAIMS, "other_reason", "refund")
_INTENTS = {
    "refund_status": Intent.REFUND_STATUS,
    "policy_question": Intent.POLICY_QUESTION,
    "human": Intent.HUMAN,
    "appeal": Intent.HUMAN,
} | dict.fromkeys(_REQUESTS, Intent.REFUND_REQUEST)
_ANSWERS = {"agree", "object", "keep", "fine", "stall"}
# A claim's own words. A guess that has none of them, where another claim has, is asked about.
PLAIN_WORDS = {
    "late": {"late"},
    "not_received": {"absent", "not received", "not delivery"},
    "cancel": {"cancel"},
    "unwanted": {"return", "fit", "not fit", "regret", "not regret"},
    "damaged": {"fault", "not work"},
    "wrong_item": {"wrong"},
    "missing_item": {"absent", "not received", "less"},
    "charged_twice": {"twice", "times"},
}
# "It is not torn" shares most of its words with "it is torn".
_DENIED_BY = {
    "damaged": ({"not fault"}, {"work", "fine"}),
    "late": ({"not late"},),
    "exchange": ({"not substitute"},),
    "keep": ({"cancel"},),
    "withdraw": ({"not cancel"}, {"why"}, {"not why"}, {"refund", "not refund"}),
}
_OPPOSING_KINDS = ("object", "withdraw", "cancel")
_OPPOSING_CONCEPTS = {"cancel", "drop", "unwanted", "not want", "not refund", "less", "regret", "keep"}
# In these a "not" is part of the news, and refuses nothing.
_NEGATIVE_BY_NATURE = {"not_received", "missing_item", "damaged", "refund_status", "where_is_order"}
_BEGINS_WITH_NO = re.compile(
    "^" + any_of("no, nope, nah, nahi, nahin, nhi, nai, illa, illai, नहीं, नही, இல்லை, இல்ல, wait, ruko, रुको")
)


def meaning_of(
    text: str, *, is_english: bool, gives_details: bool, expecting: Expecting | None, may_answer: bool
) -> Meaning:
    """`gives_details` says that the rules found an order or an amount in the folded text."""
    if all(word.isdigit() for word in words(text)):
        is_an_answer = bool(expecting and gives_details)
        return Meaning(Intent.REFUND_REQUEST if is_an_answer else Intent.OTHER, is_an_answer)

    concepts = frozenset(concepts_in(text))
    odds, subject = classify(text, is_english=is_english)
    opposes = _opposes(text, odds, concepts)
    odds = _boosted({kind: odds[kind] / (100 if _is_denied(kind, concepts) else 1) for kind in odds}, ())
    if expecting == "reason":
        odds = _boosted(odds, (*CLAIMS, "other_reason"))
    elif not (may_answer or expecting):
        odds = _boosted(odds, tuple(odds.keys() - _ANSWERS))
    meaning = replace(_likeliest(odds, concepts), subject=subject, opposes=opposes, concepts=concepts)
    changes_the_subject = meaning.sure and (meaning.topic != Topic.OTHER or meaning.intent != Intent.OTHER)
    if expecting and gives_details and not changes_the_subject:
        return Meaning(Intent.REFUND_REQUEST, sure=True, opposes=opposes, concepts=concepts)
    return meaning


def _likeliest(odds: dict[str, float], concepts: frozenset[str]) -> Meaning:
    """The intent is chosen first, so that doubt between two claims is no doubt that a refund is wanted."""
    groups: Counter[str] = Counter()
    for kind, probability in odds.items():
        groups[_INTENTS.get(kind, kind)] += probability  # type: ignore[assignment]
    [(group, probability)] = groups.most_common(1)
    kind = max((kind for kind in odds if _INTENTS.get(kind, kind) == group), key=odds.__getitem__)
    sure = probability >= SURE_FROM
    if group == Intent.REFUND_REQUEST:
        return _request(kind, odds, concepts, sure=sure)
    if kind == "withdraw":
        sure = probability >= VERY_SURE_FROM and not _is_denied(kind, concepts)
    remark = next((each for each in Remark if each == kind), None)
    topic = Topic.HUMAN if kind == "appeal" else Topic.OTHER if remark else Topic(kind)
    return Meaning(_INTENTS.get(kind, Intent.OTHER), sure, topic, remark)


def _request(kind: str, odds: dict[str, float], concepts: frozenset[str], *, sure: bool) -> Meaning:
    named = [claim for claim, plain in PLAIN_WORDS.items() if plain & concepts and not _is_denied(claim, concepts)]
    weighed = _boosted({each: odds[each] for each in _REQUESTS}, tuple(named))
    best, *others = sorted((*CLAIMS, "other_reason"), key=weighed.__getitem__, reverse=True)
    if weighed[best] < weighed["refund"] / 2:
        return Meaning(Intent.REFUND_REQUEST, sure)
    rivals = [each for each in others if weighed[each] >= weighed[best] * RIVAL_FROM]
    if best not in named:
        is_doubtful = kind == "refund" or weighed[best] < SURE_WITHOUT_ITS_WORDS_FROM or not sure
        rivals = list(dict.fromkeys([*rivals, *named, *others[: 2 * is_doubtful]]))
    claim, *rest = (each.removesuffix("_reason") for each in (best, *rivals))
    return Meaning(Intent.REFUND_REQUEST, sure, Topic(claim), claim=claim, rivals=tuple(rest))


def _is_denied(kind: str, concepts: frozenset[str]) -> bool:
    return any(denial <= concepts for denial in _DENIED_BY.get(kind, ()))


def _boosted(odds: dict[str, float], kinds: tuple[str, ...]) -> dict[str, float]:
    weighed = {kind: probability * (CONTEXT_BOOST if kind in kinds else 1) for kind, probability in odds.items()}
    return {kind: weight / sum(weighed.values()) for kind, weight in weighed.items()}


def _opposes(text: str, odds: dict[str, float], concepts: frozenset[str]) -> bool:
    if odds["agree"] >= VERY_SURE_FROM and "cancel" not in concepts:  # "no problem, go ahead"
        return False
    if sum(odds[kind] for kind in _OPPOSING_KINDS) >= OPPOSES_FROM or _BEGINS_WITH_NO.match(text):
        return True
    if sum(odds[kind] for kind in _NEGATIVE_BY_NATURE) >= SURE_FROM:
        return not concepts.isdisjoint(_OPPOSING_CONCEPTS - {"not refund"})
    is_wrong = "wrong" in concepts and odds["wrong_item"] < SURE_FROM
    return is_wrong or not concepts.isdisjoint({*_OPPOSING_CONCEPTS, "not", "not not"})
