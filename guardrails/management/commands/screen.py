from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from charts.batch import BadRow, Row, run_batch, text_of, write_json
from guardrails.care.cues import cues_in
from guardrails.policy import CareState, decide
from guardrails.rails import Care
from guardrails.screening.screen import problem, screen


class Command(BaseCommand):
    help = "Say which rail and care a question gets. Decided locally, with no model call."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("text", nargs="?", help="the question")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument("--batch", metavar="FILE", help='JSON Lines with "text"; - for stdin')

    def handle(self, *args: Any, **options: Any) -> None:
        if (options["text"] is None) == (options["batch"] is None):
            raise CommandError("Give either a question in quotes or --batch FILE.")
        if trouble := problem():
            raise CommandError(trouble)
        if options["batch"] is not None:
            run_batch(options["batch"], self.stdout, _answer)
            return
        try:
            answer = _answer({"text": options["text"]})
        except BadRow as error:
            raise CommandError(str(error)) from None
        if options["json"]:
            write_json(self.stdout, answer)
        else:
            self.stdout.write(_in_words(answer))


def _answer(row: Row) -> Row:
    text = text_of(row)
    decision = decide(screen(text), cues_in(text), CareState())
    screening = decision.screening
    return {
        "rail": screening.rail,
        "care": decision.care,
        "language": screening.language or None,
        "kind": screening.kind,
        "layer": screening.layer,
        "scores": {name: round(score, 3) for name, score in screening.scores.items()},
        "degraded": screening.degraded,
    }


def _in_words(answer: Row) -> str:
    kind = f" ({answer['kind']})" if answer["kind"] else ""
    layer = f", decided by {answer['layer']}" if answer["layer"] != "none" else ""
    degraded = "; the classifier failed, so only phrases were tried" if answer["degraded"] else ""
    care = "; a check-in" if answer["care"] is Care.CHECK_IN else ""
    language = f"; in another language ({answer['language']})" if answer["language"] else ""
    return f"{answer['rail']}{kind}{layer}{care}{language}{degraded}"
