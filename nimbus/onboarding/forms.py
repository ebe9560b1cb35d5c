import calendar
import json
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.validators import RegexValidator

from agent.models import WidgetSettings
from refunds.gateways import credentials
from tenants.access import api_keys, invitations
from tenants.console.forms import secret_field
from tenants.errors import Refused
from tenants.models import ApiKey, Role, Tenant

_DUTIES = {
    Role.OWNER: "runs the team, policy and settings",
    Role.FINANCE_LEAD: "reviews refunds in staffed hours",
    Role.FINANCE_ONCALL: "reviews refunds outside them",
    Role.FINANCE_DIRECTOR: "reviews those that wait too long",
    Role.SUPPORT: "answers customers and raises refunds",
    Role.AUDITOR: "reads only",
}


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, validators=[invitations.validate_plain_address], **options)


def _roles_field(when_empty: str) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        choices=[(role, f"{role.label}: {duty}") for role, duty in _DUTIES.items()],
        coerce=Role,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": when_empty},
    )


class InviteForm(forms.Form):
    email = AddressField()
    roles = _roles_field("Choose at least one role.")


class RolesForm(forms.Form):
    roles = _roles_field("Choose at least one role, or remove them from the team.")


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        label="Choose a password",
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 12 characters.",
    )
    again = forms.CharField(
        label="Type it again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")


class HoursForm(forms.Form):
    days = forms.MultipleChoiceField(
        label="Staffed days",
        choices=list(enumerate(calendar.day_name, start=1)),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one day."},
    )
    opens = forms.TimeField(label="From", widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    closes = forms.TimeField(label="Until", widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    timeout_minutes = forms.IntegerField(
        label="Minutes before a review escalates",
        min_value=1,
        max_value=7 * 24 * 60,
        help_text="Customers are told to expect an answer in this time. After it, the finance director is called.",
    )

    def clean_closes(self) -> Any:
        opens, closes = self.cleaned_data.get("opens"), self.cleaned_data["closes"]
        if opens is not None and closes <= opens:
            raise forms.ValidationError("Staffed hours must end after they start, on the same day.")
        return closes


class ReturnsForm(forms.ModelForm):
    class Meta:
        model = Tenant
        fields = ["return_instructions", "wait_days"]
        labels = {"return_instructions": "How to send goods back", "wait_days": "Days to wait"}
        help_texts = {
            "return_instructions": "Customers get these words as they are, by chat and email. Give the address.",
            "wait_days": "For a photo, an answer, a return, a cancellation or payout details. A reminder goes at half "
            "time, and at the end a person decides. A change applies to new waits.",
        }
        widgets = {"return_instructions": forms.Textarea({"rows": 4})}


class WidgetForm(forms.ModelForm):
    class Meta:
        model = WidgetSettings
        fields = ["origins", "colour", "guests_may_sign_in"]
        labels = {"origins": "Allowed sites"}
        widgets = {"origins": forms.Textarea({"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (settings.NIMBUS_SENDS_MAIL or settings.NIMBUS_DEMO):
            field = self.fields["guests_may_sign_in"]
            field.disabled, self.initial["guests_may_sign_in"] = True, False
            field.help_text = "Off, because no mail server is set to send their codes. The operator can set one."

    def clean(self) -> dict[str, Any]:
        """What the owner could not choose keeps its stored value."""
        return {name: value for name, value in self.cleaned_data.items() if not self.fields[name].disabled}

    def clean_origins(self) -> str:
        origins = self.cleaned_data["origins"].split()
        if len(origins) > 100 or any(len(origin) > 270 for origin in origins):
            raise forms.ValidationError("List up to 100 sites, each of up to 270 characters.")
        return "\n".join(origins)


class KeyPermissionsForm(forms.Form):
    permissions = forms.MultipleChoiceField(
        label="It may also",
        choices=ApiKey.Permission.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="The customer is not asked to confirm a refund that your server raises. Your rules apply.",
    )


class ApiKeyForm(KeyPermissionsForm):
    name = forms.CharField(max_length=50, help_text="Where it will be used, such as “Shop server, June”.")

    field_order = ["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if api_keys.live().filter(name=name).exists():  # which also stops a reloaded page from making a second key
            raise forms.ValidationError("A key has this name already. Choose another, so that you can tell them apart.")
        return name


class ClaudeKeyForm(forms.Form):
    key = secret_field(
        "Anthropic API key",
        "Stored encrypted, and never shown again.",
        validators=[RegexValidator(r"^[!-~]+\Z", "This holds a character that no key has. Copy it again.")],
    )


class OwnWordsForm(forms.Form):
    shows_own_words = forms.BooleanField(
        label="Claude may add words of its own",
        required=False,
        help_text="Off, customers see only Nimbus’s own templates, by chat and email. On, Claude may add one sentence "
        "or question. It is shown only if it passes a check in code and a second model call, which makes a false "
        "promise unlikely but not impossible. Amounts, dates, statuses and decisions always come from templates.",
    )
    is_whole = forms.BooleanField(initial=True, widget=forms.HiddenInput)  # or an empty post would turn it off


class SandboxForm(forms.Form):
    understood = forms.BooleanField(
        label="I understand that customers will be told of refunds that move no money",
        error_messages={"required": "Tick this to go back to the sandbox."},
    )


class GatewayForm(forms.Form):
    """Once it is valid, `keys` holds what `nimbus set_gateway` would have read."""

    key_id = forms.CharField(label="Key id", max_length=500)
    key_secret = secret_field("Secret key", "From the API keys page of the gateway’s dashboard.")
    webhook_secret = secret_field("Webhook secret", "Of the webhook that you added with the address above.")

    def __init__(self, kind: str, data: Any = None) -> None:
        super().__init__(data)
        self.kind = kind
        self.fields = {name: self.fields[name] for name in credentials.FIELDS[kind]}

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.keys = credentials.parse(self.kind, json.dumps(self.cleaned_data))
        except Refused as refusal:
            name, _, fault = refusal.message.partition(" ")  # each begins with the name of its field
            self.add_error(name, f"This {fault}")
