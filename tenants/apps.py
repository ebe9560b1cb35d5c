from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TenantsConfig(AppConfig):
    name = "tenants"

    def ready(self) -> None:
        from tenants.access import sign_in
        from tenants.audit import append_only

        post_migrate.connect(append_only.install_triggers)
        sign_in.connect_audit()
