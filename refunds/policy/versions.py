"""Publishing policy, and finding the version that applies.

A tier is the same in any case. New versions are stored in lower case, but older ones may be spelt several ways, each
with its own numbering. So the newest is found by id, and not by version.
"""

import math
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.db.models.functions import Lower
from django.forms import model_to_dict

from refunds.models import Customer, Policy, Region
from refunds.models.orders import STANDARD_TIER
from tenants import audit
from tenants.errors import NotFound


def for_customer(customer: Customer) -> Policy:
    return current(customer.region, customer.tier)


def current(region: str, tier: str) -> Policy:
    candidates = _with_lower_tier().filter(
        region__in=[region, Region.ANY], lower_tier__in=[tier.lower(), STANDARD_TIER]
    )
    policy = closest(candidates.select_related("document").defer("document__markdown"), region, tier)
    if policy is None:
        raise NotFound("no_policy", f"No refund policy covers region {region}, so a person must decide.")
    return policy


def closest(among: Iterable[Policy], region: str, tier: str) -> Policy | None:
    """The newest version of the closest match: the region matters more than the tier. An unsaved one is the newest."""
    regions, tiers = (region, Region.ANY), (tier.lower(), STANDARD_TIER)
    return max(
        (policy for policy in among if policy.region in regions and policy.tier.lower() in tiers),
        key=lambda policy: (policy.region == region, policy.tier.lower() == tier.lower(), policy.pk or math.inf),
        default=None,
    )


def in_force() -> list[Policy]:
    """The newest version for each region and tier."""
    policies = _with_lower_tier()
    newer = policies.filter(region=OuterRef("region"), lower_tier=OuterRef("lower_tier"), pk__gt=OuterRef("pk"))
    return list(policies.exclude(Exists(newer)).select_related("document").order_by("region", "lower_tier"))


def history(region: str, tier: str) -> QuerySet[Policy]:
    """Every version for one region and tier, newest first."""
    return Policy.objects.filter(region=region, tier__iexact=tier).order_by("-pk")


def _with_lower_tier() -> QuerySet[Any]:
    return Policy.objects.annotate(lower_tier=Lower("tier"))


@transaction.atomic
def publish(*, region: str, tier: str = STANDARD_TIER, actor: str, **changes: Any) -> Policy:
    """Add a version. Whatever `changes` leaves out is carried over from the one before."""
    tier, earlier = tier.lower(), history(region, tier)
    previous, highest = earlier.first(), earlier.aggregate(highest=Max("version", default=0))["highest"]
    carried = {**figures(previous), "document": previous.document} if previous else {}
    policy = Policy(region=region, tier=tier, version=highest + 1, **carried | changes)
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
