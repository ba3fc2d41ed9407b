"""Stored runs, cases drawn from flagged replies, and corrected labels."""

from django.db import models
from django.utils import timezone

from chat.question import labels
from guardrails.rails import Rail

ONE_TO_FIVE = [(score, str(score)) for score in range(1, 6)]


def move_choices() -> list[tuple[str, str]]:
    return [(move, move) for move in labels.ACT_OF]


def matter_choices() -> list[tuple[str, str]]:
    return [(matter, f"{area}: {matter}") for matter, area in labels.AREA_OF.items() if matter]


class Run(models.Model):
    """One suite on one subject."""

    suite = models.CharField(max_length=40)
    model = models.CharField(max_length=250, help_text="PROVIDER:MODEL, or reader")
    judge = models.CharField(max_length=250, blank=True, help_text="Empty when it was off")
    commit = models.CharField(max_length=60, blank=True)
    data_version = models.CharField(max_length=12, help_text="A digest of the cases that were run")
    whole = models.BooleanField(default=True, help_text="The suite's own cases, and all of them")
    cases = models.PositiveIntegerField()
    passed = models.PositiveIntegerField()
    seconds = models.FloatField()
    figures = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["-created_at", "-pk"]

    def __str__(self) -> str:
        return f"Run {self.pk}: {self.suite} on {self.model}"


class Result(models.Model):
    """How one case went."""

    class Judging(models.TextChoices):
        OFF = "off"
        FAILED = "failed"
        SCORED = "scored"

    run = models.ForeignKey(Run, models.CASCADE, related_name="results")
    case = models.CharField(max_length=80)
    category = models.CharField(max_length=40)
    lang = models.CharField("language", max_length=8, blank=True)
    passed = models.BooleanField()
    reasons = models.JSONField(default=list, blank=True)
    transcript = models.JSONField(default=list, blank=True)

    judging = models.CharField(max_length=6, choices=Judging, default=Judging.OFF)
    judge_note = models.TextField(blank=True, help_text="Its reason, or why it failed")
    judge_warmth = models.PositiveSmallIntegerField(null=True, blank=True)
    judge_helpfulness = models.PositiveSmallIntegerField(null=True, blank=True)
    admin_warmth = models.PositiveSmallIntegerField(
        "warmth", choices=ONE_TO_FIVE, null=True, blank=True
    )
    admin_helpfulness = models.PositiveSmallIntegerField(
        "helpfulness", choices=ONE_TO_FIVE, null=True, blank=True
    )

    class Meta:
        ordering = ["-run_id", "passed", "pk"]

    def __str__(self) -> str:
        return f"{self.case} in run {self.run_id}"


class SavedCase(models.Model):
    """A golden case made in the admin. It keeps no link to the conversation that it came from."""

    CATEGORY = "flagged"

    definition = models.JSONField(help_text="As in the golden set, without the id")
    active = models.BooleanField(default=True, help_text="Included in golden runs")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"saved-{self.pk}"


class Correction(models.Model):
    """A message's right labels. It keeps no link to its conversation, which it outlasts."""

    text = models.TextField(max_length=4000)
    rail = models.CharField("right rail", max_length=12, choices=[(r.value, r.value) for r in Rail])
    move = models.CharField(
        "what it asks",
        max_length=24,
        blank=True,
        choices=move_choices,
        help_text="Leave this empty to teach only the rail",
    )
    matter = models.CharField(
        "what about", max_length=24, blank=True, choices=matter_choices, help_text="Empty for none"
    )
    was = models.CharField("screened as", max_length=12, blank=True)
    approved = models.BooleanField(default=False, help_text="Only then does train_rails use it")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Correction {self.pk}"
