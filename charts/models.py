from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from astroagent.accounts.models import User
from charts.jyotish.birth import Birth
from charts.jyotish.options import DEFAULTS, Ayanamsa, Bindus, DashaYear, Karakas, Node, Options
from charts.person import Location, Person
from charts.profiles import index


class ProfileQuerySet(models.QuerySet["Profile"]):
    def owned_by(self, user: User | int) -> Self:
        return self.filter(owner=user)

    def visible_to(self, user: User | int) -> Self:
        """Her own, and those shared with her to read."""
        shared = Profile.shared_with.through.objects.filter(user=user).values("profile")
        return self.filter(models.Q(owner=user) | models.Q(pk__in=shared))

    def same_as(self, profile: "Profile") -> list["Profile"]:
        """Those with this one's name, birth and conventions."""
        near = self.filter(name=profile.name, date=profile.date)
        return [p for p in near if (p.birth, p.options) == (profile.birth, profile.options)]

    def bulk_create(self, objs: Iterable["Profile"], *args: Any, **kwargs: Any) -> list["Profile"]:
        profiles = list(objs)
        for profile in profiles:
            profile.fill_index()
        return super().bulk_create(profiles, *args, **kwargs)

    def in_order_for(self, user: User) -> Self:
        """Herself, and then by name."""
        herself = models.ExpressionWrapper(
            models.Q(owner=user, is_self=True), models.BooleanField()
        )
        return self.order_by(herself.desc(), Lower("name"), "pk")


class Profile(models.Model):
    """A saved birth. The offset is stored, so a later tz database cannot move the chart."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="profiles")
    shared_with = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="shared_profiles", blank=True
    )
    name = models.CharField(_("name"), max_length=100)
    notes = models.TextField(_("private notes"), max_length=10_000, blank=True)
    is_self = models.BooleanField(default=False, help_text="The owner's own birth")

    date = models.DateField()
    time = models.TimeField(null=True, blank=True)
    lat = models.FloatField()
    lon = models.FloatField()
    utc_offset = models.DurationField()
    place = models.CharField(max_length=200, blank=True)
    zone = models.CharField(max_length=64, blank=True)

    ayanamsa = models.CharField(max_length=16, default=DEFAULTS.ayanamsa.value)
    node = models.CharField(max_length=16, default=DEFAULTS.node.value)
    dasha_year = models.CharField(max_length=16, default=DEFAULTS.dasha_year.value)
    karakas = models.CharField(max_length=16, default=DEFAULTS.karakas.value)
    bindus = models.CharField(max_length=16, default=DEFAULTS.bindus.value)

    # A digest of the row that it was imported from, whose questions are then not asked again.
    source_key = models.CharField(max_length=32, blank=True, editable=False)

    # For searching alone, as charts/profiles/index.py has them.
    found_by = models.TextField(default="", editable=False)
    found_by_notes = models.TextField(default="", editable=False)
    features = models.TextField(default="", editable=False)
    dasha_least = models.FloatField(default=0, editable=False)
    dasha_most = models.FloatField(default=0, editable=False)

    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = ProfileQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        indexes = [models.Index(fields=["owner", "name"])]
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=models.Q(is_self=True), name="one_self_per_owner"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, update_fields: Collection[str] | None = None, **how: Any) -> None:  # type: ignore[override]
        filled = self.fill_index(update_fields)
        fields = None if update_fields is None else [*update_fields, *filled]
        super().save(*args, update_fields=fields, **how)

    def get_absolute_url(self) -> str:
        return reverse("charts:profile", args=[self.pk])

    def fill_index(self, changed: Collection[str] | None = None) -> list[str]:
        """Returns the columns that it has set."""
        columns = index.columns(self, self.birth, self.options, changed)
        for name, value in columns.items():
            setattr(self, name, value)
        return list(columns)

    @property
    def birth(self) -> Birth:
        return Birth(
            self.date, self.time, self.lat, self.lon, self.utc_offset, self.place, self.zone
        )

    @birth.setter
    def birth(self, birth: Birth) -> None:
        self.date, self.time, self.utc_offset = birth.date, birth.time, birth.utc_offset
        self.lat, self.lon, self.place, self.zone = birth.lat, birth.lon, birth.place, birth.zone

    @property
    def options(self) -> Options:
        return Options(
            Ayanamsa(self.ayanamsa),
            Node(self.node),
            DashaYear(self.dasha_year),
            Karakas(self.karakas),
            Bindus(self.bindus),
        )

    @options.setter
    def options(self, options: Options) -> None:
        self.ayanamsa, self.node = options.ayanamsa.value, options.node.value
        self.dasha_year = options.dasha_year.value
        self.karakas, self.bindus = options.karakas.value, options.bindus.value

    @property
    def person(self) -> Person:
        return Person(self.birth, self.options, self.name, profile_id=self.pk)

    def as_known_to(self, user: User) -> Person:
        """Someone else, unless it is the one that she has marked as her own."""
        is_hers = self.is_self and self.owner_id == user.pk
        return replace(self.person, relation="" if is_hers else "someone")


def home_of(user: User) -> Location | None:
    if user.home_lat is None or user.home_lon is None:
        return None
    return Location(user.home_place, user.home_lat, user.home_lon, user.home_zone)
