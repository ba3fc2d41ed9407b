"""How a week, a month or some years may go: for one matter, or for life as a whole."""

import datetime as dt
from itertools import pairwise
from statistics import fmean

from charts.jyotish.terms import Graha
from charts.subjects import dashas, judgement, saturn
from charts.subjects.judgement.areas import Lean
from charts.subjects.judgement.seasons import joined, lean_of
from charts.subjects.sheet import Missing
from chat.question.cues import Cues
from chat.voices.interface import Judged
from chat.voices.reader.counsel import daily, limits, rashifal, spans
from chat.voices.reader.counsel.case import Case, bold
from chat.voices.reader.counsel.matters import matters_in, of_age
from chat.voices.reader.counsel.particulars import WHETHER
from chat.voices.reader.counsel.spans import Span
from chat.voices.reader.page import Page
from guardrails.rails import REFERRAL_RAILS

_DAY = dt.timedelta(days=1)
_WEEKS, _MONTH, _YEARS = 15, 45, 600  # the days up to which, or from which, a span is one of these
_MOST_YEARS_LISTED = 6


def outlook(page: Page, cues: Cues) -> None:
    if sign := rashifal.sign_asked(page, cues):
        rashifal.period(page, cues, sign)
        return
    case = Case(page, cues)
    if (named := spans.between(cues)) and named.end < case.born:
        raise Missing("birth")
    span = case.span or _of_dasha(case) or spans.ahead(case.today, 12)
    if case.circumstances.soon:
        span = case.coming(12)
    if "asks:hard_months" in cues and not case.matter.limit:
        _hard_months(case, span if span.days > _MONTH else spans.ahead(case.today, 12))
    elif matters_in(cues) and (case.matter.key != "nature" or case.situation):
        if not limits.apply(case):
            _of_matter(case, span)
            case.goes_on("outlook")
    elif span.days <= _WEEKS:
        daily.week(case, span)
    else:
        _of_life(case, span)
        case.goes_on("outlook")


def _hard_months(case: Case, span: Span) -> None:
    """The two slowest months together, of her matter or of each that suits her age."""
    page = case.page
    matters = matters_in(case.cues)[:1] or of_age(case.age_on(span.start))
    found = []
    for each in (Case(page, case.cues, matter) for matter in matters):
        months = judgement.months(page.sheet, each.area, span.start, span.end).one
        pairs = [joined(pair) for pair in pairwise(months)] or months
        found.append((each, min(pairs, key=lambda pair: pair.score)))
    found.sort(key=lambda pair: pair[1].score)
    (hardest, slow), *others = found
    hardest.lead("careful.most", start=slow.start, end=slow.end)
    for each, pair in [pair for pair in others if pair[1].start != slow.start][:2]:
        each.add("careful.also", start=pair.start, end=pair.end)
    page.paragraph()
    hardest.give(hardest.pick(hardest.reasons(slow), helps=False))
    case.add("careful.means")
    hardest.record(span, hardest.season(span).lean)


def _of_dasha(case: Case) -> Span | None:
    if not (case.cues.fit("dasha graha") and case.page.has_houses):
        return None
    periods = [p for level in (1, 2) for p in dashas.periods(case.page.sheet, level).one]
    meant = (p for p in periods if p.lord is case.cues.grahas[0] and p.end > case.page.now)
    period = min(meant, key=lambda period: (max(period.start, case.page.now), len(period.lords)))
    return Span(max(period.start.date(), case.today), period.end.date())


