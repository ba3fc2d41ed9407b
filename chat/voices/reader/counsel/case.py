"""One question about one matter in one chart, and the moves from which its reply is built."""

import datetime as dt
from collections.abc import Iterable, Sequence

from charts.jyotish.terms import Graha
from charts.language.wording import capitalised
from charts.subjects import dashas, judgement, placements
from charts.subjects.judgement.areas import ALL_AREAS, Lean, Reason, Season, total
from charts.subjects.judgement.seasons import month_after
from charts.subjects.judgement.telling import Teller
from chat.question.cues import Cues
from chat.voices.interface import Judged
from chat.voices.reader.counsel import spans
from chat.voices.reader.counsel.concerns import Situation, situation_in
from chat.voices.reader.counsel.matters import DATA, MATTERS, Matter, matters_in
from chat.voices.reader.counsel.spans import Span
from chat.voices.reader.page import Page
from guardrails.rails import REFERRAL_RAILS

_KIN_OF = {"parents": ("mother", "father"), "relatives": ("siblings",)}
# A reason that held for a month or two of a long span, or that says little, is not worth telling.
_SLIGHT = 0.14
# About half of all charts reach this, with a birth time and without.
_WELL_SUPPORTED = {True: 1.0, False: 0.1}
_MONTHS_WHEN_PRESSING = 14
_MONTHS_OF_THIS_TIME = 6
_MONTHS_WHEN_SOON = 3
_WORTH_WAITING = 0.5
_MONTHS_TO_BE_NEWS = 18
_MONTHS_IN_SIGHT = 30
_DAYS_OF_A_FIXED_TIME = 92
LONG_WINDOW = dt.timedelta(days=450)
_NAME_THE_CHART = ("yoga", "points", "shadbala")
_OF_ANY_AREA = ("dignity", "house", "jupiter_good", "jupiter_hard", "saturn_good", "saturn_hard")
# These say least to someone who is no astrologer.
_LAST_RESORTS = (
    "points",
    "shadbala",
    "jupiter_on_karaka",
    "lord_vargottama",
    "karaka_vargottama",
)


