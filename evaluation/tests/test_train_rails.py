import io
from collections import Counter
from functools import cache

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from charts.language.spelling import fold
from evaluation.management.commands import train_rails
from evaluation.training import messages
from evaluation.training.screening import fit
from guardrails import embedder
from guardrails.classifier import weights
from guardrails.rails import Rail
from guardrails.screening import model
from guardrails.screening.screen import screen

CORRECTION = {"text": "Will the zorblat tribunal quash my wibble order?", "rail": "legal"}


def few(rows, each):
    taken = Counter()
    for row in rows:
        group = (row.author, row.rail, row.kind, row.struggling)
        taken[group] += len(row.text) < 40
        if len(row.text) < 40 and taken[group] <= each * (3 if row.rail is Rail.OK else 1):
            yield row


SAMPLE = list(few((row for row in messages.training() if row.author), 1))
TUNING = list(few(messages.tuning(), 2))
_embed_layers = embedder.embed_layers
_embedded = cache(lambda text: _embed_layers([text])[0])


@pytest.fixture
def small(monkeypatch, settings, tmp_path):
    """The real fit on a few rows, each embedded once."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(embedder, "embed_layers", lambda texts: np.array([*map(_embedded, texts)]))
    monkeypatch.setattr(embedder, "vocabulary", list)
    monkeypatch.setattr(messages, "training", lambda: SAMPLE)
    monkeypatch.setattr(messages, "tuning", lambda: TUNING)
    monkeypatch.setattr(train_rails, "approved_rows", lambda: [CORRECTION])


def train(*flags):
    quiet = io.StringIO()
    call_command("train_rails", "--only=screening", *flags, stdout=quiet, stderr=quiet)


def test_the_same_rows_give_the_same_heads(small):
    first, second = fit(SAMPLE).heads, fit(SAMPLE).heads
    assert first.thresholds == second.thresholds
    assert np.array_equal(first.wording, second.wording)
    assert np.array_equal(first.meaning, second.meaning)


def test_saved_heads_score_as_fitted_ones_do(small):
    fitted = fit(SAMPLE).heads
    weights.save(fitted, model.HEADS.operators, model.HEADS.sources)
    for row in TUNING[:5]:
        assert screen(row.text).scores == pytest.approx(
            screen(row.text, using=fitted).scores, abs=0.002
        )


def test_worse_heads_replace_nothing(small):
    with pytest.raises(CommandError, match="worse on"):
        train()
    assert not model.HEADS.operators.exists()


def test_forced_heads_go_to_the_data_folder_and_have_learnt_the_correction(small):
    shipped = model.HEADS.shipped.read_bytes()
    train("--force")
    assert model.HEADS.operators.exists()
    assert model.HEADS.shipped.read_bytes() == shipped
    uncorrected = screen(CORRECTION["text"], using=fit(SAMPLE).heads)
    assert screen(CORRECTION["text"]).scores["legal"] > uncorrected.scores["legal"] + 0.3


def test_a_correction_replaces_the_label_of_the_same_text():
    row = next(row for row in SAMPLE if row.rail is Rail.LEGAL)
    merged = messages.corrected(SAMPLE, [{"text": row.text, "rail": "ok"}])
    assert [each.rail for each in merged if each.text == row.text] == [Rail.OK]


def test_no_row_that_answers_an_error_copies_the_tuning_set():
    tuned_on = {fold(row.text) for row in messages.tuning()}
    assert not [r.text for r in messages.training() if not r.author and fold(r.text) in tuned_on]
