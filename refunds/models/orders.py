"""What the shop has told us."""

import re
from collections.abc import Collection
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from tenants.ids import NewId
from tenants.models import TenantModel

STANDARD_TIER = "standard"
GATEWAY_ID = re.compile(r"(pay|order|ch|pi|py)_\w+")  # Razorpay's and Stripe's
STORE_PREFIX = "shopify_"  # of the ids that a connected store's payments go by

_REFUNDED = re.compile(r"refunded|voided", re.IGNORECASE)
_CANCELLED = re.compile(r"cancell?ed", re.IGNORECASE)
_QUALIFIED = re.compile(r"(?<![a-z])(part(ial(ly)?|ly)?|un|not)[\W_]*(refunded|cancell?ed|voided)", re.IGNORECASE)


def is_a_stores(payment_reference: str) -> bool:
    return payment_reference.startswith(STORE_PREFIX)


def is_undone(status: str) -> bool:
    """Whether a shop's status says that the whole order is off, or its money returned."""
    return is_refunded(status) or is_cancelled(status)


def is_refunded(status: str) -> bool:
    return bool(_REFUNDED.search(_QUALIFIED.sub("", status)))


def is_cancelled(status: str) -> bool:
    return bool(_CANCELLED.search(_QUALIFIED.sub("", status)))


def is_partly_refunded(status: str) -> bool:
    return "part" in status.lower() and "refund" in status.lower()


class Region(models.TextChoices):
    IN = "IN", "India"
    US = "US", "United States"
    EU = "EU", "European Union"
    APAC = "APAC", "Asia-Pacific"
    ANY = "ANY", "Every region"  # for policies and documents, never a customer


class Customer(TenantModel):
    id = models.CharField(primary_key=True, max_length=24, default=NewId("cus"), editable=False)
    email = models.EmailField()
    name = models.CharField(max_length=200, blank=True)
    region = models.CharField(max_length=4, choices=Region, default=Region.IN)
    tier = models.SlugField(max_length=30, default=STANDARD_TIER, db_index=False)
    language = models.CharField(max_length=10, default="en")
    since = models.DateField(default=timezone.localdate)
    always_review = models.BooleanField(default=False)
    erased_at = models.DateTimeField(null=True, editable=False)
    erased_digest = models.CharField(max_length=64, blank=True, editable=False)  # see `erased_customers`

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_customer_an_address", fields=["tenant", "email"]),
            models.CheckConstraint(name="customer_has_one_region", condition=~Q(region=Region.ANY)),
        ]
        indexes = [
            models.Index(name="erased_customers", fields=["tenant", "erased_at"], condition=Q(erased_at__isnull=False))
        ]

    def __str__(self) -> str:
        return self.pk


class Source(models.TextChoices):
    API = "api"
    SHOP_FILE = "shop_file"
    GATEWAY_FILE = "gateway_file"


class Reported(TenantModel):
    """Who last described the row, and for a file how recent it was, so that older data never overwrites newer."""

    source = models.CharField(max_length=12, choices=Source, default=Source.API)
    as_of = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True


