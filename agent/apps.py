from django.apps import AppConfig
from django.core.exceptions import ImproperlyConfigured


class AgentConfig(AppConfig):
    name = "agent"

    def ready(self) -> None:
        from agent.phases import ContractError
        from agent.tools import dispatch

        try:
            dispatch.contracts()
        except ContractError as error:
            raise ImproperlyConfigured(str(error)) from None