class Case:
    def __init__(self, page: Page, cues: Cues, matter: Matter | None = None) -> None:
        self.page, self.cues = page, cues
        self.matter = matter or next(iter(matters_in(cues)), MATTERS["growth"])
        kin = [each for each in _KIN_OF.get(self.matter.key, ()) if f"kin:{each}" in cues]
        self.area = kin[0] if len(kin) == 1 else self.matter.area
        self.circumstances = Situation() if matter else situation_in(cues)
        self.situation = self.circumstances.key
        self.concern = "" if matter else next(iter(cues.values("concern")), "")
        self.today = page.setting.today
        self.is_plain = "plainly" in cues
        self.is_trouble = self.circumstances.trouble
        self._spoke_of_transits = False
        self._named_the_thing = False
        self.has_advised = False
        self._told: set[object] = set()

    # The person and the time

    @property
    def born(self) -> dt.date:
        return self.page.person.birth.date

    def age_on(self, day: dt.date) -> int:
        born = self.born
        return day.year - born.year - ((day.month, day.day) < (born.month, born.day))

    @property
    def earliest(self) -> dt.date:
        """Nobody is pointed towards marriage, work or property in childhood."""
        return max(self.today, month_after(self.born, 12 * self.from_age))

    @property
    def from_age(self) -> int:
        """A child moves house with the family, though it buys none."""
        return 0 if self.matter.key == "moving" else ALL_AREAS[self.area].from_age

    @property
    def span(self) -> Span | None:
        soon = spans.ahead(self.today, _MONTHS_OF_THIS_TIME) if "asks:soon" in self.cues else None
        span = spans.asked(self.cues, self.today, self.born) or soon
        return (
            Span(max(span.start, self.born), span.end) if span and span.end >= self.born else None
        )

    def coming(self, months: int) -> Span:
        """The span that she asked about, or else the next months."""
        usual = _MONTHS_WHEN_SOON if self.circumstances.soon else months
        return self.span or spans.ahead(self.earliest, usual)

    @property
    def is_pressing(self) -> bool:
        return self.is_trouble or self.circumstances.pending or self.circumstances.soon

    @property
    def names_a_month(self) -> bool:
        return self.span is not None and self.span.days <= _DAYS_OF_A_FIXED_TIME

    @property
    def is_fixed(self) -> bool:
        """Her exam or interview has its month, so better months after it are of no use."""
        return self.names_a_month and "asks:occasion" in self.cues

    def season(self, span: Span | Season) -> Season:
        return judgement.season(self.page.sheet, self.area, span.start, span.end).one

    def windows(self, span: Span | Season) -> tuple[Season, ...]:
        return judgement.windows_within(self.page.sheet, self.area, span.start, span.end).one

    def peak(self, span: Span | Season) -> Season:
        return judgement.peak(self.page.sheet, self.area, span.start, span.end).one

    def best_from(self, start: dt.date) -> Season:
        """The first window that opens soon enough to be of use, or else the best months."""
        months = self.matter.months
        if self.is_pressing:
            months = min(months, _MONTHS_WHEN_PRESSING)
        near = spans.ahead(start, months)
        first = self.windows(spans.ahead(start, months + 48))[:1]
        if first and first[0].start <= near.end:
            return first[0]
        sooner, best = self.peak(spans.ahead(start, months // 2)), self.peak(near)
        return best if best.score > sooner.score + _WORTH_WAITING else sooner

    def reasons(self, span: Span | Season) -> tuple[Reason, ...]:
        return judgement.reasons(self.page.sheet, self.area, span.start, span.end).one

    @property
    def promise(self) -> tuple[Reason, ...]:
        return judgement.promise(self.page.sheet, self.area).one

    @property
    def verdict(self) -> str:
        """How the birth chart stands for the matter."""
        return self.line("strong" if self.is_strong else "effort")

    @property
    def is_strong(self) -> bool:
        return total(self.promise) >= _WELL_SUPPORTED[self.page.has_houses]

    # Words

    def say(self, key: str, /, **values: object) -> str:
        thing = self.line("thing")
        said = self.page.say(f"counsel.{key}", thing=thing, **values)
        self._named_the_thing |= thing in said
        return said

    def add(self, key: str, /, **values: object) -> None:
        self.page.write(self.say(key, **values))

    def lead(self, key: str, /, **values: object) -> None:
        self.begin(self.say(key, **values))

    def begin(self, answer: str) -> None:
        """With what she told of her situation, if she has told it in this message."""
        heard = self.line("heard") if "told" in self.cues and "raised" not in self.cues else ""
        # Care has opened with sympathy already, though not with what a chart cannot know.
        if self.page.brief.consoled and not self.circumstances.unknowable:
            heard = ""
        if heard and self.page.claim(f"counsel#heard.{self.concern or self.situation}"):
            self.page.opening = heard
        self.page.lead_with([answer], label=self.page.wording.owner or self.line("thing"))

    def line(self, name: str) -> str:
        """The words for this of her concern, her situation or else the matter. Or none."""
        owners = (f"situation.{self.situation}", f"kin.{self.area}", f"matter.{self.matter.key}")
        if self._seeks_a_way_out and name != "heard":
            owners = owners[::-1]
        keys = (f"{owner}.{name}" for owner in owners)
        found = (key for key in keys if key in self.page.wording.messages)
        return self.own(name) or next(map(self.page.say, found), "")

    @property
    def _seeks_a_way_out(self) -> bool:
        """ "My boss is cruel. When can I change jobs?" asks of the change, and not of the boss."""
        others = self.circumstances.matters.split()[1:]
        return self.is_trouble and self.matter.key in {"change", "marriage"}.intersection(others)

    def in_situation(self, name: str) -> str:
        key = f"situation.{self.situation}.{name}"
        return self.page.say(key) if key in self.page.wording.messages else ""

    def good_for(self, lean: Lean, *, reassures: bool = False) -> None:
        """What such a season suits. The matter's words for it seldom fit a particular case."""
        is_fitting = not (self.situation or self.concern) or (
            lean is Lean.SLOW and self.matter.key in DATA["reassured"].split()
        )
        line = self.line(lean) if is_fitting else self.in_situation(lean)
        if reassures and not line and lean is Lean.SLOW:
            line = self.say("outlook.no_verdict")
        if self.page.claim(f"counsel#{self.born}.{self.matter.key}.{lean}") or self.page.repeats:
            self.page.write(line)

    def own(self, name: str) -> str:
        key = f"concern.{self.concern}.{name}"
        return self.page.say(key) if key in self.page.wording.messages else ""

    def named(self, span: Span | Season) -> str:
        start, end = span.start, span.end
        if (end - start).days < 21:
            key = "days"
        elif month_after(start) > end:
            key = "month"
        elif start.year == end.year and end.month == 12 and start.month <= 2:
            key = "year"
        else:
            key = "until" if start <= self.today <= end else "months"
        return self.page.say(f"counsel.span.{key}", start=start, end=end, year=str(end.year))

    @property
    def teller(self) -> Teller:
        # These are read from the house of marriage, though she may have had none.
        is_of_any_bond = self.matter.key in ("bond", "parting")
        name = self.page.say("matter.bond.title") if is_of_any_bond else ""
        return Teller(self.page.sheet, self.page.wording, self.area, name)

    def told(self, reason: Reason) -> str:
        self.page.claim(self._key(reason))
        teller = self.teller
        fact, meaning = teller.fact(reason), teller.meaning(reason)
        self._told |= {_source(reason), meaning}
        if self.is_plain:
            return self.sentence(meaning)
        if reason.level and not self.page.is_first(f"{self.born} period {reason.graha}"):
            fact = teller.tie(reason)
        if (
            self._spoke_of_transits
            and fact == teller.tie(reason)
            and not _is_transit(reason)
            and reason.kind not in _NAME_THE_CHART
        ):
            fact = self.page.say("counsel.natal", clause=fact)
        self._spoke_of_transits = _is_transit(reason)
        return self.sentence(self.page.say("judgement.told", fact=fact, meaning=meaning))

    def sentence(self, clause: str) -> str:
        return self.page.say("grammar.sentence", clause=clause)

    # Moves

    def pick(self, reasons: Iterable[Reason], helps: bool, most: int = 1) -> list[Reason]:
        """The weightiest on one side, for choice those that she has not heard, one to a source."""
        side = [r for r in reasons if (r.weight > 0) == helps and abs(r.weight) > _SLIGHT]
        # Whatever followed a varga would be taken as said of it, so that is left to the card.
        # So is a period that has no tie to the matter, which sounds like no reason at all.
        side = [reason for reason in side if reason.kind not in ("varga", "untied")]
        side.sort(key=lambda reason: (not self.is_fresh(reason), reason.kind in _LAST_RESORTS))
        found: list[Reason] = []
        taken = set(self._told)
        for reason in side:
            marks = {_source(reason), self.teller.meaning(reason)}
            # One that she has heard is repeated only where the reply would else have none.
            if not marks & taken and (self.is_fresh(reason) or not taken):
                found.append(reason)
                taken |= marks
        return found[:most]

    def is_fresh(self, reason: Reason) -> bool:
        return self.page.repeats or self._key(reason) not in self.page.used

    def give(self, reasons: Sequence[Reason], opening: str = "") -> None:
        for at, reason in enumerate(reasons):
            told = self.told(reason)
            self.page.write(self.say(opening, told=told) if opening and not at else told)

    def explain(self, span: Span | Season, lean: Lean) -> None:
        """A paragraph of the two or three things that give a season its lean."""
        self.page.paragraph()
        reasons, helps = self.reasons(span), lean is not Lean.SLOW
        main = self.pick(reasons, helps, 1 if lean is Lean.MIXED else 2)
        main = list(filter(self.is_fresh, main))
        self.new_chapter(span.end)
        self.give(sorted(main, key=_is_transit))
        if lean is Lean.MIXED:
            against = self.pick(reasons, helps=False) or self.pick(self.promise, helps=False)
            self.give(list(filter(self.is_fresh, against)), "but" if main else "")
        elif len(main) < 2:
            behind = filter(self.is_fresh, self.pick(self.promise, helps))
            self.give(list(behind), "at_birth" if main else "")
        elif lean is Lean.SLOW:
            self.give([r for r in self.pick(self.promise, helps=True) if self.is_fresh(r)], "yet")
        if not self._told:
            natal = self.pick(self.promise, helps) or self.pick(self.promise, not helps)
            self.give(self.pick(reasons, helps) or natal)
        self.own_up()

    def new_chapter(self, until: dt.date) -> bool:
        """What any astrologer would begin with: a change of mahadasha that is near."""
        page = self.page
        running = dashas.running(page.sheet).known
        if self.is_plain or not running:
            return False
        old = running[0]
        if old.end.date() > min(until, month_after(self.today, _MONTHS_TO_BE_NEWS)):
            return False
        if not (page.claim(f"counsel#{self.born}.chapter") or page.repeats):
            return False
        new, *_ = dashas.running(page.sky(old.end + dt.timedelta(days=1))).one
        page.is_first(f"{self.born} period {new.lord}")
        self.add("whole.new_chapter", old=old, new=new)
        return True

    def own_up(self) -> None:
        if not self.page.has_houses:
            is_open = placements.sign(self.page.sheet, Graha.MOON).is_open
            key = f"counsel.{'moon_open' if is_open else 'from_moon'}"
            self.page.add_once(key, once=f"{key}#{self.born}")

    def turn(self, after: dt.date | None = None, *, again: bool = False) -> None:
        """When it changes for the better, or how long the good time lasts."""
        if self.is_fixed:
            return
        best = self.best_from(max(after or self.today, self.earliest))
        if best.start <= self.today and best.lean is not Lean.SUPPORTIVE:
            # That the present months are the least slow is no news of a change.
            if not (later := self.windows(spans.ahead(best.end, _MONTHS_IN_SIGHT))):
                return
            best = later[0]
        if best.start <= self.today:
            key = "turn.open"
        else:
            key = "turn.window" if best.lean is Lean.SUPPORTIVE else "turn.better"
        if self._named_the_thing:
            key = key.replace("turn", "then")
        once = f"counsel#{self.born}.{self.area}.{best.start}.{self.matter.key}"
        if self.page.claim(once) or self.page.repeats or again:
            self.add(key, start=best.start, end=best.end)
            self.narrow(best)

    def narrow(self, window: Span | Season) -> None:
        """A window too long to plan around is given its best months."""
        if window.end - window.start > LONG_WINDOW:
            best = self.peak(Span(window.start, window.start + LONG_WINDOW))
            self.add("when.peak", start=best.start, end=best.end)

    def hands(self, name: str = "hands") -> None:
        self.page.write(self.advice(name))

    def advice(self, name: str = "hands") -> str:
        """What is hers to do: the first that fits and that she has not had. Or none."""
        if self.has_advised:
            return ""
        own, of = f"situation.{self.situation}", f"matter.{self.matter.key}"
        keys = [f"concern.{self.concern}.hands"]
        if not self.own("hands"):  # the matter's advice would be for somebody else
            keys += [f"{own}.{name}", f"{own}.hands", f"{own}.test"]
            if not (self.is_trouble or self.circumstances.care_only) or self._seeks_a_way_out:
                keys += [f"{of}.{name}", f"{of}.hands", f"{of}.more"]
        for key in keys:
            if key in self.page.wording.messages and (self.page.claim(key) or self.page.repeats):
                self.has_advised = True
                return self.page.say(key)
        return ""

    def record(self, span: Span | Season, lean: Lean | None, *, timing: bool = True) -> None:
        """For the card, and for "why?". A matter for a professional gets no lean."""
        page = self.page
        if self.matter.limit or page.brief.screening.rail in REFERRAL_RAILS:
            lean = None
        page.judged = page.judged or Judged(
            page.person, self.area, span.start, span.end, lean, timing
        )

    def goes_on(self, kind: str) -> None:
        cues = self.cues.without("told", "raised", "briefly", "asks")
        self.page.then(kind, *cues.plus("deeper").tags)

    def _key(self, reason: Reason) -> str:
        # A period's strength, or a transit from the Moon, reads the same for every area.
        is_general = reason.kind in _OF_ANY_AREA and (reason.level or reason.month)
        within = "" if is_general else ALL_AREAS[self.area].within
        return f"counsel#{self.born}.{within}.{reason.kind}.{reason.graha}.{reason.level}"


def bold(label: str, text: str) -> str:
    return f"**{capitalised(label)}:** {text}"


def _is_transit(reason: Reason) -> bool:
    return bool(reason.month) and not reason.level


def _source(reason: Reason) -> object:
    """Equal for reasons that would sound like one said twice."""
    return reason.graha, bool(reason.level), bool(reason.month), reason.weight > 0 or reason.level
