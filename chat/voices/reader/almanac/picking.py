"""Finding a day for an undertaking, or judging those that she proposes."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from charts.jyotish.almanac.days import DAY
from charts.jyotish.almanac.hours import Direction, disha_shool
from charts.jyotish.almanac.muhurta import LONGEST_SEARCH_DAYS, Reason, Undertaking, Verdict, ranked
from charts.jyotish.almanac.personal import Native
from charts.jyotish.panchang import Interval, weekday
from charts.language.naming import called
from charts.subjects import hours, muhurta
from charts.subjects.hours.telling import stretches
from charts.subjects.muhurta import telling
from chat.question.almanac import barred
from chat.question.cues import Cues
from chat.question.query import Query
from chat.voices.reader import days
from chat.voices.reader.almanac import asking, dates
from chat.voices.reader.almanac.hours import good_hours, over_her_moon
from chat.voices.reader.almanac.plans import Plan, plan_of, undertaking
from chat.voices.reader.page import Page

# How far to look when she names no time: a wedding is planned further ahead than a haircut.
_USUAL_DAYS = {"marriage": 180, "griha_pravesh": 120, "general": 14, "travel": 21}
_USUALLY = 30
_NOTICE_DAYS = {"marriage": 21}
_CEREMONY_NOTICE_DAYS = 3
_LONGEST_WAIT = 300 * DAY
_OTHERS_SHOWN = 3
_A_SEASON = -3  # the weight of a reason that closes weeks together
_PERSONAL = ("adverse_tara", "chandrashtama")
_GOOD_IN_THEMSELVES = (
    *("akshaya_tritiya", "vasant_panchami", "phulera_dooj"),
    *("dussehra", "dhanteras", "ugadi", "poila_boishakh", "rama_navami"),
)


def answer(page: Page, cues: Cues) -> None:
    if "delivery" in cues and page.brief.thread.get("matter") == "vehicle":
        cues = cues.plus("occasion:vehicle")
    if kind := barred(cues.tags):
        page.lead(f"picking.{kind}")
        if kind in ("surgery", "birth"):
            page.add_once("picking.instead")
        return
    if cues.fit("balas that_day|date !suggest !or"):  # "is that day chandrashtama for her?"
        over_her_moon(page, cues)
        return
    # For a journey, a town is where she is going.
    if undertaking(cues)[0] != "travel" and "area:abroad" not in cues:
        days.go_where_asked(page)
    days.assume_place(page)
    plan = plan_of(page, cues, asking.site_of(page))
    towards = next(map(Direction, cues.numbers("toward")), None)
    people = tuple(_natives(page, cues))
    what = Undertaking(plan.occasion, people, towards if plan.occasion == "travel" else None)
    picker, proposed = _Picker(page, cues, plan, what), plan.named.days
    is_of_nothing = plan.occasion == "general" and not plan.purpose
    wants_hours = cues.fit("good_hours|clock !occasion !matter !yes_no !festival")
    if len(proposed) == 1 and is_of_nothing and wants_hours:
        good_hours(page, asking.sheet_on(page, proposed[0]))
    elif proposed:
        picker.judge(proposed)
    elif not picker.search():
        return
    page.plan = plan.noted()
    page.paragraph()
    if (tip := f"picking.tip.{plan.purpose}") in page.wording.messages:
        page.add_once(tip)
    if plan.occasion == "general" and plan.is_ceremony:
        page.add_once("picking.general")
    if not what.people:
        page.add_once("picking.no_chart")
    if page.place_is_assumed and page.claim("almanac.assumed"):
        days.own_up(page)
    elif page.place:
        page.add("picking.times_for", place=days.place_name(page))


def of_other_days(page: Page, last: Query) -> Query | None:
    """The last question again, where "28?" or "and the 20th" only names days."""
    if last.kind != "muhurta" or not dates.named(page.brief.question, page.setting.today):
        return None
    kept = last.cues.only("act", "area", "matter", "occasion", "purpose", "barred", "delivery")
    return Query(last.kind, Cues(kept))


def _natives(page: Page, cues: Cues) -> Iterator[Native]:
    """Those whose births we hold; failing that, a star or a sign that she gives."""
    people = page.brief.concerned
    for person in people:
        yield muhurta.native(person, called(person.who, page.wording))
    if not people and cues.fit("star|sign my|rashi"):
        yield Native(next(iter(cues.numbers("star")), None), next(iter(cues.signs), None))


def _ahead(page: Page, it: Verdict) -> Verdict | None:
    """With only the hours that are still to come."""
    left = [
        Interval(max(h.start, page.now), h.end) for h in it.hours if h.end > page.now + DAY / 48
    ]
    return replace(it, hours=tuple(left)) if left else None


def _found(page: Page, what: Undertaking, first: dt.date, last: dt.date) -> list[Verdict]:
    found = muhurta.found(page.sky(), what, first, last).one
    return [ahead for each in found if (ahead := _ahead(page, each))]


@dataclass(frozen=True, slots=True)
class _Picker:
    page: Page
    cues: Cues
    plan: Plan
    what: Undertaking

    def search(self) -> bool:
        page, plan, what = self.page, self.plan, self.what
        first, last = self._span()
        if (last - first).days >= LONGEST_SEARCH_DAYS:
            page.lead("picking.too_long")
            return False
        is_bounded = plan.named.last is not None
        plan.named = replace(plan.named, first=first, last=last)
        span = page.say("calendar.span", first=first, last=last)
        if found := self._wanted(first, last):
            page.lead("picking.best", span=span, **self._told(found[0]))
            self._why(found[0])
            self._bounds()
            self._others(found[1:])
            return True
        if (is_bounded or plan.named.weekdays) and (own := self._open_days(first, last)):
            self.judge(own, are_hers=False)
            return True
        if later := sorted(self._wanted(last + DAY, last + _LONGEST_WAIT), key=lambda v: v.date):
            page.lead("picking.none", span=span, **self._told(later[0]))
            self._why(later[0])
        else:
            page.lead("picking.none_at_all", span=span, occasion=self._occasion())
        if closed := telling.closures(page.sky(), page.wording, what, first, last):
            page.add("picking.because", reasons="; ".join(closed))
        return True

    def judge(self, proposed: Sequence[dt.date], *, are_hers: bool = True) -> None:
        page, plan = self.page, self.plan
        best, *rest = ranked([self._judged(date) for date in proposed])
        grade = telling.grade(best)
        is_festive = any(key.endswith(_GOOD_IN_THEMSELVES) for key in self.cues.values("called"))
        is_festive = is_festive and not rest and not self.cues.any("before", "after")
        fits = bool(best.windows) and best.is_handy
        usable = best.hours if fits else hours.good(asking.sheet_on(page, best.date)).one
        told = self._told(replace(best, hours=usable or best.hours))
        if rest and (fits or not usable):
            page.lead("picking.better" if best.windows else "picking.neither", **told)
        elif rest:
            page.lead("picking.rather", **told)
        elif usable and is_festive and grade != "good":
            page.lead("picking.festive", **told)
        elif usable and not fits and not plan.is_ceremony:
            page.lead("picking.ordinary", **told)
        elif usable and not fits and (plan.at or "clock" in self.cues):
            page.lead("picking.hours_of", **told)
            page.write(self._verdict(best))
        else:
            page.lead_with([self._verdict(best)])
            if usable and not fits:
                page.add("picking.if_it_must", **told)
        if plan.at and usable and not rest:
            at = dt.datetime.combine(best.date, plan.at, page.setting.clock)
            is_in = any(each.start <= at < each.end for each in usable)
            page.add(f"picking.hour_{'in' if is_in else 'out'}", time=page.wording.time(at))
        elif usable and not self._within(usable):
            page.add("picking.not_then")
        if is_festive:
            page.add("picking.good_in_itself")
        if not is_festive or grade == "good":
            self._why(best)
        if rest and are_hers:
            page.bullets(map(self._beside, rest))
        # She cannot move an exam, and need not move a festival.
        is_settled = is_festive or plan.purpose == "exam" or (rest and not plan.is_ceremony)
        if grade != "good" and not is_settled:
            page.paragraph()
            self._nearest(best.date)
            page.add_once("picking.yours")
        self._offer(best.date)

    def _span(self) -> tuple[dt.date, dt.date]:
        plan, named, today = self.plan, self.plan.named, self.page.setting.today
        usual = _CEREMONY_NOTICE_DAYS if plan.is_ceremony else 1
        notice = DAY * _NOTICE_DAYS.get(plan.occasion, usual) * (not named.last)
        first = max(named.first or today + notice, today)
        if named.last and named.last >= first:
            # With weeks to choose from, today leaves no time to get ready.
            return first + DAY * (first == today and named.last - today > 7 * DAY), named.last
        is_rite = plan.occasion == "general" and plan.is_ceremony
        length = _USUALLY if is_rite else _USUAL_DAYS.get(plan.occasion, _USUALLY)
        return first, first + DAY * length * (3 if named.weekdays else 1)

    def _wanted(self, first: dt.date, last: dt.date) -> list[Verdict]:
        refused = self.plan.offered if "another" in self.cues else []
        return [
            each
            for each in _found(self.page, self.what, first, last)
            if each.is_handy
            and each.date not in refused
            and self.plan.named.allows(each.date)
            and self._within(each.hours)
            and ("half:waxing" not in self.cues or each.is_waxing)
        ]

    def _open_days(self, first: dt.date, last: dt.date) -> list[dt.date]:
        """Those within her bounds that no season closes, to choose the least bad from."""
        each_day = (first + DAY * step for step in range(min((last - first).days + 1, 31)))
        refused = self.plan.offered if "another" in self.cues else []
        return [
            day
            for day in each_day
            if self.plan.named.allows(day)
            and day not in refused
            and all(r.weight > _A_SEASON for r in self._judged(day).reasons)
        ]

    def _judged(self, date: dt.date) -> Verdict:
        return muhurta.judged(self.page.sky(), self.what, date).one

    def _within(self, found: Sequence[Interval]) -> list[Interval]:
        """The stretches that reach into the part of the day that she has."""
        if not (self.plan.hours and found):
            return list(found)
        clock = self.page.setting.clock
        midnight = dt.datetime.combine(found[0].start.astimezone(clock).date(), dt.time(), clock)
        hers = Interval(*(midnight + dt.timedelta(hours=hour) for hour in self.plan.hours))
        return [each for each in found if each.shared_with(hers)]

    def _hours(self, it: Verdict, most: int) -> str:
        """The longest few, since nobody can use five."""
        found = self._within(it.hours) or it.hours
        if not self.plan.at:
            found = sorted(found, key=lambda each: -each.length)[:most]
        return stretches(self.page.wording, sorted(found, key=lambda each: each.start), it.date)

    def _occasion(self) -> str:
        plan = self.plan
        if plan.occasion == "general":
            return self.page.say(f"picking.purpose.{plan.purpose or 'any'}")
        return self.page.say(f"muhurta.occasion.{plan.occasion}")

    def _told(self, it: Verdict, most: int = 2) -> dict[str, Any]:
        day = asking.dated(self.page, it.date)
        return {"occasion": self._occasion(), "day": day, "hours": self._hours(it, most)}

    def _verdict(self, it: Verdict) -> str:
        clause = self.page.say(f"muhurta.verdict.{telling.grade(it)}", **self._told(it))
        return asking.sentence(self.page, clause)

    def _reasons(self, found: Sequence[Reason]) -> str:
        return "; ".join(telling.reason(self.page.wording, each) for each in found)

    def _drawbacks(self, it: Verdict) -> list[Reason]:
        """Everybody sits an exam on the same day, so only what is her own can count."""
        is_shared = self.plan.purpose == "exam"
        return [r for r in it.reasons if r.weight < 0 and (r.key in _PERSONAL or not is_shared)]

    def _why(self, it: Verdict) -> None:
        page = self.page
        self._offer(it.date)
        against = self._drawbacks(it)
        # One word for each person is enough, and the waning Moon is no merit.
        spoken_for = {each.who for each in it.reasons if each.key == "good_tara"}
        favour = [
            each
            for each in it.reasons
            if (each.weight > 0 or each.key == "good_star")
            and not (each.key == "chandra_bala" and each.who in spoken_for)
        ]
        if favour:
            page.add("picking.why", reasons=self._reasons(favour))
        if against:
            page.add("picking.against", reasons=self._reasons(against))
        if self.what.occasion == "travel" and self.what.towards is None:
            page.add("picking.shool", direction=disha_shool(weekday(it.date)))

    def _offer(self, date: dt.date) -> None:
        self.page.moments.append(self.page.setting.on(date).at)
        self.plan.offered = [*(day for day in self.plan.offered if day != date), date]

    def _bounds(self) -> None:
        page, named = self.page, self.plan.named
        for key, varas in (("only_on", named.weekdays), ("never_on", named.shunned)):
            if 0 < len(varas) <= 3:
                names = (page.say("picking.weekday", value=vara) for vara in dict.fromkeys(varas))
                page.add(f"picking.{key}", days=page.wording.join(names))
                return

    def _others(self, found: Sequence[Verdict]) -> None:
        page = self.page
        # A day that is weak for one of them is listed only for want of any other.
        found = [each for each in found if each.suits_everyone] or found
        if shown := sorted(found[:_OTHERS_SHOWN], key=lambda each: each.date):
            page.paragraph()
            page.add("picking.others")
            page.bullets(map(self._beside, shown))
        if len(found) > _OTHERS_SHOWN:
            page.add_once("picking.page")

    def _beside(self, it: Verdict) -> str:
        """In a list, a day is given with nothing but its drawbacks."""
        against = self._reasons(self._drawbacks(it))
        if it.windows:
            key = "item_because" if against else "item"
        else:
            key = "item_barred" if self.plan.is_ceremony else "item_lesser"
            key = key if against else "item_plain"
        return self.page.say(f"picking.{key}", reasons=against, **self._told(it, most=1))

    def _nearest(self, date: dt.date) -> None:
        page = self.page
        for reach in (20 * DAY, _LONGEST_WAIT / 2):
            found = _found(page, self.what, max(date - reach, page.setting.today), date + reach)
            found = [each for each in found if all(r.key != "late" for r in each.reasons)]
            if good := [each for each in found if telling.grade(each) == "good"]:
                nearest = min(good, key=lambda each: abs(each.date - date))
                page.add("picking.nearest", **self._told(nearest, most=1))
                return
