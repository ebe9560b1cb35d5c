"""Which policy a file means, and what becomes of it: a version for the operator, or a draft for staff."""

import hashlib

from django.db import transaction

from nimbus.policy_editor import drafts
from nimbus.policy_editor.effects import Effect
from nimbus.policy_editor.files.reading import PolicyFile
from refunds.models import Policy, Region
from refunds.models.orders import STANDARD_TIER
from refunds.models.policy import Draft
from refunds.policy import documents
from refunds.policy import versions as policy_versions
from refunds.search import clauses
from tenants import audit
from tenants.access import tenant_settings
from tenants.access.staff import Staff
from tenants.errors import Refused


def meant(region: str, tier: str) -> tuple[str, str]:
    """With no region, that of the tenant's main policy: its only one, or else what standard customers in India get."""
    if region:
        return region, tier or STANDARD_TIER
    in_force = policy_versions.in_force() or [Policy()]
    main = in_force[0] if len(in_force) == 1 else policy_versions.closest(in_force, Region.IN, STANDARD_TIER)
    if main is None:
        choices = "; ".join(f"{policy.region} {policy.tier}" for policy in in_force)
        raise Refused("region_needed", f"This tenant has several policies, so give the region ({choices}).")
    return main.region, tier or main.tier


def publish(file: PolicyFile) -> Effect:
    """For the operator, who can change the database anyway, so no second person is asked. Returns what it did."""
    vectors = documents.embed(file.text) if file.text else None  # any download happens before the transaction
    with transaction.atomic():
        tenant_settings.lock()
        draft = drafts.copy_of(*meant(file.region, file.tier))
        draft.figures, draft.markdown = draft.figures | file.figures, file.text or draft.markdown
        effect = Effect(draft)
        if not effect.is_empty:
            drafts.put_in_force(effect, vectors=vectors or _no_vectors(draft), actor=audit.SYSTEM)
            audit.record(
                "policy.loaded",
                actor=audit.SYSTEM,
                region=draft.region,
                tier=draft.tier,
                text_sha256=hashlib.sha256(draft.markdown.encode()).hexdigest(),
                loosens=effect.loosened,
            )
    return effect


def _no_vectors(draft: Draft) -> list[bytes | None]:
    """A text that is only copied to a new region is embedded when it is first searched."""
    return [None] * len(clauses.split(draft.markdown))


def as_draft(file: PolicyFile, author: Staff) -> Draft:
    region, tier = meant(file.region, file.tier)
    return drafts.start_with(author, region=region, tier=tier, markdown=file.text, **file.figures)
