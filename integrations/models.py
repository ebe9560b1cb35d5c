from django.db import models
from django.db.models import Q
from django.utils import timezone

from refunds.models import GatewayAccount, Order, Refund, Wait
from tenants.events import Event
from tenants.ids import NewId
from tenants.models import Leased, TenantModel
from tenants.models.base import due_index, unindexed_tenant


class Endpoint(TenantModel):
    """Somewhere that events are sent."""

    class Kind(models.TextChoices):
        WEBHOOK = "webhook"
        SLACK = "slack"

    LONGEST_URL = 500

    id = models.CharField(primary_key=True, max_length=24, default=NewId("ep"), editable=False)
    kind = models.CharField(max_length=8, choices=Kind)
    url = models.CharField(max_length=LONGEST_URL)  # of a Slack address, which is a secret, only enough to tell which
    sealed = models.TextField(editable=False)  # Slack's path; or the signing secret, and after it any former one
    former_secret_ends_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    turned_off_at = models.DateTimeField(null=True)
    why_off = models.CharField(max_length=300, blank=True)
    last_success_at = models.DateTimeField(null=True)
    busy_until = models.DateTimeField(default=timezone.now)  # see `integrations.webhooks.delivery`

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.url

    @property
    def is_slack(self) -> bool:
        return self.kind == self.Kind.SLACK

    @property
    def has_two_secrets(self) -> bool:
        return self.former_secret_ends_at is not None and timezone.now() < self.former_secret_ends_at


class Delivery(Leased):
    """One event for one endpoint. Its id is the `webhook-id`."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        DELIVERED = "delivered"
        HELD = "held"  # while its endpoint is off
        FAILED = "failed"

    task = "integrations.tasks.deliver"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("msg"), editable=False)
    tenant = unindexed_tenant()
    endpoint = models.ForeignKey(Endpoint, on_delete=models.CASCADE, related_name="deliveries", db_index=False)
    event = models.CharField(max_length=40, choices=Event)
    body = models.TextField()
    is_sandbox = models.BooleanField(default=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.QUEUED)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    last_tried_at = models.DateTimeField(null=True)
    last_answer = models.CharField(max_length=200, blank=True)  # in our words: a receiver's body is never read

    class Meta:
        indexes = [due_index("delivery"), models.Index(name="delivery_log", fields=["endpoint", "created_at"])]


class Store(Leased):
    """A tenant's Shopify store. Due whenever there is something to read from it, until it is disconnected."""

    task = "integrations.tasks.sync_store"

    account = models.OneToOneField(GatewayAccount, on_delete=models.PROTECT, related_name="+")
    domain = models.CharField(max_length=100)
    name = models.CharField(max_length=200)
    sees_old_orders = models.BooleanField(default=False)  # those from more than 60 days ago
    # Where the listing of changed orders has got to. See `integrations.shopify.sync`.
    listed_through = models.DateTimeField(null=True)
    list_cursor = models.CharField(max_length=500, blank=True)
    is_listing = models.BooleanField(default=False)
    polled_at = models.DateTimeField(null=True)
    subscribed_at = models.DateTimeField(null=True)
    subscription_problem = models.CharField(max_length=300, blank=True)
    problem = models.CharField(max_length=300, blank=True)
    failing_since = models.DateTimeField(null=True)
    last_proxy_call_at = models.DateTimeField(null=True)  # to within a minute

    class Meta:
        constraints = [models.UniqueConstraint(name="one_store_a_tenant", fields=["tenant"])]
        indexes = [due_index("store")]

    def __str__(self) -> str:
        return self.domain


class StoreOrder(TenantModel):
    """An order that the store has told of: whether it is to be read, and why it was left out if it was."""

    tenant = unindexed_tenant()
    shopify_id = models.CharField(max_length=20)
    name = models.CharField(max_length=100, blank=True)
    changed_at = models.DateTimeField(null=True)  # by Shopify's clock
    wanted_at = models.DateTimeField(null=True)  # null once it is read. The latest is read first
    read_at = models.DateTimeField(null=True)  # when the request left
    problem = models.CharField(max_length=300, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="store_order_listed_once", fields=["tenant", "shopify_id"])]
        indexes = [
            models.Index(
                name="store_order_wanted", fields=["tenant", "wanted_at"], condition=Q(wanted_at__isnull=False)
            )
        ]


class OrderUpdate(Leased):
    """Something to do to an order in the store: cancel it for a wait, or note a refund on it."""

    task = "integrations.tasks.update_order"

    order = models.ForeignKey(Order, on_delete=models.PROTECT, related_name="+", db_index=False)
    cancellation = models.OneToOneField(Wait, null=True, on_delete=models.PROTECT, related_name="+")
    refund = models.OneToOneField(Refund, null=True, on_delete=models.PROTECT, related_name="+")
    was_accepted = models.BooleanField(default=False)  # Shopify cancels in a job of its own, a little later

    class Meta:
        indexes = [due_index("order_update")]
