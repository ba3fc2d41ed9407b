"""Matches from stars and rasis alone, and one person beside several proposals."""

from collections.abc import Sequence
from dataclasses import replace

from charts.jyotish.moons import ToldMoon
from charts.jyotish.poruthams import WEIGHTIEST
from charts.language.moons import described, says
from charts.language.naming import called
from charts.language.wording import capitalised
from charts.person import Person, circle_of
from charts.subjects import matching, poruthams
from charts.subjects.sheet import Sheet, Value
from chat.question.cues import Cues
from chat.question.moons import told_in
from chat.question.query import Query, recalled
from chat.question.question import Question
from chat.voices.reader import matching as pairs
from chat.voices.reader.page import Page
from chat.voices.reader.poruthams import is_southern

Side = Person | ToldMoon

_PROPOSED = ("suitor", "unknown", "spouse", "friend")
_WHETHER_TO_PROCEED = "matter:marriage !when !between !span !year !month !date !option"
_BY_SIGN = ("graha_maitri", "bhakoot")


def as_a_match(page: Page, ask: Question) -> Question:
    """ "Will they get along?" and "which proposal?" are asked of charts together, not of each."""
    first, *rest = ask.queries
    cues = first.cues.without("act").plus("act:match")
    if ask.concern == "two_proposals" and first.kind != "star_match" and _rivals(page):
        return replace(ask, queries=(Query("match", cues.plus("several")),), choices=())
    if page.brief.partner and first.kind in ("outlook", "reading") and "match" in cues:
        return replace(ask, queries=(Query("match", cues), *rest))
    last = recalled(page.brief.thread.get("last"))
    is_of_the_match = page.brief.partner and last and last.kind == "match"
    if is_of_the_match and first.kind == "decide" and cues.fit(_WHETHER_TO_PROCEED):
        return replace(ask, queries=(Query("match", cues.plus("proceed")), *rest), choices=())
    return ask


def of_charts(page: Page, cues: Cues) -> None:
    """The two that were asked about, unless she wants all the proposals compared."""
    if ("several" in cues or says(page.brief.question, "several")) and (found := _rivals(page)):
        one, others = found
        is_groom = one.who.gender == "m" or others[0].who.gender == "f"
        _several(page, cues, one, others, is_groom=is_groom)
    else:
        pairs.match(page, cues, pairs.couple(page))


def _rivals(page: Page) -> tuple[Person, list[Person]] | None:
    """One of her family and those proposed for them, if we hold two or more such."""
    everyone = page.brief.everyone
    family = [each for each in everyone if circle_of(each.relation) in ("self", "child", "kin")]
    if not family:
        return None
    one = family[0] if family[0] in page.brief.concerned else family[-1]
    others = [
        each
        for each in sorted(everyone, key=lambda person: person.id)
        if circle_of(each.relation) in _PROPOSED
        and not (one.who.gender and each.who.gender == one.who.gender)
    ]
    return (one, others) if len(others) > 1 else None


def of_stars(page: Page, cues: Cues) -> None:
    if not (told := _sides(page, cues)):
        return
    (side, one), *rest = told
    others = [each for _, each in rest]
    if len(others) > 1:
        _several(page, cues, one, others, is_groom=side == "groom")
        return
    bride, groom = (others[0], one) if side == "groom" else (one, others[0])
    sheet = page.sheet_of_moons(bride, groom)
    is_by_sign = any(isinstance(it, ToldMoon) and not it.nakshatra for it in (bride, groom))
    if is_by_sign and not cues.any("koota", "called"):
        _by_signs(page, sheet)
    else:
        pairs.match(page, cues, sheet)
    page.paragraph()
    for role, each in (("bride", bride), ("groom", groom)):
        if isinstance(each, ToldMoon):
            name = _name(page, each)
            page.add_once(f"match.one_is_{role}", once=f"match.{role} {name}", name=name)
    if not side:
        page.add_once("match.told_in_order")
    page.add_once("match.signs_only" if is_by_sign else "match.stars_only")


