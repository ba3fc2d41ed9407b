import pytest

from charts.language.lexicon import terms


def meanings(text):
    return [(term.kind, term.key) for term in terms(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Saturn in the seventh house",
        "ŚANI in house 7",
        "Shani saatve ghar mein",
        "शनि सातवें भाव में",
        "**Saturn**, 7th-house",
    ],
)
def test_spellings_and_scripts_give_the_same_terms(text):
    assert meanings(text) == [("graha", "saturn"), ("house", "7")]


def test_offsets_point_into_the_text_as_given():
    text = "My **Moon** is in Purva-Phalguni"
    assert [text[term.start : term.end] for term in terms(text)] == ["Moon", "Purva-Phalguni"]


@pytest.mark.parametrize("text", ["My guru has cancer treatment today", "Swati called me"])
def test_everyday_words_and_names_are_no_terms(text):
    assert meanings(text) == []


def test_a_doubtful_word_counts_in_company():
    assert meanings("Guru in my chart") == [("graha", "jupiter")]


@pytest.mark.parametrize("text", ["soon, warna", "a bud, a tool and a mess", "shubh dasha"])
def test_a_word_that_only_sounds_like_a_term_is_none(text):
    assert set(meanings(f"In my chart, {text}")) <= {("dasha", "0")}