class Order(Reported):
    number = models.CharField(max_length=100)  # the shop's own id: `order_id` everywhere outside
    customer = models.ForeignKey(Customer, on_delete=models.PROTECT, related_name="orders")
    placed_at = models.DateTimeField()
    status = models.CharField(max_length=40)
    total_paise = models.PositiveBigIntegerField()
    # Kept for the whole order too, since a shop's file may give it before the payments are known.
    reported_refunded_paise = models.PositiveBigIntegerField(default=0)
    # Shopify gives a gateway one of these in place of the number. Null keeps other orders out of their indexes.
    shop_id = models.CharField(max_length=100, null=True, blank=True)  # noqa: DJ001
    shop_payment_id = models.CharField(max_length=100, null=True, blank=True)  # noqa: DJ001
    store_id = models.CharField(max_length=20, null=True, blank=True)  # noqa: DJ001  # once a connected store gave it

    invoice_number = models.CharField(max_length=100, blank=True, default="", db_default="")
    # Null is unknown, and never "none". The lists hold what `refunds.claims.goods` describes.
    shipping_paise = models.PositiveBigIntegerField(null=True, blank=True)  # and other fees
    promised_by = models.DateField(null=True, blank=True)
    items = models.JSONField(blank=True, default=list, db_default=[])
    shipments = models.JSONField(null=True, blank=True)
    units_refunded_elsewhere = models.JSONField(blank=True, default=dict, db_default={})  # by item, if a store says

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_order_a_number", fields=["tenant", "number"]),
            models.UniqueConstraint(
                name="one_order_a_store_id", fields=["tenant", "store_id"], condition=Q(store_id__isnull=False)
            ),
        ]
        indexes = [
            models.Index(name="orders_by_shop_id", fields=["tenant", "shop_id"], condition=Q(shop_id__isnull=False)),
            models.Index(
                name="orders_by_shop_payment_id",
                fields=["tenant", "shop_payment_id"],
                condition=Q(shop_payment_id__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.number


class Payment(Reported):
    class Method(models.TextChoices):
        COD = "cod", "Cash on delivery"

    order = models.ForeignKey(Order, on_delete=models.PROTECT, related_name="payments")
    reference = models.CharField(max_length=100)  # its id at the gateway
    # A store and the gateway behind it each have an id for a payment. Refunds go by `reference`; this is the other.
    alias = models.CharField(max_length=100, null=True, blank=True)  # noqa: DJ001
    reference_is_ours = models.BooleanField(default=False)  # made up by an import, so no gateway knows it
    method = models.CharField(max_length=8, choices=Method, blank=True)  # blank: through the gateway
    captured_paise = models.PositiveBigIntegerField()
    captured_at = models.DateTimeField()
    # What its gateway last answered, if it has been asked. Kept apart, so that no import or API call can change it.
    gateway_captured_paise = models.PositiveBigIntegerField(null=True)
    gateway_currency = models.CharField(max_length=3, blank=True, db_default="", default="")
    # Our refunds, open or paid.
    held_paise = models.PositiveBigIntegerField(default=0)
    # The shop's running total of refunds, ours included, and the part of it that was not ours.
    reported_refunded_paise = models.PositiveBigIntegerField(default=0)
    refunded_elsewhere_paise = models.PositiveBigIntegerField(default=0)
    # When the total last rose, and the same two facts for each total before it: `[time, paise refunded elsewhere]`.
    total_rose_at = models.DateTimeField(null=True)
    earlier_totals = models.JSONField(null=True)

    class Meta:
        ordering = ["captured_at", "pk"]
        constraints = [
            models.UniqueConstraint(name="payment_counted_once", fields=["tenant", "reference"]),
            models.UniqueConstraint(
                name="one_payment_an_alias", fields=["tenant", "alias"], condition=Q(alias__isnull=False)
            ),
            models.CheckConstraint(name="never_over_refunded", condition=Q(held_paise__lte=F("captured_paise"))),
        ]

    @classmethod
    def going_by(cls, references: Collection[str]) -> models.QuerySet[Self]:
        # A union, because with OR neither database is sure to use both indexes.
        by_reference = cls.objects.filter(reference__in=references).order_by().values("pk")
        by_alias = cls.objects.filter(alias__in=references).order_by().values("pk")
        return cls._base_manager.filter(pk__in=by_reference.union(by_alias))

    @property
    def references(self) -> list[str]:
        return [self.reference, self.alias] if self.alias else [self.reference]

    @property
    def paid_paise(self) -> int:
        """The lower of the shop's figure and the gateway's. After an offer, the shop shows more than was taken."""
        at_gateway = self.gateway_captured_paise
        return self.captured_paise if at_gateway is None else min(self.captured_paise, at_gateway)


class Dispute(TenantModel):
    class Kind(models.TextChoices):
        CHARGEBACK = "chargeback"
        DOUBLE_CHARGE = "double_charge"

    class Status(models.TextChoices):
        OPEN = "open"
        WON = "won", "Won by the shop"
        LOST = "lost", "Lost by the shop"
        CONFIRMED = "confirmed"
        DISMISSED = "dismissed"

    STATUSES_OF = {
        Kind.CHARGEBACK: (Status.OPEN, Status.WON, Status.LOST),
        Kind.DOUBLE_CHARGE: (Status.OPEN, Status.CONFIRMED, Status.DISMISSED),
    }

    order = models.ForeignKey(Order, on_delete=models.PROTECT, related_name="disputes")
    payment = models.ForeignKey(Payment, null=True, on_delete=models.PROTECT, related_name="+")
    reference = models.CharField(max_length=100)
    kind = models.CharField(max_length=16, choices=Kind)
    status = models.CharField(max_length=12, choices=Status)
    amount_paise = models.PositiveBigIntegerField()
    note = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="dispute_counted_once", fields=["order", "reference"])]
