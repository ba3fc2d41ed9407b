from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich.console import RenderableType

from charts.batch import BadRow, Row, birth_of, number_of, run_batch, write_json
from charts.jyotish.kundli import Kundli, cast
from charts.jyotish.mangal import cancels_mutually, mangal
from charts.jyotish.matching import MAXIMUM, Match, match, possible_matches
from charts.jyotish.options import Options
from charts.jyotish.position import Position
from charts.language.wording import Wording
from charts.management import terminal
from charts.management.chart_tables import mangal_rows
from charts.wording import birth_line, either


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
            run_batch(batch, self.stdout, lambda row: _json(_matches_of(row, options)))
            return
        bride, groom = _typed("Bride", births[0], options), _typed("Groom", births[1], options)
        if flags["json"]:
            write_json(self.stdout, _json(possible_matches(bride, groom)))
            return
        console = terminal.console(self.stdout)
        for part in _tables(bride, groom):
            console.print(part)


def _typed(who: str, text: str, options: Options) -> Kundli:
    outcome = terminal.read_typed(text)
    if outcome.birth is None:
        raise CommandError(f"{who}: {terminal.refusal(outcome)}")
    return cast(outcome.birth, options)


def _matches_of(row: Row, options: Options) -> Sequence[Match]:
    given = row.get("input")
    if not isinstance(given, dict):
        raise BadRow("input", '"input" must be an object with bride_moon and groom_moon.')
    if "bride_moon" not in given:
        bride, groom = birth_of(given, "bride"), birth_of(given, "groom")
        if bride and groom:
            return possible_matches(cast(bride, options), cast(groom, options))
    return [match(_moon(given, "bride_moon"), _moon(given, "groom_moon"))]


def _moon(given: Row, key: str) -> Position:
    longitude = number_of(given, key, key)
    if not 0 <= longitude <= 360:
        raise BadRow(key, f'"{key}" must be a longitude from 0 to 360 degrees.')
    return Position(longitude % 360)


def _points(matches: Sequence[Match]) -> dict[str, list[float]]:
    """The scores that each koota could have, lowest first."""
    columns = zip(*(each.kootas for each in matches), strict=True)
    return {column[0].key: sorted({koota.points for koota in column}) for column in columns}


def _exceptions(matches: Sequence[Match]) -> list[str]:
    rules = (rule for rule in matches[0].exceptions if all(rule in m.exceptions for m in matches))
    return [Wording().rule(rule) for rule in rules]


def _json(matches: Sequence[Match]) -> Row:
    lowest, highest = matches[0].total, matches[-1].total
    return {
        "status": "ok",
        "kootas": {key: p[0] if len(p) == 1 else None for key, p in _points(matches).items()},
        "total": lowest if lowest == highest else None,
        "total_range": [lowest, highest],
        "exceptions": _exceptions(matches),
    }


def _range(lowest: float, highest: float) -> str:
    return f"{lowest:g}" if lowest == highest else f"{lowest:g} to {highest:g}"


def _compared(value: str | int) -> str:
    return f"counts {value}" if isinstance(value, int) else Wording().term(value)


def _tables(bride: Kundli, groom: Kundli) -> Iterator[RenderableType]:
    matches = possible_matches(bride, groom)
    yield f"Bride: {birth_line(bride.birth)}\nGroom: {birth_line(groom.birth)}"
    yield Wording().conventions(bride.options) + "\n"
    rows = [
        (
            Wording().term(key),
            either(_compared(each.kootas[index].bride) for each in matches),
            either(_compared(each.kootas[index].groom) for each in matches),
            _range(points[0], points[-1]),
            MAXIMUM[key],
        )
        for index, (key, points) in enumerate(_points(matches).items())
    ]
    total = ("Total", "", "", _range(matches[0].total, matches[-1].total), sum(MAXIMUM.values()))
    yield terminal.table("Ashtakoota", ["Koota", "Bride", "Groom", "Points", "Of"], [*rows, total])
    for exception in _exceptions(matches):
        yield f"Exception: {exception}\n"
    both = zip(mangal_rows(bride), mangal_rows(groom), strict=True)
    yield terminal.table(
        "Mangal dosha", ["From", "Bride", "Groom"], ((*hers, his[1]) for hers, his in both)
    )
    if cancels_mutually(mangal(bride.charts[0]), mangal(groom.charts[0])):
        yield "Both have Mangal dosha from the lagna, which tradition says cancels it."
