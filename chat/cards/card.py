"""What a reply shows beside its words: a timeline, and the reasons behind it.

A card is worked out once from the sheet, whichever voice spoke, and stored in the reply's language.
It holds no birth, and a later change to the chart leaves it as it leaves the reply.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from charts.jyotish.terms import Graha, Sign
from charts.language.wording import capitalised
from charts.setting import LAST_DAY, Setting
from charts.subjects import judgement, placements
from charts.subjects.judgement.areas import ALL_AREAS, Lean, Reason
from charts.subjects.judgement.seasons import month_after
from charts.subjects.judgement.telling import Teller
from charts.subjects.sheet import Sheet
from chat.cards.timeline import Timeline, end_of, timeline
from chat.voices.interface import Judged
from chat.voices.reader.counsel.matters import of_age
from chat.voices.reader.prose import Prose

_FEWEST_MONTHS, _MOST_MONTHS = 24, 240
_LONGEST_WAIT = 72  # months from today that the picture reaches, to take in the next window
_MOST_WINDOWS, _MOST_ON_A_SIDE = 3, 3
_SLIGHT = 0.1


@dataclass(frozen=True, slots=True)
class Why:
    text: str  # Markdown, since it may hold a name
    helps: bool
    sign: int | None = None  # the one to light in the kundli


@dataclass(frozen=True, slots=True)
class Reasons:
    heading: str
    items: tuple[Why, ...]


@dataclass(frozen=True, slots=True)
class Card:
    lang: str
    title: str
    profile: int | None = None  # the saved one that it was read from, whose share may end
    timeline: Timeline | None = None
    lean: Lean | None = None
    windows: tuple[str, ...] = ()
    reasons: tuple[Reasons, ...] = ()
    from_moon: bool = False

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = _CARD.dump_python(self, mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def from_json(data: object) -> "Card":
        return _CARD.validate_python(data)


_CARD = TypeAdapter(Card)


def card_for(judged: Judged, setting: Setting, lang: str) -> Card | None:
    """None for a day, and wherever the reply withheld a lean: a picture would give one."""
    if (judged.timing and judged.lean is None) or not (judged.timing or judged.area):
        return None
    maker = _Maker(judged, Sheet(setting, judged.person), lang)
    return maker.of_season() if judged.timing else maker.of_birth()


class _Maker:
    def __init__(self, judged: Judged, sheet: Sheet, lang: str) -> None:
        self.judged, self.sheet, self.born = judged, sheet, judged.person.birth.date
        self.words = Prose(lang, sheet.setting.clock)
        self.words.speak_of(judged.person)
        self.first = placements.sign(sheet, "lagna").known
        self.from_moon = self.first is None
        self.first = self.first or placements.sign(sheet, Graha.MOON).known

    def of_birth(self) -> Card | None:
        area = self.judged.area
        # A list of strains on these would read as a verdict on her body.
        if ALL_AREAS[area].within not in judgement.WITH_WINDOWS:
            return None
        reasons = tuple(self._at_birth(area))
        return self._card(self.words.say(f"card.area.{area}"), reasons) if reasons else None

    def of_season(self) -> Card:
        judged, area = self.judged, self.judged.area
        areas = [area] if area else [each.area for each in of_age(self._age)]
        start, end = self._axis()
        drawn = timeline(self.sheet, self.words, areas, start, end, (judged.start, judged.end))
        span = self.words.months(judged.start, judged.end)
        if area:
            passing = judgement.reasons(self.sheet, area, judged.start, judged.end).one
            reasons = (*self._group("season", area, passing), *self._at_birth(area))
        else:
            reasons = (Reasons(self.words.say("card.season"), tuple(self._one_each(areas))),)
        life = self.words.say(f"card.area.{area or 'all'}")
        title = self.words.say("card.title", area=life, span=span)
        windows = tuple(self._windows(start, end))[:_MOST_WINDOWS]
        return self._card(title, reasons, timeline=drawn, lean=judged.lean, windows=windows)

    def _card(self, title: str, reasons: tuple[Reasons, ...], **rest: Any) -> Card:
        origin, lang = self.judged.person.origin, self.words.lang
        return Card(lang, title, origin, reasons=reasons, from_moon=self.from_moon, **rest)

    @property
    def _age(self) -> int:
        day, born = self.judged.start, self.born
        return day.year - born.year - ((day.month, day.day) < (born.month, born.day))

    def _axis(self) -> tuple[dt.date, dt.date]:
        """The months that were read, with today and the next window where those are near."""
        judged, today = self.judged, self.sheet.setting.today
        start = min(judged.start, today)
        if month_after(start, _LONGEST_WAIT) < judged.start:
            start = month_after(judged.start, -12)
        if not judged.area:
            return month_after(judged.start, 0), self._bounded(judged.start, judged.end, 12)
        grown = month_after(self.born, 12 * ALL_AREAS[judged.area].from_age)
        start = month_after(max(start, min(grown, judged.start)), 0)
        end = end_of(month_after(judged.end, 3))
        if judged.end >= today:
            ahead = judgement.windows_within(self.sheet, judged.area, start, self._horizon(end))
            limit = end_of(month_after(start, _LONGEST_WAIT))
            for first in ahead.one[:1]:
                end = max(end, min(first.end, end_of(month_after(first.start, 9)), limit))
        return start, self._bounded(start, end, _FEWEST_MONTHS)

    @staticmethod
    def _bounded(start: dt.date, end: dt.date, fewest: int) -> dt.date:
        least, most = (end_of(month_after(start, n - 1)) for n in (fewest, _MOST_MONTHS))
        return min(max(end_of(end), least), most, LAST_DAY)

    @staticmethod
    def _horizon(end: dt.date) -> dt.date:
        """Far enough that a window is dated by its own end, and not by the picture's."""
        return end_of(month_after(end, _LONGEST_WAIT))

    def _windows(self, start: dt.date, end: dt.date) -> Iterator[str]:
        area = self.judged.area
        if area and ALL_AREAS[area].within in judgement.WITH_WINDOWS:
            for each in judgement.windows_within(self.sheet, area, start, self._horizon(end)).one:
                if each.start <= end:
                    yield self.words.months(each.start, each.end)

    def _at_birth(self, area: str) -> Iterator[Reasons]:
        if ALL_AREAS[area].within in judgement.WITH_WINDOWS:
            yield from self._group("birth", area, judgement.promise(self.sheet, area).one)

    def _group(self, name: str, area: str, reasons: Sequence[Reason]) -> Iterator[Reasons]:
        """The weightiest on each side, and none that says the same twice."""
        sides: dict[bool, dict[str, Why]] = {True: {}, False: {}}
        teller = Teller(self.sheet, self.words, area)
        for reason in reasons:
            side = sides[reason.weight > 0]
            if abs(reason.weight) > _SLIGHT and len(side) < _MOST_ON_A_SIDE:
                side.setdefault(teller.meaning(reason), self._why(reason, teller.told(reason)))
        if items := (*sides[True].values(), *sides[False].values()):
            yield Reasons(self.words.say(f"card.{name}"), items)

    def _one_each(self, areas: Sequence[str]) -> Iterator[Why]:
        span = self.judged.start, self.judged.end
        for area in areas:
            helps = judgement.season(self.sheet, area, *span).one.lean is not Lean.SLOW
            reasons = judgement.reasons(self.sheet, area, *span).one
            for reason in [each for each in reasons if (each.weight > 0) == helps][:1]:
                told = capitalised(Teller(self.sheet, self.words, area).told(reason))
                yield self._why(reason, f"**{self.words.say(f'card.area.{area}')}:** {told}")

    def _why(self, reason: Reason, clause: str) -> Why:
        sign: Sign | None = None
        if reason.house and self.first:
            sign = self.first.nth(reason.house)
        elif reason.graha and (reason.level or not reason.month):
            sign = placements.sign(self.sheet, reason.graha).known
        [text] = self.words.named_once([self.words.sentence(clause)], self.judged.person)
        return Why(text, reason.weight > 0, sign and int(sign))
