"""Whether a refund is allowed, and for how much: a pure function of a policy version and a snapshot of facts."""

from operator import attrgetter

from refunds.claims import cover
from refunds.claims.amounts import Line, Part
from refunds.claims.cover import Cover
from refunds.claims.facts import Facts
from refunds.claims.kinds import Finding
from refunds.claims.rules import NOT_BY_THE_UNIT, Need, Pays, Route, Rule, rule_for, window_days
from refunds.claims.verdicts import Denial, Unknown, Verdict
from refunds.models import Consent, Policy, Refund

__all__ = ["Denial", "Facts", "Verdict", "decide", "decides_alike"]

# All that `decide` reads of a policy, apart from the claim's own rule.
FIGURES = (
    *("window_days", "evidenced_window_days", "promised_within_days"),
    *("window_clause", "duplicate_clause", "balance_clause", "chargeback_clause"),
)
_figures_of = attrgetter(*FIGURES)


def decide(policy: Policy, facts: Facts) -> Verdict:
    verdict = _by_rule(policy, facts) if facts.kind.has_rule else _by_evidence(policy, facts)
    if facts.has_open_chargeback:
        return Verdict(Denial.OPEN_CHARGEBACK, policy.chargeback_clause, verdict.window_days)
    # Someone who has yet to pay can still ask where their parcel is, or to cancel it.
    is_answered = facts.is_unpaid and verdict.denial in (Denial.TOO_EARLY, Denial.PERSON, Denial.ALREADY_DISPATCHED)
    if facts.balance_paise < Refund.SMALLEST_PAISE and not is_answered:
        return Verdict(Denial.NOTHING_LEFT, policy.balance_clause, verdict.window_days)
    if verdict.is_eligible and (facts.amount_paise or 0) > verdict.most_paise:
        clause = verdict.clause if verdict.most_paise < facts.balance_paise else policy.balance_clause
        return verdict._replace(denial=Denial.AMOUNT_TOO_HIGH, clause=clause)
    return verdict


def decides_alike(one: Policy, other: Policy, claim: str) -> bool:
    """Whether the two are sure to give this claim the same verdict, on any facts."""
    return one.rules.get(claim) == other.rules.get(claim) and _figures_of(one) == _figures_of(other)


def _by_evidence(policy: Policy, facts: Facts) -> Verdict:
    """A double charge that the records prove has a longer window, but past the usual one only up to the proof."""
    if facts.has_evidence:
        clause, days = policy.duplicate_clause, policy.evidenced_window_days
    else:
        clause, days = policy.window_clause, policy.window_days
    is_exception = facts.consent == Consent.EXCEPTION  # which the gate always sends to a reviewer
    if facts.age_days > days and not is_exception:
        return Verdict(Denial.OUTSIDE_WINDOW, clause, days)
    kept_paise = 0 if facts.has_evidence or _is_by_staff(facts) else facts.fees_kept_paise
    most = min(facts.balance_paise - kept_paise, Refund.LARGEST_PAISE)
    if kept_paise and most < Refund.SMALLEST_PAISE:
        return Verdict(Denial.NOTHING_LEFT, policy.balance_clause, days)
    offer = min(facts.evidence_paise, most) if facts.has_evidence else most
    if facts.age_days > policy.window_days and not is_exception:
        most = offer
    return Verdict(None, clause, days, most, offer, Finding.SUPPORTED if facts.has_evidence else Finding.UNPROVEN)


def _by_rule(policy: Policy, facts: Facts) -> Verdict:
    rule = rule_for(policy, facts.claim_name)
    goods = cover.of(policy, rule, facts)
    verdict = Verdict(
        _denial(rule, facts, goods),
        rule.clause or policy.window_clause,
        window_days(policy, facts.claim_name, rule),
        finding=goods.finding,
        left_out={each.item.id: each.denial for each in goods.left_out if each.denial and each.item.id},
        promised_on=facts.promised_under(policy),
        delivered_on=goods.delivered_on,
        window_is_from_delivery=rule.counted_from == "delivery",
    )
    if verdict.denial:
        return verdict
    needs = [Need(need) for need in rule.needs]
    if facts.kind.stops_the_order and not facts.shop_has_cancelled:
        needs.append(Need.CANCELLATION)
    # Goods that will have come back, or that the shop will have stopped, need nobody's word.
    will_be_proven = goods.finding == Finding.UNPROVEN and (Need.RETURN in needs or facts.kind.stops_the_order)
    verdict = verdict._replace(
        finding=Finding.SUPPORTED if will_be_proven else goods.finding,
        covered={each.item.id: each.units or each.item.claimed for each in goods.covered if each.item.id},
        needs=tuple(needs),
        unknown=tuple(dict.fromkeys(fact for each in goods.covered for fact in each.unknown)),
    )
    return _priced(verdict, rule, facts, goods)


