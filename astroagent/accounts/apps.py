from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "astroagent.accounts"

    def ready(self) -> None:
        from astroagent.accounts import erasing  # noqa: F401
