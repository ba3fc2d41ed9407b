"""What the commands share: their flags for conventions, typed births and tables."""

import datetime as dt
from argparse import ArgumentParser
from collections.abc import Iterable, Mapping
from typing import IO, Any, cast

from django.core.management.base import CommandError, OutputWrapper
from django.utils import timezone
from rich import box
from rich.console import Console
from rich.table import Table

from charts.batch import MAX_QUESTION
from charts.births.draft import Outcome
from charts.births.reader import read_birth
from charts.gazetteer import places
from charts.jyotish.options import DEFAULTS, Ayanamsa, DashaYear, Node, Options
from charts.setting import latest_date

_CONVENTIONS = {"ayanamsa": Ayanamsa, "node": Node, "dasha_year": DashaYear}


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
    # Bytes that are not text reach a command as lone surrogates, which SQLite refuses.
    return read_birth(
        text.encode(errors="replace").decode(), places(), today=latest_date(timezone.now())
    )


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
    for row in rows:
        grid.add_row(*("" if cell is None else str(cell) for cell in row))
    return grid


def clock(instant: dt.datetime, zone: dt.tzinfo) -> str:
    local = instant.astimezone(zone)
    return f"{local.day} {local:%b %Y %H:%M}"
