"""Whether a rule could pay more than another, to more people, for longer or with less review. In doubt, it could."""

from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import Route, rule_for, window_days
from refunds.models import Policy

_STRICTEST_FIRST = [Route.DECLINE, Route.PERSON, Route.REVIEW, Route.AUTOMATIC]


def is_higher(old: int | None, new: int | None) -> bool:
    """None is no limit."""
    return old is not None and (new is None or new > old)


def rule_is_looser(claim: str, before: Policy, after: Policy) -> bool:
    old, new = rule_for(before, claim), rule_for(after, claim)
    if _STRICTEST_FIRST.index(new.route) > _STRICTEST_FIRST.index(old.route):
        return True
    if new.route == Route.DECLINE or (new.route == Route.PERSON and old.route != Route.PERSON):
        return False
    prefixes = tuple(sku.casefold() for sku in new.except_skus)
    return (
        # No way of paying, or of counting days, is the smaller for every order.
        (new.pays, new.counted_from) != (old.pays, old.counted_from)
        or new.fixed_paise > old.fixed_paise
        or new.fee_paise < old.fee_paise
        or new.grace_days < old.grace_days
        or is_higher(old.trust_paise, new.trust_paise)
        or is_higher(window_days(before, claim, old), window_days(after, claim, new))
        or not set(old.needs) <= set(new.needs)
        # A claim that waits for its return counts as proven, so the limit on trust no longer sends it to a reviewer.
        or ("return" in set(new.needs) - set(old.needs) and new.route == Route.AUTOMATIC)
        or not {tag.casefold() for tag in old.except_tags} <= {tag.casefold() for tag in new.except_tags}
        or not all(sku.casefold().startswith(prefixes) for sku in old.except_skus)
    )


def promise_is_looser(old: int | None, new: int | None) -> bool:
    """Taking it away is too: with no date, a parcel that came on time can be called late on the customer's word."""
    return old != new and (old is None or new is None or new < old)


def trusts_sooner(before: Policy, after: Policy) -> bool:
    """A parcel with no promised date is overdue once the refund window ends, so a shorter one can pay for it sooner."""
    rules = (rule_for(after, claim) for claim, kind in CLAIMS.items() if kind.has_grace)
    is_trusted = any(rule.route == Route.AUTOMATIC and rule.trust_paise != 0 for rule in rules)
    return is_trusted and after.promised_within_days is None and after.window_days < before.window_days
