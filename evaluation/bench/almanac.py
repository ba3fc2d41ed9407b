"""What the month page and a year's muhurta search cost when nothing is cached."""

import datetime as dt
import statistics
from collections.abc import Iterator
from itertools import count
from zoneinfo import ZoneInfo

from django.contrib.auth import get_user_model
from django.db import transaction
from django.test import RequestFactory
from django.urls import resolve, reverse

from charts.jyotish.almanac import muhurta
from charts.jyotish.almanac.days import DAY, Site
from charts.jyotish.almanac.personal import Native
from charts.jyotish.birth import Birth
from charts.jyotish.panchang import panchang
from charts.jyotish.terms import Sign
from charts.models import Profile
from evaluation.bench.figures import Figure, cpu_ms

_SITE = Site(18.52, 73.86, ZoneInfo("Asia/Kolkata"))
_BIRTH = Birth(dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, dt.timedelta(hours=5.5))
_COUPLE = (Native(26, Sign.PISCES), Native(4, Sign.TAURUS))
_SEARCHES = 5


def measure() -> Iterator[Figure]:
    # No year is used twice, or next to another, so that no cache can help.
    years = count(1950, 3)
    months = [(next(years), month) for month in range(1, 13)]
    cold, warm = _month_pages([(next(years), 1), *months])
    yield Figure(
        "A month page, cold, slowest", max(cold), "ms", max(warm), "shown again", at_most=150
    )

    plain = statistics.median(cpu_ms(_panchangs, [next(years) for _ in range(_SEARCHES)]))
    slowest = max(cpu_ms(_search, [next(years) for _ in range(_SEARCHES)]))
    name = "A year of wedding days for two, cold, slowest"
    yield Figure(name, slowest, "ms", plain, "that many panchangs", at_most=500)


def _month_pages(months: list[tuple[int, int]]) -> tuple[list[float], list[float]]:
    """The first only loads the templates."""
    with transaction.atomic():
        user = get_user_model().objects.create(
            username="bench-almanac",
            home_place="Pune",
            home_lat=_SITE.lat,
            home_lon=_SITE.lon,
            home_zone=str(_SITE.clock),
        )
        profile = Profile(owner=user, name="Asha")
        profile.birth = _BIRTH
        profile.save()

        def show(asked: tuple[int, int]) -> None:
            query = dict(zip(("year", "month"), asked, strict=True))
            request = RequestFactory(headers={"host": "localhost"}).get(
                reverse("charts:calendar"), query
            )
            request.user = user
            request.resolver_match = match = resolve(request.path)
            match.func(request)

        show(months[0])
        times = [cpu_ms(show, [month, month]) for month in months[1:]]
        transaction.set_rollback(True)
    return [cold for cold, _ in times], [warm for _, warm in times]


def _search(year: int) -> None:
    what = muhurta.Undertaking("marriage", _COUPLE)
    muhurta.ranked(muhurta.search(_SITE, what, dt.date(year, 1, 1), dt.date(year, 12, 31)))


def _panchangs(year: int) -> None:
    for step in range(365):
        panchang(dt.date(year, 1, 1) + DAY * step, _SITE.lat, _SITE.lon, _SITE.clock)
