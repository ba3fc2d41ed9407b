import datetime as dt
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from charts.almanac.forms import USUAL_SEARCH
from charts.batch import BadRow, Row, birth_of, run_batch, write_json
from charts.jyotish.almanac.hours import Direction
from charts.jyotish.almanac.muhurta import (
    LONGEST_SEARCH_DAYS,
    OCCASIONS,
    Undertaking,
    Verdict,
    ranked,
)
from charts.jyotish.almanac.personal import Native
from charts.jyotish.birth import Birth
from charts.jyotish.options import Options
from charts.language.wording import Wording
from charts.management import sites, terminal
from charts.person import Person
from charts.subjects import muhurta
from charts.subjects.muhurta import telling
from charts.subjects.parts import instant_json
from charts.subjects.sheet import Sheet

MOST_PEOPLE = 8
_DIRECTIONS = {each.name.lower(): each for each in Direction}
_OCCASIONS = (
    f"The occasion must be one of {', '.join(OCCASIONS)}. No day is chosen for surgery, a "
    "delivery, a court date or an investment."
)


class Command(BaseCommand):
    help = (
        "Good days for an occasion, the best first, as in: muhurta marriage May 2027 Pune. The "
        "default is the next 90 days in New Delhi, and a search covers at most two years."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("occasion", nargs="?", help=", ".join(OCCASIONS))
        parser.add_argument("words", nargs="*", help="a month or a year, and a town")
        parser.add_argument("--from", dest="first", metavar="DATE")
        parser.add_argument("--to", dest="last", metavar="DATE")
        parser.add_argument("--on", action="append", metavar="DATE", help="judge it; may repeat")
        parser.add_argument("--birth", action="append", help="of someone concerned; may repeat")
        parser.add_argument("--towards", choices=_DIRECTIONS, help="for travel")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--batch", metavar="FILE", help="JSON Lines; - is standard input")
        terminal.add_conventions(parser, "ayanamsa")

    def handle(self, *args: Any, occasion: str | None, batch: str | None, **flags: Any) -> None:
        options = terminal.conventions(flags)
        if batch:
            run_batch(batch, self.stdout, partial(_answer, options))
            return
        if (occasion := (occasion or "").lower().replace("-", "_")) not in OCCASIONS:
            raise CommandError(_OCCASIONS)
        setting, when = sites.typed(flags["words"], options)
        sheet, names, today = Sheet(setting), Wording("en", setting.clock), setting.today
        people = _natives([_typed_birth(text) for text in flags["birth"] or ()], options)
        what = Undertaking(occasion, people, _DIRECTIONS.get(flags["towards"]))
        if flags["on"]:
            dates = (sites.typed_day([text], today) for text in flags["on"])
            found = ranked([muhurta.judged(sheet, what, date).one for date in dates])
        else:
            found = list(muhurta.found(sheet, what, *_span(when, flags, today)).one)
        if flags["json"]:
            write_json(self.stdout, _json(found, names))
            return
        assert setting.place is not None
        title = f"For {names.say(f'muhurta.occasion.{occasion}')}, in {setting.place.name}"
        rows = (
            (
                f"{it.date:%a} {names.short_date(it.date)}",
                telling.hours(names, it) or names.say("muhurta.grade.barred"),
                telling.reasons(names, it),
            )
            for it in found
        )
        table = terminal.table(title, ["Date", "Hours", "Why"], rows)
        terminal.console(self.stdout).print(table if found else f"{title}: no day in that span.")


def _span(when: list[str], flags: Row, today: dt.date) -> tuple[dt.date, dt.date]:
    typed = sites.typed_span(when, today)
    first = sites.typed_day([flags["first"]], today) if flags["first"] else (typed or [today])[0]
    last = typed[1] if typed else first + USUAL_SEARCH
    last = sites.typed_day([flags["last"]], today) if flags["last"] else last
    if problem := _fault(first, last):
        raise CommandError(problem)
    return first, last


def _fault(first: dt.date, last: dt.date) -> str:
    if last < first:
        return f"The span ends on {last}, before it starts on {first}."
    is_long = (last - first).days >= LONGEST_SEARCH_DAYS
    return f"A search covers at most {LONGEST_SEARCH_DAYS} days." if is_long else ""


def _typed_birth(text: str) -> Birth:
    if (outcome := terminal.read_typed(text)).birth is None:
        raise CommandError(terminal.refusal(outcome))
    return outcome.birth


def _natives(births: list[Birth], options: Options) -> tuple[Native, ...]:
    people = enumerate((Person(birth, options) for birth in births), 1)
    return tuple(muhurta.native(person, f"person {number}") for number, person in people)


def _answer(options: Options, row: Row) -> Row:
    given = sites.given_in(row)
    if not isinstance(occasion := given.get("occasion"), str) or occasion not in OCCASIONS:
        raise BadRow("occasion", _OCCASIONS)
    if not isinstance(listed := given.get("births") or [], list) or len(listed) > MOST_PEOPLE:
        raise BadRow("births", f'"births" must be a list of at most {MOST_PEOPLE} births.')
    if given.get("towards") not in (None, *_DIRECTIONS):
        raise BadRow("towards", f'"towards" must be one of {", ".join(_DIRECTIONS)}.')
    if "from" in given or "to" in given:
        first, last = sites.date_of(given, "from"), sites.date_of(given, "to")
    else:
        first, last = sites.year_of(given)
    if problem := _fault(first, last):
        raise BadRow("to", problem)
    births = [birth for each in listed if (birth := birth_of({"births": each}, "births"))]
    what = Undertaking(
        occasion, _natives(births, options), _DIRECTIONS.get(given.get("towards", ""))
    )
    sheet = Sheet(sites.setting_of(given, options))
    found = muhurta.found(sheet, what, first, last).one
    return _json(list(found), Wording("en", sheet.setting.clock))


def _json(found: list[Verdict], names: Wording) -> Row:
    """`days` leaves out those that go against one of the people; `ranked` has all, with reasons."""
    return {
        "status": "ok",
        "days": sorted(it.date.isoformat() for it in found if it.windows and it.suits_everyone),
        "ranked": [
            {
                "date": it.date.isoformat(),
                "grade": telling.grade(it),
                "hours": [[instant_json(each.start), instant_json(each.end)] for each in it.hours],
                "reasons": [telling.reason(names, each) for each in it.reasons],
            }
            for it in found
        ],
    }
