"""The form that raises a refund by hand, and what it says will happen."""

import secrets
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from approvals import outcomes
from approvals.models import Decision
from approvals.pages import claims
from nimbus.console.orders import records
from nimbus.console.refunds import by_hand
from refunds import gateways
from refunds.claims import goods
from refunds.claims.amounts import lines_of
from refunds.claims.kinds import CLAIMS, MEANT_BY, Claim
from refunds.ledger import balances, parts, transitions
from refunds.models import Order, Refund
from refunds.payouts import send
from tenants import rupees
from tenants.access.staff import Permission, Staff
from tenants.console import ConsoleRequest, console_view, go_to
from tenants.console.forms import RupeesField
from tenants.errors import Refused

UNITS = "units-"  # and the item's id
REFUNDABLE = [
    MinValueValidator(Refund.SMALLEST_PAISE, "Enter ₹1 to ₹2 crore."),
    MaxValueValidator(Refund.LARGEST_PAISE, "Enter ₹1 to ₹2 crore."),
]


class RaiseForm(forms.Form):
    request_id = forms.SlugField(max_length=40, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(12))
    order = forms.CharField(label="Order number", max_length=100, widget=forms.TextInput({"autocomplete": "off"}))
    claim = forms.ChoiceField(choices=claims.CHOICES)
    amount = RupeesField(
        required=False,
        validators=REFUNDABLE,
        widget=forms.TextInput({"autocomplete": "off", "placeholder": "What the policy gives"}),
        help_text="Leave it empty, or enter less, such as 640 or 1.2 lakh. More is an exception.",
    )
    is_exception = forms.BooleanField(
        label="An exception to the policy",
        required=False,
        help_text="It sets aside the window and the claim’s rule, up to the balance, and is always reviewed.",
    )
    why = forms.CharField(
        label="Why are you raising it?",
        max_length=Decision.LONGEST_TEXT,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="For the reviewer and the auditor. The customer never sees it.",
    )
    foretold_paise = forms.IntegerField(required=False, widget=forms.HiddenInput)  # the preview draws it

    def __init__(self, sent: QueryDict, *, is_bound: bool = True) -> None:
        values = sent.dict()
        if not values.get("claim") and (reason := sent.get("reason", "")) in MEANT_BY:
            values["claim"] = MEANT_BY[reason]
        self.found = records.find(number) if (number := str(values.get("order", "")).strip()) else None
        self.items = goods.items_of(self.found) if self.found else []
        # Two orders may give their items the same ids, so quantities count only for the order they were typed for.
        self.items_for = self.found.number if self.found and self.items else ""
        self.has_stale_items = values.get("items_for", self.items_for) != self.items_for
        if self.has_stale_items:
            values = {name: value for name, value in values.items() if not name.startswith(UNITS)}
        if is_bound:
            super().__init__(values)
        else:
            super().__init__(initial={name: value for name, value in values.items() if name != "request_id"})
        held = parts.held_units(self.found) if self.found and self.items else {}
        for place, item in enumerate(self.items):
            self.fields[UNITS + item.id] = _units_field(item, held.get(item.id, 0), html_id=f"units-{place}")

    @property
    def units(self) -> list[forms.BoundField]:
        return [self[UNITS + item.id] for item in self.items]

    def clean_order(self) -> Order:
        if self.found is None:
            raise forms.ValidationError(f"There is no order “{self.cleaned_data['order']}”.")
        return self.found

    def clean(self) -> None:
        typed = [field for field in self.units if field.data not in (None, "")]
        if typed and all(self.cleaned_data.get(field.name) == 0 for field in typed):
            self.add_error(typed[0].name, "Choose at least one unit, or leave them all empty for the whole order.")

    def asked(self) -> dict[str, Any]:
        data = self.cleaned_data
        units = {item.id: count for item in self.items if (count := data[UNITS + item.id])}
        claim = Claim(data["claim"], units if CLAIMS[data["claim"]].has_rule else {})
        return {"claim": claim, "amount_paise": data["amount"], "is_exception": data["is_exception"]}

    def faults(self) -> list[str]:
        """What keeps the refund from being worked out."""
        fields = [self["claim"], *self.units, self["amount"]]
        return [f"{field.label}: {field.errors[0]}" for field in fields if field.errors]

    def field_for(self, refusal: Refused) -> str | None:
        if isinstance(refusal, by_hand.TooFewUnits):
            return UNITS + refusal.item_id
        return "amount" if isinstance(refusal, by_hand.WrongAmount) else None


