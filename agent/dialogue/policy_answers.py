"""Answers about the policy. A clause comes with the rules that enforce it, so that what is said is what is done."""

from collections.abc import Collection, Sequence

from agent.dialogue import phrases
from refunds.claims import sentences
from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import has_rules_of_its_own, rule_for
from refunds.models import Policy


def in_short(policy: Policy) -> str:
    """For "what is your policy?", since no one clause is the whole of it."""
    if not has_rules_of_its_own(policy):
        return phrases.say("policy_in_short", window_days=policy.window_days)
    return phrases.say("policy_rules", rules=_sentences(policy, _with_a_rule()))


def about_claims(policy: Policy, mentioned: Sequence[str]) -> str | None:
    """For a question that names its claim. That needs no search, which finds little across languages."""
    if not (mentioned and has_rules_of_its_own(policy)):
        return None
    numbers = {clause for name in mentioned if (clause := rule_for(policy, name).clause)}
    chunks = policy.document.chunks.filter(clause__in=numbers)
    quoted = [phrases.say("clause", clause=chunk.clause, text=chunk.text) for chunk in chunks]
    return "\n\n".join([*quoted, phrases.say("in_practice", rules=_sentences(policy, mentioned))])


def quoting(policy: Policy | None, *, clause: str, text: str) -> str:
    return with_rules(phrases.say("clause", clause=clause, text=text), policy, clauses=[clause])


def with_rules(answer: str, policy: Policy | None, *, clauses: Collection[str]) -> str:
    if not (policy and has_rules_of_its_own(policy)):
        return answer
    enforcing = [name for name in _with_a_rule() if (rule_for(policy, name).clause or policy.window_clause) in clauses]
    return f"{answer}\n\n{phrases.say('in_practice', rules=_sentences(policy, enforcing))}" if enforcing else answer


def _with_a_rule() -> list[str]:
    return [name for name, kind in CLAIMS.items() if kind.has_rule]


def _sentences(policy: Policy, claims: Sequence[str]) -> str:
    return "\n".join(f"• {sentences.for_customers(policy, name, rule_for(policy, name))}" for name in claims)
