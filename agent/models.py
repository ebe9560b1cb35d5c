from django.db import models
from django.utils import timezone

from refunds.models import Customer, Notice, Refund
from tenants.ids import NewId
from tenants.models import Leased, TenantModel, TrafficClass
from tenants.models.base import due_index


class Session(TenantModel):
    """What the API calls a conversation. Whoever adds to its transcript locks it first."""

    class Channel(models.TextChoices):
        CHAT = "chat"
        TERMINAL = "terminal"
        MCP = "mcp", "MCP client"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("conv"), editable=False)
    customer = models.ForeignKey(Customer, on_delete=models.PROTECT, related_name="sessions")
    channel = models.CharField(max_length=12, choices=Channel, default=Channel.CHAT)
    scratchpad = models.JSONField(default=dict)  # a `scratchpad.Scratchpad`
    wish = models.JSONField(default=dict)  # a `wishes.Wish`
    created_at = models.DateTimeField(default=timezone.now)


class Message(TenantModel):
    class Role(models.TextChoices):
        CUSTOMER = "customer"
        AGENT = "agent"
        STAFF = "staff"

    LONGEST_TEXT = 4000

    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="messages")
    role = models.CharField(max_length=10, choices=Role)
    text = models.TextField()
    client_id = models.CharField(max_length=100, blank=True)
    author = models.CharField(max_length=254, blank=True)  # a planner's name, `ledger`, or staff's email
    notice = models.OneToOneField(Notice, null=True, on_delete=models.PROTECT, related_name="message")
    proposal = models.ForeignKey(Refund, null=True, on_delete=models.PROTECT, related_name="+")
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

    task = "agent.tasks.answer_turn"

    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="turns")
    message = models.OneToOneField(Message, on_delete=models.CASCADE, related_name="turn")
    traffic_class = models.CharField(max_length=12, choices=TrafficClass.Name, blank=True)
    planner = models.CharField(max_length=60, blank=True)
    outcome = models.CharField(max_length=12, choices=Outcome, blank=True)
    model_calls = models.PositiveSmallIntegerField(default=0)
    cost_micros = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        indexes = [due_index("turn"), models.Index(name="turn_by_time", fields=["tenant", "created_at"])]


class Step(TenantModel):
    """One think-act-observe-check of a turn, saved before the next begins. `data` is a `traces.Step`."""

    turn = models.ForeignKey(Turn, on_delete=models.CASCADE, related_name="steps")
    data = models.JSONField()

    class Meta:
        ordering = ["pk"]


class RefundOrigin(TenantModel):
    """The conversation that a refund came from, and so the one in which its notices are shown."""

    refund = models.OneToOneField(Refund, primary_key=True, on_delete=models.PROTECT, related_name="origin")
    session = models.ForeignKey(Session, on_delete=models.CASCADE, related_name="origins")
    turn = models.OneToOneField(Turn, null=True, on_delete=models.SET_NULL, related_name="origin")
