import datetime as dt
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from charts.batch import write_json
from charts.births.dates import parse_date
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR, InvalidBirth
from charts.jyotish.transits import Change, Transit, transits
from charts.language.wording import Wording
from charts.management import terminal
from charts.subjects.parts import instant_json

USUAL_SPAN = dt.timedelta(days=90)
_VERBS = {
    Change.INGRESS: "enters",
    Change.STATION_RETROGRADE: "turns retrograde in",
    Change.STATION_DIRECT: "turns direct in",
}


class Command(BaseCommand):
    help = (
        "List every ingress and station, the Moon's left out, between two dates (in UTC, both "
        f"included) from {FIRST_YEAR} to {LAST_YEAR}."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--from", dest="first", metavar="DATE", help="default: today")
        parser.add_argument("--to", dest="last", metavar="DATE", help="default: 90 days on")
        parser.add_argument("--json", action="store_true", help="print one JSON line an event")
        terminal.add_conventions(parser, "ayanamsa", "node")

    def handle(self, *args: Any, first: str | None, last: str | None, **flags: Any) -> None:
        start = _midnight(timezone.now().date() if first is None else _date("--from", first))
        end = start + USUAL_SPAN if last is None else _midnight(_date("--to", last))
        if end < start:
            raise CommandError(f"--to {end.date()} is before --from {start.date()}.")
        options = terminal.conventions(flags)
        found = transits(start, end + dt.timedelta(days=1), options=options)
        if flags["json"]:
            for each in found:
                write_json(self.stdout, _json(each))
            return
        rows = ((_when(each.instant), _in_words(each)) for each in found)
        title = f"{Wording().term(options.ayanamsa)} ayanamsa, {Wording().term(options.node)}"
        terminal.console(self.stdout).print(terminal.table(title, ["UTC", "Event"], rows))


def _date(flag: str, text: str) -> dt.date:
    try:
        date = parse_date(text)
    except InvalidBirth as error:
        raise CommandError(f"{flag}: {error}") from None
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise CommandError(f"{flag}: The year must be from {FIRST_YEAR} to {LAST_YEAR}.")
    return date


def _midnight(date: dt.date) -> dt.datetime:
    return dt.datetime.combine(date, dt.time(), dt.UTC)


def _json(transit: Transit) -> dict[str, Any]:
    return {
        "graha": transit.graha,
        "event": transit.change,
        "sign": transit.sign,
        "utc": instant_json(transit.instant),
    }


def _when(instant: dt.datetime) -> str:
    return f"{Wording().short_date(instant)} {instant:%H:%M}"


def _in_words(transit: Transit) -> str:
    return (
        f"{Wording().term(transit.graha)} {_VERBS[transit.change]} {Wording().sign(transit.sign)}"
    )
