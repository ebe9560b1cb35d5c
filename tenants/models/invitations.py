from django.db import models
from django.utils import timezone

from tenants.ids import NewId
from tenants.models.base import TenantModel
from tenants.models.staff import Role, User


class Invitation(TenantModel):
    """An offer of roles to one address. Only a hash of its link's token is kept."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        WITHDRAWN = "withdrawn"

    id = models.CharField(primary_key=True, max_length=24, default=NewId("inv"), editable=False)
    email = models.EmailField()
    roles = models.JSONField()
    token_sha256 = models.CharField(max_length=64, unique=True)
    inviter = models.ForeignKey(User, null=True, on_delete=models.PROTECT, related_name="+")  # null for the operator
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_open_invitation_an_address", fields=["tenant", "email"], condition=models.Q(state="open")
            )
        ]

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()

    @property
    def role_names(self) -> str:
        return ", ".join(role.label for role in Role if role in self.roles)
