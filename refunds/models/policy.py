"""Structured policy decides; documents explain."""

from typing import Any

from django.db import models
from django.utils import timezone

from refunds.models.orders import STANDARD_TIER, Region
from tenants.ids import NewId
from tenants.models import TenantModel


class PolicyDocument(TenantModel):
    doc_id = models.SlugField(max_length=60, db_index=False)
    version = models.CharField(max_length=20)
    region = models.CharField(max_length=4, choices=Region)
    title = models.CharField(max_length=200)
    markdown = models.TextField()
    published_at = models.DateTimeField(default=timezone.now)
    superseded_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_text_a_version", fields=["tenant", "doc_id", "version"]),
            models.UniqueConstraint(
                name="one_current_version",
                fields=["tenant", "doc_id"],
                condition=models.Q(superseded_at=None),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.doc_id} {self.version}"


class Chunk(TenantModel):
    document = models.ForeignKey(PolicyDocument, on_delete=models.CASCADE, related_name="chunks")
    clause = models.CharField(max_length=20, blank=True)
    heading = models.TextField(blank=True)
    text = models.TextField()
    vector = models.BinaryField(null=True)  # float32; null until the embedding model is at hand

    class Meta:
        ordering = ["pk"]


def rules_on_the_customers_word() -> dict[str, Any]:
    """For a policy that gives none: it pays the order within its window and limits, as far as the records allow."""
    trusted = ("late", "unwanted", "damaged", "wrong_item", "missing_item", "other")
    rules = {claim: {"pays": "order", "trust_up_to_inr": "any"} for claim in trusted}
    return rules | {
        "not_received": {"route": "review", "pays": "order"},
        "cancel": {"route": "person", "pays": "order"},
    }


class Policy(TenantModel):
    """One version of the figures and rules for a region and tier. A limit that is null is off."""

    append_only = True

    region = models.CharField(max_length=4, choices=Region, default=Region.ANY)
    tier = models.SlugField(max_length=30, default=STANDARD_TIER, db_index=False)
    version = models.PositiveIntegerField()
    published_at = models.DateTimeField(default=timezone.now)

    window_days = models.PositiveSmallIntegerField()
    duplicate_window_days = models.PositiveSmallIntegerField(default=60)
    needs_confirmation = models.BooleanField(default=True)
    escalation_team = models.CharField(max_length=60, default="finance_ops")

    review_above_paise = models.PositiveBigIntegerField(null=True, blank=True, default=50_000_00)
    courtesy_cap_paise = models.PositiveBigIntegerField(null=True, blank=True, default=500_00)
    daily_automatic_cap_paise = models.PositiveBigIntegerField(null=True, blank=True, default=10_00_000_00)
    review_duplicates_without_evidence = models.BooleanField(default=True)
    review_after_rejection = models.BooleanField(default=True)
    review_marked_customers = models.BooleanField(default=True)
    review_changed_claims = models.BooleanField(default=True)
    review_undone_orders = models.BooleanField(default=True)

    promised_within_days = models.PositiveSmallIntegerField(null=True, blank=True)  # where an order gives no date
    rules = models.JSONField(blank=True, default=rules_on_the_customers_word)  # a `refunds.claims.rules.Rule` by claim

    document = models.ForeignKey(PolicyDocument, on_delete=models.PROTECT, related_name="+")
    window_clause = models.CharField(max_length=20)
    duplicate_clause = models.CharField(max_length=20)
    balance_clause = models.CharField(max_length=20)
    chargeback_clause = models.CharField(max_length=20)

    class Meta:
        verbose_name_plural = "policies"
        constraints = [
            models.UniqueConstraint(name="one_policy_a_version", fields=["tenant", "region", "tier", "version"])
        ]

    def __str__(self) -> str:
        return f"{self.region} {self.tier}, version {self.version}"

    @property
    def evidenced_window_days(self) -> int:
        """For a double charge that the records prove. It is never shorter than the ordinary window."""
        return max(self.duplicate_window_days, self.window_days)


class Draft(TenantModel):
    """A document's next text and, if `tier` is set, the next figures of a region and tier. It decides nothing."""

    id = models.CharField(primary_key=True, max_length=24, default=NewId("drf"), editable=False)
    region = models.CharField(max_length=4, choices=Region, blank=True)
    tier = models.SlugField(max_length=30, blank=True, db_index=False)
    figures = models.JSONField(default=dict)
    doc_id = models.SlugField(max_length=60, db_index=False)
    document_region = models.CharField(max_length=4, choices=Region)
    markdown = models.TextField()

    # What it was written against, so that it can't undo a later version unnoticed.
    base_figures = models.JSONField(default=dict)
    base_policy_ids = models.JSONField(default=list)
    base_document = models.ForeignKey(PolicyDocument, null=True, on_delete=models.PROTECT, related_name="+")

    revision = models.PositiveIntegerField(default=1)
    edited_by = models.CharField(max_length=254)
    edited_at = models.DateTimeField(default=timezone.now)
    proposed_by = models.CharField(max_length=254, blank=True)  # who asked for a second person, for this revision
    closed_by = models.CharField(max_length=254, blank=True)
    is_published = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_open_draft", fields=["tenant", "region", "tier", "doc_id"], condition=models.Q(closed_by="")
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_region_display()}, {self.tier}" if self.tier else self.doc_id
