"""Whether a day suits an occasion, at which hours, and how well for the people concerned."""

import datetime as dt
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from charts.jyotish.almanac import hours, personal, seasons
from charts.jyotish.almanac.days import Day, Site, joined, without
from charts.jyotish.almanac.hours import Direction
from charts.jyotish.almanac.personal import Native
from charts.jyotish.angles import KARANA, MOON_SIGN, STAR, SUN_SIGN, TITHI, YOGA, Angle
from charts.jyotish.panchang import Interval, lunar_month
from charts.jyotish.terms import Sign

LONGEST_SEARCH_DAYS = 731
_SHORTEST = dt.timedelta(minutes=5)
_USABLE = dt.timedelta(minutes=30)
_EMPTY_TITHIS = (4, 9, 14, 19, 24, 29, 30)
_TUESDAY = 2


@dataclass(frozen=True, slots=True)
class Occasion:
    """One table of muhurta.toml."""

    stars: Sequence[int]
    tithis: Sequence[int] = range(1, 31)
    weekdays: Sequence[int] = range(7)
    months: Sequence[int] = range(1, 13)
    sun_signs: Sequence[int] = range(1, 13)
    barred_yogas: Sequence[int] = ()
    barred_karanas: Sequence[int] = ()
    closed: Sequence[str] = ()
    opens_by_hours_after_sunset: float = 24
    by_night: bool = False  # whether its hours after dark are as welcome as those before

    def limits(self) -> Iterator[tuple[str, Angle, set[int]]]:
        """The values of each angle that it bars."""
        tithis = {*self.tithis, *(tithi + 15 for tithi in self.tithis if 2 <= tithi <= 13)}
        yield "sun_sign", SUN_SIGN, set(range(1, 13)) - set(self.sun_signs)
        yield "star", STAR, set(range(1, 28)) - set(self.stars)
        yield "tithi", TITHI, set(range(1, 31)) - tithis
        yield "yoga", YOGA, set(self.barred_yogas)
        yield "karana", KARANA, set(self.barred_karanas)


_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
OCCASIONS = {key: Occasion(**table) for key, table in _TABLES.items()}


@dataclass(frozen=True, slots=True)
class Reason:
    key: str
    value: int = 0
    weight: int = 0  # for the day or against it
    who: str = ""  # the name of the Native that it concerns


@dataclass(frozen=True, slots=True)
class Verdict:
    date: dt.date
    windows: tuple[Interval, ...]  # all the time in which the rules are met; none if it is barred
    hours: tuple[Interval, ...]  # the best of that time, clear of Rahu kalam and Yamaganda
    reasons: tuple[Reason, ...]

    @property
    def told_by(self) -> tuple[object, ...]:
        """What a sentence may rightly give as its date or its time."""
        return self.date, self.windows, self.hours

    @property
    def score(self) -> int:
        return sum(reason.weight for reason in self.reasons)

    @property
    def suits_everyone(self) -> bool:
        return not any(each.key in ("adverse_tara", "chandrashtama") for each in self.reasons)

    @property
    def is_waxing(self) -> bool:
        return any(each.key == "waxing" for each in self.reasons)

    @property
    def is_handy(self) -> bool:
        """Whether it has hours at which the thing can well be done."""
        return not any(each.key in ("night_only", "brief") for each in self.reasons)


@dataclass(frozen=True, slots=True)
class Undertaking:
    occasion: str
    people: tuple[Native, ...] = ()
    towards: Direction | None = None  # of a journey


def search(site: Site, what: Undertaking, first: dt.date, last: dt.date) -> list[Verdict]:
    """The days that meet the occasion's rules, in order."""
    if not 0 <= (last - first).days < LONGEST_SEARCH_DAYS:
        raise ValueError(f"A search runs forwards, over at most {LONGEST_SEARCH_DAYS} days.")
    days = (day for day in site.days(first, last) if not any(_closures(site, what, day)))
    return [verdict for day in days if (verdict := _of_open_day(site, what, day)).windows]


