from django import template
from django.http import HttpRequest

from charts import visitor
from charts.person import Person

register = template.Library()


@register.simple_tag
def visitors_birth(request: HttpRequest) -> Person | None:
    return visitor.BIRTH.read(request)
