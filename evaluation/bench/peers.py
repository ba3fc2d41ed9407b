"""The other side of each comparison in `engine`. It imports nothing of ours.

Run as `python -I peers.py NAME`. Each line read is a list of births; each line written has the
CPU time for each birth and the Moon's longitude that was found, to show that the work was done.
"""

import json
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from typing import NamedTuple

DIVISIONS = (2, 3, 4, 7, 9, 10, 12, 16, 20, 24, 27, 30, 40, 45, 60)


class Born(NamedTuple):
    year: int
    month: int
    day: int
    hour: int
    minute: int
    lat: float
    lon: float
    offset_hours: float
    zone: str


Work = Callable[[Born], float]


def bare_calls() -> Work:
    swe = import_module("swisseph")
    flags = swe.FLG_MOSEPH | swe.FLG_SIDEREAL | swe.FLG_SPEED
    bodies = (*range(swe.SUN, swe.SATURN + 1), swe.MEAN_NODE)
    swe.set_sid_mode(swe.SIDM_LAHIRI)

    def work(born: Born) -> float:
        day = swe.julday(*born[:3], born.hour + born.minute / 60 - born.offset_hours)
        found = [swe.calc_ut(day, body, flags) for body in bodies]
        swe.houses_ex(day, born.lat, born.lon, b"W", swe.FLG_SIDEREAL)
        return float(found[swe.MOON][0][0])

    return work


def pyjhora(*, lean: bool) -> Work:
    """Each table by its own call, or by the least work that the library can be made to do."""
    const, utils = import_module("jhora.const"), import_module("jhora.utils")
    const.set_node_mode(False)  # the mean node, as ours; it is read on the next import
    drik = import_module("jhora.panchanga.drik")
    charts = import_module("jhora.horoscope.chart.charts")
    ashtakavarga = import_module("jhora.horoscope.chart.ashtakavarga")
    vimsottari = import_module("jhora.horoscope.dhasa.graha.vimsottari")
    drik.set_ayanamsa_mode("LAHIRI")
    fixed_year = const.DHASA_YEAR_DURATION.MEAN_SIDEREAL_YEAR

    def work(born: Born) -> float:
        # Without an elevation it may look one up online.
        place = drik.Place("", born.lat, born.lon, born.offset_hours, elevation=0)
        day = utils.julian_day_number(drik.Date(*born[:3]), (born.hour, born.minute, 0))
        rasi = charts.rasi_chart(day, place)
        for division in DIVISIONS:
            if lean:
                charts.divisional_positions_from_rasi_positions(rasi, division)
            else:
                charts.divisional_chart(day, place, division)
        vimsottari.get_vimsottari_dhasa_bhukthi(day, place, dhasa_duration_type=fixed_year)
        ashtakavarga.get_ashtaka_varga(utils.get_house_planet_list_from_planet_positions(rasi))
        drik.vaara(day, place)  # which finds the sunrise
        if not lean:  # these find end times too; the bare limbs follow from `rasi`
            for limb in (drik.tithi, drik.nakshatra, drik.yogam, drik.karana):
                limb(day, place)
        sign, degree = dict(rasi)[const.MOON_ID]
        return float(sign * 30 + degree)

    return work


def pyjhora_shadbala() -> Work:
    const, utils = import_module("jhora.const"), import_module("jhora.utils")
    const.set_node_mode(False)
    drik = import_module("jhora.panchanga.drik")
    strength = import_module("jhora.horoscope.chart.strength")
    drik.set_ayanamsa_mode("LAHIRI")

    def work(born: Born) -> float:
        place = drik.Place("", born.lat, born.lon, born.offset_hours, elevation=0)
        day = utils.julian_day_number(drik.Date(*born[:3]), (born.hour, born.minute, 0))
        strength.shad_bala(day, place)
        return float(drik.lunar_longitude(day - born.offset_hours / 24))

    return work


def kerykeion() -> Work:
    """The wheel alone, with our ten points and no aspect lines."""
    library = import_module("kerykeion")
    points = [
        *("Sun", "Moon", "Mercury", "Venus", "Mars", "Jupiter", "Saturn", "Ascendant"),
        *("Mean_North_Lunar_Node", "Mean_South_Lunar_Node"),
    ]

    def work(born: Born) -> float:
        subject = library.AstrologicalSubjectFactory.from_birth_data(
            "Someone",
            *born[:5],
            lat=born.lat,
            lng=born.lon,
            tz_str=born.zone,
            online=False,
            zodiac_type="Sidereal",
            sidereal_mode="LAHIRI",
            houses_system_identifier="W",
            active_points=points,
            calculate_lunar_phase=False,
        )
        data = library.ChartDataFactory.create_natal_chart_data(subject, active_aspects=[])
        library.ChartDrawer(data).generate_wheel_only_svg_string()
        return float(subject.moon.abs_pos)

    return work


PEERS: dict[str, Callable[[], Work]] = {
    "pyswisseph": bare_calls,
    "pyjhora": partial(pyjhora, lean=False),
    "pyjhora-lean": partial(pyjhora, lean=True),
    "pyjhora-shadbala": pyjhora_shadbala,
    "kerykeion": kerykeion,
}


def timed(work: Work, born: Born) -> tuple[float, float]:
    began = time.process_time()
    moon = work(born)
    return (time.process_time() - began) * 1000, moon


def _stay_offline(event: str, _arguments: object) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("A peer may not use the network.")


if __name__ == "__main__":
    sys.addaudithook(_stay_offline)
    answers = sys.stdout
    with redirect_stdout(None):  # the libraries print
        chosen = PEERS[sys.argv[1]]()
        for line in sys.stdin:
            results = [timed(chosen, Born(*values)) for values in json.loads(line)]
            print(json.dumps(results), file=answers, flush=True)
