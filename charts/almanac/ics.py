"""The calendar as a file that a phone can import."""

import datetime as dt
import hashlib
from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.almanac.month import Event
from charts.language.wording import Wording
from charts.subjects import dashas
from charts.subjects.sheet import Sheet


def export(sheet: Sheet, events: list[Event]) -> bytes:
    import icalendar  # slow to import, and seldom needed

    place = sheet.setting.place
    assert place is not None
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//AstroAgent//Almanac//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _("Almanac for %(place)s") % {"place": place.name})
    for each in events:
        event = icalendar.Event()
        # The same each time, so that importing again updates an event and does not double it.
        digest = hashlib.sha256(f"{each.key} {each.date}".encode()).hexdigest()
        event.add("uid", f"{digest[:32]}@astroagent")
        event.add("dtstamp", sheet.setting.now)
        event.add("dtstart", each.date)
        event.add("dtend", each.date + dt.timedelta(days=1))
        event.add("summary", each.name)
        event.add("description", "\n".join(filter(None, (each.times, each.why, place.name))))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def dasha_changes(sheet: Sheet, words: Wording, first: dt.date, last: dt.date) -> Iterator[Event]:
    """None without a birth time, which moves these dates by years."""
    for major in dashas.of_life(sheet).sure():
        for period in major.parts():
            if first <= (date := period.start.astimezone(words.clock).date()) <= last:
                lords = period.lords[: 1 if period.lord is major.lord else 2]
                values = {"name": sheet.people[0].name, "dasha": words.format_field(lords, "dasha")}
                yield Event(
                    f"dasha {sheet.people[0].profile_id}",
                    date,
                    _("%(name)s: %(dasha)s begins") % values,
                    "",
                    "",
                    True,
                )
