from contextlib import suppress
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.http import QueryDict

from nimbus.policy_editor import figures, rule_form
from refunds.models import Policy, Region
from refunds.models.orders import STANDARD_TIER
from refunds.search import clauses
from tenants.console.forms import RupeesField

LONGEST_WINDOW_DAYS = 3650
HIGHEST_LIMIT_PAISE = 1000_00_00_000_00
LONGEST_TEXT = 60_000
MOST_CLAUSES = 300
LONGEST_CLAUSE_NUMBER = 20


def _name(label: str, max_length: int, **options: Any) -> forms.SlugField:
    errors = {"invalid": "Use letters, digits, hyphens and underscores, with no spaces."}
    return forms.SlugField(label=label, max_length=max_length, error_messages=errors, **options)


class StartDocumentForm(forms.Form):
    region = forms.ChoiceField(choices=Region.choices)
    doc_id = _name("Document name", 60, help_text="Such as gift-cards. Citations show it.")


class StartPolicyForm(StartDocumentForm):
    tier = _name(
        "Tier",
        30,
        initial=STANDARD_TIER,
        help_text="As your orders spell it, in any case. Standard covers all the rest.",
    )
    doc_id = _name(
        "Document to cite",
        60,
        required=False,
        help_text="Leave it empty to keep the one that applies now. A new name starts a document of its own.",
    )
    field_order = ["region", "tier"]


class SeenForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)


def _limit(help_text: str) -> RupeesField:
    """Unlike a refund's amount, it may be zero, or more than ₹2 crore."""
    most = MaxValueValidator(HIGHEST_LIMIT_PAISE, "Enter at most ₹1,000 crore, or leave it empty to turn it off.")
    widget = forms.TextInput({"placeholder": "Off"})
    return RupeesField(required=False, validators=[most], help_text=help_text, widget=widget)


def _days(help_text: str, *, required: bool = True) -> forms.IntegerField:
    message = f"Enter a whole number of days, from 0 to {LONGEST_WINDOW_DAYS:,}."
    errors = dict.fromkeys(["required", "invalid", "min_value", "max_value"], message)
    return forms.IntegerField(
        min_value=0, max_value=LONGEST_WINDOW_DAYS, required=required, help_text=help_text, error_messages=errors
    )


class _Markdown(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def clean(self, value: Any) -> str:
        markdown: str = super().clean(value)
        parts = clauses.split(markdown)
        if not parts:
            raise forms.ValidationError("Write at least one paragraph below the headings.")
        if len(parts) > MOST_CLAUSES:
            raise forms.ValidationError(f"This has {len(parts):,} clauses, and a document may have {MOST_CLAUSES}.")
        if any(len(part.number) > LONGEST_CLAUSE_NUMBER for part in parts):
            raise forms.ValidationError(f"A clause’s number may have at most {LONGEST_CLAUSE_NUMBER} characters.")
        return markdown

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"rows": 30}  # and no `maxlength`, with which a browser cuts pasted text short without a word


class TextForm(SeenForm):
    markdown = _Markdown(
        label="Text, in Markdown",
        max_length=LONGEST_TEXT,
        widget=forms.Textarea,
        help_text=f"Number each clause in its heading: “## 4.1 Refund window”. Up to {LONGEST_TEXT:,} characters.",
    )
    document_region = forms.ChoiceField(label="Quoted to customers in", choices=Region.choices)


def figure_fields() -> dict[str, forms.Field]:
    """The checks and the citations, which need no words of their own."""
    checks: dict[str, forms.Field] = {name: forms.BooleanField(required=False) for name in figures.CHECKS}
    return checks | {name: forms.CharField(max_length=LONGEST_CLAUSE_NUMBER) for name in figures.CLAUSES}


def with_typed_window(saved: dict[str, Any], data: QueryDict | None) -> Policy:
    """A draft's figures, with the window that is now in its box, since a rule's sentence may give that."""
    policy = Policy(**saved)
    with suppress(forms.ValidationError):
        policy.window_days = PolicyForm.base_fields["window_days"].clean(data and data.get("window_days"))
    return policy


class PolicyForm(TextForm):
    window_days = _days("Calendar days from the order, the last included.")
    duplicate_window_days = _days("Days, where the records show the double charge.")
    promised_within_days = _days("Days from the order, where it has no promised date of its own.", required=False)
    review_above_paise = _limit("An order’s refunds, or a customer’s in 30 days. 0 reviews every refund.")
    courtesy_cap_paise = _limit("A customer’s courtesy refunds in 90 days, before review.")
    daily_automatic_cap_paise = _limit("A day’s automatic payouts, before review.")
    escalation_team = forms.CharField(max_length=60)
    # A browser sends nothing for an empty box, so this tells one apart from a page that never had the box.
    has_rules = forms.BooleanField(required=False, initial=True, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None = None, *, initial: dict[str, Any]) -> None:
        if data is not None and "has_rules" not in data:
            data = data.copy()
            for name in (figures.PROMISE, *figures.CLAIM_CHECKS):
                data.setdefault(name, "" if initial[name] is None else str(initial[name]))
            data["has_rules"] = "True"
        super().__init__(data, initial=initial)
        self.fields |= figure_fields()
        for name, label in figures.LABELS.items():
            self.fields[name].label = label
        self.rows = rule_form.rows(data, with_typed_window(initial["figures"], data))

    def is_valid(self) -> bool:
        return super().is_valid() and not any(row.errors for row in self.rows)

    def clean(self) -> dict[str, Any]:
        del self.cleaned_data["has_rules"]
        changed = rule_form.changed_rules(row for row in self.rows if row.is_valid())
        return self.cleaned_data | {"rules": self.initial["rules"] | changed}

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        names = {
            "Windows": [*figures.WINDOWS, figures.PROMISE],
            "Review": [*figures.LIMITS, *figures.CHECKS, "escalation_team"],
            "Citations": [*figures.CLAUSES],
        }
        return [(title, [self[name] for name in fields]) for title, fields in names.items()]


class SearchForm(forms.Form):
    q = forms.CharField(
        label="A customer’s question",
        max_length=500,
        widget=forms.SearchInput({"placeholder": "How long do I have to ask for a refund?"}),
    )
    region = forms.ChoiceField(choices=Region.choices, required=False)
    time_range = forms.ChoiceField(
        label="Versions",
        choices=[("current", "In force"), ("last_quarter", "Last quarter"), ("all", "All")],
        required=False,
    )
