"""The parts of a chart that any page can show. They need static/css/charts.css."""

from typing import Any

from django import template
from django.utils.safestring import mark_safe

from charts import drawing, wording
from charts.graha_table import graha_rows
from charts.person import Person

register = template.Library()


@register.inclusion_tag("charts/_drawing.html")
def kundli_drawing(person: Person, style: str = "north", division: int = 1) -> dict[str, Any]:
    if person.birth.time is None and division != 1:
        return {}
    placed = drawing.placements(person.kundli, division)
    marks = [mark for in_sign in placed.marks.values() for mark in in_sign]
    svg = drawing.draw_placements(placed, style=style or "north", lang=wording.language())
    return {
        # Made of our own names alone, each of them escaped.
        "svg": mark_safe(svg),
        "title": drawing.title(division, wording.words()),
        "timed": placed.lagna is not None,
        "south": style == "south",
        "any_retrograde": any(mark.retrograde for mark in marks),
        "any_uncertain": any(mark.uncertain for mark in marks),
    }


@register.inclusion_tag("charts/_graha_table.html")
def graha_table(person: Person, compact: bool = False) -> dict[str, Any]:
    timed = person.birth.time is not None
    return {"rows": graha_rows(person.kundli), "timed": timed, "compact": compact}


@register.simple_tag
def birth_line(person: Person) -> str:
    return wording.birth_line(person.birth)


@register.simple_tag
def conventions(person: Person) -> str:
    return wording.words().conventions(person.options)
