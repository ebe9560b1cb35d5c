from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models

from tenants.models.base import TenantModel


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email, **fields)
        user.set_password(password)
        user.clean()
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(email, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    """Someone who signs in. What they may do in a tenant comes from their memberships alone."""

    email = models.EmailField(unique=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField("may use Django admin", default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    def clean(self) -> None:
        super().clean()
        self.email = self.email.lower()


class Role(models.TextChoices):
    OWNER = "owner", "Owner"
    FINANCE_LEAD = "finance_lead", "Finance lead"
    FINANCE_ONCALL = "finance_oncall", "Finance on-call"
    FINANCE_DIRECTOR = "finance_director", "Finance director"
    SUPPORT = "support", "Support"
    AUDITOR = "auditor", "Auditor"


FINANCE_ROLES = frozenset({Role.FINANCE_LEAD, Role.FINANCE_ONCALL, Role.FINANCE_DIRECTOR})


class Membership(TenantModel):
    """One role of one user. In a small team, one person holds several."""

    user = models.ForeignKey(User, on_delete=models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(name="role_held_once", fields=["tenant", "user", "role"])]

    def __str__(self) -> str:
        return f"{self.user} as {self.get_role_display()}"
