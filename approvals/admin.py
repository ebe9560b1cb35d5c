from django.contrib import admin

from approvals.models import ApprovalPacket
from tenants.admin.base import ReadOnlyAdmin


@admin.register(ApprovalPacket)
class ApprovalPacketAdmin(ReadOnlyAdmin):
    list_display = ["id", "tenant", "refund", "revision", "state", "deadline"]
    list_filter = ["tenant"]
    ordering = ["-created_at"]
