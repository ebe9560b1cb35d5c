"""Django admin, for whoever runs the platform. Every change made here is audited."""

from django.contrib import admin
from django.contrib.auth.admin import Group  # type: ignore[attr-defined]
from rest_framework_api_key.admin import APIKey  # type: ignore[attr-defined]

from tenants.admin import accounts, budgets, tenants  # noqa: F401 (importing registers them)

# Nimbus has its own roles and keys. These two are imported from their admin modules, so they are registered by now.
admin.site.unregister([Group, APIKey])
