"""The only module that touches the Swiss Ephemeris.

Its sidereal mode is kept for each thread on Linux, where a new thread silently starts on
Fagan-Bradley, 0.88 degrees off. On macOS and Windows all threads share one mode, and the library's
working state too. So every function takes a lock, and sets the mode itself before it computes.
"""

import datetime as dt
import threading
from typing import NamedTuple

import swisseph as swe

from charts.jyotish.options import Ayanamsa, Node, Options
from charts.jyotish.position import Position
from charts.jyotish.terms import PLANETS, Graha

# Moshier's theory needs no data files and is within a few arcseconds of JPL's.
_FLAGS = swe.FLG_MOSEPH | swe.FLG_SIDEREAL | swe.FLG_SPEED
_MODES = {
    Ayanamsa.LAHIRI: swe.SIDM_LAHIRI,
    Ayanamsa.TRUE_CHITRA: swe.SIDM_TRUE_CITRA,
    Ayanamsa.KP: swe.SIDM_KRISHNAMURTI,
    Ayanamsa.RAMAN: swe.SIDM_RAMAN,
    Ayanamsa.YUKTESHWAR: swe.SIDM_YUKTESHWAR,
    Ayanamsa.TRUE_PUSHYA: swe.SIDM_TRUE_PUSHYA,
}
_BODIES = {
    Graha.SUN: swe.SUN,
    Graha.MOON: swe.MOON,
    Graha.MARS: swe.MARS,
    Graha.MERCURY: swe.MERCURY,
    Graha.JUPITER: swe.JUPITER,
    Graha.VENUS: swe.VENUS,
    Graha.SATURN: swe.SATURN,
}
_NODES = {Node.MEAN: swe.MEAN_NODE, Node.TRUE: swe.TRUE_NODE}
_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_EPOCH_JD = 2440587.5
_DAY = dt.timedelta(days=1)
_PRESSURE_HPA, _TEMPERATURE_C = 1013.25, 15
_ECLIPSE_KINDS = {
    swe.ECL_TOTAL | swe.ECL_ANNULAR_TOTAL: "total",
    swe.ECL_ANNULAR: "annular",
    swe.ECL_PARTIAL: "partial",
    swe.ECL_PENUMBRAL: "penumbral",
}
_lock = threading.Lock()


class Contacts(NamedTuple):
    """Of an eclipse."""

    kind: str
    first: dt.datetime
    greatest: dt.datetime
    last: dt.datetime


def _julian_day(instant: dt.datetime) -> float:
    if instant.tzinfo is None:
        raise ValueError("This datetime has no zone. Give it one, such as tzinfo=datetime.UTC.")
    return _EPOCH_JD + (instant - _EPOCH) / _DAY


def _body(day: float, body: int) -> Position:
    values = swe.calc_ut(day, body, _FLAGS)[0]
    return Position(values[0], values[3])


def _opposite(rahu: Position) -> Position:
    return Position((rahu.longitude + 180) % 360, rahu.speed)


def position(graha: Graha, instant: dt.datetime, options: Options) -> Position:
    """The apparent geocentric position of one graha."""
    with _lock:
        swe.set_sid_mode(_MODES[options.ayanamsa])
        found = _body(_julian_day(instant), _BODIES.get(graha, _NODES[options.node]))
        return _opposite(found) if graha is Graha.KETU else found


def positions(instant: dt.datetime, options: Options) -> dict[Graha, Position]:
    with _lock:
        swe.set_sid_mode(_MODES[options.ayanamsa])
        day = _julian_day(instant)
        found = {graha: _body(day, _BODIES[graha]) for graha in PLANETS}
        found[Graha.RAHU] = _body(day, _NODES[options.node])
        found[Graha.KETU] = _opposite(found[Graha.RAHU])
        return found


def lagna(instant: dt.datetime, lat: float, lon: float, options: Options) -> Position:
    with _lock:
        swe.set_sid_mode(_MODES[options.ayanamsa])
        # Whole-sign houses: the default system, Placidus, raises inside the polar circles.
        return Position(swe.houses_ex(_julian_day(instant), lat, lon, b"W", swe.FLG_SIDEREAL)[1][0])


def midheaven(instant: dt.datetime, lat: float, lon: float, options: Options) -> Position:
    with _lock:
        swe.set_sid_mode(_MODES[options.ayanamsa])
        return Position(swe.houses_ex(_julian_day(instant), lat, lon, b"W", swe.FLG_SIDEREAL)[1][1])


