"""Filling a message with the names of things."""

import datetime as dt
import re
import string
from collections.abc import Mapping, Sequence
from typing import Any

from charts.jyotish.matching import MAXIMUM
from charts.jyotish.position import Position
from charts.jyotish.rule import Rule
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha, Sign
from charts.language.names import Names, degrees

_NAMED = ("term", "tithi", "karana", "nitya_yoga", "vara", "lunar_month", "level", "varga")


class Wording(Names, string.Formatter):
    """A format names the kind of a value: {house:nth}, {moment:date}.

    A list is joined with "and", or with "or" under {signs:or}. {grahas:is|are} agrees with one.
    {your} and its like speak of `owner`'s chart, or of her own if that is empty.
    """

    def __init__(self, lang: str = "en", clock: dt.tzinfo = dt.UTC, owner: str = "") -> None:
        super().__init__(lang, clock)
        self.owner = owner

    def say(self, key: str, /, **values: object) -> str:
        return self.format(self.messages[key], **values)

    def sentence(self, clause: str) -> str:
        return capitalised(self.say("grammar.sentence", clause=clause))

    def rule(self, rule: Rule) -> str:
        """The working behind a yoga or an exception."""
        return self.say(f"rule.{rule.key}", g=rule.grahas, h=rule.houses, s=rule.signs)

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if key in kwargs:
            return kwargs[str(key)]
        return self.say(f"other.{key}", name=self.owner) if self.owner else self.say(f"own.{key}")

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            count = len(value) if isinstance(value, list | tuple) else value
            return one if count == 1 else many
        if format_spec == "dasha":
            return f"{'-'.join(map(self.term, value))} {self.level(len(value))}"
        if isinstance(value, list | tuple):
            each = format_spec.removesuffix("or")
            parts = (self.format_field(item, each.strip()) for item in value)
            return self.join(dict.fromkeys(parts), "and" if each == format_spec else "or")
        return self.name(value, format_spec)

    def name(self, value: Any, kind: str = "") -> str:
        match value, kind:
            case Graha.SUN | Graha.MOON, "the":
                return self.say("grammar.light", name=self.term(value))
            case "lagna", "the":
                return self.say("grammar.light", name=self.term(value).lower())
            case "lagna", "":
                return self.term(value).lower()
            case Graha(), _:
                return self.term(value)
            case Sign(), _:
                return self.sign(value)
            case Span(int() | str()), _ if kind != "time":
                return self.name(value.value, kind)
            case Position(), _:
                return f"{degrees(value.degree)} {self.sign(value.sign)}"
            case dt.datetime() | dt.time(), "time":
                return self.time(value)
            case _, "month_name" | "weekday":
                return str(getattr(self, kind)(value))
            case dt.date(), _:
                return self.month(value) if kind == "month" else self.date(value)
            case 1, "counted":
                return self.say("grammar.first")
            case _, "nth" | "counted":
                return self.ordinal(value)
            case _, "star":
                return self.nakshatra(value)
            case _, "degrees":
                return degrees(value)
            case _, "maximum":
                return str(MAXIMUM[value])
            case int(), _ if f"names.{kind}" in self.messages:  # a subject's own list, from 1
                return self._listed(kind, value - 1)
        return str(getattr(self, kind)(value)) if kind in _NAMED else format(value, kind)


def say(key: str, lang: str = "en", /, **values: object) -> str:
    """A message that speaks of no chart and dates no instant."""
    return Wording(lang).say(key, **values)


def escaped(text: str) -> str:
    """Someone's own words, made safe to put inside Markdown."""
    return re.sub(r"([\\`*_\[\]|~])", r"\\\1", " ".join(text.split()))


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
