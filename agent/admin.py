from django.contrib import admin

from agent.models import WidgetSettings
from tenants.admin.base import AuditedAdmin


@admin.register(WidgetSettings)
class WidgetSettingsAdmin(AuditedAdmin):
    audit_name = "widget"
    list_display = ["tenant", "origins", "colour", "guests_may_sign_in"]
