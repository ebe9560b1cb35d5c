from django import forms
from django.core.files.uploadedfile import UploadedFile

from refunds.imports import limits
from refunds.imports.options import DateOrder, DecimalMark, SerialDates
from tenants.errors import Refused

AS_SHOWN = ("", "As the file shows")


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Export file",
        allow_empty_file=True,
        help_text=f"CSV or XLSX, up to {limits.LARGEST_FILE_BYTES // limits.MB} MB. You will see a preview first.",
        error_messages={"required": "Choose a file."},
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        try:
            limits.check_size(file.size or 0)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None
        return file


class OptionsForm(forms.Form):
    date_order = forms.ChoiceField(choices=[AS_SHOWN, *DateOrder.choices], required=False)
    serial_dates = forms.ChoiceField(
        choices=[AS_SHOWN, *SerialDates.choices],
        required=False,
        help_text="Dates that a spreadsheet has turned into numbers.",
    )
    decimal_mark = forms.ChoiceField(choices=[AS_SHOWN, *DecimalMark.choices], required=False)
    newest = forms.BooleanField(
        label="This is the newest file",
        required=False,
        help_text="It then replaces what earlier files said, even if its dates are no later.",
    )


class StartForm(forms.Form):
    revision = forms.IntegerField()
