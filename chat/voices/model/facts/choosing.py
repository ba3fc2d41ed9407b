"""Which facts a question needs. What stays the same from turn to turn comes first."""

import datetime as dt
from collections.abc import Iterator, Sequence

from charts.language.sentences import split
from charts.language.wording import capitalised
from charts.subjects import placements
from charts.subjects.judgement.areas import ALL_AREAS
from charts.subjects.sheet import Sheet
from chat.voices.interface import Brief
from chat.voices.model.facts import judging, reports
from chat.voices.model.facts.lines import Line, Rank, Section, clauses, quoted, remark
from chat.voices.model.facts.reports import EN
from chat.voices.model.facts.telling import Telling
from chat.voices.model.references import as_clause
from chat.voices.model.wording import PROMPTS
from chat.voices.reader.drafting import Draft, owner_of
from chat.voices.values import values_in
from guardrails.rails import REFERRAL_RAILS

_HEADINGS = PROMPTS["headings"]
_YEAR = dt.timedelta(days=365)
_FORTNIGHT = dt.timedelta(days=14)
_MOST_NAMED = 3
_MOST_RELEVANT = 8  # sentences of the reader's
_LONGEST_CLAUSE = 220  # characters


def telling_of(brief: Brief, sheet: Sheet) -> Telling:
    owner = owner_of(brief, sheet.people[0]) if sheet.people else ""
    return Telling(sheet, brief.asked.language or brief.lang, owner)


def facts_for(brief: Brief, draft: Draft) -> list[Section]:
    """All that an ordinary question needs, so that it takes no tool call. Blocks."""
    setting = brief.setting
    told = {person: telling_of(brief, Sheet(setting, person)) for person in brief.concerned}
    # In a small window only one chart can be told in full.
    main = draft.person if draft.person in told else next(iter(told), None)
    sections = [_chart(each, is_main=person == main) for person, each in told.items()]
    telling = told[main] if main else telling_of(brief, Sheet(setting))
    where = f"The person lives in {quoted(setting.place.name)}." if setting.place else ""
    today = f"Today is {setting.today:%A}, {EN.date(setting.today)}. {where or setting.clock.key}"
    sections += [
        Section("", [remark(today, Rank.ESSENTIAL)]),
        Section(_HEADINGS["sky"], list(reports.slow_sky(telling))),
    ]
    if others := [reports.who(each) for each in brief.everyone if each not in told]:
        sections.append(Section(_HEADINGS["others"], [remark("; ".join(others), Rank.USEFUL)]))
    if main:
        sections += [*_named(brief, telling), *_judged(brief, draft, telling)]
        sections.append(Section("", list(reports.in_reserve(telling))))
    if about := brief.about:
        day = about.entry.sheet
        heading = _HEADINGS["tapped"].format(date=EN.date(day.setting.date))
        tapped = about.clauses(telling_of(brief, day).wording)
        sections.append(Section(heading, clauses(tapped, Rank.ESSENTIAL)))
    return [*sections, Section(_HEADINGS["answer"], list(_answer(draft, sections)))]


def _chart(telling: Telling, *, is_main: bool) -> Section:
    lines = [
        line
        if is_main or line.rank < Rank.USEFUL
        else Line(line.text, max(line.rank, Rank.BACKGROUND))
        for line in reports.chart(telling)
    ]
    return Section(_HEADINGS["other_chart" if telling.wording.owner else "chart"], lines)


def _named(brief: Brief, telling: Telling) -> Iterator[Section]:
    every = [query.cues for query in brief.asked.queries]
    lines: list[Line] = []
    for graha in list(dict.fromkeys(each for cues in every for each in cues.grahas))[:_MOST_NAMED]:
        lines += reports.graha_in_full(graha, telling)
    houses = [each for cues in every for each in (*cues.houses, *[1] * ("lagna" in cues))]
    for house in list(dict.fromkeys(houses))[:_MOST_NAMED]:
        lines += reports.house_in_full(house, telling)
    if any("nakshatra" in cues for cues in every):
        lines += clauses(telling.star("lagna") + telling.every(placements.nakshatra), Rank.USEFUL)
    yield Section(_HEADINGS["named"], lines)


def _judged(brief: Brief, draft: Draft, telling: Telling) -> Iterator[Section]:
    """A season is told only where the reader tells one: it knows what is not ours to time."""
    judged, today = draft.judged, brief.setting.today
    heard = [query.area for query in brief.asked.queries if query.area and query.act != "match"]
    named = (*heard, *([judged.area] if judged and judged.area else []))
    areas = list({ALL_AREAS[each].within: each for each in named}.values())[:2]
    start, end = (judged.start, judged.end) if judged else (today, today + _YEAR)
    span = {"start": EN.month(start), "end": EN.month(end)}
    is_whole_life = any(query.kind == "overview" for query in brief.asked.queries)
    may_time = brief.screening.rail not in REFERRAL_RAILS and bool(judged or is_whole_life)
    for area in areas:
        life = EN.say(f"judgement.life.{area}")
        yield Section(_HEADINGS["promise"].format(life=life), list(judging.of_birth(area, telling)))
        if may_time and judged and judged.timing and judged.lean:
            lines = list(judging.of_season(area, start, end, telling))
            if area == judged.area:
                lines.insert(0, remark(f"The lean is {judged.lean}.", Rank.ESSENTIAL))
            yield Section(_HEADINGS["season"].format(life=life, **span), lines)
        if may_time and judged and (judged.lean or not judged.timing):
            yield Section(_HEADINGS["windows"], list(judging.windows(area, telling)))
    if is_whole_life:
        yield Section(_HEADINGS["whole_life"], list(judging.of_whole_life(telling)))
    if may_time and not areas and (is_whole_life or (judged and judged.timing)):
        lines = list(judging.across_life(start, end, telling))
        yield Section(_HEADINGS["life"].format(**span), lines)
    if may_time and (areas or end - start > _FORTNIGHT):
        yield Section(_HEADINGS["coming"], list(reports.coming(telling)))


def _answer(draft: Draft, told: Sequence[Section]) -> Iterator[Line]:
    """The reader's own answer, so that both voices agree, and any subject reaches the model."""
    for lead in draft.leads:
        yield _from_draft(lead, Rank.ESSENTIAL)
    reasons = (line.text for section in told for line in section.lines if line.note)
    known = [text.casefold().rstrip(".।") for text in (*draft.leads, *reasons)]
    sentences = (each.strip(" \n-") for each in split(draft.text))
    rest = (
        s for s in sentences if not any(k in s.casefold() or s.casefold()[:-1] in k for k in known)
    )
    for count, sentence in enumerate(rest):
        yield _from_draft(sentence, Rank.RELEVANT if count < _MOST_RELEVANT else Rank.BACKGROUND)


def _from_draft(sentence: str, rank: Rank) -> Line:
    """A sentence gets a number if it gives a value and can stand anywhere."""
    kinds = {kind for kind, _ in values_in(sentence)}
    gives_value = kinds - {"graha", "house", "yoga", "dignity"} or (
        "graha" in kinds and len(kinds) > 1
    )
    clause = as_clause(sentence)
    if clause and gives_value and len(clause) <= _LONGEST_CLAUSE:
        return Line(clause, rank)
    is_needed = rank is Rank.ESSENTIAL or gives_value
    return remark(capitalised(sentence), rank if is_needed else max(rank, Rank.USEFUL))
