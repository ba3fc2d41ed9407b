"""The reply being written, and what was consulted to write it."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from zoneinfo import ZoneInfo

from charts.jyotish.chart import Chart, sky_at
from charts.jyotish.kundli import Kundli
from charts.jyotish.options import DEFAULTS, Options
from charts.person import Location, Person
from chat.lore.library import Passage, passage
from chat.voices.interface import Brief, Whose
from chat.voices.reader.cues import Cues
from chat.voices.reader.understanding import Query
from chat.voices.reader.wording import Wording, as_text, capitalised, copy

T = TypeVar("T")
# Where nothing says where she is, the day is taken as India's, and times say so.
_USUAL_ZONE = "Asia/Kolkata"


class ChartMissing(Exception):
    def __init__(self, whose: Whose) -> None:
        super().__init__(whose)
        self.whose = whose


@dataclass(slots=True)
class Part:
    """The answer to one thing asked."""

    lead: str = ""
    label: str = ""  # names its paragraphs when the reply has several parts
    paragraphs: list[list[str]] = field(default_factory=lambda: [[]])


class Page:
    def __init__(self, brief: Brief, said: str = "") -> None:
        self.brief = brief
        self.at = brief.at
        self.whose: Whose = "subject"
        self.clock = _clock(brief)
        turn = brief.thread.get("turn", 0)
        self.wording = Wording(brief.lang, self.clock, f"{turn} {brief.question}")
        self.parts: list[Part] = []
        self.opening: list[str] = []
        self.closing = ""
        self.onward: Query | None = None  # where "tell me more" leads once the passages run out
        self.working: list[str] = []  # what "why?" would explain
        self.used: list[str] = list(brief.thread.get("used", ()))
        self.passages: list[str] = []
        self.tools: list[str] = []
        self.moments: list[dt.datetime] = []
        self.place: Location | None = None
        self._said = said
        self._noted: set[str] = set()

    # Whose chart

    @property
    def known(self) -> Person | None:
        return self.brief.subject if self.whose == "subject" else self.brief.partner

    @property
    def person(self) -> Person:
        if self.known is None:
            raise ChartMissing(self.whose)
        self.worked("compute_birth_chart")
        return self.known

    @property
    def kundli(self) -> Kundli:
        return self.person.kundli

    @property
    def options(self) -> Options:
        return self.known.options if self.known else DEFAULTS

    def possible(self, fact: Callable[[Chart], T]) -> tuple[T, ...]:
        return self.kundli.possible(fact)

    def timed_chart(self) -> Chart | None:
        """The chart with its lagna; without a birth time, the answer is why there is none."""
        if self.kundli.exact is None:
            self.lead("no_time.lead")
            self.add("no_time.why")
            self.add("no_time.instead")
        return self.kundli.exact

    def sky(self, moment: dt.datetime | None = None) -> Chart:
        self.worked("get_daily_transits")
        if moment and moment != self.at:
            self.moments.append(moment)
        return sky_at(moment or self.at, self.options)

    def worked(self, tool: str) -> None:
        if tool not in self.tools:
            self.tools.append(tool)

    @property
    def partner_name(self) -> str:
        partner = self.brief.partner
        if partner and partner.name:
            return as_text(partner.name)
        if partner and partner.relation and self.brief.lang == "en":
            return self.wording.say("whose.relation", relation=as_text(partner.relation))
        return self.wording.say("whose.unnamed")

    # Sentences

    def say(self, key: str, /, **values: object) -> str:
        """Sentences start in lower case, so that one can follow "Yes," or "and"."""
        name = self.partner_name
        owners = {
            form: self.wording.say(f"whose.{self.whose}_{form}", name=name)
            for form in ("your", "ka", "ki", "ke")
        }
        return self.wording.say(key, **owners, partner=name, **values)

    def lead(self, key: str, /, *, yes: bool | None = None, **values: object) -> None:
        """Begin a part with the sentence that answers the question."""
        self.lead_with([self.say(key, **values)], yes)

    def lead_with(self, sentences: Sequence[str], yes: bool | None = None, label: str = "") -> None:
        sentence = self._joined(sentences)
        if yes is not None:
            sentence = self.say("yes" if yes else "no", sentence=sentence)
        self.parts.append(Part(sentence, label))

    def add(self, key: str, /, **values: object) -> None:
        self.write(self.say(key, **values))

    def add_once(self, key: str, /, **values: object) -> None:
        """An explanation that she needs only the first time."""
        if self._claim(key):
            self.add(key, **values)

    def write(self, text: str) -> None:
        if not self.parts:
            self.parts.append(Part())
        if text:
            self.parts[-1].paragraphs[-1].append(text)

    def paragraph(self) -> None:
        if self.parts:
            self.parts[-1].paragraphs.append([])

    def block(self, lines: Iterable[str]) -> None:
        self.paragraph()
        self.write("\n".join(lines))
        self.paragraph()

    def bullets(self, items: Iterable[str]) -> None:
        self.block(f"- {capitalised(item)}" for item in items)

    def table(self, head_key: str, rows: Iterable[str]) -> None:
        head = self.say(head_key)
        self.block([head, "|" + " --- |" * (head.count("|") - 1), *rows])

    def then(self, kind: str, *tags: str) -> None:
        self.onward = self.onward or Query(kind, Cues(tags))

    # Lore

    def is_fresh(self, key: str) -> bool:
        found = passage(key, self.brief.lang)
        return found is not None and f"{key}#text" not in self.used and found.text not in self._said

    def lore(self, key: str, *fields: str, ask: bool = True) -> bool:
        """Add the first of a passage's `fields` that she has not had yet, if there is one."""
        found = passage(key, self.brief.lang)
        if found is None:
            return False
        for name in fields or ("text", "more"):
            text = getattr(found, name)
            if text and text not in self._said and self._claim(f"{key}#{name}"):
                self._introduce(found)
                self.write(text)
                self.passages.append(key)
                self.worked("knowledge_lookup")
                if ask:
                    self.ask(found)
                return True
        return False

    def ask(self, found: Passage) -> None:
        """End on this passage's question, unless the reply has one already."""
        if self.closing or not found.question or self.whose == "partner":
            return
        if self._claim(f"{found.key}#question"):
            self.closing = found.question

    def _introduce(self, found: Passage) -> None:
        if found.lang != self.brief.lang:
            self._note("only_english")
        if self.whose == "partner" and not found.key.startswith(("glossary", "yoga", "dosha")):
            self._note("as_if_to_partner")

    def _note(self, key: str) -> None:
        if key not in self._noted and (key in copy(self.brief.lang)):
            self._noted.add(key)
            self.add(key)

    def _claim(self, key: str) -> bool:
        if key in self.used:
            return False
        self.used.append(key)
        return True

    # The whole

    def text(self) -> str:
        several = len([part for part in self.parts if part.lead]) > 1
        leads = list(dict.fromkeys(part.lead for part in self.parts if part.lead))
        blocks: list[list[str]] = [list(self.opening), [self._joined(leads)] if leads else []]
        for part in self.parts:
            first, *rest = part.paragraphs
            if not several:
                blocks[-1] += first
            elif first and part.label:
                blocks.append(
                    [f"**{capitalised(part.label)}:** {capitalised(first[0])}", *first[1:]]
                )
            else:
                blocks.append(first)
            blocks += rest
        blocks.append([self.closing])
        paragraphs = (" ".join(self._unsaid(block)) for block in blocks)
        return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)

    def _unsaid(self, sentences: Iterable[str]) -> list[str]:
        written = (capitalised(sentence) for sentence in sentences if sentence)
        return [sentence for sentence in written if sentence not in self._said]

    def _joined(self, sentences: Sequence[str]) -> str:
        *most, last = sentences
        if not most:
            return last
        clauses = "; ".join(sentence.rstrip(".।:") for sentence in most)
        plain = len(most) == 1 and "," not in clauses + last
        return (
            self.wording.say("both", first=clauses, second=last) if plain else f"{clauses}; {last}"
        )


def _clock(brief: Brief) -> dt.tzinfo:
    if brief.here:
        return ZoneInfo(brief.here.zone)
    return ZoneInfo((brief.subject and brief.subject.birth.zone) or _USUAL_ZONE)
