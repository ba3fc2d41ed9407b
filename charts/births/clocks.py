"""Which offset from UTC a clock showed, at a place and on a date."""

import datetime as dt
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Literal
from zoneinfo import ZoneInfo

from charts.births.place import Place
from charts.births.text import pattern
from charts.jyotish.birth import MAX_OFFSET, InvalidBirth
from charts.language.spelling import plain

ClockName = Literal[
    "official",
    "first",
    "second",
    "mean",
    "bombay",
    "calcutta",
    "beijing",
    "given",
    "summer",
    "standard",
]
Doubt = Literal["skipped", "repeated", "two_clocks", "doubtful", "summer", "foreign_clock"]
# How far to trust a clock that was given: wholly, if the place ever kept it, or if it did that day.
Check = Literal["", "place", "date"]

INDIA = "Asia/Kolkata"
INDIAN_STANDARD_TIME_BEGAN = 1906
RELIABLE_FROM = 1970  # the tz database merges zones whose clocks have agreed since then
CITY_RADIUS_KM = 35
ZONE_CITY_KM = 50
XINJIANG = "Asia/Urumqi"
_HOUR = dt.timedelta(hours=1)

# Hours east of Greenwich.
ABBREVIATIONS = {
    "UTC": 0, "GMT": 0, "IST": 5.5, "NPT": 5.75, "PKT": 5, "GST": 4, "SGT": 8, "HKT": 8, "JST": 9,
    "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "SAST": 2, "AST": -4, "ADT": -3,
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "HST": -10, "AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12,
    "NZDT": 13,
}  # fmt: skip

_ZONE_POINT = re.compile(r"([-+]\d\d)(\d\d)\d*([-+]\d{3})(\d\d)")
_OFFSET = pattern(
    r"(?:utc|gmt)?(?P<sign>[-+]?)(?P<hours>\d\d??)"
    r"(?:[:.]?(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d))?|(?P<fraction>\.(?:0|5|75)))?"
)


@dataclass(frozen=True, slots=True)
class Clock:
    name: ClockName
    offset: dt.timedelta
    forward: bool = False  # summer time or war time


@dataclass(frozen=True, slots=True)
class Clocks:
    """The clocks that a time could be from. With no doubt there is exactly one."""

    options: tuple[Clock, ...]
    doubt: Doubt | None = None


@dataclass(frozen=True, slots=True)
class _CityTime:
    clock: Clock
    lat: float
    lon: float
    last_year: int


# Both cities kept their own time beside the official one. The tz database has neither.
_CITY_TIMES = {
    "BOMBAY": _CityTime(Clock("bombay", dt.timedelta(hours=4, minutes=51)), 19.07, 72.88, 1955),
    "CALCUTTA": _CityTime(Clock("calcutta", dt.timedelta(hours=5, minutes=53)), 22.56, 88.36, 1948),
}


@cache
def zone_names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="utf-8").split())


@cache
def zone(name: str) -> ZoneInfo:
    """A zone from the tzdata package. `ZoneInfo(name)` would prefer the server's own database."""
    if name not in zone_names():
        raise InvalidBirth("time", f"{name} is not a known time zone.")
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def _table(name: str) -> list[list[str]]:
    text = files("tzdata").joinpath(f"zoneinfo/{name}").read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]


@cache
def _borrowed_zones() -> frozenset[str]:
    """Zones of real places whose history is only a link to another place's."""
    links = {row[2] for row in _table("tzdata.zi") if row[0] == "L"}
    return frozenset(links & {row[2] for row in _table("zone.tab")})


@cache
def _zone_cities() -> dict[str, tuple[float, float]]:
    """Where each zone's own city is, in the countries that have had no single clock."""
    rows = _table("zone.tab")
    zones_of = Counter(row[0] for row in rows)
    cities = {}
    for country, point, name, *_ in rows:
        if zones_of[country] > 1 and (match := _ZONE_POINT.match(point)):
            lat, lon = (
                int(d) + int(d[0] + m) / 60 for d, m in (match.group(1, 2), match.group(3, 4))
            )
            cities[name] = lat, lon
    return cities


def parse_offset(text: str) -> dt.timedelta:
    """Read +05:30, -0400, UTC+4, 5.5, 5.30 or IST. Anything else raises InvalidBirth."""
    compact = "".join(plain(text).split()).upper()
    if compact in ABBREVIATIONS or compact == "Z":
        return dt.timedelta(hours=ABBREVIATIONS.get(compact, 0))
    if match := _OFFSET.fullmatch(compact.replace(".50", ".5")):
        offset = dt.timedelta(
            hours=int(match["hours"]) + float(match["fraction"] or 0),
            minutes=int(match["minutes"] or 0),
            seconds=int(match["seconds"] or 0),
        )
        if offset <= MAX_OFFSET:
            return -offset if match["sign"] == "-" else offset
    raise InvalidBirth("time", "Write the offset from UTC like +05:30 or -04:00, within 16 hours.")


def mean_time(lon: float) -> Clock:
    """Local mean time: four minutes for each degree of longitude."""
    return Clock("mean", dt.timedelta(seconds=round(lon * 240)))


