from django.apps import AppConfig
from django.core import checks


class ProvidersConfig(AppConfig):
    name = "chat.providers"

    def ready(self) -> None:
        from chat.providers.checks import check_settings

        checks.register(check_settings, "providers")
