"""The kundli as SVG, in the North and South Indian styles. All colour and size comes from CSS."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from itertools import islice
from typing import NamedTuple

from charts.jyotish.chart import Chart
from charts.jyotish.terms import GRAHAS, SIGNS, Sign
from charts.language.wording import Wording
from charts.subjects import placements, vargas
from charts.subjects.parts import Drawing
from charts.subjects.sheet import Sheet

STYLES = ("north", "south")
SIDE = 400
_CELL = SIDE // 4
_CENTRE = SIDE // 2
# More labels than this in one house are set smaller and closer.
_ROOMY_UP_TO = 4
_RIM = 56  # the margin in which transits stand


class Mark(NamedTuple):
    key: str  # a graha, or "lagna"
    retrograde: bool = False
    uncertain: bool = False
    moved: bool = False  # to another house than in the rasi


@dataclass(frozen=True, slots=True)
class Placements:
    division: int
    lagna: Sign | None
    marks: Mapping[Sign, Sequence[Mark]]
    title: str = ""  # if it is no varga of the birth
    around: Mapping[Sign, Sequence[Mark]] = field(default_factory=dict)  # outside the frame
    has_signs: bool = True  # if not, the sign's number is that of a house


@dataclass(frozen=True, slots=True)
class _Room:
    """Where a house's labels go. `rows[n - 1]` says how many of n labels go on each line."""

    x: int
    y: int
    rows: tuple[str, ...]
    anchor: str = "middle"
    grows: int = 0  # 1 stacks lines down from y, -1 up from it, and 0 centres them on it


@dataclass(frozen=True, slots=True)
class _House:
    outline: str
    number_at: tuple[int, int]
    room: _Room


# Eight grahas can share a sign, since Rahu and Ketu never do; the lagna makes nine labels.
_SQUARE = ("1", "2", "21", "22", "32", "33", "232", "332", "333")
_FLAT = ("1", "2", "21", "31", "32", "42", "43", "431")
_TALL = ("1", "11", "111", "1111", "11111", "1221", "12211", "12221")

