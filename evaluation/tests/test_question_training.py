from itertools import groupby, islice

import pytest

from charts.language.spelling import fold
from chat.question import labels, network
from chat.question.sensing import Before, meanings_of
from evaluation.suites import conversations
from evaluation.training import question_rows, questions

ROWS = question_rows.training()


def test_every_row_has_known_labels():
    known = {"moves": labels.ACT_OF, "matters": labels.AREA_OF}
    for head, names in (known | {"whose": labels.WHOSE, "birth": labels.BIRTH}).items():
        assert {label for row in ROWS for label in row.fair.get(head, ())} == set(names)
    assert len({row.text for row in ROWS}) > 0.97 * len(ROWS) >= 6_000


def test_a_turn_is_learnt_with_what_came_before_it():
    follow_ups = [row for row in ROWS if row.before and row.fair["matters"] == (labels.SAME,)]
    assert sum(bool(row.before.matter) for row in follow_ups) > 0.6 * len(follow_ups) > 0


@pytest.mark.long
def test_no_long_message_of_the_test_conversations_is_trained_on():
    lines = conversations.TEST[0].read_bytes().splitlines()
    tested = {fold(conversations.parse(line, 0).text) for line in lines}
    assert not {text for row in ROWS if len((text := fold(row.text)).split()) > 8} & tested


@pytest.mark.long
def test_an_approved_correction_teaches_the_heads_as_they_are_saved(tmp_path):
    short = (row for row in ROWS if len(row.text) < 30)
    few = [row for _, own in groupby(short, lambda row: row.author) for row in islice(own, 5)]
    text = "zorbing ka plan"
    corrections = [
        {"text": text, "move": "pick_day", "matter": "travel"},
        {"text": "only its rail was wrong", "move": "", "matter": ""},
    ]
    rows = question_rows.corrected(few, corrections)
    assert len(rows) == len(few) + 1
    fitted = questions.fit(rows)
    network.save(fitted.heads, tmp_path / "heads.npz", ())
    heads = network.load(tmp_path / "heads.npz", ())
    (meaning,) = meanings_of(heads, text, [text], {}, Before())
    assert (next(iter(meaning.moves)), next(iter(meaning.matters))) == ("pick_day", "travel")
    assert [card["turns"] for card in questions.scorecard(fitted.unseen).values()] == ["5", "5"]
