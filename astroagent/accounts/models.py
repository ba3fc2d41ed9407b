from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    class Country(models.TextChoices):
        INDIA = "IN", _("India")
        AUSTRALIA = "AU", _("Australia")
        CANADA = "CA", _("Canada")
        IRELAND = "IE", _("Ireland")
        UNITED_KINGDOM = "GB", _("United Kingdom")
        UNITED_STATES = "US", _("United States")
        ELSEWHERE = "ZZ", _("Somewhere else")

    class ChartStyle(models.TextChoices):
        NORTH = "north", _("North Indian")
        SOUTH = "south", _("South Indian")

    country = models.CharField(
        _("country you live in"),
        max_length=2,
        choices=Country,
        blank=True,
        help_text=_("Used only to show the right helplines, should you ever need one."),
    )
    language = models.CharField(
        _("language"), max_length=8, choices=[("en", "English"), ("hi", "हिन्दी")], blank=True
    )
    chart_style = models.CharField(
        _("chart style"), max_length=8, choices=ChartStyle, default=ChartStyle.NORTH
    )
    memory_on = models.BooleanField(default=True)

    # Where she lives now, for the day's panchang. It is never taken from a birthplace.
    home_place = models.CharField(max_length=200, blank=True)
    home_lat = models.FloatField(null=True, blank=True)
    home_lon = models.FloatField(null=True, blank=True)
    home_zone = models.CharField(max_length=64, blank=True)
