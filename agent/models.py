import re
from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone

from refunds.models import Customer, Notice, Photo, Refund
from tenants.ids import NewId
from tenants.models import Leased, TenantModel, TrafficClass, WorkItem
from tenants.models.base import due_index


class Session(TenantModel):
    """What the API calls a conversation. Whoever adds to its transcript locks it first."""

    class Channel(models.TextChoices):
        CHAT = "chat"
        TERMINAL = "terminal"
        MCP = "mcp", "MCP client"

    class Rating(models.TextChoices):
        GOOD = "good"
        BAD = "bad"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("conv"), editable=False)
    customer = models.ForeignKey(Customer, on_delete=models.PROTECT, related_name="sessions")
    channel = models.CharField(max_length=12, choices=Channel, default=Channel.CHAT)
    scratchpad = models.JSONField(default=dict)  # a `Scratchpad`
    wish = models.JSONField(default=dict)  # a `DialogueState`
    created_at = models.DateTimeField(default=timezone.now)
    purged_at = models.DateTimeField(null=True)  # when its text was last deleted
    last_active_at = models.DateTimeField(null=True)  # when the customer last wrote, if they ever have
    rating = models.CharField(max_length=4, choices=Rating, blank=True, default="", db_default="")  # their latest
    rated_at = models.DateTimeField(null=True)

    # Of the latest visit, once nothing is left that could change them. Whoever takes the chat up again clears `ending`.
    ending = models.CharField(max_length=10, blank=True, default="", db_default="")
    visit_topic = models.CharField(max_length=20, blank=True, default="", db_default="")
    visit_language = models.CharField(max_length=10, blank=True, default="", db_default="")
    visit_rating = models.CharField(max_length=4, blank=True, default="", db_default="")

    class Meta:
        indexes = [
            models.Index(name="session_by_activity", fields=["tenant", "last_active_at"]),
            models.Index(
                name="session_without_ending",
                fields=["tenant", "last_active_at"],
                condition=models.Q(ending="", last_active_at__isnull=False),
            ),
        ]

    def handoff_cases(self) -> models.QuerySet[WorkItem]:
        return WorkItem.objects.filter(kind=WorkItem.Kind.HANDOFF, subject_id=self.pk)


class Message(TenantModel):
    class Role(models.TextChoices):
        CUSTOMER = "customer"
        AGENT = "agent"
        STAFF = "staff"

    class AsksFor(models.TextChoices):
        ORDER = "order"
        CLAIM = "claim"
        ITEMS = "items"
        AMOUNT = "amount"
        PHOTO = "photo"
        PAYOUT_DETAILS = "payout_details"

    LONGEST_TEXT = 4000

    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="messages")
    role = models.CharField(max_length=10, choices=Role)
    text = models.TextField()  # empty once it is purged
    client_id = models.CharField(max_length=100, blank=True)
    author = models.CharField(max_length=254, blank=True)  # a planner's name, `ledger`, or staff's email
    notice = models.OneToOneField(Notice, null=True, on_delete=models.PROTECT, related_name="message")
    proposal = models.ForeignKey(Refund, null=True, on_delete=models.PROTECT, related_name="+")
    photo = models.ForeignKey(Photo, null=True, on_delete=models.SET_NULL, related_name="+")
    choices = models.JSONField(default=list)  # answers to tap: each a `label`, and the `text` that it sends
    asks_for = models.CharField(max_length=20, choices=AsksFor, blank=True, default="", db_default="")
    is_a_miss = models.BooleanField(default=False, db_default=False)  # the customer was not understood
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                name="a_resend_is_the_same_message",
                fields=["session", "client_id"],
                condition=~models.Q(client_id=""),
            )
        ]


class Turn(Leased):
    """The work of answering one message."""

    class Outcome(models.TextChoices):
        REPLIED = "replied"
        REFUND = "refund", "Reached the ledger"
        HANDED_OFF = "handed_off"
        STOPPED = "stopped"
        FOLDED = "folded", "Answered with the next message"

    task = "agent.tasks.answer_turn"

    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="turns")
    message = models.OneToOneField(Message, on_delete=models.CASCADE, related_name="turn")
    traffic_class = models.CharField(max_length=12, choices=TrafficClass.Name, blank=True)
    planner = models.CharField(max_length=60, blank=True)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)
    topic = models.CharField(max_length=20, blank=True, default="", db_default="")  # empty if the message had none
    language = models.CharField(max_length=10, blank=True, default="", db_default="")  # of the reply
    model_calls = models.PositiveSmallIntegerField(default=0)
    cost_micros = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        indexes = [due_index("turn"), models.Index(name="turn_by_time", fields=["tenant", "created_at"])]