def _of_matter(case: Case, span: Span) -> None:
    page, lean = case.page, case.season(span).lean
    is_past = span.end < case.today
    asks_whether = case.cues.fit(WHETHER)
    # "The signs are good" would be an odd reply to "will I be fired?".
    has_odds = not case.circumstances.unknowable and case.matter.key not in ("security", "parting")
    has_odds = has_odds and page.brief.screening.rail not in REFERRAL_RAILS
    frame = "prospect" if asks_whether and has_odds else "outlook"
    case.lead(
        "outlook.was" if is_past else f"{frame}.{lean}",
        span=case.named(span),
        lean=page.say(f"judgement.lean.{lean}"),
    )
    if not is_past:
        case.good_for(lean, reassures=True)
    case.explain(span, lean)
    for graha in case.cues.grahas[:1] if "dasha" not in case.cues and not case.is_plain else ():
        page.paragraph()
        daily.in_passing(page, graha, span.start + _DAY * (span.days // 2))
    page.paragraph()
    is_all_slow = lean is Lean.SLOW and not case.windows(span)
    looks_beyond = is_all_slow and not is_past and span.days < _YEARS
    if is_past:
        case.add("whole.no_events")
    elif span.days <= _MONTH and (span.start - case.today).days <= _WEEKS:
        daily.best_days(case, span)
    elif span.days >= _YEARS:
        _by_year(case, span)
    elif not (looks_beyond and (asks_whether or case.situation)):
        _shape(case, span, with_slowest=not (looks_beyond or asks_whether or case.situation))
    if looks_beyond and not case.circumstances.soon:
        # A slow verdict is never left without its end, though she has heard it before.
        case.turn(span.end + _DAY if case.span or not case.is_pressing else None, again=True)
    if not is_past:
        case.hands()
    case.record(span, lean)
    for other in matters_in(case.cues)[1:2]:
        if other.area != case.matter.area and not other.limit and "asks:and" in case.cues:
            second = Case(page, case.cues, other)
            page.paragraph()
            second.add(f"outlook.{second.season(span).lean}", span=second.named(span))
            page.write(second.line(second.season(span).lean))


def _shape(case: Case, span: Span, *, with_slowest: bool) -> None:
    """Its best months and its slowest, where they differ enough to plan around."""
    months = judgement.months(case.page.sheet, case.area, span.start, span.end).one
    best = case.peak(span)
    rest = [month for month in months if not best.start <= month.start <= best.end]
    if not rest or best.score - joined(rest).score < 0.25:
        return
    case.add("outlook.best", start=best.start, end=best.end)
    slow = next(
        (at for at, month in enumerate(months) if month in rest and month.lean is Lean.SLOW), None
    )
    if slow is not None and with_slowest:
        run = [months[slow]]
        run += [
            m
            for at, m in enumerate(months[slow + 1 :], slow + 1)
            if all(e in rest and e.lean is Lean.SLOW for e in months[slow : at + 1])
        ]
        if len(run) > 1:
            case.add("outlook.slowest", start=run[0].start, end=run[-1].end)


def _by_year(case: Case, span: Span) -> None:
    years = _years(span)
    leans = ((year, case.season(part).lean) for year, part in years)
    case.page.bullets(bold(str(year), case.say(f"year.{lean}")) for year, lean in leans)
    best = case.peak(span)
    case.add("outlook.best", start=best.start, end=best.end)


def _years(span: Span) -> list[tuple[int, Span]]:
    years = range(span.start.year, span.end.year + 1)
    parts = (
        (y, Span(max(span.start, dt.date(y, 1, 1)), min(span.end, dt.date(y, 12, 31))))
        for y in years
    )
    return [(year, part) for year, part in parts if part.days > _MONTH][:_MOST_YEARS_LISTED]


def _of_life(case: Case, span: Span) -> None:
    page = case.page
    cases = [Case(page, case.cues, matter) for matter in of_age(case.age_on(span.start))]
    ranked = sorted(cases, key=lambda each: -each.season(span).score)
    best, least = ranked[0], ranked[-1]
    lean = lean_of(fmean(each.season(span).score for each in cases))
    key = "all_good" if least.season(span).lean is Lean.SUPPORTIVE else lean
    key = "was" if span.end < case.today else key
    names = {"best": best.line("title"), "least": least.line("title")}
    case.lead(f"whole.{key}", span=case.named(span), **names)
    if not case.is_plain:
        page.paragraph()
        _headline(case, span)
    page.bullets(_line_of(each, span) for each in cases)
    if key == "was":
        case.add("whole.no_events")
    if span.days <= _MONTH:
        daily.best_days(case, span)
    case.own_up()
    page.judged = Judged(page.person, "", span.start, span.end, lean)


def _line_of(case: Case, span: Span) -> str:
    season, best = case.season(span), case.peak(span)
    stands_out = span.days > 150 and best.score - season.score > 0.25
    stands_out = stands_out and case.page.is_first(f"best {best.start}")
    lean = case.page.say(f"judgement.lean.{season.lean}")
    key = "whole.line_with_best" if stands_out and best.lean is not Lean.SLOW else "whole.line"
    verdict = case.say(key, lean=lean, start=best.start, end=best.end)
    advice = case.line(season.lean) if span.end >= case.today else ""
    return bold(case.line("label") or case.line("title"), f"{verdict} {advice}".strip())


def _period(case: Case, span: Span) -> None:
    """The period that covers most of it."""
    page = case.page
    middle = page.setting.on(span.start + _DAY * (span.days // 2)).at
    if running := dashas.running(page.sky(middle)).known:
        period = running[0 if span.days >= _YEARS else 1]
        tense = "past_" if period.end <= page.now else "coming_" if period.start > page.now else ""
        case.add(f"whole.{tense}chapter", period=period)


def _headline(case: Case, span: Span) -> None:
    page = case.page
    if span.start.year > case.today.year + 1 or not case.new_chapter(span.end):
        _period(case, span)
    phase = saturn.phase(page.sheet).known
    if (
        phase
        and span.start <= case.today + 31 * _DAY
        and span.end >= case.today
        and page.claim(f"counsel#{case.born}.saturn")
    ):
        case.add("whole.sade_sati" if phase.is_sade_sati else "whole.dhaiya")
    elif span.days < _YEARS and span.end >= case.today:
        graha = Graha.JUPITER if span.days > _MONTH else Graha.SUN
        daily.in_passing(page, graha, span.start + _DAY * (span.days // 2))
