from typing import Self

from django.conf import settings
from django.db import models

from chat.providers.catalogue import PROVIDERS, Endpoint, server_endpoint
from chat.providers.keys import unseal


class Preference(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="model_preference"
    )
    # Empty for the server's model, "reader", or the provider of one of her connections.
    provider = models.CharField(max_length=20, blank=True)
    allow_fallback = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.provider or "server"


class ConnectionQuerySet(models.QuerySet["Connection"]):
    def usable_by(self, user_id: int) -> Self:
        return self.filter(user=user_id, provider__in=PROVIDERS).order_by("provider")


class Connection(models.Model):
    """A user's key and model for one provider. Kept together, so neither can cross to another."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="connections")
    provider = models.CharField(max_length=20)
    sealed_key = models.TextField(blank=True)
    model = models.CharField(max_length=150, blank=True)
    window = models.PositiveIntegerField(default=0)  # of that model, where the listing gave it
    listing = models.JSONField(default=dict, blank=True)  # model name to window, or to 0

    objects = ConnectionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "provider"], name="one_connection_a_provider")
        ]

    def __str__(self) -> str:
        return f"{self.provider}:{self.model}"

    def endpoint(self, model: str) -> Endpoint | None:
        """None if her key cannot be read. The server's key is never used in its place."""
        provider = PROVIDERS[self.provider]
        if not provider.key_setting:
            return server_endpoint(self.provider, model)
        if not (key := unseal(self.sealed_key)):
            return None
        listed = self.window if model == self.model else 0
        operators = settings.CONTEXT_WINDOW if provider.url_setting else 0
        window = operators or listed or provider.window
        # A server that the site uses with no key would take any, and the work is still the site's.
        in_use = any(name == provider.name for name, _ in settings.MODEL_ROLES.values())
        is_the_sites = in_use and provider.key_optional and not provider.server_key
        return Endpoint(provider, model, key, window, own_key=not is_the_sites)


class DailyUse(models.Model):
    """Turns on the server's keys, by one user or the whole site, on one UTC day."""

    day = models.DateField()
    account = models.PositiveBigIntegerField()  # a user's id, or 0 for the site
    turns = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "account"], name="one_count_a_day")]

    def __str__(self) -> str:
        return f"{self.day}: {self.turns}"