class Step(TenantModel):
    """One think-act-observe-check of a turn. `data` is a `traces.Step`."""

    turn = models.ForeignKey(Turn, on_delete=models.CASCADE, related_name="steps")
    data = models.JSONField()

    class Meta:
        ordering = ["pk"]


class RefundOrigin(TenantModel):
    """The conversation that a refund came from, and so the one in which its notices are shown."""

    refund = models.OneToOneField(Refund, primary_key=True, on_delete=models.PROTECT, related_name="origin")
    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="origins")
    turn = models.OneToOneField(Turn, null=True, on_delete=models.SET_NULL, related_name="origin")


class Takeover(Leased):
    """A person has the conversation, and the agent is silent, until the case is closed or this falls due."""

    task = "agent.tasks.end_idle_takeover"

    # With defaults in the database, so that the previous release can add a row during an upgrade.
    attempts = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    lease = models.CharField(max_length=16, blank=True, db_default="", editable=False)

    case = models.OneToOneField(WorkItem, primary_key=True, on_delete=models.CASCADE, related_name="takeover")
    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="takeovers")
    staff_email = models.EmailField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [due_index("takeover")]


class StaffReply(Leased):
    """Sees that a person's reply, or word that there is none, reaches the customer: by email, if unread when due."""

    task = "agent.handoffs.email_if_unread"  # a released name, not an import path

    message = models.OneToOneField(Message, primary_key=True, on_delete=models.CASCADE, related_name="delivery")
    read_at = models.DateTimeField(null=True)
    emailed_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [due_index("staff_reply")]


class SignInCode(TenantModel):
    """A guest's claim to an address. The row holds only a keyed hash of the address and the code together."""

    id = models.CharField(primary_key=True, max_length=32, default=NewId("code", 24), editable=False)
    digest = models.CharField(max_length=64)
    tries_left = models.PositiveSmallIntegerField()
    expires_at = models.DateTimeField(db_index=True)


class RevokedToken(TenantModel):
    """A guest's token that was signed out. The row is of no use once the token has expired."""

    digest = models.CharField(primary_key=True, max_length=64)
    expires_at = models.DateTimeField(db_index=True)


class LastModelCall(TenantModel):
    """How the tenant's latest call to Claude went."""

    key_digest = models.CharField(max_length=64)  # so that a new key does not inherit an old one's result
    problem = models.CharField(max_length=200, blank=True)  # in our words: the API's own may quote a customer
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_last_call_a_tenant", fields=["tenant"])]


class Retention(Leased):
    """How long a tenant keeps a conversation after its last message. Due daily while a period is set."""

    task = "agent.tasks.purge_old_chats"

    days = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(3650)]
    )
    last_run_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_retention_a_tenant", fields=["tenant"])]


def validate_origins(text: str) -> None:
    for origin in text.split():
        if not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", origin, re.IGNORECASE):
            raise ValidationError(f"“{origin}” is not an origin. Write it as https://shop.example.com, with no path.")


class WidgetSettings(TenantModel):
    origins = models.TextField(
        "allowed origins",
        blank=True,
        validators=[validate_origins],
        help_text="The sites that may show the chat, one a line, such as https://shop.example.com.",
    )
    colour = models.CharField(
        max_length=7,
        default="#4338ca",
        validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z", "Write a colour as #4338ca.")],
        help_text="Text on it is black or white, whichever is easier to read.",
    )
    guests_may_sign_in = models.BooleanField(
        default=True, help_text="With a code sent by email, when the shop has not signed them in."
    )

    class Meta:
        verbose_name_plural = "widget settings"
        constraints = [models.UniqueConstraint(name="one_widget_a_tenant", fields=["tenant"])]

    def __str__(self) -> str:
        return f"{self.tenant}'s widget"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls()

    def allows(self, origin: str) -> bool:
        return origin in (listed.lower().rstrip("/") for listed in self.origins.split())

    @property
    def text_colour(self) -> str:
        """By WCAG's relative luminance. One of the two always has a contrast of 4.5 or more."""
        channels = (value / 255 for value in bytes.fromhex(self.colour[1:]))
        red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"
