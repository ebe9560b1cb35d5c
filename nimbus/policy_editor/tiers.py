"""The regions and tiers that customers really have. A policy for any other decides nothing."""

from collections.abc import Collection

from django.db.models.functions import Lower

from refunds.models import Customer, Policy, Region
from refunds.models.orders import STANDARD_TIER


def in_use() -> set[tuple[str, str]]:
    return set(Customer.objects.values_list("region", Lower("tier")).distinct())


def warning(policy: Policy, used: Collection[tuple[str, str]]) -> str:
    """Empty unless the policy is for a tier that none of its region's customers has."""
    wanted = policy.tier.lower()
    theirs = sorted({tier for region, tier in used if policy.region in (region, Region.ANY)})
    if wanted in (STANDARD_TIER, *theirs):
        return ""
    where = "" if policy.region == Region.ANY else f" in {policy.get_region_display()}"
    spelling = f" Your orders name: {', '.join(theirs[:10])}." if theirs else ""
    return f"No customer{where} has the tier “{wanted}”, so its policy applies to nobody yet.{spelling}"
