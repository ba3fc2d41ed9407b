import pytest

from chat.question.labels import AREA_OF, SAME
from chat.question.meaning import Meaning
from chat.question.telltales import signs_in


def meaning(matters=None, concerns=None):
    return Meaning({"when": 1.0}, (matters or {"": 1.0}), concerns or {})


@pytest.mark.parametrize(
    ("concerns", "taken"),
    [
        ({"laid_off": 0.7, "": 0.3}, "laid_off"),
        ({"laid_off": 0.55, "": 0.45}, ""),
        ({"market_loss": 0.52, "chasing_loss": 0.46, "": 0.02}, "market_loss"),
        ({"custody": 0.4, "divorce": 0.3, "": 0.3}, ""),
        ({}, ""),
    ],
)
def test_a_concern_is_taken_only_when_we_are_sure(concerns, taken):
    assert meaning(concerns=concerns).concern == taken


def test_staying_on_a_matter_and_naming_it_again_add_up():
    torn = meaning({"romance": 0.4, "business": 0.3, SAME: 0.3})
    assert torn.area == AREA_OF["romance"]
    assert torn.after("business").area == AREA_OF["business"]
    assert torn.after("exams").area == AREA_OF["romance"]


def test_two_hearings_are_averaged():
    one, other = meaning({"job": 0.6, "exams": 0.4}), meaning({"exams": 1.0, "job": 0.0})
    assert list(one.blended(other).matters.items()) == [("exams", 0.7), ("job", 0.3)]


@pytest.mark.parametrize("text", ["my tenants won't vacate", "किराएदार घर खाली नहीं कर रहा"])
def test_telltale_words_are_found_by_their_stems_in_any_script(text):
    assert all(signs_in(text)["tenant_trouble"])
    assert "tenant_trouble" not in signs_in("which dasha am I in?")