# From the 1st house, at the top, anticlockwise.
_NORTH = (
    _House("200,0 300,100 200,200 100,100", (200, 176), _Room(200, 96, _SQUARE)),
    _House("0,0 200,0 100,100", (100, 80), _Room(100, 20, _FLAT, grows=1)),
    _House("0,0 100,100 0,200", (82, 100), _Room(7, 100, _TALL, "start")),
    _House("0,200 100,100 200,200 100,300", (176, 200), _Room(96, 200, _SQUARE)),
    _House("0,200 100,300 0,400", (82, 300), _Room(7, 300, _TALL, "start")),
    _House("0,400 100,300 200,400", (100, 320), _Room(100, 380, _FLAT, grows=-1)),
    _House("200,400 100,300 200,200 300,300", (200, 224), _Room(200, 304, _SQUARE)),
    _House("200,400 300,300 400,400", (300, 320), _Room(300, 380, _FLAT, grows=-1)),
    _House("400,400 300,300 400,200", (318, 300), _Room(393, 300, _TALL, "end")),
    _House("400,200 300,300 200,200 300,100", (224, 200), _Room(304, 200, _SQUARE)),
    _House("400,200 300,100 400,0", (318, 100), _Room(393, 100, _TALL, "end")),
    _House("400,0 300,100 200,0", (300, 80), _Room(300, 20, _FLAT, grows=1)),
)
_NORTH_RIM = (
    (200, 0), (70, 0), (0, 80), (0, 200), (0, 320), (70, 400),
    (200, 400), (330, 400), (400, 320), (400, 200), (400, 80), (330, 0),
)  # fmt: skip
_SOUTH_RIM = (
    (150, 0), (250, 0), (350, 0), (400, 150), (400, 250), (350, 400),
    (250, 400), (150, 400), (50, 400), (0, 250), (0, 150), (50, 0),
)  # fmt: skip
# The column and row of each sign, from Aries, clockwise.
_SOUTH = (
    (1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (3, 3),
    (2, 3), (1, 3), (0, 3), (0, 2), (0, 1), (0, 0),
)  # fmt: skip


def placed_in(sheet: Sheet, division: int = 1) -> Placements | None:
    """With no birth time, a graha stands in each sign that it could, and a varga is None."""
    if not (versions := vargas.whole(sheet, division).options):
        return None
    marks: dict[Sign, list[Mark]] = {sign: [] for sign in SIGNS}
    if lagna := versions[0].lagna:
        marks[lagna].append(Mark("lagna"))
    retrogrades = placements.retrogrades(sheet).sure()
    for graha in GRAHAS:
        signs = {each.signs[graha] for each in versions}
        for sign in signs:
            marks[sign].append(Mark(graha, graha in retrogrades, uncertain=len(signs) > 1))
    return Placements(division, lagna, marks)


def of_chart(title: str, chart: Chart) -> Placements:
    """Any other moment than the birth."""
    lagna = chart.lagna.sign if chart.lagna else None
    marks = {sign: [Mark("lagna")] if sign is lagna else [] for sign in SIGNS}
    for graha, at in chart.grahas.items():
        marks[at.sign].append(Mark(graha, at.retrograde))
    return Placements(1, lagna, marks, title)


def in_houses(title: str, houses: Mapping[Mark, int]) -> Placements:
    """For houses that are not signs, which only the North Indian style can show."""
    marks = {sign: [mark for mark in houses if houses[mark] == sign] for sign in SIGNS}
    return Placements(1, Sign.ARIES, marks, title, has_signs=False)


def figures(*placed: Placements | None) -> Drawing:
    """The part that draws them side by side, in the page's style."""
    return Drawing("vargas/figures.html", list(filter(None, placed)))


def draw(placed: Placements, words: Wording, style: str = "north") -> str:
    """As an `<svg>` element."""
    if style not in STYLES:
        raise ValueError(f"The style must be north or south, not {style!r}.")
    # Whatever tops a North Indian drawing is read as the lagna, so with none the signs stay fixed.
    top = placed.lagna if style == "north" or not placed.has_signs else None
    shapes = [*(_north(placed, top, words) if top else _south(placed, words))]
    shapes += _around(placed, top, words)
    rim = _RIM if placed.around else 2
    return (
        f'<svg class="kundli" viewBox="-{rim} -{rim} {SIDE + 2 * rim} {SIDE + 2 * rim}" role="img"'
        f' aria-label="{escape(describe(placed, words))}">{"".join(shapes)}'
        f'<rect class="frame" width="{SIDE}" height="{SIDE}"/></svg>'
    )


def describe(placed: Placements, words: Wording) -> str:
    """The drawing in words, for a screen reader."""

    def spoken(mark: Mark) -> str:
        text = words.term(mark.key)
        if mark.retrograde:
            text = words.term("is_retrograde").format(graha=text)
        return words.term("is_possible").format(graha=text) if mark.uncertain else text

    sentences = [f"{placed.title or words.varga(placed.division)}."]
    if placed.lagna is None:
        sentences.append(f"{words.term('signs_only')}. {words.term('time_unknown')}.")
    wording = words.term("in_house" if placed.lagna else "in_sign")
    wording = wording if placed.has_signs else words.term("in_bhava")
    for count in range(1, 13):
        sign = (placed.lagna or Sign.ARIES).nth(count)
        if marks := placed.marks[sign]:
            grahas = words.join(map(spoken, marks))
            house = words.ordinal(count)
            sentences.append(wording.format(house=house, sign=words.sign(sign), grahas=grahas))
    return " ".join(sentences)


def _north(placed: Placements, lagna: Sign, words: Wording) -> Iterator[str]:
    yield _north_houses(lagna, words.lang, placed.has_signs)
    for sign, marks in placed.marks.items():
        if marks:
            yield from _labels(marks, _NORTH[sign.counted_from(lagna) - 1].room, words)


@cache
def _north_houses(lagna: Sign, lang: str, has_signs: bool) -> str:
    words, shapes = Wording(lang), []
    for count, house in enumerate(_NORTH, start=1):
        sign = lagna.nth(count)
        name = words.sign(sign) if has_signs else words.ordinal(count)
        shapes.append(_shape(house.outline, sign, sign is lagna, name))
        shapes.append(_text("number", *house.number_at, str(sign)))
    return "".join(shapes)


def _south(placed: Placements, words: Wording) -> Iterator[str]:
    for sign, (column, row) in zip(Sign, _SOUTH, strict=True):
        left, top = column * _CELL, row * _CELL
        right, bottom = left + _CELL, top + _CELL
        outline = f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"
        yield _shape(outline, sign, sign is placed.lagna, words.sign(sign))
        yield _text("sign start", left + 6, top + 13, escape(words.sign(sign)))
        if placed.lagna:
            yield _text("number end", right - 5, top + 13, str(sign.counted_from(placed.lagna)))
        yield from _labels(placed.marks[sign], _Room(left + _CELL // 2, top + 58, _SQUARE), words)
    if placed.lagna:
        yield _text("title", _CENTRE, _CENTRE, escape(placed.title or words.varga(placed.division)))
    else:
        yield _text("title", _CENTRE, _CENTRE - 12, escape(words.term("signs_only")))
        yield _text("subtitle", _CENTRE, _CENTRE + 14, escape(words.term("time_unknown")))


def _around(placed: Placements, top: Sign | None, words: Wording) -> Iterator[str]:
    """Each sign's labels stand outside the frame, where its house meets it."""
    for sign, marks in placed.around.items():
        x, y = _NORTH_RIM[sign.counted_from(top) - 1] if top else _SOUTH_RIM[sign - 1]
        is_beside = x in (0, SIDE)
        in_a_line = 1 + (len(marks) > _ROOMY_UP_TO) if is_beside else 3
        labels = [_label(mark, words.short(mark.key)) for mark in marks]
        lines = [labels[at : at + in_a_line] for at in range(0, len(labels), in_a_line)]
        for count, line in enumerate(lines):
            if is_beside:
                at = x + (_RIM if x else -_RIM) // 2, y + 17 * count - 17 * (len(lines) - 1) // 2
            else:
                at = x, y + (13 + 17 * count) * (1 if y else -1)
            yield _text("transits crowded", *at, " ".join(line))


def _shape(outline: str, sign: Sign, is_first: bool, name: str) -> str:
    classes = "house first" if is_first else "house"
    return (
        f'<polygon class="{classes}" data-sign="{sign.value}" points="{outline}">'
        f"<title>{escape(name)}</title></polygon>"
    )


def _labels(marks: Sequence[Mark], room: _Room, words: Wording) -> Iterator[str]:
    if not marks:
        return
    size, pitch = ("roomy", 24) if len(marks) <= _ROOMY_UP_TO else ("crowded", 19)
    rows = room.rows[len(marks) - 1]
    first_y = room.y if room.grows else room.y - pitch * (len(rows) - 1) // 2
    labels = (_label(mark, words.short(mark.key)) for mark in marks)
    for line, count in enumerate(rows):
        y = first_y + pitch * line * (room.grows or 1)
        yield _text(f"grahas {size} {room.anchor}", room.x, y, " ".join(islice(labels, int(count))))


@cache
def _label(mark: Mark, short: str) -> str:
    classes, text = "lagna" if mark.key == "lagna" else "graha", escape(short)
    if mark.retrograde:
        classes, text = f"{classes} retrograde", f"{text}*"
    if mark.uncertain:
        classes, text = f"{classes} uncertain", f"{text}?"
    if mark.moved:
        classes += " moved"
    return f'<tspan class="{classes}">{text}</tspan>'


def _text(classes: str, x: int, y: int, markup: str) -> str:
    return f'<text class="{classes}" x="{x}" y="{y}">{markup}</text>'
