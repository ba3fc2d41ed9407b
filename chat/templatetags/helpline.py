from django import template
from django.utils import translation
from django.utils.safestring import SafeString

from chat.delivery.refusals import page_language
from chat.delivery.rendering import markdown
from guardrails.care import replies as care

register = template.Library()


@register.simple_tag
def helpline(country: str = "") -> SafeString:
    """One line with numbers to tap. It reads no database, so a page of failure can show it."""
    return markdown(care.helpline_line(page_language(translation.get_language()), country))
