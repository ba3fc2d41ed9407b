"""What the commands share: their flags for conventions, typed births and tables."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any, cast

from django.core.management.base import CommandError, OutputWrapper
from django.utils import timezone
from django.utils.translation import gettext as _
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table

from charts.batch import MAX_QUESTION
from charts.births.draft import Outcome
from charts.births.reader import read_birth
from charts.gazetteer import places
from charts.jyotish.options import DEFAULTS, Ayanamsa, Bindus, DashaYear, Karakas, Node, Options
from charts.setting import latest_date
from charts.subjects import parts
from charts.subjects.parts import Card, Cell, Fact, Facts, Part, Stretch, Stretches, Text

_CONVENTIONS = {
    "ayanamsa": Ayanamsa,
    "node": Node,
    "dasha_year": DashaYear,
    "karakas": Karakas,
    "bindus": Bindus,
}


def add_conventions(parser: ArgumentParser, *names: str) -> None:
    for name in names or _CONVENTIONS:
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            choices=[choice.value for choice in _CONVENTIONS[name]],
            default=getattr(DEFAULTS, name).value,
            help="default: %(default)s",
        )


def conventions(flags: Mapping[str, Any]) -> Options:
    chosen: dict[str, Any] = {
        name: kind(flags[name]) for name, kind in _CONVENTIONS.items() if name in flags
    }
    return Options(**chosen)


def read_typed(text: str) -> Outcome:
    if len(text) > MAX_QUESTION:
        raise CommandError(f"That has {len(text):,} characters; the limit is {MAX_QUESTION:,}.")
    return read_birth(text, places(), today=latest_date(timezone.now()))


def refusal(outcome: Outcome) -> str:
    """One line: what is wrong with a typed birth, and how it could be put instead."""
    labels = " | ".join(choice.label for choice in outcome.choices)
    return " ".join(f"{outcome.message} {f'[{labels}]' if labels else ''}".split())


def console(out: OutputWrapper) -> Console:
    out.ending = ""
    if hasattr(out, "reconfigure"):  # a terminal with no Devanagari shows "?" and carries on
        out.reconfigure(errors="replace")
    # Without markup, a name such as "[red]" is printed as it stands.
    return Console(file=cast(IO[str], out), markup=False, emoji=False, highlight=False)


def table(title: str, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    grid = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for heading in headings:
        grid.add_column(heading, overflow="fold")
    grid.show_header = bool(grid.columns)
    for row in rows:
        grid.add_row(*("" if cell is None else str(cell) for cell in row))
    return grid


def print_cards(out: OutputWrapper, heading: Iterable[str], cards: Iterable[Card]) -> None:
    printer = console(out)
    printer.print(*heading, "", sep="\n")
    for card in cards:
        printer.print(f"{card.title}: {card.gloss}" if card.gloss else card.title, style="bold")
        printer.print(*filter(None, map(_plain, card.parts)), "", sep="\n")


def _plain(part: Part) -> RenderableType | None:
    match part:
        case Text():
            return f"{part.badge}: {part.text}" if part.badge else part.text
        case parts.Table():
            return table("", map(str, part.headings), part.rows)
        case Facts():
            return table("", (), map(_fact, part.facts))
        case Stretches():
            return table(part.folded_under, (), _stretches(part.periods))
    return None


def _fact(fact: Fact) -> tuple[object, ...]:
    detail = f"{fact.badge}: {fact.detail}" if fact.badge else fact.detail
    return Cell(fact.term, fact.meaning), f"{fact.value}\n{detail}".strip()


def _stretches(periods: Iterable[Stretch], indent: str = "") -> Iterator[tuple[str, ...]]:
    """Those running now are opened, as on the page."""
    for each in periods:
        yield indent + each.name, each.dates, _("now") if each.current else ""
        yield from _stretches(each.parts if each.current else (), indent + "  ")
