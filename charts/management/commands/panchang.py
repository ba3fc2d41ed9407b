from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand

from charts.almanac import day
from charts.batch import Row, run_batch, write_json
from charts.jyotish.options import Options
from charts.language.wording import Wording, capitalised
from charts.management import sites, terminal
from charts.subjects import hours, panchang
from charts.subjects.hours.telling import moment, stretches
from charts.subjects.parts import Card, Fact, Facts, Text
from charts.subjects.sheet import Sheet

_NO_SUN = "The Sun does not both rise and set here on this day, so it has no periods of daylight."


class Command(BaseCommand):
    help = "A day's almanac, as in: panchang tomorrow Chennai. The default is today in New Delhi."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("words", nargs="*", help="a day and a town")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--batch", metavar="FILE", help="JSON Lines; - is standard input")
        terminal.add_conventions(parser, "ayanamsa")

    def handle(self, *args: Any, words: list[str], batch: str | None, **flags: Any) -> None:
        options = terminal.conventions(flags)
        if batch:
            run_batch(batch, self.stdout, partial(_answer, options))
            return
        setting, when = sites.typed(words, options)
        sheet = Sheet(setting.on(sites.typed_day(when, setting.today)))
        if flags["json"]:
            write_json(self.stdout, _json(sheet))
            return
        assert setting.place is not None
        names, date = Wording("en", setting.clock), sheet.setting.date
        heading = [f"{names.weekday(date)}, {names.date(date)}", setting.place.name]
        heading += day.kept_today(sheet, names)
        terminal.print_cards(self.stdout, heading, [_card(sheet, names), *day.cards(sheet, names)])


def _answer(options: Options, row: Row) -> Row:
    given = sites.given_in(row)
    return _json(Sheet(sites.setting_of(given, options).on(sites.date_of(given, "date"))))


def _json(sheet: Sheet) -> Row:
    note = {} if hours.day(sheet).one.has_sun else {"message": _NO_SUN}
    return {"status": "ok", "day": day.json(sheet), **note}


def _card(sheet: Sheet, names: Wording) -> Card:
    found, facts = panchang.day(sheet).one, []
    for limb, kind in panchang.NAMED_AS.items():
        spans = found.limbs[limb]
        each = (
            f"{names.name(s.value, kind)} until {moment(names, s.end, found.date)}" for s in spans
        )
        facts.append(Fact(limb.title(), "", "\n".join(each)))
    month = Text(names.sentence(panchang.month.entry(sheet).clauses(names)[0]))
    if not hours.day(sheet).one.has_sun:
        return Card("panchang", "Panchang", "", [Facts(facts), month, Text(_NO_SUN)])
    for name in ("sunrise", "sunset"):
        facts.append(Fact(name.title(), "", names.time(getattr(found, name))))
    for name in panchang.PERIODS:
        told = stretches(names, filter(None, [getattr(found, name)]), found.date)
        facts.append(Fact(capitalised(names.term(name)), "", told or "Not used on Wednesdays"))
    facts.append(Fact("Good hours", "", stretches(names, hours.good(sheet).one, found.date)))
    return Card("panchang", "Panchang", "", [Facts(facts), month])
