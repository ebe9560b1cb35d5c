"""A new tenant, safe from its first minute: it is on the sandbox, and a person reviews every refund."""

import re
import unicodedata

from django import forms
from django.db import IntegrityError, transaction

from nimbus.onboarding import starters
from nimbus.onboarding.forms import AddressField
from refunds import gateways
from refunds.models import Policy, PolicyDocument, Region
from refunds.models.orders import STANDARD_TIER
from refunds.policy import documents
from refunds.policy import versions as policy_versions
from refunds.search import embeddings
from tenants import audit
from tenants.access import invitations, staff, tenant_settings
from tenants.errors import Conflict
from tenants.models import Budget, Role, Tenant
from tenants.scope import tenant_scope

MONTHLY_BUDGET_PAISE = 2_000_00
DOC_ID = "refund-policy"

_SLUG_RULE = "A slug is lower-case letters, digits, hyphens and underscores, such as kettle-co."
_SLUG_TAKEN = "There is a tenant with this slug already."


class NewTenantForm(forms.ModelForm):
    owner = AddressField(label="Owner’s email", help_text="Invited by email. You are shown the link once.")
    starter = forms.ChoiceField(
        label="Starter policy",
        choices=starters.CHOICES,
        initial=starters.DEFAULT,
        required=False,
        help_text="With either, every refund is reviewed until the owner says otherwise.",
    )

    class Meta:
        model = Tenant
        fields = ["slug", "name"]
        help_texts = {"slug": "Part of every address, so it can’t be changed."}
        error_messages = {"slug": {"invalid": _SLUG_RULE, "unique": _SLUG_TAKEN}}

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", slug):
            raise forms.ValidationError(_SLUG_RULE)
        return slug

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise forms.ValidationError("The name holds a character that can’t be shown.")
        return name


def create(tenant: Tenant, *, owner: str, actor: str, starter: str = "") -> str:
    """Save the tenant that a `NewTenantForm` has made, and return the link that invites its owner."""
    embeddings.embedder()  # any download happens before the transaction
    with transaction.atomic():
        try:
            tenant.save(force_insert=True)
        except IntegrityError:
            raise Conflict("slug_taken", _SLUG_TAKEN) from None
        with tenant_scope(tenant):
            audit.record("tenant.added", actor=actor, before=None, after=forms.model_to_dict(tenant))
            gateways.open_sandbox()
            Budget.objects.create(monthly_paise=MONTHLY_BUDGET_PAISE)
            audit.record("budget.added", actor=actor, before=None, after={"monthly_paise": MONTHLY_BUDGET_PAISE})
            chosen = starters.STARTERS[starter or starters.DEFAULT]
            document = documents.publish(
                doc_id=DOC_ID, version="1", region=Region.ANY, markdown=chosen.text, actor=actor
            )
            policy_versions.publish(
                region=Region.ANY, tier=STANDARD_TIER, document=document, actor=actor, **chosen.figures
            )
            return invitations.send(owner, [Role.OWNER], actor=actor)


@transaction.atomic
def invite_owner_again(owner: str, *, actor: str) -> str:
    """For the tenant in scope, when the first link was lost, expired or went to the wrong address."""
    tenant_settings.lock()
    if staff.holding(Role.OWNER).exists():
        raise Conflict("has_an_owner", "This tenant has an owner, who can invite others from its Team page.")
    invitations.withdraw(invitations.waiting(), actor=actor)
    return invitations.send(owner, [Role.OWNER], actor=actor)


def has_own_policy() -> bool:
    """Whether any figures or text have been published other than those that `create` gives."""
    own_texts = PolicyDocument.objects.exclude(doc_id=DOC_ID, version="1")
    return own_texts.exists() or Policy.objects.exclude(region=Region.ANY, tier=STANDARD_TIER, version=1).exists()
