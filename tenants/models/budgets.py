"""What models cost and who may spend what. Spend is in micros: millionths of a rupee."""

from decimal import Decimal

from django.core.validators import MinValueValidator
from django.db import models

from tenants.models.base import TenantModel
from tenants.models.tenant import Tenant


class Platform(models.Model):
    """The one row of settings that belong to no tenant."""

    monthly_ceiling_paise = models.PositiveBigIntegerField("monthly ceiling")
    inr_per_usd = models.DecimalField(
        "rupees to the dollar", max_digits=7, decimal_places=2, validators=[MinValueValidator(Decimal(1))]
    )
    alert_email = models.EmailField(blank=True, help_text="Told at 80% and 100% of the ceiling.")

    class Meta:
        verbose_name_plural = "platform"

    def __str__(self) -> str:
        return "Platform ceiling and exchange rate"


class Budget(TenantModel):
    monthly_paise = models.PositiveBigIntegerField("monthly budget")
    model_calls_per_minute = models.PositiveIntegerField(
        default=1200, help_text="Past this, the built-in planner answers until the minute is over."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="one_budget_a_tenant", fields=["tenant"])]

    def __str__(self) -> str:
        return f"Budget of {self.tenant}"


def _usd_per_million_tokens(name: str) -> models.DecimalField:
    return models.DecimalField(
        name,
        max_digits=8,
        decimal_places=4,
        validators=[MinValueValidator(Decimal(0))],
        help_text="US dollars for a million tokens.",
    )


class ModelPrice(models.Model):
    class Thinking(models.TextChoices):
        DISABLED = "disabled", "Can be turned off"
        BETWEEN_TOOLS = "between_tools", "Only between tool calls"
        ADAPTIVE = "adaptive", "Always on"

    model = models.CharField(max_length=60)
    effective_from = models.DateField()
    input_usd = _usd_per_million_tokens("input")
    output_usd = _usd_per_million_tokens("output")
    cache_read_usd = _usd_per_million_tokens("cache read")
    cache_write_usd = _usd_per_million_tokens("cache write")
    least_thinking = models.CharField(max_length=20, choices=Thinking)
    thinking_tokens = models.PositiveIntegerField(
        default=0, help_text="Allowed on top of a class's output cap, where thinking can't be turned off."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="one_price_a_day", fields=["model", "effective_from"])]

    def __str__(self) -> str:
        return f"{self.model} from {self.effective_from}"


class TrafficClass(models.Model):
    """Caps are enforced on every turn; targets are only reported against."""

    class Name(models.TextChoices):
        FAQ = "faq", "FAQ"
        STANDARD = "standard"
        MULTI_STEP = "multi_step", "Multi-step"

    name = models.CharField(primary_key=True, max_length=12, choices=Name)
    share_percent = models.PositiveSmallIntegerField("expected share (%)")
    model = models.CharField(max_length=60)
    max_model_calls = models.PositiveSmallIntegerField(validators=[MinValueValidator(1)])
    max_input_tokens = models.PositiveIntegerField()
    max_output_tokens = models.PositiveIntegerField()
    max_cost_paise = models.PositiveIntegerField("hard cost cap")
    p95_target_ms = models.PositiveIntegerField("p95 target (ms)")
    cost_target_paise = models.PositiveIntegerField("cost target")

    class Meta:
        verbose_name_plural = "traffic classes"

    def __str__(self) -> str:
        return self.get_name_display()


class Spend(models.Model):
    """One month's recorded spend by a tenant. The row with no tenant only remembers the platform's alerts."""

    tenant = models.ForeignKey(Tenant, null=True, on_delete=models.PROTECT, related_name="+")
    month = models.DateField()
    micros = models.PositiveBigIntegerField(default=0)
    alerted_percent = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_spend_a_month", fields=["tenant", "month"]),
            models.UniqueConstraint(name="one_total_a_month", fields=["month"], condition=models.Q(tenant=None)),
        ]


class SpendHold(models.Model):
    """The most that a model call in flight can cost. Not scoped: the ceiling counts every tenant's."""

    tenant = models.ForeignKey(Tenant, on_delete=models.PROTECT, related_name="+")
    micros = models.PositiveBigIntegerField()
    expires_at = models.DateTimeField()
