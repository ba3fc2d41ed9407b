"""Replies as HTML: Markdown, with verified placements marked, then sanitised."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import nh3
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from markdown_it import MarkdownIt

from charts.language.wording import Wording
from charts.subjects.judgement.areas import Lean
from charts.wording import words
from chat.cards.card import Card
from chat.models import Exchange
from chat.voices.model.tools.names import generic_tools
from guardrails.care import helplines

TOOL_LABELS = {
    "geocode_place": _("Found the place"),
    "compute_birth_chart": _("Computed the chart"),
    "get_daily_transits": _("Looked at the day's sky"),
    "knowledge_lookup": _("Consulted the lore"),
    "request_birth_details": _("Asked for birth details"),
    "get_dashas": _("Worked out the dashas"),
    "get_varga": _("Cast a divisional chart"),
    "get_panchang": _("Worked out the panchang"),
    "get_calendar": _("Looked up festivals and fasts"),
    "find_muhurta": _("Weighed the days"),
    "get_yogas": _("Checked the yogas"),
    "get_sade_sati": _("Traced Saturn's passage"),
    "match_charts": _("Compared the two charts"),
    "list_profiles": _("Looked at your profiles"),
}
_CARD_WORDS = ("today", "boxes", "why", "helps", "strains", "from_moon", "method", "tap")

# Entities are off because "P&#105;sces" would show a word that the gate never saw.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(["image", "entity", "reference"])
# Private-use characters carry a mark through Markdown, which would escape a tag.
_OPEN, _CLOSE = 0xE000, "\ue00f"
_PRIVATE = re.compile("[\ue000-\ue00f]")
_MARKED = re.compile("([\ue001-\ue00c])([^\ue000-\ue00f<>]*)\ue00f")
_LOCAL_LINK = re.compile(r"tel:[\d+-]+|(?:/[a-z]+)+/")
_TAGS = "p br hr em strong s code pre blockquote ul ol li h3 table thead tbody tr th td a span"
_CLEANER = nh3.Cleaner(
    tags=set(_TAGS.split()),
    attributes={"a": {"href"}, "ol": {"start"}, "span": {"role", "tabindex", "class", "data-sign"}},
    attribute_filter=lambda tag, name, value: (
        None if name == "href" and not _LOCAL_LINK.fullmatch(value) else value
    ),
    url_schemes={"tel"},
    link_rel=None,
)
_HEADING = re.compile(r"<(/?)h[1-6]>")
# A blank line before unindented text ends a block, so the finished ones are rendered only once.
_BLOCK_END = re.compile(r"\n\n+(?=[^\s\d*+-])")


def markdown(text: str) -> SafeString:
    return _html(_PRIVATE.sub("", text))


def parts_html(parts: Iterable[dict[str, Any]]) -> SafeString:
    return _html("".join(_with_marks(part["text"], part.get("marks", ())) for part in parts))


def render_exchange(
    exchange: Exchange,
    request: HttpRequest | None = None,
    *,
    chart_key: str | None = None,
    is_last: bool = True,
) -> str:
    """`chart_key` is that of the charts now held, to show up answers read from another."""
    context = {
        "exchange": exchange,
        "tools": list(filter(None, map(_tool_label, exchange.tools))),
        "reading": parts_html(part for part in exchange.parts if not part.get("aside")),
        "asides": parts_html(part for part in exchange.parts if part.get("aside")),
        "card": _card(exchange, "chat/_card.html"),
        "outdated": chart_key is not None
        and not set(exchange.chart_key.split()) <= set(chart_key.split()),
        "is_last": is_last,
    }
    return render_to_string("chat/_exchange.html", context, request)


def card_text(exchange: Exchange) -> str:
    return _card(exchange, "chat/_card.md")


def _card(exchange: Exchange, template: str) -> str:
    """In the reply's language. A turn may be found to be one of distress only later."""
    if not exchange.card or exchange.private:
        return ""
    card = Card.from_json(exchange.card)
    wording = Wording(card.lang)
    said = {name: wording.say(f"card.{name}") for name in _CARD_WORDS}
    said |= {str(lean): wording.say(f"judgement.lean.{lean}") for lean in Lean}
    said["lean"] = said.get(card.lean or "", "")
    if card.windows:
        said["windows"] = wording.say(
            "card.windows", windows=card.windows, listed="; ".join(card.windows)
        )
    context = {
        "card": card,
        "card_language": wording.messages["locale.tag"],
        "said": said,
        "reasons": [
            (group.heading, [(why, markdown(why.text)) for why in group.items])
            for group in card.reasons
        ],
    }
    return render_to_string(template, context)


def _tool_label(name: str) -> str:
    if subject := generic_tools().get(name):
        return _("Worked out: %(subject)s") % {"subject": words().say(f"{subject.key}.title")}
    return str(TOOL_LABELS.get(name, ""))


def _with_marks(text: str, marks: Iterable[dict[str, Any]]) -> str:
    text = _PRIVATE.sub(" ", text)
    limit = len(text)
    for mark in sorted(marks, key=lambda mark: -mark["start"]):
        start, end = mark["start"], mark["end"]
        if end <= limit:
            text = f"{text[:start]}{chr(_OPEN + mark['sign'])}{text[start:end]}{_CLOSE}{text[end:]}"
            limit = start
    return text


def _html(source: str) -> SafeString:
    blocks = [source] if "```" in source else _BLOCK_END.split(source)
    return mark_safe("".join(_block_html(block) for block in blocks if block.strip()))


@lru_cache(maxsize=512)
def _block_html(block: str) -> str:
    def button(marked: re.Match[str]) -> str:
        # A span, since a real button cannot wrap across lines.
        attributes = f'class="verified" data-sign="{ord(marked[1]) - _OPEN}"'
        return f'<span role="button" tabindex="0" {attributes}>{marked[2]}</span>'

    html = _MARKED.sub(button, _MARKDOWN.render(helplines.linked(block)))
    return _CLEANER.clean(_HEADING.sub(r"<\1h3>", _PRIVATE.sub("", html)))
