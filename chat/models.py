import datetime as dt
import hashlib
import uuid
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from astroagent.accounts.models import User
from charts.models import Profile
from charts.person import Person
from chat.turn import copies
from chat.turn.state import State

# All that is stored of a saved profile. The rest is read afresh each turn, so that an edit or an
# ended share holds at once.
_OF_A_PROFILE = ("id", "profile_id", "relation", "gender")


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="conversations")
    title = models.CharField(max_length=100, blank=True)
    named_by_user = models.BooleanField(default=False)
    model = models.CharField(max_length=250, blank=True, help_text="PROVIDER:MODEL, if overridden")
    state = models.JSONField(default=dict, blank=True)
    state_before_last_turn = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    asked_at = models.DateTimeField(null=True, blank=True, help_text="Of the latest question")

    class Meta:
        ordering = ["-asked_at"]
        indexes = [models.Index(fields=["user", "-asked_at"])]

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("chat:conversation", args=[self.pk])

    @classmethod
    def begun(cls, user: User, *people: Person, **fields: Any) -> "Conversation":
        conversation = cls.objects.create(user=user, **fields)
        conversation.save_state(State.of(*people))
        return conversation

    @property
    def profile_ids(self) -> set[int]:
        """Those that it holds, or holds a copy of, whether or not she may still read them."""
        holders = (
            each
            for state in (self.state, self.state_before_last_turn)
            for each in (*state.get("people", ()), *state.get("pending", ()))
        )
        return {pk for each in holders if (pk := each.get("profile_id") or each.get("copied_from"))}

    def load_state(self) -> State:
        return self._readable(self.state)

    def save_state(self, state: State) -> None:
        if own := set(copies.originals(state)):
            hers = Profile.objects.owned_by(self.user_id).filter(pk__in=own)
            own = set(hers.values_list("pk", flat=True))
        self.state = copies.as_her_own(state, own).to_json()
        for person in self.state.get("people", ()):
            for key in person.keys() - _OF_A_PROFILE if "profile_id" in person else ():
                del person[key]
        self.save(update_fields=["state"])

    def rewound_state(self) -> State:
        """The state in which the last question was asked, with the people that it holds now."""
        now, before = self.load_state(), self._readable(self.state_before_last_turn)
        return replace(before, people=now.people, last_id=now.last_id)

    def _readable(self, stored: dict[str, Any]) -> State:
        """With the saved profiles as they are now, and no copy of one that she may not read."""
        wanted, listed = self.profile_ids, stored.get("people", ())
        visible = Profile.objects.visible_to(self.user_id).in_bulk(wanted) if wanted else {}
        typed = [person for person in listed if "profile_id" not in person]
        state = State.from_json(stored | {"people": typed})
        saved = [
            replace(visible[pk].person, **{key: each[key] for key in each.keys() & _OF_A_PROFILE})
            for each in listed
            if (pk := each.get("profile_id")) in visible
        ]
        state = replace(state, people=tuple(sorted((*state.people, *saved), key=lambda p: p.id)))
        if len(state.people) < len(listed):
            state = copies.without_notes(state)
        return copies.without(state, wanted - visible.keys())


