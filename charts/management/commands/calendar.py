import datetime as dt
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand

from charts.almanac import ics, month
from charts.batch import Row, run_batch, write_json
from charts.jyotish.almanac.observances import CUSTOMS
from charts.jyotish.options import Options
from charts.language.wording import Wording
from charts.management import sites, terminal
from charts.subjects import festivals
from charts.subjects.festivals import telling
from charts.subjects.parts import instant_json
from charts.subjects.sheet import Sheet


class Command(BaseCommand):
    help = (
        "Festivals, fasts and eclipses, as in: calendar March 2027 Toronto. The default is this "
        "month in New Delhi."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="*", help="a month or a year, and a town")
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--json", action="store_true", help="print one JSON object")
        form.add_argument("--ics", action="store_true", help="print an iCalendar file")
        form.add_argument("--batch", metavar="FILE", help="JSON Lines; - is standard input")
        terminal.add_conventions(parser, "ayanamsa")

    def handle(self, *args: Any, words: list[str], batch: str | None, **flags: Any) -> None:
        options = terminal.conventions(flags)
        if batch:
            run_batch(batch, self.stdout, partial(_answer, options))
            return
        setting, when = sites.typed(words, options)
        first, last = sites.typed_span(when, setting.today) or month.month_of(setting.today)
        sheet, names = Sheet(setting), Wording("en", setting.clock)
        if flags["json"]:
            write_json(self.stdout, _json(sheet, first, last))
            return
        events = month.events(sheet, names, first, last)
        if flags["ics"]:
            self.stdout.write(ics.export(sheet, events).decode(), ending="")
            return
        assert setting.place is not None
        rows = ((f"{it.date:%a} {names.short_date(it.date)}", it.name, it.times) for it in events)
        table = terminal.table(setting.place.name, ["Date", "Observance", "Times"], rows)
        terminal.console(self.stdout).print(table)


def _answer(options: Options, row: Row) -> Row:
    given = sites.given_in(row)
    return _json(Sheet(sites.setting_of(given, options)), *sites.year_of(given))


def _json(sheet: Sheet, first: dt.date, last: dt.date) -> Row:
    names = Wording("en", sheet.setting.clock)
    observances = [
        {
            "key": it.observance.key,
            "date": it.date.isoformat(),
            "name": telling.title(telling.name(names, it.observance)),
            "rule": " ".join(telling.rule(names, it.observance)),
            **(
                {"parana": [*map(instant_json, (it.parana.start, it.parana.end))]}
                if it.parana
                else {}
            ),
            **({"moonrise": instant_json(it.moonrise)} if it.moonrise else {}),
        }
        for it in festivals.between(sheet, first, last, tuple(CUSTOMS)).one
    ]
    eclipses = [
        {
            "body": it.body,
            "kind": it.kind,
            "date": it.date.isoformat(),
            "visible": it.seen and [*map(instant_json, (it.seen.start, it.seen.end))],
        }
        for it in festivals.eclipses_between(sheet, first, last).one
    ]
    return {"status": "ok", "observances": observances, "eclipses": eclipses}
