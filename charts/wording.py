"""The Wording for the active language, and a birth as the pages state it."""

import datetime as dt

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from charts.jyotish.birth import Birth, format_offset
from charts.language.messages import LANGUAGES
from charts.language.wording import Wording


def language() -> str:
    code = (get_language() or "").partition("-")[0]
    return code if code in LANGUAGES else "en"


def words(clock: dt.tzinfo = dt.UTC) -> Wording:
    """In the active language. Give `setting.clock` wherever an instant is dated or timed."""
    return Wording(language(), clock)


def coordinates(lat: float, lon: float) -> str:
    return f"{abs(lat):.2f}°{'S' if lat < 0 else 'N'} {abs(lon):.2f}°{'W' if lon < 0 else 'E'}"


def birth_line(birth: Birth) -> str:
    date, place = words().date(birth.date), birth.place or coordinates(birth.lat, birth.lon)
    if birth.time is None:
        return f"{date}, {_('time not known')} · {place}"
    time = words().time(birth.time, seconds=True)
    return f"{date}, {time} (UTC{format_offset(birth.utc_offset)}) · {place}"
