import datetime as dt
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import swisseph as swe

from charts.jyotish import ephemeris
from charts.jyotish.options import Ayanamsa, Options
from charts.jyotish.terms import Graha

AT = dt.datetime(1995, 8, 14, 4, tzinfo=dt.UTC)


@pytest.fixture
def one_mode_for_all_threads(monkeypatch):
    """As the library is built on macOS and Windows, with a switch of threads after each setting."""
    set_own_mode, shared = swe.set_sid_mode, []

    def set_mode(mode):
        shared.append(mode)
        time.sleep(0.002)

    def in_shared_mode(compute):
        return lambda *arguments: set_own_mode(shared[-1]) or compute(*arguments)

    monkeypatch.setattr(swe, "set_sid_mode", set_mode)
    for name in ("calc_ut", "houses_ex", "get_ayanamsa_ex_ut"):
        monkeypatch.setattr(swe, name, in_shared_mode(getattr(swe, name)))


@pytest.mark.parametrize(
    "compute",
    [
        lambda options: ephemeris.position(Graha.MOON, AT, options),
        lambda options: ephemeris.positions(AT, options),
        lambda options: ephemeris.lagna(AT, 19.076, 72.8777, options),
        lambda options: ephemeris.ayanamsa_deg(AT, options),
    ],
)
def test_charts_cast_at_once_keep_their_own_ayanamsas(one_mode_for_all_threads, compute):
    each = [Options(ayanamsa=ayanamsa) for ayanamsa in Ayanamsa]
    alone = [compute(options) for options in each]
    with ThreadPoolExecutor(len(each)) as threads:
        assert list(threads.map(compute, each)) == alone
