import datetime as dt
from argparse import ArgumentParser
from dataclasses import dataclass, replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from charts.batch import (
    MAX_QUESTION,
    BadRow,
    Row,
    birth_json,
    birth_of,
    run_batch,
    text_of,
    write_json,
)
from charts.births.draft import Outcome
from charts.births.place import Place
from charts.gazetteer import places
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR, Birth
from charts.jyotish.options import Options
from charts.management import terminal
from charts.person import Location, Person
from charts.setting import FIRST_DAY, LAST_DAY, Setting
from charts.subjects import showing
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Subject
from charts.wording import birth_line, words


@dataclass(frozen=True, slots=True)
class Asked:
    setting: Setting
    options: Options
    further: tuple[str, ...] = ()
    year: int | None = None

    def __post_init__(self) -> None:
        known = showing.of_a_chart()
        names = {name for each in known.values() for name in (each.key, *each.aliases)}
        for name in (each for each in self.further if each not in names):
            message = f"There is no subject {name[:40]!r}. Choose from {', '.join(known)}."
            raise BadRow("with", message)
        is_year = type(self.year) is int and FIRST_YEAR <= self.year <= LAST_YEAR
        if self.year is not None and not is_year:
            raise BadRow("year", f'"year" must be a whole number from {FIRST_YEAR} to {LAST_YEAR}.')

    def sheets(self, birth: Birth) -> list[tuple[Subject, Sheet]]:
        sheet, wanted = (
            Sheet(self.setting, Person(birth, self.options)),
            {*showing.USUAL, *self.further},
        )
        return [
            (each, sheet if self.year is None else each.in_year(sheet, self.year))
            for each in showing.of_a_chart().values()
            if wanted & {each.key, *each.aliases}
        ]


class Command(BaseCommand):
    help = (
        f"Cast the chart of a birth from {FIRST_YEAR} to {LAST_YEAR}, typed in English, Hinglish "
        f"or Hindi in at most {MAX_QUESTION:,} characters."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("text", nargs="*", help='such as "14 Aug 1995, 9:30am, Mumbai"')
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            "--batch",
            metavar="FILE",
            help="JSON Lines with text, or input {date, time, lat, lon, utc_offset}; - for stdin",
        )
        parser.add_argument(
            "--with",
            action="append",
            default=[],
            metavar="SUBJECT",
            help="add a further subject; repeat it, or list several with commas",
        )
        parser.add_argument("--year", type=int, help="of the birthday that opens the varshaphal")
        parser.add_argument(
            "--on",
            type=dt.date.fromisoformat,
            metavar="DATE",
            help="read transits and periods for this day (YYYY-MM-DD) and not for now",
        )
        parser.add_argument("--place", help="where the prashna chart is cast")
        terminal.add_conventions(parser)

    def handle(self, *args: Any, text: list[str], batch: str | None, **flags: Any) -> None:
        if bool(text) == (batch is not None):
            raise CommandError('Give a birth, such as "14 Aug 1995, 9:30am, Mumbai", or --batch.')
        further = tuple(name.strip() for listed in flags["with"] for name in listed.split(","))
        setting = _setting(flags["on"], flags["place"])
        try:
            asked = Asked(setting, terminal.conventions(flags), further, flags["year"])
        except BadRow as unknown:
            raise CommandError(unknown) from None
        if batch is not None:
            run_batch(batch, self.stdout, lambda row: _answer(row, asked))
            return
        outcome = terminal.read_typed(" ".join(text))
        if flags["json"]:
            write_json(self.stdout, _outcome_json(outcome, asked))
        if outcome.birth is None:
            raise CommandError(terminal.refusal(outcome))
        if not flags["json"]:
            names = words(setting.clock)
            heading = [*outcome.notes, birth_line(outcome.birth), names.conventions(asked.options)]
            cards = (showing.card(*each, names) for each in asked.sheets(outcome.birth))
            terminal.print_cards(self.stdout, heading, filter(None, cards))


def _setting(day: dt.date | None, town: str | None) -> Setting:
    if day and not FIRST_DAY <= day <= LAST_DAY:
        raise CommandError(f"--on must be in the years {FIRST_YEAR} to {LAST_YEAR}.")
    place = None
    if town:
        if not isinstance(found := places().resolve(town[:MAX_QUESTION]), Place):
            raise CommandError("--place must name one town, such as 'Pune, Maharashtra'.")
        place = Location(found.label, found.lat, found.lon, found.zone)
    return Setting(timezone.now(), place).on(day)


def _answer(row: Row, asked: Asked) -> Row:
    own = [] if row.get("with") is None else row["with"]
    if not isinstance(own, list) or not all(isinstance(name, str) for name in own):
        raise BadRow("with", '"with" must be a list of the names of subjects.')
    year = asked.year if row.get("year") is None else row["year"]
    asked = replace(asked, further=(*asked.further, *own), year=year)
    if birth := birth_of(row, "input"):
        return chart_json(birth, asked)
    if "text" not in row:
        raise BadRow("row", 'A row needs "text" or "input".')
    return _outcome_json(terminal.read_typed(text_of(row)), asked)


def chart_json(birth: Birth, asked: Asked) -> Row:
    chart = {key: it for each in asked.sheets(birth) for key, it in showing.json(*each).items()}
    return {"status": "ok", "birth": birth_json(birth), "chart": chart}


def _outcome_json(outcome: Outcome, asked: Asked) -> Row:
    if outcome.birth:
        return {**chart_json(outcome.birth, asked), "notes": outcome.notes}
    return {
        "status": outcome.status,
        "about": outcome.about,
        "message": outcome.message,
        "choices": [choice.label for choice in outcome.choices],
    }
