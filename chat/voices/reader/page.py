"""The reply being written, and what was consulted to write it."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from charts.jyotish.moons import Moons, ToldMoon
from charts.jyotish.terms import Graha
from charts.language.lexicon import terms
from charts.language.sentences import split
from charts.language.wording import Wording, capitalised
from charts.person import Location, Person
from charts.setting import Setting
from charts.subjects import matching, placements
from charts.subjects.sheet import Missing, Sheet, Value
from charts.subjects.subject import Entry, Field
from chat.lore.library import Passage, passage
from chat.question.cues import Cues
from chat.question.query import Query
from chat.voices.interface import Brief, Judged, used_key
from chat.voices.reader.prose import Prose

# Answers to these are short enough to share a sentence.
_ONE_BREATH = ("fact", "almanac")
Test = Callable[[Graha], Value[bool]]


class ChartMissing(Exception):
    pass


@dataclass(slots=True)
class Part:
    """The answer to one thing asked."""

    lead: str = ""
    label: str = ""  # names its paragraphs when the reply has several parts
    paragraphs: list[list[str]] = field(default_factory=lambda: [[]])


class Page:
    def __init__(self, brief: Brief, said: str = "") -> None:
        self.brief = brief
        self.setting = brief.setting
        self.now = brief.setting.now
        self.known = brief.subject  # the person being spoken of, if we have their birth
        self._prose = Prose(brief.lang, times_said=brief.thread.get("wordings"))
        self._sheets: dict[tuple[Setting, tuple[Person, ...]], Sheet] = {}
        self.parts: list[Part] = []
        self.opening = ""  # a word for how she feels, or for what she has told us
        self.closing = ""
        self.briefly = False
        self.plainly = False
        self.repeats = False  # she asked to hear it again, so what was told may be told again
        self.judged: Judged | None = None
        self.offered: dict[str, Query] = {}  # questions that she can tap, by their words
        self.clarifies = False  # it asks what she meant
        self.onward: Query | None = None  # where "tell me more" leads once the passages run out
        self.working: list[str] = []  # what "why?" would explain, if not the usual for the kind
        self.used: list[str] = list(brief.thread.get(used_key(brief.subject), ()))
        self.passages: list[str] = []
        self.moments: list[dt.datetime] = []  # spoken of, beyond those that a sheet was read for
        self.moons: list[tuple[Moons, ...]] = []  # spoken of, singly or as a bride and a groom
        self.style = ""  # of the match that was told, to keep to
        self.plan: dict[str, Any] = {}  # what a follow-up on a day would go on from
        self.place: Location | None = None  # named or assumed, in place of where she lives
        self.place_is_assumed = False
        self._said = said
        self._noted: set[str] = set()

    # Whose chart

    @property
    def person(self) -> Person:
        if self.known is None:
            raise ChartMissing
        return self.known

    @property
    def is_hers(self) -> bool:
        """Whether the person spoken of is the one who is spoken to."""
        return self.known is None or not self.known.relation

    @contextmanager
    def about(self, person: Person | None) -> Iterator[None]:
        before, self.known = self.known, person
        try:
            yield
        finally:
            self.known = before

    # Sheets

    @property
    def sheet(self) -> Sheet:
        """Of the person spoken about, at this moment."""
        return self.sheet_of(self.person)

    def sky(self, moment: dt.datetime | None = None) -> Sheet:
        """For any moment, with her chart if there is one."""
        return self.sheet_of(*filter(None, [self.known]), moment=moment)

    def sheet_of(self, *people: Person, moment: dt.datetime | None = None) -> Sheet:
        is_now = moment in (None, self.now)
        key = (self.setting if is_now else replace(self.setting, moment=moment), people)
        if key not in self._sheets:
            self._sheets[key] = Sheet(key[0], *people)
        return self._sheets[key]

    def sheet_of_moons(self, *sides: Person | ToldMoon) -> Sheet:
        """For sides that the gate would not otherwise know to put together."""
        self.moons.append(tuple(map(matching.moons_of, sides)))
        return Sheet.of_moons(self.setting, *self.moons[-1])

    @property
    def sheets(self) -> Iterable[Sheet]:
        tapped = [self.brief.about.entry.sheet] if self.brief.about else []
        return [*self._sheets.values(), *tapped]

    @property
    def has_houses(self) -> bool:
        return placements.sign(self.sky(), "lagna").is_known

    def move_to(self, place: Location, *, assumed: bool = False) -> None:
        self.place, self.place_is_assumed = place, assumed
        self.setting = replace(self.setting, place=place)

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Where an answer needs a value that cannot be had, the answer is why not."""
        try:
            yield
        except Missing as missing:
            if missing.what == "chart":
                raise ChartMissing from missing
            if missing.what in ("latitude", "birth"):
                self.lead(f"lacking.{missing.what}")
                return
            self.lead("no_time.lead")
            self.add_once("no_time.why")
            self.add_once("no_time.instead")
            self.working = ["lagna", "glossary.birth_time"]

    # Sentences

    @property
    def wording(self) -> Prose:
        self._prose.clock = self.setting.clock
        self._prose.speak_of(self.known)
        return self._prose

    def say(self, key: str, /, **values: object) -> str:
        """Sentences start in lower case, so that one can follow "Yes," or "and"."""
        return self.wording.say(key, **values)

    def turned(self, text: str, lang: str = "") -> str:
        """Words written to the chart's owner as "you", in the third person if that is not her."""
        return self.wording.turned(text, lang)

    def state(self, field: Field[..., Any], *args: object, sheet: Sheet | None = None) -> str:
        """A value in its own clause, whether it is known or one of several."""
        entry = field.entry(sheet or self.sheet, *args)
        if entry.value.lacks:
            raise Missing(entry.value.lacks)
        return self._joined(self.sentences(entry) or [self.say("survey.open")])

    def sentences(self, *entries: Entry) -> list[str]:
        clauses = (clause for entry in entries for clause in self.wording.clauses(entry))
        return [self.say("grammar.sentence", clause=clause) for clause in clauses]

    def item(self, field: Field[..., Any], item: object) -> str:
        """One period, passage, yoga or change, in the clause of the list that it belongs in."""
        return self.sentences(Entry(field, (), Value(((item,),)), self.sky()))[0]

    def birth_clock(self, moment: dt.datetime) -> str:
        return Wording(self.brief.lang, self.person.birth.clock).time(moment)

    def lead_found(
        self, key: str, none_key: str, test: Test, /, *, asks: bool = False, **values: object
    ) -> list[Graha]:
        """Answer "which grahas...?". None is an answer only if it holds at every hour."""
        results = {graha: test(graha) for graha in Graha}
        found = [graha for graha, result in results.items() if result.known]
        if found or all(result.is_known for result in results.values()):
            yes = bool(found) if asks else None
            self.lead(key if found else none_key, yes=yes, grahas=found, **values)
        else:
            self.lead("survey.open")
        return found

    def only_sure(self) -> None:
        if not self.has_houses:
            self.add_once("no_time.only_sure")

    def lead(self, key: str, /, *, yes: bool | None = None, **values: object) -> None:
        """Begin a part with the sentence that answers the question."""
        self.lead_with([self.say(key, **values)], yes)

    def lead_with(self, sentences: Sequence[str], yes: bool | None = None, label: str = "") -> None:
        sentence = self._joined(sentences)
        # "No planet is debilitated" needs no "No," before it.
        says_no = sentence.lower().split()[0] == self.say("no", sentence="").strip(", ")
        if yes or (yes is False and not says_no):
            sentence = self.say("yes" if yes else "no", sentence=sentence)
        self.parts.append(Part(sentence, label))

    def add(self, key: str, /, **values: object) -> None:
        self.write(self.say(key, **values))

    def add_once(self, key: str, /, *, once: str = "", **values: object) -> None:
        """An explanation that she needs only the first time."""
        if self.claim(once or key):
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

    def then(self, kind: str, *tags: str) -> None:
        self.onward = self.onward or Query(kind, Cues(tags))

    # Lore

    def is_fresh(self, key: str, name: str = "text") -> bool:
        text = getattr(passage(key, self.brief.lang), name, "")
        return bool(text) and f"{key}#{name}" not in self.used and text not in self._said

    def lore(self, key: str, *fields: str) -> bool:
        """Add the first of a passage's `fields` that she has not had yet, if there is one."""
        found = passage(key, self.brief.lang)
        if found is None:
            return False
        for name in fields or ("text", "more"):
            text = getattr(found, name)
            if text and text not in self._said and self.claim(f"{key}#{name}"):
                if name == "more" and not fields:
                    self._note("talk.new_angle")
                self.quote(found, text)
                return True
        return False

    def explain(self, key: str) -> None:
        """A passage in a paragraph of its own."""
        self.paragraph()
        self.lore(key)

    def quote(self, found: Passage, text: str) -> None:
        is_general = found.key.startswith(("glossary", "methods", "customs", "asked"))
        self.write(text if is_general else self.turned(text, found.lang))
        if found.text in text:
            self.claim(f"{found.key}#text")
        self.passages.append(found.key)

    def _note(self, key: str) -> None:
        if self.is_first(key):
            self.add(key)

    def is_first(self, key: str) -> bool:
        """True the first time in this reply that something is to be said."""
        is_new = key not in self._noted
        self._noted.add(key)
        return is_new

    def forget(self, keys: Iterable[str]) -> None:
        """Let passages be said again, because she has asked for that."""
        prefixes = tuple(f"{key}#" for key in keys)
        self.used = [each for each in self.used if not each.startswith(prefixes)]

    def claim(self, key: str) -> bool:
        """True the first time in a conversation that something is to be said."""
        if key in self.used:
            return False
        self.used.append(key)
        return True

    # The whole

    def gist(self) -> str:
        """The sentences that answer, without their reasons."""
        leads = list(dict.fromkeys(part.lead for part in self.parts if part.lead))
        asked = self.brief.asked
        is_of_facts = not asked.concern and all(each.act in _ONE_BREATH for each in asked.queries)
        if len(leads) > 1 and not is_of_facts:
            return " ".join(map(capitalised, leads))
        return self._joined(leads) if leads else ""

    def text(self) -> str:
        several = len([part for part in self.parts if part.lead]) > 1
        answer = self.gist()
        blocks: list[list[str]] = [["" if self.briefly and answer else self.opening, answer]]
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
        written = [paragraph for paragraph in paragraphs if paragraph]
        is_of_one = len([each for each in self.brief.concerned if each.relation]) == 1
        kept = [self._in_short(written)] if self.briefly and written else written
        return "\n\n".join(self._prose.named_once(kept, self.brief.subject) if is_of_one else kept)

    def _in_short(self, paragraphs: Sequence[str]) -> str:
        """The answer alone. In plain words, that is what the reply says without a term in it."""
        sentences = split(paragraphs[0])
        if self.plainly and terms(paragraphs[0]):
            plain = [each for text in paragraphs for each in split(f"{text} ") if not terms(each)]
            plain = [each for each in plain if not each.lstrip().startswith(("-", "*", "|"))]
            sentences = (
                [f"{self.say('talk.plainly')} {plain[0]}", *plain[1:]] if plain else sentences
            )
        return " ".join(each.strip() for each in sentences[: 3 if self.plainly else 2])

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
