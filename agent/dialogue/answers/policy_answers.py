"""Answers about the policy. A clause comes with the rules that enforce it, so that what is said is what is done."""

from collections.abc import Mapping, Sequence

from agent.dialogue import phrases
from agent.reading.concepts import is_listed
from agent.reading.text import fold, words
from refunds.claims import sentences
from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import Pays, has_rules_of_its_own, rule_for
from refunds.models import Policy

_RULED = [name for name, kind in CLAIMS.items() if kind.has_rule]
# The search knows only English, and a question in any language has a subject.
_QUERIES = {
    "timing": "How long does a refund take to reach my bank?",
    "exchange": "Can I exchange an item for another size?",
}


def query_for(subject: str, question: str) -> str:
    return _QUERIES.get(subject, question[:1000])


def answer(policy: Policy, subject: str, *, question: str, found: Mapping[str, str]) -> str | None:
    """`found` is the clauses that a search gave, best first. None if nothing fits the question."""
    has_rules = has_rules_of_its_own(policy)
    if subject == "general" or (subject == "window" and has_rules):
        return in_short(policy)
    if subject == "charged_twice":
        found = _texts(policy, [policy.duplicate_clause]) or found
    elif subject == "window":
        found = _texts(policy, [policy.window_clause]) or found
    elif has_rules and (claims := _claims_about(policy, subject)):
        quoted = _texts(policy, [rule_for(policy, name).clause or "" for name in claims])
        return "\n\n".join([*map(_quote, quoted.items()), _in_practice(policy, claims)])
    elif subject != "none" and policy.duplicate_clause != policy.window_clause:  # "charge" is in many a question
        found = {number: text for number, text in found.items() if number != policy.duplicate_clause}
    found = found or _headed_by_a_word_of(question, policy)
    return next((quoting(policy, clause=number, text=text) for number, text in found.items()), None)


def in_short(policy: Policy) -> str:
    """For "what is your policy?", since no one clause is the whole of it."""
    if not has_rules_of_its_own(policy):
        return phrases.say("policy_in_short", window_days=policy.window_days)
    return phrases.say("policy_rules", rules=_sentences(policy, _RULED))


def quoting(policy: Policy, *, clause: str, text: str) -> str:
    enforcing = [name for name in _RULED if (rule_for(policy, name).clause or policy.window_clause) == clause]
    in_practice = [_in_practice(policy, enforcing)] if enforcing and has_rules_of_its_own(policy) else []
    return "\n\n".join([_quote((clause, text)), *in_practice])


def citing(policy: Policy, clause: str) -> str | None:
    """None if the policy in force has no such clause."""
    return next((quoting(policy, clause=clause, text=text) for text in _texts(policy, [clause]).values()), None)


def _claims_about(policy: Policy, subject: str) -> list[str]:
    if subject == "shipping":
        rules = {name: rule_for(policy, name) for name in _RULED}
        return [name for name, rule in rules.items() if rule.pays not in (Pays.ITEMS, Pays.FIXED) or rule.fee_paise]
    return [subject] if subject in _RULED else []


def _headed_by_a_word_of(question: str, policy: Policy) -> dict[str, str]:
    """A clause that is headed “Warranty” answers a question about the warranty, however loosely it is put."""
    asked = {word for word in words(fold(question)) if not is_listed(word)}
    headings = policy.document.chunks.values_list("clause", "heading")
    return _texts(policy, [clause for clause, heading in headings if fold(heading) in asked])


def _texts(policy: Policy, clauses: Sequence[str]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for chunk in policy.document.chunks.filter(clause__in=filter(None, clauses)).order_by("pk"):
        texts[chunk.clause] = f"{texts.get(chunk.clause, '')} {chunk.text}".strip()
    return texts


def _quote(clause: tuple[str, str]) -> str:
    return phrases.say("clause", clause=clause[0], text=clause[1])


def _in_practice(policy: Policy, claims: Sequence[str]) -> str:
    return phrases.say("in_practice", rules=_sentences(policy, claims))


def _sentences(policy: Policy, claims: Sequence[str]) -> str:
    return "\n".join(f"• {sentences.for_customers(policy, name, rule_for(policy, name))}" for name in claims)