def ranked(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The best first, and the earlier of two that are alike."""
    return sorted(
        verdicts, key=lambda v: (not v.windows, not v.suits_everyone, not v.is_handy, -v.score)
    )


def judge(site: Site, what: Undertaking, date: dt.date) -> Verdict:
    day = site.day(date)
    if closures := tuple(_closures(site, what, day)):
        return Verdict(date, (), (), (*closures, *_for_people(site, what, day.daylight)))
    return _of_open_day(site, what, day)


def _closures(site: Site, what: Undertaking, day: Day) -> Iterator[Reason]:
    """What bars the whole day."""
    occasion = OCCASIONS[what.occasion]
    if not day.has_sun:
        yield Reason("no_sunrise", weight=-3)
    if day.vara not in occasion.weekdays:
        yield Reason("weekday", day.vara, -1)
    if what.towards is hours.disha_shool(day.vara):
        yield Reason("disha_shool", what.towards, -1)
    if (month := lunar_month(day.sunrise, site.options).amanta) not in occasion.months:
        yield Reason("month", month, -3)
    yield from (
        Reason(each, weight=-3) for each in occasion.closed if seasons.holds(each, site, day)
    )


def _of_open_day(site: Site, what: Undertaking, day: Day) -> Verdict:
    occasion, windows = OCCASIONS[what.occasion], [day.whole]
    latest = day.sunset + dt.timedelta(hours=occasion.opens_by_hours_after_sunset)
    for name, angle, barred in occasion.limits():
        spans = angle.between(windows[0].start, windows[-1].end, site.options) if barred else ()
        cuts = [span for span in spans if span.value in barred]
        left = [w for w in without(windows, cuts) if w.length >= _SHORTEST and w.start <= latest]
        if not left:
            cut = next(c for c in cuts if any(window.shared_with(c) for window in windows))
            reason = Reason(name, cut.value, -3 if name == "sun_sign" else -1)
            return Verdict(day.date, (), (), (reason, *_for_people(site, what, day.daylight)))
        windows = left
    tried = (_weighed(site, what, day, windows, part) for part in _parts(site, windows))
    return ranked(list(tried))[0]


def _parts(site: Site, windows: list[Interval]) -> Iterator[list[Interval]]:
    """The windows under each star and sign of the Moon, since each suits people differently."""
    start, end = windows[0].start, windows[-1].end
    for star in STAR.between(start, end, site.options):
        for sign in MOON_SIGN.between(max(start, star.start), min(end, star.end), site.options):
            both = Interval(max(star.start, sign.start), min(star.end, sign.end))
            if part := list(filter(None, (window.shared_with(both) for window in windows))):
                yield part


def _weighed(
    site: Site, what: Undertaking, day: Day, windows: list[Interval], part: list[Interval]
) -> Verdict:
    pauses = hours.pauses(day)
    clear = without(part, [pauses["rahu_kalam"], pauses["yamaganda"]])
    clear = [each for each in clear if each.length >= _USABLE]
    by_day = [w for w in without(clear, [day.night]) if w.length >= _USABLE]
    by_night = OCCASIONS[what.occasion].by_night
    best = (clear if by_night else by_day or clear) or part
    at = best[0].start + best[0].length / 2
    tithi = TITHI.at(at, site.options).value
    reasons = [Reason("good_star", STAR.at(at, site.options).value)]
    if tithi in _EMPTY_TITHIS:
        reasons.append(Reason("strict_tithi", tithi, -1))
    else:
        reasons.append(Reason("waxing", tithi, 1) if tithi <= 15 else Reason("waning", tithi))
    if day.vara == _TUESDAY:
        reasons.append(Reason("strict_weekday", day.vara, -1))
    if not clear:
        reasons.append(Reason("brief", weight=-2))
    elif not (by_day or by_night):
        reasons.append(Reason("night_only", weight=-2))
    elif best[0].start > day.window("dusk").end + _USABLE:
        reasons.append(Reason("late", weight=-2))
    reasons += _for_people(site, what, best[0])
    return Verdict(day.date, tuple(windows), tuple(joined(best)), tuple(reasons))


def _for_people(site: Site, what: Undertaking, during: Interval) -> Iterator[Reason]:
    at = during.start + during.length / 2
    for native in what.people:
        if native.star:
            tara = personal.tara(native.star, STAR.at(at, site.options).value)
            if tara in personal.ADVERSE_TARAS:
                yield Reason("adverse_tara", tara, -2, native.name)
            elif tara != personal.JANMA_TARA:
                yield Reason("good_tara", tara, 2, native.name)
        if native.sign:
            house = Sign(MOON_SIGN.at(at, site.options).value).counted_from(native.sign)
            if house == personal.CHANDRASHTAMA:
                yield Reason("chandrashtama", house, -3, native.name)
            elif house in personal.STRONG_MOON:
                yield Reason("chandra_bala", house, 1, native.name)
