from datetime import date, datetime, time
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(f"“{name}” is not a time zone. Use a name such as Asia/Kolkata.")


class Tenant(models.Model):
    """A merchant. Its money rules are versioned apart from it, in `refunds.Policy`."""

    class Plan(models.TextChoices):
        SMALL_BUSINESS = "small_business"
        ENTERPRISE = "enterprise"

    slug = models.SlugField(max_length=40, unique=True)
    name = models.CharField(max_length=100)
    plan = models.CharField(max_length=20, choices=Plan, default=Plan.SMALL_BUSINESS)
    time_zone = models.CharField(max_length=64, default="Asia/Kolkata", validators=[validate_time_zone])
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    staffed_days = models.CharField(
        max_length=7,
        default="12345",
        validators=[RegexValidator(r"^[1-7]+$", "Use the digits 1 (Monday) to 7 (Sunday).")],
        help_text="1 is Monday and 7 is Sunday.",
    )
    staffed_from = models.TimeField(default=time(9))
    staffed_until = models.TimeField(default=time(18))
    review_timeout_s = models.PositiveIntegerField(
        "seconds before a review escalates", default=900, validators=[MinValueValidator(1)]
    )
    editor_may_approve = models.BooleanField(
        default=False, help_text="For a team of one: whoever edits an amount may then approve it."
    )

    wait_days = models.PositiveSmallIntegerField(
        "days that a refund waits", default=14, db_default=14, validators=[MinValueValidator(1), MaxValueValidator(90)]
    )
    return_instructions = models.TextField(blank=True, default="", db_default="", max_length=1000)
    shows_own_words = models.BooleanField("Claude may add words of its own", default=False, db_default=False)

    # A limit that is null is off.
    finance_lead_limit_paise = models.PositiveBigIntegerField("finance lead's limit", null=True, blank=True)
    finance_oncall_limit_paise = models.PositiveBigIntegerField("finance on-call's limit", null=True, blank=True)
    finance_director_limit_paise = models.PositiveBigIntegerField("finance director's limit", null=True, blank=True)
    two_approvers_above_paise = models.PositiveBigIntegerField("two approvers above", null=True, blank=True)
    requires_totp = models.BooleanField(
        "require two-step sign-in", default=False, help_text="Staff must use an authenticator app (TOTP)."
    )

    class Meta:
        ordering = ["slug"]
        constraints = [
            models.CheckConstraint(
                name="staffed_hours_in_order",
                condition=models.Q(staffed_from__lt=models.F("staffed_until")),
                violation_error_message="Staffed hours must start before they end.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def local_date(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()
