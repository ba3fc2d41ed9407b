from argparse import ArgumentParser
from dataclasses import asdict
from importlib import import_module
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand
from rich.console import Console
from rich.table import Table

from charts.batch import write_json
from evaluation.bench.figures import Figure

PARTS = ("engine", "pages", "almanac", "clients", "rails", "fairness", "scale", "streaming")
_VERDICTS = {True: "met", False: "MISSED", None: ""}


class Command(BaseCommand):
    help = "Run the benchmarks of docs/performance.md, each beside its baseline. Takes minutes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
        parser.add_argument("--json", action="store_true", help="write one object")

    def handle(self, *args: Any, only: list[str] | None, json: bool, **options: Any) -> None:
        call_command("prepare")
        figures: list[Figure] = []
        for part in only or PARTS:
            with Console(stderr=True).status(f"Measuring {part}"):
                figures += import_module(f"evaluation.bench.{part}").measure()
        if json:
            rows = [asdict(each) | {"ratio": each.ratio, "met": each.met} for each in figures]
            write_json(self.stdout, {"figures": rows})
        else:
            table = Table("Measure", "Ours", "Baseline", "Ratio", "Target", "")
            for figure in figures:
                table.add_row(*_cells(figure))
            Console().print(table)


def _cells(figure: Figure) -> tuple[str, ...]:
    def amount(value: float) -> str:
        return f"{value:,.0f} {figure.unit}" if value >= 100 else f"{value:.3g} {figure.unit}"

    baseline = "not measured" if figure.baseline is None else amount(figure.baseline)
    target = f"{figure.at_most_ratio:g}x" if figure.at_most_ratio else ""
    return (
        figure.name,
        amount(figure.value),
        f"{figure.baseline_name}: {baseline}" if figure.baseline_name else "",
        "" if figure.ratio is None else f"{figure.ratio:.2f}x",
        target if figure.at_most is None else amount(figure.at_most),
        _VERDICTS[figure.met],
    )
