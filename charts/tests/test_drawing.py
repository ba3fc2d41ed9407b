import datetime as dt
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.template import Context, Template
from django.utils import translation

from charts.jyotish.kundli import cast
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.vargas import DIVISIONS, varga
from charts.language.wording import Wording
from charts.person import Person
from charts.subjects.vargas.drawing import STYLES, Mark, Placements, draw, placed_in
from charts.tests.page_helpers import sheet_of


@pytest.fixture
def untimed(mumbai_birth):
    """The Moon went from Pisces to Aries that day."""
    return replace(mumbai_birth, date=dt.date(1995, 8, 15), time=None)


def encloses(polygon, x, y):
    corners = [tuple(map(int, point.split(","))) for point in polygon.get("points").split()]
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    return len({(bx - ax) * (y - ay) > (by - ay) * (x - ax) for (ax, ay), (bx, by) in edges}) == 1


def labels_by_sign(svg):
    """Read a drawing as an eye would: by which shape each label lies in."""
    root, found = ElementTree.fromstring(svg), {}
    for text in root.iter("text"):
        for label in text.iter("tspan"):
            x, y = int(text.get("x")), int(text.get("y"))
            (shape,) = (each for each in root.iter("polygon") if encloses(each, x, y))
            found.setdefault(int(shape.get("data-sign")), []).append(label.text)
    return found


def sign_at(svg, x, y):
    shapes = ElementTree.fromstring(svg).iter("polygon")
    return next(int(shape.get("data-sign")) for shape in shapes if encloses(shape, x, y))


def drawing(birth, style="north", division=1):
    return draw(placed_in(sheet_of(birth), division), Wording(), style)


def render(source, birth):
    return Template("{% load kundli %}" + source).render(Context({"person": Person(birth)}))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("division", DIVISIONS)
def test_every_graha_is_drawn_in_its_sign(mumbai_birth, style, division):
    drawn = labels_by_sign(drawing(mumbai_birth, style, division))
    where = {label.rstrip("*"): sign for sign, labels in drawn.items() for label in labels}
    divided = varga(cast(mumbai_birth).charts[0], division)
    expected = {Wording().short(graha): sign for graha, sign in divided.signs.items()}
    assert where == expected | {"As": divided.lagna}


def test_north_runs_anticlockwise_from_the_lagna_and_south_clockwise_from_pisces(mumbai_birth):
    north, south = (drawing(mumbai_birth, style) for style in STYLES)
    assert [sign_at(north, *at) for at in [(200, 90), (100, 20), (90, 200), (300, 20)]] == [
        6,
        7,
        9,
        5,
    ]
    assert [sign_at(south, *at) for at in [(50, 50), (150, 50), (350, 350), (50, 150)]] == [
        12,
        1,
        6,
        11,
    ]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("count", range(1, 9))
def test_a_crowd_keeps_all_its_labels_in_every_house(style, count):
    crowd = [Mark(graha) for graha in Graha][:count]
    marks = dict.fromkeys(Sign, crowd) | {Sign.LEO: [Mark("lagna"), *crowd]}
    drawn = labels_by_sign(draw(Placements(1, Sign.LEO, marks), Wording(), style))
    assert {sign: len(labels) for sign, labels in drawn.items()} == {
        sign: len(marks[sign]) for sign in Sign
    }


def test_the_text_equivalent_names_houses_and_retrogrades(mumbai_birth):
    svg = drawing(mumbai_birth)
    spoken = ElementTree.fromstring(svg).get("aria-label")
    assert "1st house, Virgo: Lagna and Mars." in spoken
    assert "6th house, Aquarius: Saturn (retrograde)." in spoken
    assert labels_by_sign(svg)[Sign.AQUARIUS] == ["Sa*"]
    assert "style=" not in svg


@pytest.mark.parametrize("style", STYLES)
def test_with_no_time_only_signs_are_drawn_and_an_open_one_twice(untimed, style):
    svg = drawing(untimed, style)
    drawn = labels_by_sign(svg)
    assert "Mo?" in drawn[Sign.PISCES]
    assert "Mo?" in drawn[Sign.ARIES]
    assert "Signs only" in svg
    assert not any(word in svg for word in ("lagna", "Lagna", "number", "1st"))


def test_with_no_time_there_is_no_varga(untimed):
    assert placed_in(sheet_of(untimed), 9) is None
    assert "<svg" not in render("{% kundli_drawing person division=9 %}", untimed)


def test_labels_follow_the_language(mumbai_birth):
    with translation.override("hi"):
        html = render("{% kundli_drawing person %}{% graha_table person %}", mumbai_birth)
    assert ">चं<" in html
    assert "उत्तरा भाद्रपद" in html


@pytest.mark.parametrize("compact", [True, False])
def test_the_table_has_the_lagna_and_nine_grahas(mumbai_birth, compact):
    html = render(f"{{% graha_table person compact={compact} %}}", mumbai_birth)
    assert html.count("<tr data-sign=") == 10
    assert all(text in html for text in ("Uttara Bhadrapada", "11°22′", "retrograde"))


@pytest.mark.parametrize("compact", [True, False])
def test_with_no_time_the_table_gives_possibilities(untimed, compact):
    html = render(f"{{% graha_table person compact={compact} %}}", untimed)
    assert "Pisces or Aries" in html
    assert not any(text in html for text in ("Lagna", "House", "′", "vargottama"))


def test_the_birth_line_gives_the_offset_and_escapes_the_place(mumbai_birth):
    html = render(
        "{% birth_line person %} {% conventions person %}", replace(mumbai_birth, place="<i>")
    )
    assert "14 August 1995, 9:30 am (UTC+05:30) · &lt;i&gt;" in html
    assert "Lahiri ayanamsa, mean node, whole-sign houses, 365.25-day dasha year" in html
