"""Which of the claimed goods a rule covers. Each item is judged apart, by its own parcel."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from refunds.claims import rules
from refunds.claims.facts import Facts, ItemFacts
from refunds.claims.kinds import Dates, Finding, Kind
from refunds.claims.rules import NOT_BY_THE_UNIT, Pays, Rule
from refunds.claims.verdicts import Denial, Unknown
from refunds.models import Consent, Policy

# If nothing is covered, the customer hears the first of these that applies to any item.
_MOST_TELLING = [
    Denial.TOO_EARLY,
    Denial.OUTSIDE_WINDOW,
    Denial.ON_TIME,
    Denial.ALREADY_DISPATCHED,
    Denial.EXCLUDED,
    Denial.ALREADY_REFUNDED,
]
_BEST_FIRST = list(Finding)


@dataclass(slots=True)
class Standing:
    item: ItemFacts
    finding: Finding
    units: int = 0
    denial: Denial | None = None
    unknown: list[Unknown] = field(default_factory=list)


class Cover(NamedTuple):
    finding: Finding
    denial: Denial | None
    covered: list[Standing]
    left_out: list[Standing]
    is_whole: bool  # it covers every unit, but for those that are refunded already

    @property
    def delivered_on(self) -> date | None:
        meant = self.covered or [each for each in self.left_out if each.denial == self.denial]
        return max((day for each in meant if (day := each.item.parcel.delivered_on)), default=None)


def of(policy: Policy, rule: Rule, facts: Facts) -> Cover:
    # An order that lists no items is judged as one.
    goods = facts.items or (ItemFacts(id="", quantity=1, claimed=1, left_paise=0, parcel=facts.parcel),)
    window_ends_on = facts.placed_on + timedelta(days=policy.window_days)
    dates = Dates(facts.requested_on, facts.promised_under(policy), rule.grace_days, window_ends_on)
    kind, window_days = facts.kind, rules.window_days(policy, facts.claim_name, rule)
    claimed = [_judge(item, kind, rule, facts, dates, window_days) for item in goods if item.claimed]

    # What is left of an order can still be paid as the `order` once all its units are used up.
    is_the_rest = rule.pays == Pays.ORDER and all(not item.units_left and item.claimed for item in goods)
    if not is_the_rest and rule.pays not in NOT_BY_THE_UNIT:
        for each in claimed:
            each.denial = each.denial if each.units else Denial.ALREADY_REFUNDED

    # Once a refund is for some items, news of one parcel changes its finding, and not what it is for.
    keeps_all = facts.consent == Consent.EXCEPTION or facts.is_judged_again
    finding = _worst(claimed) if keeps_all else _best(claimed)
    for each in claimed:
        if not each.denial and finding is not each.finding and not keeps_all:
            each.denial = Denial.NOT_COVERED
    covered, left_out = [each for each in claimed if not each.denial], [each for each in claimed if each.denial]
    if finding is None:
        denials = {each.denial for each in left_out}
        denial = next((denial for denial in _MOST_TELLING if denial in denials), Denial.ALREADY_REFUNDED)
        found = next((each.finding for each in left_out if each.denial == denial), Finding.UNPROVEN)
        return Cover(found, denial, [], left_out, is_whole=False)

    whole_lines = {each.item.id for each in covered if each.units == each.item.units_left}
    # Refunding an item for ₹1 must not bring the rest of its price under a rule that leaves it out.
    used_up = [_judge(item, kind, rule, facts, dates, window_days) for item in goods if not item.units_left]
    is_whole = all(item.id in whole_lines for item in goods if item.units_left) and all(
        each.finding == finding and not each.denial for each in used_up
    )
    return Cover(
        finding, None, covered, left_out, is_whole and not (is_the_rest and left_out) and not facts.other_items_wait
    )


def _worst(claimed: list[Standing]) -> Finding | None:
    return max((each.finding for each in claimed if not each.denial), key=_BEST_FIRST.index, default=None)


def _best(claimed: list[Standing]) -> Finding | None:
    """One refund rests on one finding: a lost parcel is paid, though the order's other parcel was delivered."""
    found = {each.finding for each in claimed if not each.denial}
    if Denial.TOO_EARLY in [each.denial for each in claimed]:
        found.discard(Finding.CONTRADICTED)  # they mean the parcel that is on its way
    return next((finding for finding in _BEST_FIRST if finding in found), None)


def _judge(item: ItemFacts, kind: Kind, rule: Rule, facts: Facts, dates: Dates, window_days: int | None) -> Standing:
    standing = Standing(item, kind.check(item.parcel, dates), units=min(item.claimed, item.units_left))
    if facts.is_returned and standing.finding == Finding.TOO_EARLY:  # that parcel is its way back
        standing.finding = Finding.UNPROVEN
    if rule.except_tags and item.tags is None:
        standing.unknown.append(Unknown.TAGS)
    if rule.except_skus and not item.sku:
        standing.unknown.append(Unknown.SKU)
    if item.parcel.may_be_split and standing.finding == Finding.SUPPORTED:
        standing.unknown.append(Unknown.UNITS)
    if facts.consent == Consent.EXCEPTION:  # which the gate always sends to a reviewer
        return standing
    if (rule.except_tags or rule.except_skus) and _is_excluded(item, rule):
        standing.denial = Denial.EXCLUDED
    elif standing.finding == Finding.TOO_EARLY:
        standing.denial = Denial.TOO_EARLY
    elif standing.finding == Finding.CONTRADICTED and kind.declined_as:
        standing.denial = Denial(kind.declined_as)
    elif window_days is not None:
        _check_window(standing, rule, facts, window_days)
    return standing


def _is_excluded(item: ItemFacts, rule: Rule) -> bool:
    is_tagged = {tag.strip().casefold() for tag in item.tags or ()} & {tag.casefold() for tag in rule.except_tags}
    return bool(is_tagged) or item.sku.casefold().startswith(tuple(sku.casefold() for sku in rule.except_skus))


def _check_window(standing: Standing, rule: Rule, facts: Facts, window_days: int) -> None:
    parcel, start, is_a_guess = standing.item.parcel, facts.placed_on, False
    if rule.counted_from == "delivery":
        if parcel.is_still_to_come:
            return
        # Delivery can't be earlier than dispatch or the order, so a window from those is surely still open.
        start, is_a_guess = parcel.delivered_on or parcel.shipped_on or start, parcel.delivered_on is None
    if (facts.requested_on - start).days > window_days:
        if is_a_guess:
            standing.unknown.append(Unknown.DELIVERY_DATE)
        else:
            standing.denial = Denial.OUTSIDE_WINDOW
