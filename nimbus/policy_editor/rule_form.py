"""One row of the rule editor. Its fields only collect text: whether that is a rule is for `Rule` to say."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from nimbus.policy_editor import rule_input
from refunds.claims import sentences
from refunds.claims.kinds import CLAIMS
from refunds.claims.rules import Need, Pays, Route, Rule, rule_for
from refunds.models import Policy

ROUTES = {Route.AUTOMATIC: "Automatic", Route.REVIEW: "Review", Route.PERSON: "To a person", Route.DECLINE: "Decline"}
PAYS = {
    Pays.ORDER: "Whole order",
    Pays.ITEMS: "Items",
    Pays.ITEMS_AND_SHIPPING: "Items and shipping",
    Pays.SHIPPING: "Shipping only",
    Pays.FIXED: "Fixed sum",
}
STARTS = {"order": "Order", "delivery": "Delivery"}
NEEDS = {Need.PHOTO: "Photo", Need.RETURN: "Return"}
LISTS = ("except_tags", "except_skus")
RARE = ("fee_inr", *LISTS, "grace_days")


def _choice(choices: dict[Any, str]) -> forms.Field:
    return forms.CharField(required=False, widget=forms.Select(choices=choices.items()))


def _box(placeholder: str, help_text: str = "", **attrs: str) -> forms.Field:
    """Not a number input, from which a browser would drop a slip before we could point it out."""
    widget = forms.TextInput({"placeholder": placeholder, "autocomplete": "off", **attrs})
    return forms.CharField(required=False, help_text=help_text, widget=widget)


class RuleForm(forms.Form):
    def __init__(self, data: QueryDict | None, *, claim: str, policy: Policy) -> None:
        """A row that was not sent at all is unbound, and keeps the rule that `policy` has."""
        self.claim, self.kind, self.policy = claim, CLAIMS[claim], policy
        self.rule = self.rule_before = rule = rule_for(policy, claim)
        initial = rule_input.as_typed(rule) | {"route": rule.route, "pays": rule.pays, "from": rule.counted_from}
        is_sent = data and any(name.startswith(f"rule-{claim}-") for name in data)
        super().__init__(data if is_sent else None, prefix=f"rule-{claim}", initial=initial | {"needs": rule.needs})
        self.fields = {
            "route": _choice(ROUTES),
            "pays": _choice(PAYS),
            "amount_inr": _box("₹"),
            "window_days": _box("Usual" if self.kind.has_window else "No limit", inputmode="numeric"),
            "from": _choice(STARTS),
            "needs": forms.Field(required=False, widget=forms.CheckboxSelectMultiple(choices=NEEDS.items())),
            "trust_up_to_inr": _box("₹0"),
            "clause": _box(""),
            "fee_inr": _box("₹0", "Once for each refund."),
            "except_tags": _box("None", "With commas between: innerwear, final sale"),
            "except_skus": _box("None", "Or how they begin: IN-, GIFT"),
        }
        if self.kind.has_grace:
            help_text = "After the promised date, before it can be claimed."
            self.fields["grace_days"] = _box(str(Rule().grace_days), help_text, inputmode="numeric")
        for key, field in self.fields.items():
            field.label = rule_input.LABELS[key]

    def clean(self) -> None:
        typed = rule_input.as_typed(self.rule)
        written: dict[str, str | list[str] | None] = {
            key: text for key, text in typed.items() if key not in self.fields
        }
        for key, value in self.cleaned_data.items():
            if value:
                written[key] = [word for word in value.split(",") if word.strip()] if key in LISTS else value
        if "route" not in written:  # or the default would stand in, which is the loosest
            self.add_error("route", "Choose one.")
        try:
            self.rule = rule_input.parse(written)
        except rule_input.BadRule as bad:
            for key, complaint in bad.complaints.items():
                self.add_error(key, complaint)

    @property
    def sentence(self) -> str:
        return "" if self.errors else sentences.for_staff(self.policy, self.claim, self.rule)

    def rare(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in RARE]

    def has_rare_errors(self) -> bool:
        return any(field.errors for field in self.rare())


def rows(data: QueryDict | None, policy: Policy) -> list[RuleForm]:
    return [RuleForm(data, claim=claim, policy=policy) for claim, kind in CLAIMS.items() if kind.has_rule]


def changed_rules(valid_rows: Iterable[RuleForm]) -> dict[str, Any]:
    return {row.claim: row.rule.stored() for row in valid_rows if row.rule != row.rule_before}