def _units_field(item: goods.Item, held: int, *, html_id: str) -> forms.IntegerField:
    in_range = f"Enter a whole number from 0 to {item.quantity}."
    return forms.IntegerField(
        label=str(item),
        required=False,
        min_value=0,
        max_value=item.quantity,
        help_text=f"{item.quantity} bought for {rupees.display(item.paid_paise)}"
        + (f", {held} already in a refund" if held else ""),
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], in_range),
        widget=forms.NumberInput({"id": html_id, "aria-describedby": f"{html_id}-about"}),
    )


@console_view(Permission.RAISE_REFUNDS)
def raise_by_hand(request: ConsoleRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "console/raise.html", {"form": RaiseForm(request.GET, is_bound=False)})
    form, status = RaiseForm(request.POST), 400
    if form.is_valid():
        data = form.cleaned_data
        try:
            refund = by_hand.raise_refund(
                data["order"],
                staff=request.staff,
                why=data["why"],
                request_id=data["request_id"],
                foretold="" if form.has_stale_items else request.POST.get("foretold", ""),
                foretold_paise=data["foretold_paise"],
                **form.asked(),
            )
        except Refused as refusal:
            # Swapping the form in would refresh its preview, and a double click would then carry the new outcome.
            if request.htmx and isinstance(refusal, outcomes.OutcomeChanged):
                raise
            form.add_error(form.field_for(refusal), refusal.message)
            status = refusal.status
        else:
            gated = f"The refund of {rupees.display(refund.amount_paise)} has gone to a reviewer."
            url = reverse("console:refund", args=[request.staff.tenant.slug, refund.pk])
            return go_to(request, url, outcomes.released_text(refund) if refund.released_by else gated)
    if request.htmx:
        return render(request, "console/raise.html#form", {"form": form}, status=status)
    context = {"form": form} | _prospects(RaiseForm(request.POST), request.staff)
    return render(request, "console/raise.html", context, status=status)


@console_view(Permission.RAISE_REFUNDS)
def preview(request: ConsoleRequest) -> HttpResponse:
    """Changes nothing. The page posts to it, since a long order's quantities would not fit in an address."""
    form = RaiseForm(request.POST or request.GET)
    context = {"form": form, "redraws_items": form.has_stale_items} | _prospects(form, request.staff)
    return render(request, "console/raise.html#prospects", context)


def _prospects(form: RaiseForm, raiser: Staff) -> dict[str, Any]:
    """Whose order it is, and what the gate would do with the form as it stands."""
    if not (order := form.found):
        return {"unknown": form.data.get("order", "").strip()}
    context: dict[str, Any] = {"order": order, "open_refund": transitions.open_refunds(order).first()}
    if faults := form.faults():
        return context | {"balance": balances.of(order), "faults": faults}
    try:
        foreseen = by_hand.preview(order, staff=raiser, **form.asked())
    except Refused as refusal:
        return context | {"balance": balances.of(order), "faults": [refusal.message]}
    judgement = foreseen.judgement
    context |= {"balance": judgement.balance, "rule": claims.rule_of(judgement.policy, judgement.facts)}
    if foreseen.refusal:
        field = form.field_for(foreseen.refusal)
        label = f"{form[field].label}: " if field else ""
        return context | {"faults": [label + foreseen.refusal.message]}
    draft = Refund(amount_paise=foreseen.amount_paise)
    transitions.describe(draft, judgement)
    return context | {
        "foreseen": foreseen,
        "verdict": judgement.verdict,
        "breakdown": claims.breakdown(
            order,
            lines_of(draft),
            amount_paise=draft.amount_paise,
            fee_paise=draft.fee_paise,
            due_paise=judgement.verdict.due_paise,
            left_out=judgement.verdict.left_out,
        ),
        "needs_transfer": send.needs_a_transfer(gateways.current_account(), judgement.balance.payments),
    }
