from django.apps import AppConfig
from django.core.exceptions import ImproperlyConfigured


class AgentConfig(AppConfig):
    name = "agent"

    def ready(self) -> None:
        from agent import attempts
        from agent.phases import ContractError

        try:
            attempts.contracts()
        except ContractError as error:
            raise ImproperlyConfigured(str(error)) from None
