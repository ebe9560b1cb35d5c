"""Changes to the approval controls. Tightening takes effect at once; loosening needs a second person, if any."""

import math
from typing import Any

from django.conf import settings
from django.db import transaction
from django.forms import model_to_dict
from django.template.loader import render_to_string
from django.urls import reverse

from tenants import audit
from tenants.access import staff, tenant_settings
from tenants.access.staff import Permission, Staff
from tenants.errors import Conflict, Forbidden, Refused
from tenants.jobs import idempotency, outbox
from tenants.models import ControlsProposal, Role, Tenant

SECONDS_A_PROPOSAL = Permission.EDIT_POLICY  # the same people as for a looser policy

# Each is looser when it is larger, and loosest when it is null.
GUARDED = (
    "finance_oncall_limit_paise",
    "finance_lead_limit_paise",
    "finance_director_limit_paise",
    "two_approvers_above_paise",
    "editor_may_approve",
)


@transaction.atomic
def change(owner: Staff, **wanted: Any) -> ControlsProposal | None:
    """Gives the part that has to wait, which replaces any earlier proposal."""
    owner.require(Permission.MANAGE)
    now = model_to_dict(tenant_settings.lock(), list(wanted))
    colleagues = colleagues_of(owner)
    looser = {name: wanted[name] for name in GUARDED if name in wanted and _size(wanted[name]) > _size(now[name])}
    if looser:
        ControlsProposal.objects.all().delete()
    if not (looser and colleagues):
        tenant_settings.save(wanted, actor=owner.email, had_no_second_person=bool(looser))
        return None

    before = {name: now[name] for name in looser}
    tenant_settings.save(wanted | before, actor=owner.email)
    proposal = ControlsProposal.objects.create(before=before, after=looser, proposed_by=owner.email)
    audit.record("controls.proposed", actor=owner.email, proposal_id=proposal.pk, before=before, after=looser)
    url = settings.NIMBUS_BASE_URL + reverse("console:controls", args=[owner.tenant.slug])
    body = render_to_string("console/emails/controls_proposed.txt", {"proposal": proposal, "url": url})
    for person in colleagues:
        key = idempotency.key("controls_proposed", str(person.user.pk), proposal.pk)
        outbox.queue(key=key, to=person.email, subject="Looser approval controls need your approval", body=body)
    return proposal


@transaction.atomic
def approve(proposal_id: str, *, by: Staff) -> None:
    tenant, proposal = _take(proposal_id, by)
    if refusal := objection(proposal, by, tenant):
        raise refusal
    tenant_settings.save(proposal.after, actor=by.email, proposal_id=proposal_id, proposed_by=proposal.proposed_by)


@transaction.atomic
def discard(proposal_id: str, *, by: Staff) -> None:
    _take(proposal_id, by)
    audit.record("controls.discarded", actor=by.email, proposal_id=proposal_id)


def colleagues_of(owner: Staff) -> list[Staff]:
    """Those who could be this owner's second person."""
    return [other for other in staff.everyone() if other.may(SECONDS_A_PROPOSAL) and other.user != owner.user]


def objection(proposal: ControlsProposal, person: Staff, tenant: Tenant) -> Refused | None:
    if model_to_dict(tenant, list(proposal.before)) != proposal.before:
        return Conflict("stale_base", "These controls have changed since this was proposed, so it is void.")
    if not staff.holding(Role.OWNER).filter(email=proposal.proposed_by).exists():
        return Conflict("proposer_left", f"{proposal.proposed_by} is no longer an owner, so this is void.")
    if person.email == proposal.proposed_by or not person.may(SECONDS_A_PROPOSAL):
        return Forbidden("second_person_needed", "Another owner, or someone in finance, must approve it.")
    return None


def _take(proposal_id: str, person: Staff) -> tuple[Tenant, ControlsProposal]:
    """Remove the proposal that this person saw. A refusal rolls that back."""
    person.require(SECONDS_A_PROPOSAL)
    tenant, proposal = tenant_settings.lock(), ControlsProposal.objects.first()
    if proposal is None or proposal.pk != proposal_id:
        raise Conflict("stale_proposal", "That change has been approved, discarded or replaced. Look again.")
    proposal.delete()
    return tenant, proposal


def _size(value: int | None) -> float:
    return math.inf if value is None else value
