"""A rule read back as one sentence, in the active language. The editor and the agent both use it."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_noop as _

from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import Need, Pays, Route, Rule, window_days
from refunds.models import Policy
from tenants.rupees import display

_PAYS = {
    Pays.ORDER: _("the whole order"),
    Pays.ITEMS: _("the item's price"),
    Pays.ITEMS_AND_SHIPPING: _("the item's price and the shipping"),
    Pays.SHIPPING: _("the shipping only"),
}
_NEEDS = {Need.PHOTO: _("with a photo"), Need.RETURN: _("once it is returned")}


def for_customers(policy: Policy, claim: str, rule: Rule) -> str:
    """It leaves out what passes with no reviewer, which would only tell a cheat how much to ask for."""
    return f"{gettext(CLAIMS[claim].label)}: {_terms(policy, claim, rule)}."


def for_staff(policy: Policy, claim: str, rule: Rule) -> str:
    sentence = for_customers(policy, claim, rule)
    if rule.route in (Route.PERSON, Route.DECLINE):
        return sentence
    return f"{sentence[:-1]}{_grace(rule) if CLAIMS[claim].has_grace else ''}; {_review(claim, rule)}."


def _terms(policy: Policy, claim: str, rule: Rule) -> str:
    if rule.route == Route.PERSON:
        return gettext("a person decides")
    if rule.route == Route.DECLINE:
        return gettext("no refund")
    terms = [display(rule.fixed_paise) if rule.pays == Pays.FIXED else gettext(_PAYS[rule.pays])]
    if rule.fee_paise:
        terms.append(gettext("less a fee of %(fee)s") % {"fee": display(rule.fee_paise)})
    if CLAIMS[claim].stops_the_order:
        terms.append(gettext("until it is dispatched"))
    if (days := window_days(policy, claim, rule)) is not None:
        if rule.counted_from == "delivery":
            window = ngettext("within %(n)d day of delivery", "within %(n)d days of delivery", days)
        else:
            window = ngettext("within %(n)d day of the order", "within %(n)d days of the order", days)
        terms.append(window % {"n": days})
    terms += [gettext(phrase) for need, phrase in _NEEDS.items() if need in rule.needs]
    if excepted := [*rule.except_tags, *(f"{sku}…" for sku in rule.except_skus)]:
        terms.append(gettext("but not for %(items)s") % {"items": ", ".join(excepted)})
    return ", ".join(terms)


def _grace(rule: Rule) -> str:
    overdue = f"{rule.grace_days} day{'' if rule.grace_days == 1 else 's'} overdue" if rule.grace_days else "due"
    return f", once it is lost or {overdue}"


def _review(claim: str, rule: Rule) -> str:
    if rule.route == Route.REVIEW:
        return "always reviewed"
    if Need.RETURN in rule.needs or CLAIMS[claim].stops_the_order:  # which leaves nothing to trust
        return "no reviewer, within the limits"
    if rule.trust_paise is None:
        return "no reviewer, within the limits"
    if rule.trust_paise:
        return f"no reviewer up to {display(rule.trust_paise)}"
    return "reviewed unless the records prove it"
