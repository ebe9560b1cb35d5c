from django.contrib import admin

from refunds.models import Policy, Refund
from tenants import rupees
from tenants.admin.base import ReadOnlyAdmin


@admin.register(Refund)
class RefundAdmin(ReadOnlyAdmin):
    list_display = ["id", "tenant", "order", "amount", "reason", "status", "created_at"]
    list_filter = ["tenant", "status"]
    ordering = ["-created_at"]
    search_fields = ["=id", "=order__number"]

    def amount(self, refund: Refund) -> str:
        return rupees.display(refund.amount_paise)


@admin.register(Policy)
class PolicyAdmin(ReadOnlyAdmin):
    list_display = ["tenant", "region", "tier", "version", "window_days", "published_at"]
    list_filter = ["tenant"]
