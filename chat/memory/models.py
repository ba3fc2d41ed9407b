import datetime as dt

from django.conf import settings
from django.db import models
from django.utils import timezone


class Memory(models.Model):
    """Something that she told us and agreed that we may keep."""

    # A topic, unlike a fact, counts for half as much after each half-life and is then forgotten.
    TOPIC_HALF_LIFE = dt.timedelta(days=45)
    TOPIC_KEPT_FOR = dt.timedelta(days=120)

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memories")
    text = models.CharField(max_length=300)
    is_topic = models.BooleanField(default=False)
    vector = models.BinaryField(default=b"", help_text="Worked out when it is first needed")
    embedder = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]
        verbose_name_plural = "memories"

    def __str__(self) -> str:
        return f"Memory {self.pk}"

    @property
    def forgotten_at(self) -> dt.datetime | None:
        return self.created_at + self.TOPIC_KEPT_FOR if self.is_topic else None

    def strength(self, at: dt.datetime) -> float:
        age = max(at - self.created_at, dt.timedelta())
        return float(0.5 ** (age / self.TOPIC_HALF_LIFE)) if self.is_topic else 1.0
