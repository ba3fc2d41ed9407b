from itertools import groupby, islice

from charts.language.spelling import fold
from chat.question import labels
from chat.question.meaning import meanings_of
from chat.question.model import HEADS
from evaluation.training import questions

ROWS = questions.training()


def test_every_row_has_known_labels():
    assert len([row for row in ROWS if row.author]) >= 6_000
    assert {move for row in ROWS for move in row.moves} == set(labels.ACT_OF)
    assert {matter for row in ROWS for matter in row.matters} == set(labels.AREA_OF)
    assert len({fold(row.text) for row in ROWS}) > 0.97 * len(ROWS)


def test_an_approved_correction_teaches_the_heads():
    short = (row for row in ROWS if len(row.text) < 30)
    few = [row for _, own in groupby(short, lambda row: row.author) for row in islice(own, 12)]
    text = "zorbing ka plan"
    corrections = [
        {"text": text, "move": "pick_day", "matter": "travel"},
        {"text": "only its rail was wrong", "move": "", "matter": ""},
    ]
    rows = questions.corrected(few, corrections)
    assert len(rows) == len(few) + 1
    heads = questions.fit(rows, HEADS.load().respeller).heads
    (meaning,) = meanings_of(heads, text, [text], {})
    assert next(iter(meaning.moves)) == "pick_day"
    assert next(iter(meaning.matters)) == "travel"