def suited_stars(page: Page, cues: Cues) -> None:
    if not (told := _sides(page, cues)):
        return
    side, one = told[0]
    sure: list[int] = []
    partly: list[int] = []
    for star in range(1, 28):
        pair = (ToldMoon(star), one) if side == "groom" else (one, ToldMoon(star))
        standing = poruthams.standing(matching.sheet_for(page.setting, *pair))
        if "good" in standing.options:
            (sure if standing.is_known else partly).append(star)
    page.lead("match.suited", stars=sure or partly)
    page.add(f"match.one_is_{side or 'bride'}", name=_name(page, one))
    if partly:
        page.add("match.suited_partly", stars=partly)
    page.add("match.suited_how")
    page.paragraph()
    page.add("match.no_verdict")


def by_names(page: Page, cues: Cues) -> None:
    page.lead("match.not_by_name")


def _sides(page: Page, cues: Cues) -> list[tuple[str, Side]]:
    """Empty, having said why, if a star was given with a rasi that it is not in."""
    told = told_in(cues)
    if any(moon and not moon.positions for _, moon in told):
        page.lead("told.contradictory")
        return []
    return [(side, moon or page.person) for side, moon in told]


def _name(page: Page, side: Side) -> str:
    if isinstance(side, ToldMoon):
        return described(side, page.wording)
    return called(side.who, page.wording) or page.say("match.your_chart")


def _by_signs(page: Page, sheet: Sheet) -> None:
    """A rasi settles two of the weightier kootas, and leaves the total wide open."""
    settled = [matching.compared(sheet, key).options for key in _BY_SIGN]
    good = sum(all(each.points > each.maximum / 2 for each in options) for options in settled)
    page.lead(f"match.signs_{('hard', 'mixed', 'easy')[good]}")
    pairs.kootas(page, sheet)
    page.paragraph()
    page.write(page.state(matching.total, sheet=sheet))
    page.add("match.no_verdict")


def _several(page: Page, cues: Cues, one: Side, others: Sequence[Side], *, is_groom: bool) -> None:
    sheets = [page.sheet_of_moons(*((it, one) if is_groom else (one, it))) for it in others]
    names = [_name(page, each) for each in others]
    names = [f"{n} ({at})" if names.count(n) > 1 else n for at, n in enumerate(names, 1)]
    in_south = is_southern(page, cues)

    def rank(sheet: Sheet) -> Value[tuple[float, ...]]:
        if not in_south:
            return matching.total(sheet).map(lambda total: (total,))
        is_clear = all(poruthams.agrees(sheet, key).known for key in WEIGHTIEST)
        return poruthams.count(sheet).map(lambda count: (is_clear, count))

    ranks = [rank(sheet).options for sheet in sheets]
    best = max(range(len(ranks)), key=lambda at: min(ranks[at]))
    is_ahead = all(min(ranks[best]) > max(each) for at, each in enumerate(ranks) if at != best)
    by = page.say("match.by_south" if in_south else "match.by_north")
    page.lead("match.ahead" if is_ahead else "match.level", name=names[best], by=by)
    if isinstance(one, ToldMoon) or not one.relation:
        page.add(f"match.one_is_{'groom' if is_groom else 'bride'}", name=_name(page, one))
    headings = page.wording.messages["match.headings"]
    rows = (_row(page, name, sheet) for name, sheet in zip(names, sheets, strict=True))
    page.block(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))
    page.add("match.no_verdict")


def _row(page: Page, name: str, sheet: Sheet) -> list[str]:
    scores = (matching.total(sheet), poruthams.count(sheet))
    cells = {True: "yes", False: "no", None: "open"}
    return [
        capitalised(name),
        *("–".join(dict.fromkeys(f"{end:g}" for end in score.ends)) for score in scores),
        *(
            page.say(f"poruthams.cell.{cells[poruthams.agrees(sheet, k).known]}")
            for k in WEIGHTIEST
        ),
    ]
