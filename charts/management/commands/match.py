from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone
from django.utils.translation import gettext as _

from charts.batch import BadRow, Row, birth_of, number_of, run_batch, write_json
from charts.jyotish.moons import ToldMoon
from charts.jyotish.options import Options
from charts.jyotish.position import Position
from charts.jyotish.terms import Sign
from charts.language.moons import UnreadableMoon, described, one_moon
from charts.management import terminal
from charts.person import Person
from charts.setting import Setting
from charts.subjects import guru_balam, matching, showing
from charts.subjects.mangal.show import tests
from charts.subjects.matching.show import exceptions, kootas, mangal_dosha, score_json
from charts.subjects.papasamyam import show as papasamyam
from charts.subjects.parts import Card
from charts.subjects.poruthams import show as poruthams
from charts.subjects.sheet import Sheet
from charts.wording import birth_line, words

Side = Person | ToldMoon


class Command(BaseCommand):
    help = "The 36 points and the ten poruthams, from two births or from two stars."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "births", nargs="*", help='the bride, then the groom: a birth, or a star ("Rohini 2")'
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            "--batch",
            metavar="FILE",
            help="JSON Lines with input {bride_moon, groom_moon} in sidereal degrees, or input "
            "{bride, groom}, each a birth or {nakshatra, pada, rasi}; - for stdin",
        )
        terminal.add_conventions(parser, "ayanamsa")

    def handle(self, *args: Any, births: list[str], batch: str | None, **flags: Any) -> None:
        if len(births) != (2 if batch is None else 0):
            raise CommandError(
                "Give the bride's birth or star and the groom's, each in quotes, or --batch."
            )
        setting = Setting(timezone.now(), options=terminal.conventions(flags))
        if batch is not None:
            run_batch(batch, self.stdout, lambda row: _json(_sheet_of(row, setting)))
            return
        sides = {
            _("Bride"): _typed("Bride", births[0], setting.options),
            _("Groom"): _typed("Groom", births[1], setting.options),
        }
        sheet, names = matching.sheet_for(setting, *sides.values()), words(setting.clock)
        if flags["json"]:
            write_json(self.stdout, _json(sheet))
            return
        heading = [
            f"{role}: {birth_line(it.birth) if isinstance(it, Person) else described(it, names)}"
            for role, it in sides.items()
        ]
        cards = [kootas(sheet, names, *sides), exceptions(sheet, names)]
        cards += [poruthams.card(sheet, names), papasamyam.card(sheet, names)]
        cards += [mangal_dosha(sheet, names)] if sheet.people else []
        for role, side in sides.items():
            alone = matching.sheet_for(setting, side)
            parts = [tests(alone, names)] if alone.people else []
            cards.append(
                Card(role, role, "", [*parts, showing.facts(guru_balam.SUBJECT, alone, names)])
            )
        terminal.print_cards(self.stdout, [*heading, names.conventions(setting.options)], cards)


def _typed(who: str, text: str, options: Options) -> Side:
    try:
        return one_moon(text)
    except UnreadableMoon as error:
        # A birth has a year, and may also have a name that is a star's.
        if error.key != "told.unknown" and sum(map(str.isdigit, text)) < 3:
            raise CommandError(f"{who}: {error}") from None
    outcome = terminal.read_typed(text)
    if outcome.birth is None:
        raise CommandError(f"{who}: {terminal.refusal(outcome)}")
    return Person(outcome.birth, options)


def _sheet_of(row: Row, setting: Setting) -> Sheet:
    given = row.get("input")
    if not isinstance(given, dict):
        raise BadRow("input", '"input" must be an object with bride and groom, or their Moons.')
    if "bride_moon" not in given and given.keys() & {"bride", "groom"}:
        sides = (_side(given, key, setting.options) for key in ("bride", "groom"))
        return matching.sheet_for(setting, *sides)
    return Sheet.of_moons(setting, (_moon(given, "bride_moon"),), (_moon(given, "groom_moon"),))


def _side(given: Row, key: str, options: Options) -> Side:
    side = given.get(key)
    if isinstance(side, dict) and "date" not in side and side.keys() & {"nakshatra", "rasi"}:
        return _told(side, key)
    if birth := birth_of(given, key):
        return Person(birth, options)
    raise BadRow(key, f'"{key}" must be a birth, or have a nakshatra or a rasi.')


def _told(side: Row, key: str) -> ToldMoon:
    def number(name: str, most: int, of_moon: str = "") -> int | None:
        if (value := side.get(name)) is None:
            return None
        if isinstance(value, str) and of_moon:
            with suppress(UnreadableMoon):
                named = one_moon(value)
                value = None if named.pada else getattr(named, of_moon)
        if not isinstance(value, int) or isinstance(value, bool) or not 1 <= value <= most:
            either = "a name or " if of_moon else ""
            raise BadRow(key, f'"{name}" must be {either}a whole number from 1 to {most}.')
        return value

    star, sign = number("nakshatra", 27, "nakshatra"), number("rasi", 12, "sign")
    moon = ToldMoon(star, number("pada", 4), Sign(sign) if sign else None)
    if not star and (moon.pada or not sign):
        raise BadRow(key, f'"{key}" needs a nakshatra, or else a rasi with no pada.')
    if not moon.positions:
        raise BadRow(key, "That nakshatra and pada are not in that rasi.")
    return moon


def _moon(given: Row, key: str) -> Position:
    longitude = number_of(given, key, key)
    if not 0 <= longitude <= 360:
        raise BadRow(key, f'"{key}" must be a longitude from 0 to 360 degrees.')
    return Position(longitude % 360)


def _json(sheet: Sheet) -> Row:
    return {"status": "ok", **score_json(sheet), **poruthams.json(sheet), **papasamyam.json(sheet)}
