import datetime as dt
import secrets
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from charts.models import Profile

LIFETIME = dt.timedelta(days=30)


def new_token() -> str:
    return secrets.token_hex(16)


class LinkQuerySet(models.QuerySet["Link"]):
    def live(self) -> Self:
        return self.filter(created_at__gt=timezone.now() - LIFETIME, owner__is_active=True)

    def expired(self) -> Self:
        return self.filter(created_at__lte=timezone.now() - LIFETIME)


class Link(models.Model):
    """It copies no birth, so a corrected profile shows corrected, and a deleted one ends it."""

    class Kind(models.TextChoices):
        CHART = "chart", _("A kundli")
        MATCH = "match", _("A kundli match")
        MUHURTA = "muhurta", _("Good days and hours")

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="links")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    kind = models.CharField(max_length=8, choices=Kind)
    # In a match, the bride and the groom.
    first = models.ForeignKey(Profile, models.CASCADE, null=True, blank=True, related_name="+")
    second = models.ForeignKey(Profile, models.CASCADE, null=True, blank=True, related_name="+")
    details = models.JSONField(default=dict, help_text="What else the page was asked for")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = LinkQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("links:open", args=[self.token])

    @property
    def profiles(self) -> list[Profile]:
        return list(dict.fromkeys(filter(None, (self.first, self.second))))

    @property
    def expires_at(self) -> dt.datetime:
        return self.created_at + LIFETIME
