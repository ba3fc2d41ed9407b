import pytest

from charts.gazetteer import places
from chat.question.towns import towns_in


@pytest.mark.parametrize(
    ("text", "towns"),
    [
        ("nalla neram tomorrow?", []),
        ("Gulika and Mandi", []),
        ("tension chal raha hai", []),
        ("kaam ho gaya, aaj ka rahukaal batao", []),
        ("nalla neram tomorrow madurai", ["madurai"]),
        ("sunrise in Mandi", ["Mandi"]),
        ("rahu kalam for Aurangabad, Bihar", ["Aurangabad, Bihar"]),
        ("कल भोपाल में राहुकाल कब है", ["भोपाल"]),
        ("panchang for New York", ["New York"]),
    ],
)
def test_everyday_words_are_no_towns(text, towns):
    assert [town.typed for town in towns_in(text, places())] == towns
