"""A birth: the one value that forms, files and typed sentences all end in."""

import datetime as dt
from dataclasses import dataclass

FIRST_YEAR = 1800
LAST_YEAR = 2200
# Manila kept the American date until 1845, nearly 16 hours behind Greenwich.
MAX_OFFSET = dt.timedelta(hours=16)


class InvalidBirth(ValueError):
    """A value that no birth can have. `about` is "date", "time" or "place"."""

    def __init__(self, about: str, message: str) -> None:
        super().__init__(message)
        self.about = about


@dataclass(frozen=True, slots=True)
class Birth:
    date: dt.date  # civil date, Gregorian
    time: dt.time | None  # clock time; None when it is not known
    lat: float  # degrees, north positive
    lon: float  # degrees, east positive
    utc_offset: dt.timedelta  # of that clock, east positive
    place: str = ""
    zone: str = ""  # IANA name, where one is known

    def __post_init__(self) -> None:
        if not FIRST_YEAR <= self.date.year <= LAST_YEAR:
            raise InvalidBirth("date", f"The year must be from {FIRST_YEAR} to {LAST_YEAR}.")
        # Written so that NaN fails too: the ephemeris would accept it silently.
        if not -90 < self.lat < 90:
            raise InvalidBirth("place", "Latitude must be between -90 and 90.")
        if not -180 <= self.lon <= 180:
            raise InvalidBirth("place", "Longitude must be from -180 to 180.")
        if abs(self.utc_offset) > MAX_OFFSET:
            raise InvalidBirth("time", "The offset from UTC must be within 16 hours.")

    @property
    def clock(self) -> dt.timezone:
        return dt.timezone(self.utc_offset)

    @property
    def instant(self) -> dt.datetime | None:
        """The moment of birth on its own clock, or None with no birth time."""
        if self.time is None:
            return None
        return dt.datetime.combine(self.date, self.time, self.clock)

    @property
    def day(self) -> tuple[dt.datetime, dt.datetime]:
        """The first and last second of the civil day of birth."""
        midnight = dt.datetime.combine(self.date, dt.time(), self.clock)
        return midnight, midnight + dt.timedelta(days=1, seconds=-1)


def format_offset(offset: dt.timedelta) -> str:
    """Write an offset as +05:30, with seconds only where it has them."""
    minutes, seconds = divmod(round(abs(offset.total_seconds())), 60)
    sign = "-" if offset < dt.timedelta() else "+"
    text = f"{sign}{minutes // 60:02}:{minutes % 60:02}"
    return f"{text}:{seconds:02}" if seconds else text
