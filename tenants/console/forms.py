from typing import Any

from django import forms

from tenants import rupees
from tenants.errors import Refused


class RupeesField(forms.CharField):
    """Typed and shown in rupees, cleaned to paise. Validators are given the paise."""

    def prepare_value(self, value: Any) -> Any:
        return rupees.display(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> Any:
        if not (text := super().to_python(value)):
            return None
        try:
            return rupees.parse(text)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None


def secret_field(label: str, help_text: str, **options: Any) -> forms.CharField:
    """The server never sends a secret back. When a form returns with an error, htmx keeps what was typed."""
    widget = forms.PasswordInput({"autocomplete": "new-password", "hx-preserve": "true"})
    return forms.CharField(label=label, help_text=help_text, max_length=500, widget=widget, **options)
