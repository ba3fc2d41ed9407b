"""The reader's wording: it varies its sentences, and can name what a thing stands for."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Mapping
from copy import copy
from typing import Any

from charts.jyotish.terms import Graha, Sign
from charts.language.wording import Wording
from charts.subjects.subject import Entry
from chat.lore.library import nakshatra_key, passage, passages, sign_key

_MARKDOWN = re.compile(r"([\\`*_{}\[\]()<>#+!|~&:@=$-])")


class Prose(Wording):
    def __init__(
        self, lang: str, clock: dt.tzinfo = dt.UTC, times_said: Mapping[str, int] | None = None
    ) -> None:
        super().__init__(lang, clock)
        self.times_said = Counter(times_said)
        self._sign_kind = ""

    def clauses(self, entry: Entry) -> list[str]:
        wording = copy(self)
        wording._sign_kind = self.messages["sign_in_clause"]
        return entry.clauses(wording)

    def say(self, key: str, /, **values: object) -> str:
        """A sentence with several wordings takes them in turn."""
        wording = self.messages[key]
        if isinstance(wording, list):
            wording = wording[self.times_said[key] % len(wording)]
            self.times_said[key] += 1
        return self.format(wording, **values)

    def name(self, value: Any, kind: str = "") -> str:
        match value, kind or (self._sign_kind if isinstance(value, Sign) else ""):
            case _, "theme":
                return self.say(f"theme.{'' if isinstance(value, Graha) else 'house_'}{value}")
            case _, "manner":
                return self.say(f"manner.{sign_key(value)}")
            case _, "a_manner":
                manner = self.name(value, "manner")
                return f"{'an' if manner[0] in 'aeiou' else 'a'} {manner}"
            case _, "star_theme":
                key = f"nakshatra.{nakshatra_key(value)}"
                return (passage(key, self.lang) or passages()[key]).theme or passages()[key].theme
            case Sign(), "both" if other := self.messages["grammar.signs_also_in"]:
                return f"{self.sign(value)} ({Wording(other).sign(value)})"
        return super().name(value, kind)


def as_text(typed: str) -> str:
    """A name as she typed it, with nothing left that Markdown would act on."""
    return _MARKDOWN.sub(r"\\\1", " ".join(typed.split()))
