from itertools import pairwise

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from charts.language.sentences import Splitter, split


@pytest.mark.parametrize(
    "pieces",
    [
        ["One. ", "Two? ", "Three!"],
        ["आपका चंद्रमा मीन में है। ", "यह कोमल राशि है।"],
        ["### Your Moon\n", "- Sign: Pisces\n", "- House: 7\n\n", "Shall we go on?"],
        ["1. Sun in Leo\n", "2. Moon in Pisces"],
        ["| Sun | Leo. Proud. |\n", "| Moon | Pisces |"],
        ["It is at 27.3 degrees. ", "Ask Dr. Rao, e.g. on Monday."],
        ["Born at 9:30 a.m. in Pune, or 9 p.m. ", "Either is fine."],
        ["**That is all.** ", '"Truly." ', "(Yes.) ", "Go."],
    ],
)
def test_text_is_cut_at_sentences_items_and_rows(pieces):
    assert split("".join(pieces)) == pieces


def test_a_piece_is_held_until_the_next_begins():
    splitter = Splitter()
    assert splitter.feed("It is at 27.") == []
    assert splitter.feed("3 degrees. ") == []
    assert splitter.feed("So") == ["It is at 27.3 degrees. "]
    assert splitter.flush() == ["So"]


def test_blank_text_has_no_pieces():
    assert split(" \n ") == []


BITS = ["Moon", "है", " ", " ", "\n", ".", "?", "।", "**", ")", "|", "1", "Dr", "a.m", "- "]


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(BITS), max_size=30).map("".join), st.sets(st.integers(0, 60)))
def test_pieces_do_not_depend_on_the_tokens(text, cuts):
    edges = [0, *sorted(cuts), max(len(text), 60)]
    splitter = Splitter()
    pieces = [piece for a, b in pairwise(edges) for piece in splitter.feed(text[a:b])]
    pieces += splitter.flush()
    assert pieces == split(text)
    assert "".join(pieces) == (text if text.strip() else "")