class Exchange(models.Model):
    """A question and its reply, which is stored piece by piece as the gate releases it."""

    class Status(models.TextChoices):
        STREAMING = "streaming"
        DONE = "done"
        STOPPED = "stopped"
        INTERRUPTED = "interrupted"
        FAILED = "failed"

    # A living reply beats every couple of seconds.
    HEARTBEAT_LIMIT = dt.timedelta(seconds=20)
    # All that one attempt at a reply decides.
    REPLY_FIELDS = (
        *("status", "shown_attempt", "parts", "reply", "tools", "proposal", "chart_key", "card"),
        *("voice", "model", "rail", "prompt_tokens", "completion_tokens", "cost"),
    )

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="exchanges")
    token = models.CharField(max_length=64, help_text="Made by the sender, so a resend is one ask")
    question = models.TextField()
    details = models.JSONField(null=True, blank=True, help_text="A birth from the form or a choice")
    about = models.JSONField(null=True, blank=True, help_text="The value that she tapped")
    private = models.BooleanField(default=True, help_text="Words of distress, or not yet screened")
    asked_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=12, choices=Status, default=Status.STREAMING)
    attempt = models.PositiveIntegerField(default=1, help_text="The latest that was begun")
    shown_attempt = models.PositiveIntegerField(default=1, help_text="The one that gave this reply")
    earlier = models.JSONField(
        null=True, blank=True, help_text="The finished reply, while another is being tried"
    )
    sequence = models.PositiveIntegerField(default=1, help_text="Rises with every change")
    heartbeat_at = models.DateTimeField(default=timezone.now)
    parts = models.JSONField(default=list, blank=True, help_text="Released text, with its marks")
    reply = models.TextField(blank=True, help_text="The reading alone, for history and search")
    tools = models.JSONField(default=list, blank=True)
    card = models.JSONField(default=dict, blank=True, help_text="Its timeline and its reasons")
    proposal = models.TextField(blank=True, help_text="A memory that she has yet to confirm")
    answered_proposal = models.TextField(blank=True, help_text="Another tab may still offer it")
    chart_key = models.TextField(blank=True, help_text="One for each chart that it was read from")
    quoted_profiles = models.JSONField(
        default=list, blank=True, help_text="The profiles whose birth details it spells out"
    )

    voice = models.CharField(max_length=8, blank=True)
    model = models.CharField(max_length=250, blank=True)
    rail = models.CharField(max_length=12, blank=True)
    prompt_tokens = models.PositiveIntegerField(null=True, blank=True)
    completion_tokens = models.PositiveIntegerField(null=True, blank=True)
    cost = models.FloatField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["conversation", "-id"])]
        constraints = [
            models.UniqueConstraint(fields=["conversation", "token"], name="one_ask_per_token"),
            models.UniqueConstraint(
                fields=["conversation"],
                condition=models.Q(status="streaming"),
                name="one_reply_at_a_time",
            ),
        ]

    def __str__(self) -> str:
        return f"Exchange {self.pk}"

    @property
    def is_streaming(self) -> bool:
        return self.status == self.Status.STREAMING

    def begin_again(self) -> None:
        """Make room for another attempt. A finished reply is set aside until that one is whole."""
        if self.status == self.Status.DONE:
            self.earlier = {name: getattr(self, name) for name in self.REPLY_FIELDS}
        self.status, self.heartbeat_at = self.Status.STREAMING, timezone.now()
        self.attempt = self.shown_attempt = self.attempt + 1
        self.sequence += 1
        self.parts, self.tools, self.card = [], [], {}
        self.reply = self.proposal = self.voice = self.model = ""

    def cut_short(self, status: str) -> None:
        """End an attempt that did not finish, and bring back any reply that it was to replace."""
        self.status = status
        for name, value in (self.earlier or {}).items():
            setattr(self, name, value)
        self.earlier = None


def chart_key(*people: Person) -> str:
    """Changes when a chart does, which shows that an answer was read from older details."""
    return " ".join(map(_key, people))


def _key(person: Person) -> str:
    birth, options = person.birth, person.options
    values: tuple[Any, ...] = (birth.date, birth.time, birth.lat, birth.lon, birth.utc_offset)
    values += (options.ayanamsa, options.node, options.dasha_year)
    values += options.rarer  # left out at their defaults, so that stored keys still hold
    return hashlib.sha256(" ".join(map(str, values)).encode()).hexdigest()[:16]


class FlaggedReply(models.Model):
    class Source(models.TextChoices):
        GATE = "gate", "Held by the gate"
        REPORT = "report", "Reported by the user"
        MISREAD = "misread", "Not what the user meant"

    KEPT_FOR = dt.timedelta(days=90)

    exchange = models.ForeignKey(Exchange, models.CASCADE, related_name="flags")
    attempt = models.PositiveIntegerField(default=1)
    source = models.CharField(max_length=8, choices=Source)
    question = models.TextField()
    text = models.TextField(blank=True, help_text="What was held back, or what she reported")
    findings = models.JSONField(default=list, blank=True)
    rule = models.CharField(max_length=40, blank=True, help_text="Of the first finding")
    rail = models.CharField(max_length=12, blank=True)
    model = models.CharField(max_length=250, blank=True, help_text="Empty for the reader")
    reviewed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["-created_at"]
        verbose_name_plural = "flagged replies"

    def __str__(self) -> str:
        return f"Flagged reply {self.pk}"


class TurnTrace(models.Model):
    """One attempt at a reply. It holds her words, so it is short-lived and needs a permission."""

    KEPT_FOR = dt.timedelta(days=14)

    exchange = models.ForeignKey(Exchange, models.CASCADE, related_name="traces")
    attempt = models.PositiveIntegerField(default=1)
    reply = models.TextField(blank=True, help_text="As far as this attempt got")
    withheld = models.BooleanField(default=False, help_text="Its words have been taken out")
    status = models.CharField(max_length=12)
    voice = models.CharField(max_length=8, blank=True)
    model = models.CharField(max_length=250, blank=True)
    rail = models.CharField(max_length=12, blank=True)
    flagged = models.BooleanField(default=False)
    total_ms = models.FloatField()
    steps = models.JSONField(default=list)
    calls = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Trace {self.pk}"
