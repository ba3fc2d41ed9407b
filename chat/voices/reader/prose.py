"""The reader's wording: it varies its sentences, and can name what a thing stands for."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Any

from charts.jyotish.terms import Graha, Sign
from charts.language.messages import read
from charts.language.naming import called
from charts.language.third_person import in_third_person
from charts.language.wording import Wording, capitalised
from charts.person import Gender, Person
from charts.subjects.subject import Entry
from chat.lore.library import nakshatra_key, passages, sign_key

_NAMELESS = ("someone", "suitor")
# In these messages "you" is whoever is asking, and not the owner of the chart.
_TO_THE_ASKER = tuple(read(Path(__file__).with_name("to_the_asker.toml"))["keys"])
_SENTENCE_END = re.compile(r"(?:[.!?]|\n-|:\*\*) $")


class Prose(Wording):
    def __init__(
        self, lang: str, clock: dt.tzinfo = dt.UTC, times_said: Mapping[str, int] | None = None
    ) -> None:
        super().__init__(lang, clock)
        self.times_said = Counter(times_said)
        self._sign_kind = ""
        self._is_nameless = False
        self._gender: Gender | None = None  # of the person spoken of, unless that is her

    def speak_of(self, person: Person | None) -> None:
        is_another = person is not None and bool(person.relation)
        self._gender = person.who.gender if person and is_another else None
        self.owner = called(person.who, self) if person else ""
        self._is_nameless = bool(person and person.relation in _NAMELESS and not person.name)

    def turned(self, text: str, lang: str = "") -> str:
        return (
            text if self._gender is None else in_third_person(text, lang or self.lang, self._gender)
        )

    def named_once(self, paragraphs: list[str], person: Person | None) -> list[str]:
        """After the first "your husband's" of a paragraph, "his"."""
        if person is None or not person.relation:
            return paragraphs
        forms = [key.removeprefix("own.") for key in self.messages if key.startswith("own.")]
        name = called(person.who, self)
        later = {
            self.say(f"other.{form}", name=name).lower(): self._pronoun(form, person.who.gender)
            for form in forms
        }
        named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, later))})(?![^\s,.;:।])", re.I)

        def shorter(found: re.Match[str]) -> str:
            if not named.search(found.string, 0, found.start()):
                return found[0]
            opens = _SENTENCE_END.search(found.string, 0, found.start())
            return capitalised(later[found[0].lower()]) if opens else later[found[0].lower()]

        return [named.sub(shorter, paragraph) for paragraph in paragraphs]

    def _pronoun(self, form: str, gender: Gender) -> str:
        return in_third_person(self.messages[f"own.{form}"], self.lang, gender)

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if self._is_nameless and key not in kwargs:
            return self._pronoun(str(key), self._gender or "")
        return super().get_value(key, args, kwargs)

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
        is_to_her = key.startswith(_TO_THE_ASKER)
        return self.format(wording if is_to_her else self.turned(wording), **values)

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
                return passages(self.lang)[key].theme
            case Sign(), "both" if other := self.messages["grammar.signs_also_in"]:
                return f"{self.sign(value)} ({Wording(other).sign(value)})"
        return super().name(value, kind)
