"""The reader's sentences, from data/copy, filled with the names of things."""

import datetime as dt
import re
import string
import tomllib
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

from charts.jyotish.rule import Rule
from charts.jyotish.terms import Graha, Sign
from charts.names import degrees, names
from chat.lore.library import nakshatra_key, passage, passages, sign_key
from chat.voices.reader.words import DATA

_MARKDOWN = re.compile(r"([\\`*_{}\[\]()<>#+!|~&:@=$-])")


class Wording(string.Formatter):
    """Fills a sentence. A format names the kind of a value: {house:nth}, {moment:date}.

    A list is joined with "and", or with "or" under {signs:or}. {grahas:is|are} agrees with one.
    """

    def __init__(
        self, lang: str, clock: dt.tzinfo = dt.UTC, times_said: Mapping[str, int] | None = None
    ) -> None:
        self.lang = lang
        self.clock = clock
        self.names = names(lang)
        self.times_said = Counter(times_said)

    def say(self, key: str, /, **values: object) -> str:
        """A sentence with several wordings takes them in turn."""
        wordings = copy(self.lang)[key]
        wording = wordings[self.times_said[key] % len(wordings)]
        if len(wordings) > 1:
            self.times_said[key] += 1
        return self.format(wording, **values)

    def rule(self, rule: Rule) -> str:
        """The working behind a yoga or an exception. The chart pages have none in Hinglish."""
        if (key := f"rule.{rule.key}") in copy(self.lang):
            return self.say(key, g=rule.grahas, h=rule.houses, s=rule.signs)
        return self.names.rule(rule)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            count = len(value) if isinstance(value, list | tuple) else value
            return one if count == 1 else many
        if isinstance(value, list | tuple):
            each = format_spec.removesuffix("or")
            is_choice = each != format_spec
            parts = (self.format_field(item, each.strip()) for item in value)
            return self.names.join(parts, "or" if is_choice else "and")
        if isinstance(value, dt.date):
            return self._moment(value, format_spec)
        if isinstance(value, Graha):
            return self._graha(value, format_spec)
        if isinstance(value, Sign):
            return self._sign(value, format_spec)
        return self._plain(value, format_spec)

    def _graha(self, graha: Graha, kind: str) -> str:
        if kind == "theme":
            return self.say(f"theme.{graha}")
        name = self.names.term(graha)
        return self.say("the", name=name) if kind == "the" and graha in ("sun", "moon") else name

    def _sign(self, sign: Sign, kind: str) -> str:
        if kind == "manner":
            return self.say(f"manner.{sign_key(sign)}")
        if kind == "a_manner":
            manner = self._sign(sign, "manner")
            return f"{'an' if manner[0] in 'aeiou' else 'a'} {manner}"
        name = self.names.sign(sign)
        if kind != "both" or self.lang == "hi":
            return name
        return f"{name} ({names('hinglish' if self.lang == 'en' else 'en').sign(sign)})"

    def _moment(self, moment: dt.date, kind: str) -> str:
        if not isinstance(moment, dt.datetime):
            return self.names.month(moment) if kind == "month" else self.names.date(moment)
        if kind == "time":
            return self.time_on(moment, self.clock)
        return self._moment(moment.astimezone(self.clock).date(), kind)

    def time_on(self, moment: dt.datetime, clock: dt.tzinfo) -> str:
        local = moment.astimezone(clock)
        hour = f"{(local.hour - 1) % 12 + 1}:{local.minute:02}"
        part = sum(local.hour >= start for start in (4, 12, 16, 20))
        return self.say(f"clock.{part}", time=hour)

    def _plain(self, value: Any, kind: str) -> str:
        match kind:
            case "nth":
                return self.names.ordinal(value)
            case "counted":  # in Hindi, "se pehle" would be read as "before"
                return self.say("first") if value == 1 else self.names.ordinal(value)
            case "theme":
                return self.say(f"theme.house_{value}")
            case "star":
                return self.names.nakshatra(value)
            case "star_theme":
                key = f"nakshatra.{nakshatra_key(value)}"
                return (passage(key, self.lang) or passages()[key]).theme or passages()[key].theme
            case "degrees":
                return degrees(value)
            case "term" | "tithi" | "karana" | "nitya_yoga" | "vara" | "lunar_month":
                return str(getattr(self.names, kind)(value))
        return format(value, kind)


@cache
def copy(lang: str) -> dict[str, list[str]]:
    """Every wording in one language, under keys such as "placement.sign"."""
    found = {}
    for path in sorted((DATA / "copy" / lang).glob("*.toml")):
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
            table = entry if isinstance(entry, dict) else {"": entry}
            for key, wordings in table.items():
                listed = [wordings] if isinstance(wordings, str) else wordings
                found[f"{name}.{key}".rstrip(".")] = listed
    return found


def as_text(typed: str) -> str:
    """A name as she typed it, with nothing left that Markdown would act on."""
    return _MARKDOWN.sub(r"\\\1", " ".join(typed.split()))


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
