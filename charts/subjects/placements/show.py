"""The birth at a glance, and the table of the lagna and the nine grahas."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from charts.jyotish.terms import PLANETS, Graha, Sign
from charts.language.names import degrees
from charts.language.wording import Wording
from charts.subjects import placements
from charts.subjects.parts import Fact, Json, Part, Table, Text, cell, spread
from charts.subjects.placements import POINTS, Point
from charts.subjects.sheet import Sheet


@dataclass(slots=True)
class Row:
    name: str
    sign_number: Sign | None  # None where the sign is open
    sign: str
    degree: str
    nakshatra: str
    pada: int | None
    states: list[str]
    house: int | None = 1
    retrograde: bool = False
    dignity: str = ""
    rules: str = ""
    aspects: str = ""


def headlines(sheet: Sheet, words: Wording) -> list[Fact]:
    """The lagna, if it is known, then the Moon's sign and nakshatra, and the Sun's sign."""
    lagna, pada = placements.sign(sheet, "lagna").known, placements.pada(sheet, Graha.MOON).known
    star = cell(words, placements.nakshatra(sheet, Graha.MOON), "star")
    quarter = _("pada (quarter) %(number)s") % {"number": pada} if pada else ""
    return [
        *([Fact(words.term("lagna"), _("rising sign"), words.sign(lagna))] if lagna else []),
        Fact(_("Rashi"), _("Moon sign"), cell(words, placements.sign(sheet, Graha.MOON))),
        Fact(_("Nakshatra"), _("birth star"), star, quarter),
        Fact(_("Surya"), _("Sun sign"), cell(words, placements.sign(sheet, Graha.SUN))),
    ]


def points(sheet: Sheet) -> list[Point]:
    return [point for point in POINTS if placements.position(sheet, point).options]


def table(sheet: Sheet, words: Wording) -> Table:
    """A terminal has room for fewer columns than the page."""
    rows = [_row(sheet, point, words) for point in points(sheet)]
    narrow = [
        (
            row.name,
            f"{row.sign} {row.degree}",
            f"{row.nakshatra} {row.pada or ''}",
            row.house,
            ", ".join(filter(None, (row.dignity, *row.states))),
        )
        for row in rows
    ]
    headings = [_("Graha"), _("Sign"), f"{_('Nakshatra')}, {_('Pada')}", _("House"), _("State")]
    data = {"rows": rows, "timed": placements.sign(sheet, "lagna").is_known}
    return Table(headings, narrow, template="placements/table.html", data=data)


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    yield table(sheet, words)
    method = _(
        "A nakshatra is one of 27 star groups, and a pada a quarter of one. Dignity is how much at "
        "home a graha is in its sign; moolatrikona is its favourite part. Drishti is its gaze. "
        "Retrograde: seeming to move backwards. Combust: very near the Sun. Vargottama: in the "
        "same sign in the navamsa."
    )
    yield Text(method, "method")


def json(sheet: Sheet) -> Json:
    def position(point: Point) -> Json:
        at = placements.position(sheet, point).known
        return {
            "longitude": round(at.longitude, 6) % 360 if at else None,
            "sign": placements.sign(sheet, point).known,
            "nakshatra": placements.nakshatra(sheet, point).known,
            "pada": placements.pada(sheet, point).known,
        }

    def standing(graha: Graha) -> Json:
        return position(graha) | {
            "house": placements.house(sheet, graha).known,
            "retrograde": placements.retrograde(sheet, graha).known,
            "combust": placements.combust(sheet, graha).known,
            "dignity": placements.dignity(sheet, graha).known,
        }

    def friendships(planet: Graha) -> Json:
        others = (other for other in PLANETS if other is not planet)
        return {other: placements.friendship(sheet, planet, other).known for other in others}

    return {
        "options": asdict(sheet.setting.options),
        "ayanamsa": round(placements.ayanamsa(sheet).one, 6),
        "lagna": position("lagna") if "lagna" in points(sheet) else None,
        "grahas": {graha: standing(graha) for graha in Graha},
        "friendships": {planet: friendships(planet) for planet in PLANETS},
    }


def _row(sheet: Sheet, point: Point, words: Wording) -> Row:
    sign, position = placements.sign(sheet, point), placements.position(sheet, point)
    # Over a whole day, minutes would claim a precision that is not there.
    roughly = f"{spread(words, position.map(lambda at: int(at.degree)))}°" if sign.known else ""
    row = Row(
        name=words.term(point),
        sign_number=sign.known,
        sign=cell(words, sign),
        degree=degrees(position.known.degree) if position.known else roughly,
        nakshatra=cell(words, placements.nakshatra(sheet, point), "star"),
        pada=placements.pada(sheet, point).known,
        states=list(_states(sheet, point)),
    )
    if point != "lagna":
        houses = placements.aspected_houses(sheet, point).known
        signs = placements.aspected_signs(sheet, point).known
        row.house = placements.house(sheet, point).known
        row.retrograde = bool(placements.retrograde(sheet, point).known)
        row.rules = ", ".join(map(str, placements.rules(sheet, point).known or ()))
        row.aspects = ", ".join(map(words.name, houses or signs or ()))
        if point in PLANETS:
            row.dignity = cell(words, placements.dignity(sheet, point), "term")
    return row


def _states(sheet: Sheet, point: Point) -> Iterator[str]:
    if point != "lagna":
        if any((retrograde := placements.retrograde(sheet, point)).options):
            yield _("retrograde") if retrograde.known else _("retrograde for part of the day")
        if any((combust := placements.combust(sheet, point)).options):
            yield _("combust") if combust.known else _("combust for part of the day")
    if placements.position(sheet, point).known and placements.vargottama(sheet, point).known:
        yield _("vargottama")
