from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TenantsConfig(AppConfig):
    name = "tenants"

    def ready(self) -> None:
        from tenants import append_only, sign_in

        post_migrate.connect(append_only.install_triggers)
        sign_in.connect_audit()
