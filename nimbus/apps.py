from django.apps import AppConfig


class NimbusConfig(AppConfig):
    name = "nimbus"

    def ready(self) -> None:
        import nimbus.celery  # noqa: F401 (every task binds to this app)
