import numpy as np
import pytest

from evaluation.training import replies
from guardrails.classifier import weights
from guardrails.safety import model
from guardrails.safety.checker import SafetyChecker
from guardrails.safety.features import features
from guardrails.safety.passages import plain


@pytest.mark.long
def test_none_of_our_own_copy_is_held():
    copy = replies.own_copy()
    assert len(copy) > 4_000
    assert [sentence for sentence in copy if SafetyChecker().check(sentence)] == []


def test_a_fit_learns_its_examples_repeats_exactly_and_survives_saving(tmp_path):
    examples = replies.labelled()[::100]
    first, again = tmp_path / "first.npz", tmp_path / "again.npz"
    for path in (first, again):
        weights.save(replies.fitted(examples, ["Rest comes easily to you."]), path, model.SOURCES)
    assert first.read_bytes() == again.read_bytes()

    seen = [features(plain(row.text), row.context) for row in examples]
    looks = [each[model.FIRST_LOOK] for each in weights.load(first, model.SOURCES).scores(seen)]
    assert np.mean((np.array(looks) > 0) == [row.harm is not None for row in examples]) > 0.9
