import secrets
from datetime import date, datetime
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from approvals.models import Decision
from refunds import periods
from refunds.models import Order, Reason, Refund
from refunds.orders.stored import spellings
from tenants.console.forms import RupeesField

REFUNDABLE = [
    MinValueValidator(Refund.SMALLEST_PAISE, "Enter ₹1 to ₹2 crore."),
    MaxValueValidator(Refund.LARGEST_PAISE, "Enter ₹1 to ₹2 crore."),
]


class RaiseForm(forms.Form):
    request_id = forms.SlugField(max_length=40, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(12))
    order = forms.CharField(label="Order number", max_length=100)
    amount = RupeesField(validators=REFUNDABLE, help_text="In rupees, such as 6,400 or 1.2 lakh.")
    reason = forms.ChoiceField(choices=Reason.choices)
    is_exception = forms.BooleanField(
        label="An exception to the refund window", required=False, help_text="An exception is always reviewed."
    )
    why = forms.CharField(
        label="Why are you raising it?",
        max_length=Decision.LONGEST_TEXT,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="For the reviewer and the auditor. The customer never sees it.",
    )

    def clean_order(self) -> Order:
        number = self.cleaned_data["order"]
        for spelling in spellings(number):
            if order := Order.objects.filter(number=spelling).select_related("customer").first():
                return order
        raise forms.ValidationError(f"There is no order “{number}”.")


class _DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"})

    def clean(self, value: Any) -> date | None:
        """The calendar's first and last days have moments that UTC can't hold, and no rows."""
        day: date | None = super().clean(value)
        return day and min(max(day, date(1, 1, 2)), date(9999, 12, 30))


class DatesForm(forms.Form):
    """The filters of a list. Days are the tenant's, cleaned to their first and last moments."""

    since = _DayField(label="From", required=False)
    until = _DayField(label="To", required=False)

    def lookups(self, **by_field: str) -> dict[str, Any]:
        """For `filter`, from the fields that are filled in. If any is wrong, its error is shown and nothing matches."""
        if not self.is_valid():
            return {"pk__in": []}
        return {lookup: self.cleaned_data[name] for name, lookup in by_field.items() if self.cleaned_data[name]}

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", f"Choose a day on or after {since.day} {since:%b %Y}, or swap the two.")

    def clean_since(self) -> datetime | None:
        return periods.start_of(day) if (day := self.cleaned_data["since"]) else None

    def clean_until(self) -> datetime | None:
        return periods.end_of(day) if (day := self.cleaned_data["until"]) else None
