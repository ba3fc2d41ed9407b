import inspect

import pytest

from charts.language import uncomputed as listing
from charts.language.lexicon import terms, with_terms
from charts.language.messages import LANGUAGES, written_in
from charts.language.uncomputed import name_of, uncomputed
from charts.language.words import word_lists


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


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (
            "Which Narayana Dasha am I in, and where is my Pluto?",
            ["narayana_dasha", "outer_planets"],
        ),
        ("kya mujhe pitra dosh hai", ["pitra_dosha"]),
        ("मेरा मूलांक क्या है", ["numerology"]),
        ("Is my atmakaraka in a Gajakesari yoga? Mala says so.", []),
    ],
)
def test_what_we_do_not_compute_is_known_by_name(text, keys):
    assert [term.key for term in uncomputed(text)] == keys


def test_every_uncomputed_term_has_a_name_in_each_language():
    assert all(name_of(key, lang) for key in word_lists("uncomputed") for lang in LANGUAGES)
    assert name_of("tarot", "hi") == "टैरो"


def test_an_uncomputed_term_gives_way_once_a_subject_names_it(monkeypatch):
    monkeypatch.setitem(written_in("en"), "cards.called", "Tarot cards")
    with_cards = with_terms()
    monkeypatch.setattr(listing, "jyotish", lambda: with_cards)
    left = inspect.unwrap(listing.still_uncomputed)()["uncomputed"]
    assert "tarot" not in left
    assert "vastu" in left
