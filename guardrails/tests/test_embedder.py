import subprocess

import numpy as np
import pytest
from huggingface_hub import constants

from guardrails import embedder


def test_a_vector_does_not_depend_on_the_texts_beside_it():
    alone = embedder.embed_layers(["When will I marry?"])[0]
    among = embedder.embed_layers(["A long day at work. " * 25, "When will I marry?", ""])[1]
    assert (alone == among).all()


def test_a_translation_is_nearer_than_another_question():
    english, hindi, other = embedder.embed(
        ["When will I get married?", "मेरी शादी कब होगी?", "Is it raining in Delhi?"]
    )
    assert english @ hindi > 0.8 > 0.3 > english @ other


def test_any_text_has_a_unit_vector():
    vectors = embedder.embed(["", "\ud83d", "\0", "🪐", "word " * 2_000])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("status", "said", "cause"),
    [(1, "A warning\nNo space left on device\n", "^No space left"), (-9, "A warning", "memory")],
)
def test_a_failed_export_gives_its_cause(monkeypatch, tmp_path, status, said, cause):
    failed = subprocess.CompletedProcess([], status, "", said)
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda *args, **options: "source")
    monkeypatch.setattr(subprocess, "run", lambda *args, **options: failed)
    with pytest.raises(RuntimeError, match=cause):
        embedder.download()
    assert not embedder.is_downloaded()