def _denial(rule: Rule, facts: Facts, goods: Cover) -> Denial | None:
    if facts.consent == Consent.EXCEPTION:  # which may also be a sum of goodwill, with no unit left to name
        return None
    if rule.route == Route.DECLINE:
        return Denial.NOT_OFFERED
    if rule.route == Route.PERSON and facts.consent != Consent.STAFF:  # staff are that person
        return Denial.PERSON
    if not goods.denial and facts.is_unpaid and facts.kind.stops_the_order:
        return Denial.PERSON
    return goods.denial


def _priced(verdict: Verdict, rule: Rule, facts: Facts, goods: Cover) -> Verdict:
    pays = _what_is_paid(rule, facts, goods)
    lines = _lines(pays, rule, facts, goods)
    # A fee that was kept back is still in the balance, and no later claim may have it.
    room = min(facts.balance_paise - facts.fees_kept_paise, Refund.LARGEST_PAISE)
    due = (room if pays == Pays.ORDER else min(sum(line.amount_paise for line in lines), room)) - rule.fee_paise
    if facts.is_judged_again and not facts.is_reviewers_edit and 0 < (facts.amount_paise or 0) - due <= len(lines):
        due = min(facts.amount_paise or 0, facts.balance_paise)  # a line's odd paisa moves as other refunds come and go
    lacks_shipping = pays != Pays.ORDER and facts.shipping_paise is None and Part.SHIPPING in {x.part for x in lines}
    is_by_staff = _is_by_staff(facts)
    if due < Refund.SMALLEST_PAISE and not (is_by_staff or (lacks_shipping and room >= Refund.SMALLEST_PAISE)):
        return verdict._replace(denial=Denial.NOTHING_DUE if lines or pays == Pays.ORDER else Denial.ALREADY_REFUNDED)
    offer = max(due, Refund.SMALLEST_PAISE)
    amount = facts.amount_paise or offer
    is_goodwill = facts.consent == Consent.EXCEPTION and goods.is_whole and pays not in NOT_BY_THE_UNIT
    if (pays == Pays.ORDER or is_goodwill) and amount < due:
        lines = []  # a part of the order names nothing, and leaves the rest
    has_no_guess = lacks_shipping and not facts.items  # with items, it is at most what was paid beyond them
    most = min(facts.balance_paise, Refund.LARGEST_PAISE) if is_by_staff else room if has_no_guess else offer
    return verdict._replace(
        most_paise=most,
        offer_paise=offer,
        lines=tuple(lines),
        fee_paise=max(rule.fee_paise - max(amount - due, 0), 0),  # staff who pay more have waived that much of it
        due_paise=None if has_no_guess else max(due, 0),
        pays_parts=pays != Pays.ORDER,
        unknown=(*verdict.unknown, Unknown.SHIPPING) if lacks_shipping else verdict.unknown,
    )


def _is_by_staff(facts: Facts) -> bool:
    return facts.is_reviewers_edit or facts.amount_is_reviewers or facts.consent == Consent.EXCEPTION


def _what_is_paid(rule: Rule, facts: Facts, goods: Cover) -> Pays:
    if not facts.items and rule.pays in (Pays.ITEMS, Pays.ITEMS_AND_SHIPPING):
        return Pays.ORDER
    return Pays.ITEMS if rule.pays == Pays.ORDER and not goods.is_whole else rule.pays


def _lines(pays: Pays, rule: Rule, facts: Facts, goods: Cover) -> list[Line]:
    if pays == Pays.FIXED:
        fixed = Line(part=Part.FIXED, id=facts.claim_name, amount_paise=rule.fixed_paise)
        return [] if facts.fixed_sum_is_paid else [fixed]
    lines = [
        Line(part=Part.ITEM, id=each.item.id, quantity=each.units, amount_paise=each.item.value_paise(each.units))
        for each in goods.covered
        if pays != Pays.SHIPPING and each.item.id and each.units
    ]
    is_known = facts.shipping_paise is not None
    if pays != Pays.ITEMS and not facts.shipping_is_refunded and (is_known or facts.items or pays != Pays.ORDER):
        paise = facts.unlisted_paise if facts.shipping_paise is None else facts.shipping_paise
        lines.append(Line(part=Part.SHIPPING, amount_paise=paise))
    return lines
