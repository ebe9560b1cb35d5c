"""Publishing policy, and finding the version that applies."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.forms import model_to_dict

from refunds.models import Customer, Policy, Region
from refunds.models.orders import STANDARD_TIER
from tenants import audit
from tenants.errors import NotFound


def for_customer(customer: Customer) -> Policy:
    return current(customer.region, customer.tier)


def current(region: str, tier: str) -> Policy:
    candidates = Policy.objects.filter(region__in=[region, Region.ANY], tier__in=[tier, STANDARD_TIER])
    policy = closest(candidates.select_related("document").defer("document__markdown"), region, tier)
    if policy is None:
        raise NotFound("no_policy", f"No refund policy covers region {region}, so a person must decide.")
    return policy


def closest(among: Iterable[Policy], region: str, tier: str) -> Policy | None:
    """The newest version of the closest match: the region matters more than the tier."""
    return max(
        (policy for policy in among if policy.region in (region, Region.ANY) and policy.tier in (tier, STANDARD_TIER)),
        key=lambda policy: (policy.region == region, policy.tier == tier, policy.version),
        default=None,
    )


def in_force() -> list[Policy]:
    """The newest version for each region and tier."""
    newer = Policy.objects.filter(region=OuterRef("region"), tier=OuterRef("tier"), version__gt=OuterRef("version"))
    return list(Policy.objects.exclude(Exists(newer)).select_related("document").order_by("region", "tier"))


@transaction.atomic
def publish(*, region: str, tier: str = STANDARD_TIER, actor: str, **changes: Any) -> Policy:
    """Add a version. Whatever `changes` leaves out is carried over from the one before."""
    previous = Policy.objects.filter(region=region, tier=tier).order_by("version").last()
    carried = {**figures(previous), "document": previous.document} if previous else {}
    policy = Policy(region=region, tier=tier, version=previous.version + 1 if previous else 1, **carried | changes)
    policy.clean_fields(exclude=["tenant"])
    policy.save()
    audit.record(
        "policy.published",
        actor=actor,
        region=region,
        tier=tier,
        version=policy.version,
        before=figures(previous) if previous else None,
        after=figures(policy),
    )
    return policy


def figures(policy: Policy) -> dict[str, Any]:
    return model_to_dict(policy, exclude=["id", "tenant", "region", "tier", "version", "published_at"])


def citation(policy: Policy, clause: str) -> dict[str, str]:
    return {"document": policy.document.doc_id, "version": policy.document.version, "clause": clause}
