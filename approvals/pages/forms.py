from typing import Any

from django import forms

from approvals.models import Decision
from tenants.errors import Refused


class _Text(forms.CharField):
    def __init__(self) -> None:
        super().__init__(max_length=Decision.LONGEST_TEXT, required=False)

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and then sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class _Form(forms.Form):
    """Checks only the shape of what was sent. The rules are in `decisions`."""

    def read(self) -> dict[str, Any]:
        for name, errors in self.errors.items():
            raise Refused("invalid", f"{self[name].label}: {errors[0]}")
        return self.cleaned_data


class NoteForm(_Form):
    note = _Text()


class RevisionForm(NoteForm):
    revision = forms.IntegerField()


class ApproveForm(RevisionForm):
    foretold = _Text()  # the outcome that the form showed


class RejectForm(RevisionForm):
    customer_reason = _Text()


class AskForm(RevisionForm):
    question = _Text()


class EditForm(ApproveForm):
    amount = _Text()
    read_as_paise = forms.IntegerField(required=False)  # the amount that the outcome was shown for
