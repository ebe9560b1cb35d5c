"""One field reads rupees everywhere, and each form sets its own bounds."""

import pytest
from django.contrib import admin
from django.core.exceptions import ValidationError

from nimbus.console.controls import ControlsForm
from nimbus.console.refunds.raising import RaiseForm
from nimbus.policy_editor.forms import PolicyForm
from tenants.models import Tenant

NO = "refused"


def cleaned(field, typed):
    try:
        return field.clean(typed)
    except ValidationError:
        return NO


@pytest.mark.parametrize(
    ("typed", "as_refund", "as_control", "as_policy_limit", "in_admin"),
    [
        (" 1 lakh ", 1_00_000_00, 1_00_000_00, 1_00_000_00, 1_00_000_00),
        ("", None, None, None, None),
        (" ", None, None, None, NO),
        ("lots", NO, NO, NO, NO),
        ("0", NO, 0, 0, 0),
        ("3 crore", NO, NO, 3_00_00_000_00, 3_00_00_000_00),
        ("1001 crore", NO, NO, NO, 1001_00_00_000_00),
    ],
)
def test_what_each_form_accepts(typed, as_refund, as_control, as_policy_limit, in_admin):
    column = Tenant._meta.get_field("two_approvers_above_paise")

    assert cleaned(RaiseForm.base_fields["amount"], typed) == as_refund
    assert cleaned(ControlsForm.base_fields[column.name], typed) == as_control
    assert cleaned(PolicyForm.base_fields["review_above_paise"], typed) == as_policy_limit
    assert cleaned(admin.site.get_model_admin(Tenant).formfield_for_dbfield(column, None), typed) == in_admin
