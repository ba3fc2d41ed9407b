from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone
from django.utils.translation import gettext as _

from charts.batch import BadRow, Row, birth_of, number_of, run_batch, write_json
from charts.jyotish.birth import Birth
from charts.jyotish.matching import Match
from charts.jyotish.options import Options
from charts.jyotish.position import Position
from charts.management import terminal
from charts.person import Person
from charts.setting import Setting
from charts.subjects import matching
from charts.subjects.mangal.show import tests
from charts.subjects.matching.show import exceptions, kootas, mangal_dosha, score_json
from charts.subjects.parts import Card
from charts.subjects.sheet import Sheet, Value
from charts.wording import birth_line, words


class Command(BaseCommand):
    help = "Score the 36 points of Ashtakoota for two births. An unknown time gives a range."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("births", nargs="*", help="the bride's birth, then the groom's")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            "--batch",
            metavar="FILE",
            help="JSON Lines with input {bride_moon, groom_moon} in sidereal degrees, or input "
            "{bride, groom} with two births; - for stdin",
        )
        terminal.add_conventions(parser, "ayanamsa")

    def handle(self, *args: Any, births: list[str], batch: str | None, **flags: Any) -> None:
        if len(births) != (2 if batch is None else 0):
            raise CommandError(
                "Give the bride's birth and the groom's, each in quotes, or --batch."
            )
        options = terminal.conventions(flags)
        if batch is not None:
            run_batch(batch, self.stdout, lambda row: _json(_match_of(row, options)))
            return
        sheet = _sheet(options, _typed("Bride", births[0]), _typed("Groom", births[1]))
        if flags["json"]:
            write_json(self.stdout, _json(matching.match(sheet)))
            return
        names, sides = words(), dict(zip((_("Bride"), _("Groom")), sheet.people, strict=True))
        heading = [f"{role}: {birth_line(person.birth)}" for role, person in sides.items()]
        cards = [kootas(sheet, names, *sides), exceptions(sheet, names), mangal_dosha(sheet, names)]
        for role, person in sides.items():
            cards.append(Card(role, role, "", [tests(Sheet(sheet.setting, person), names)]))
        terminal.print_cards(self.stdout, [*heading, names.conventions(options)], cards)


def _typed(who: str, text: str) -> Birth:
    outcome = terminal.read_typed(text)
    if outcome.birth is None:
        raise CommandError(f"{who}: {terminal.refusal(outcome)}")
    return outcome.birth


def _sheet(options: Options, bride: Birth, groom: Birth) -> Sheet:
    return Sheet(Setting(timezone.now()), Person(bride, options), Person(groom, options))


def _match_of(row: Row, options: Options) -> Value[Match]:
    given = row.get("input")
    if not isinstance(given, dict):
        raise BadRow("input", '"input" must be an object with bride_moon and groom_moon.')
    if "bride_moon" not in given:
        bride, groom = birth_of(given, "bride"), birth_of(given, "groom")
        if bride and groom:
            return matching.match(_sheet(options, bride, groom))
    return matching.of_moons(_moon(given, "bride_moon"), _moon(given, "groom_moon"))


def _moon(given: Row, key: str) -> Position:
    longitude = number_of(given, key, key)
    if not 0 <= longitude <= 360:
        raise BadRow(key, f'"{key}" must be a longitude from 0 to 360 degrees.')
    return Position(longitude % 360)


def _json(match: Value[Match]) -> Row:
    return {"status": "ok", **score_json(match)}
