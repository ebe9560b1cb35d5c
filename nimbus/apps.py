from django.apps import AppConfig
from django.conf import settings
from django.core import checks


class NimbusConfig(AppConfig):
    name = "nimbus"

    def ready(self) -> None:
        import nimbus.celery  # noqa: F401 (every task binds to this app)

        if settings.NIMBUS_IS_PUBLIC:
            from nimbus.demo import retirement

            checks.register(retirement.check, checks.Tags.database)
        if settings.NIMBUS_LOG_FORMAT == "json":
            from nimbus.operations import tracing

            tracing.start()