def placidus(
    instant: dt.datetime, lat: float, lon: float, options: Options
) -> tuple[Position, ...] | None:
    """The twelve cusps; None inside the polar circles, where some degrees never rise."""
    with _lock:
        swe.set_sid_mode(_MODES[options.ayanamsa])
        try:
            cusps = swe.houses_ex(_julian_day(instant), lat, lon, b"P", swe.FLG_SIDEREAL)[0]
        except swe.Error:
            return None
        return tuple(map(Position, cusps))


def sundial_hours(instant: dt.datetime, lon: float) -> float:
    """Apparent solar time, from 0 at midnight up to 24."""
    with _lock:
        day = _julian_day(instant)
        return float((day + 0.5 + lon / 360 + swe.time_equ(day)) % 1 * 24)


def ayanamsa_deg(instant: dt.datetime, options: Options) -> float:
    """The amount really taken from tropical longitudes, nutation included."""
    with _lock:
        swe.set_sid_mode(_MODES[options.ayanamsa])
        return float(swe.get_ayanamsa_ex_ut(_julian_day(instant), swe.FLG_MOSEPH)[1])


def next_sunrise(after: dt.datetime, lat: float, lon: float) -> dt.datetime | None:
    """When the upper limb next appears, refracted, at sea level; None in polar day or night."""
    return _horizon_crossing(swe.SUN, swe.CALC_RISE, after, lat, lon)


def next_sunset(after: dt.datetime, lat: float, lon: float) -> dt.datetime | None:
    return _horizon_crossing(swe.SUN, swe.CALC_SET, after, lat, lon)


def next_moonrise(after: dt.datetime, lat: float, lon: float) -> dt.datetime | None:
    return _horizon_crossing(swe.MOON, swe.CALC_RISE, after, lat, lon)


def next_moonset(after: dt.datetime, lat: float, lon: float) -> dt.datetime | None:
    return _horizon_crossing(swe.MOON, swe.CALC_SET, after, lat, lon)


def _horizon_crossing(
    body: int, event: int, after: dt.datetime, lat: float, lon: float
) -> dt.datetime | None:
    with _lock:
        status, days = swe.rise_trans(
            _julian_day(after),
            body,
            event,
            (lon, lat, 0),
            _PRESSURE_HPA,
            _TEMPERATURE_C,
            swe.FLG_MOSEPH,
        )
        return _instant(days[0]) if status == 0 else None


def _instant(day: float) -> dt.datetime:
    return _EPOCH + (day - _EPOCH_JD) * _DAY


def next_eclipse(body: Graha, after: dt.datetime) -> Contacts:
    """Of the Sun or the Moon, seen from anywhere. The Moon's penumbra counts only if it is all."""
    with _lock:
        search = swe.sol_eclipse_when_glob if body is Graha.SUN else swe.lun_eclipse_when
        flags, days = search(_julian_day(after), swe.FLG_MOSEPH)
    first, last = days[2:4] if days[2] else days[6:8]
    return Contacts(_eclipse_kind(flags), _instant(first), _instant(days[0]), _instant(last))


def next_solar_eclipse_at(after: dt.datetime, lat: float, lon: float) -> Contacts:
    """The next that a place sees some of. A contact may be with the Sun below the horizon."""
    with _lock:
        flags, days, _ = swe.sol_eclipse_when_loc(_julian_day(after), (lon, lat, 0), swe.FLG_MOSEPH)
    return Contacts(_eclipse_kind(flags), _instant(days[1]), _instant(days[0]), _instant(days[4]))


def is_above_horizon(body: Graha, instant: dt.datetime, lat: float, lon: float) -> bool:
    """Whether it will set before it next rises; near the poles, whether its centre is up."""
    events = (swe.CALC_RISE, swe.CALC_SET)
    rises, sets = (_horizon_crossing(_BODIES[body], each, instant, lat, lon) for each in events)
    if rises and sets:
        return sets < rises
    with _lock:
        day = _julian_day(instant)
        ecliptic = swe.calc_ut(day, _BODIES[body], swe.FLG_MOSEPH)[0][:3]
        seen = swe.azalt(day, swe.ECL2HOR, (lon, lat, 0), _PRESSURE_HPA, _TEMPERATURE_C, ecliptic)
    return bool(seen[2] > 0)


def _eclipse_kind(flags: int) -> str:
    return next(kind for flag, kind in _ECLIPSE_KINDS.items() if flags & flag)
