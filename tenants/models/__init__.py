from tenants.models.audit import AuditEvent, AuditHead
from tenants.models.base import Leased, TenantModel
from tenants.models.budgets import Budget, ModelPrice, Platform, Spend, SpendHold, TrafficClass
from tenants.models.controls import ApiKey, ControlsProposal, Credential, RateWindow, Switch, SwitchReason
from tenants.models.invitations import Invitation
from tenants.models.staff import FINANCE_ROLES, Membership, Role, User
from tenants.models.tenant import Tenant
from tenants.models.work import Email, IdempotencyRecord, WorkItem

__all__ = [
    "FINANCE_ROLES",
    "ApiKey",
    "AuditEvent",
    "AuditHead",
    "Budget",
    "ControlsProposal",
    "Credential",
    "Email",
    "IdempotencyRecord",
    "Invitation",
    "Leased",
    "Membership",
    "ModelPrice",
    "Platform",
    "RateWindow",
    "Role",
    "Spend",
    "SpendHold",
    "Switch",
    "SwitchReason",
    "Tenant",
    "TenantModel",
    "TrafficClass",
    "User",
    "WorkItem",
]
