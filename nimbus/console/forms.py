from datetime import date, datetime
from typing import Any

from django import forms

from refunds import periods


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"})

    def clean(self, value: Any) -> date | None:
        """The calendar's first and last days have moments that UTC can't hold, and no rows."""
        day: date | None = super().clean(value)
        return day and min(max(day, date(1, 1, 2)), date(9999, 12, 30))


class DatesForm(forms.Form):
    """The filters of a list. Days are the tenant's, cleaned to their first and last moments."""

    since = DayField(label="From", required=False)
    until = DayField(label="To", required=False)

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