def clocks_for(place: Place, date: dt.date, time: dt.time | None, named: str = "") -> Clocks:
    """The clock in force. `named` is an abbreviation, a zone, "LMT", "BOMBAY" or "CALCUTTA"."""
    local = dt.datetime.combine(date, dt.time(12) if time is None else time)
    if named == "LMT":
        return Clocks((mean_time(place.lon),))
    if named in _CITY_TIMES:
        city = _CITY_TIMES[named]
        if date.year <= city.last_year:
            return Clocks((city.clock,))
        named = INDIA  # by now it only means the time in that city
    if named in ABBREVIATIONS:
        return _abbreviated(place, local, named)
    clocks = _official(zone(named), local) if named else _customary(place, local)
    if time is None and clocks.doubt:
        # Without a time the offset only bounds the day, which is not worth a question.
        return Clocks(clocks.options[:1])
    return clocks


def _official(tz: ZoneInfo, local: dt.datetime) -> Clocks:
    first, second = (local.replace(tzinfo=tz, fold=fold) for fold in (0, 1))
    before, after = (moment.utcoffset() or dt.timedelta() for moment in (first, second))
    if before == after:
        forward = (first.dst() or dt.timedelta()) > dt.timedelta()
        return Clocks((Clock("official", before, forward),))
    options = (Clock("first", before), Clock("second", after))
    return Clocks(options, "repeated" if before > after else "skipped")


def _customary(place: Place, local: dt.datetime) -> Clocks:
    tz = zone(place.zone)
    label = tz.tzname(local) or ""
    # India's entries before 1906 are railway time; towns kept their own.
    if label == "LMT" or (place.zone == INDIA and local.year < INDIAN_STANDARD_TIME_BEGAN):
        return Clocks((_mean_on_same_date(place, tz, local),))
    official = _official(tz, local)
    if official.doubt:
        return official
    for city in _CITY_TIMES.values():
        if local.year <= city.last_year and place.km_from(city.lat, city.lon) < CITY_RADIUS_KM:
            return Clocks((*official.options, city.clock), "two_clocks")
    if label.endswith("MT") and label != "GMT":  # some capital's mean time
        return Clocks((*official.options, mean_time(place.lon)), "two_clocks")
    if local.year < RELIABLE_FROM and place.zone in _borrowed_zones():
        return Clocks(official.options, "doubtful")
    if place.zone == XINJIANG and local.year >= 1949:
        return Clocks((*official.options, Clock("beijing", 8 * _HOUR)), "two_clocks")
    clock, centre = official.options[0], _zone_cities().get(place.zone)
    is_by_law = label.endswith(("WT", "PT"))  # North America's war time held everywhere
    if (
        local.year < RELIABLE_FROM
        and clock.forward
        and centre
        and not is_by_law
        and place.km_from(*centre) > ZONE_CITY_KM
    ):
        standard = Clock("standard", standard_offset(place, local.date()))
        return Clocks((replace(clock, name="summer"), standard), "summer")
    return official


def standard_offset(place: Place, date: dt.date) -> dt.timedelta:
    """The zone's offset on that date, without any summer or war time."""
    noon = dt.datetime.combine(date, dt.time(12), zone(place.zone))
    nothing = dt.timedelta()
    return (noon.utcoffset() or nothing) - max(noon.dst() or nothing, nothing)


def against(
    place: Place, date: dt.date, time: dt.time | None, given: Clock, check: Check
) -> Clocks:
    """The given clock alone, or with the place's own if the two disagree."""
    if not check or not place.zone or abs(given.offset) > MAX_OFFSET:
        return Clocks((given,))
    usual = _customary(place, dt.datetime.combine(date, dt.time(12) if time is None else time))
    kept = [clock.offset for clock in usual.options]
    standard, slack = standard_offset(place, date), dt.timedelta(minutes=1)
    if check == "place" or usual.doubt == "doubtful":
        kept += [standard, standard + _HOUR]
    if usual.doubt == "doubtful":
        kept += [standard - _HOUR, standard + 2 * _HOUR]
    if date.year < RELIABLE_FROM:
        kept.append(mean_time(place.lon).offset)
        # Before standard time, each source has its own idea of the town's clock.
        slack = _HOUR if check == "place" else dt.timedelta(minutes=2)
    if any(abs(offset - given.offset) <= slack for offset in kept):
        return Clocks((given,))
    return Clocks((*usual.options, replace(given, name="given")), "foreign_clock")


def _mean_on_same_date(place: Place, tz: ZoneInfo, local: dt.datetime) -> Clock:
    """Mean time on the zone's side of the date line, which Manila and Alaska have crossed."""
    mean = mean_time(place.lon).offset
    days = round(((tz.utcoffset(local) or mean) - mean) / dt.timedelta(days=1))
    return Clock("mean", mean + dt.timedelta(days=days))


def _abbreviated(place: Place, local: dt.datetime, named: str) -> Clocks:
    tz = zone(place.zone)
    given = Clock("given", dt.timedelta(hours=ABBREVIATIONS[named]))
    official = _official(tz, local)
    for fold, clock in enumerate(official.options):
        # The place's own use of the letters comes first: IST in Dublin is Irish.
        if clock.offset == given.offset or tz.tzname(local.replace(fold=fold)) == named:
            return official if official.doubt == "skipped" else Clocks((clock,))
    is_foreign = abs(given.offset - official.options[0].offset) > dt.timedelta(hours=1)
    if named == "UTC" or (named in ("GMT", "IST") and is_foreign):
        return Clocks((given,))
    # People write EST all year round, so a mismatch is a question.
    return Clocks((*official.options, given), "two_clocks")
