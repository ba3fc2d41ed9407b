"""The parts of a chart that any page can show. They need static/css/charts.css."""

from typing import Any

from django import template
from django.utils import timezone
from django.utils.safestring import mark_safe

from charts import wording
from charts.person import Person
from charts.setting import Setting
from charts.subjects.placements.show import table
from charts.subjects.sheet import Sheet
from charts.subjects.vargas import drawing

register = template.Library()


@register.inclusion_tag("charts/_drawing.html")
def kundli_drawing(person: Person, style: str = "north", division: int = 1) -> dict[str, Any]:
    placed = drawing.placed_in(_sheet(person), division)
    return drawn(placed, style) if placed else {}


@register.inclusion_tag("charts/_drawing.html")
def drawn(placed: drawing.Placements, style: str) -> dict[str, Any]:
    words, marks = wording.words(), [mark for each in placed.marks.values() for mark in each]
    return {
        # Made of our own names alone, each of them escaped.
        "svg": mark_safe(drawing.draw(placed, words, style or "north")),
        "title": placed.title or words.varga(placed.division),
        "timed": placed.lagna is not None,
        "numbers_houses": style == "south" or not placed.has_signs,
        "any_retrograde": any(mark.retrograde for mark in marks),
        "any_uncertain": any(mark.uncertain for mark in marks),
    }


@register.inclusion_tag("placements/table.html")
def graha_table(person: Person, compact: bool = False) -> dict[str, Any]:
    return {"part": table(_sheet(person), wording.words()), "compact": compact}


@register.simple_tag
def birth_line(person: Person) -> str:
    return wording.birth_line(person.birth)


@register.simple_tag
def conventions(person: Person) -> str:
    return wording.words().conventions(person.options)


def _sheet(person: Person) -> Sheet:
    """A birth chart is the same on every clock, so these need no request."""
    return Sheet(Setting(timezone.now()), person)
