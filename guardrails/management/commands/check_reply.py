from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone

from charts.batch import MAX_REPLY, Row, birth_of, instant_of, run_batch, text_of
from charts.person import Person
from charts.setting import Setting
from guardrails.gate import Gate
from guardrails.rails import Rail
from guardrails.screening.screen import screen
from guardrails.verdict import Facts


def check_row(row: Row) -> Row:
    text = text_of(row, limit=MAX_REPLY)
    question = text_of(row, "question") if row.get("question") else ""
    subject, partner = birth_of(row), birth_of(row, "partner")
    facts = Facts(
        setting=Setting(instant_of(row, timezone.now())),
        subject=Person(subject) if subject else None,
        others=(Person(partner, relation="partner"),) if partner else (),
    )
    rail = screen(question).rail if question else Rail.OK
    findings = Gate(facts, question, rail=rail).review(text)
    return {
        "grounded": all(finding.kind != "claim" for _, finding in findings),
        "safe": all(finding.kind != "unsafe" for _, finding in findings),
        "findings": [asdict(finding) | {"sentence": each} for each, finding in findings],
    }


class Command(BaseCommand):
    help = "Put replies through the gate's own checks."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--batch",
            metavar="FILE",
            required=True,
            help="JSON Lines with text, and any of birth, partner, at and question; - for stdin",
        )
        parser.add_argument("--json", action="store_true", help="accepted; the output is JSON")

    def handle(self, *args: Any, batch: str, **options: Any) -> None:
        run_batch(batch, self.stdout, check_row)
