"""A language is its folder."""

import re
from pathlib import Path

import pytest

from charts.language.messages import FOLDER, LANGUAGES, read, written_in

ROOT = Path(__file__).parents[2]
OTHERS = [lang for lang in LANGUAGES if lang != "en"]
# What a model is told is in English, and a weekday and date need no words.
ENGLISH_ALONE = {"turn.private_question", "turn.private_reply", "births.day"}
DEVANAGARI = re.compile("[\u0900-\u0963\u0970-\u097f]+")
# Evaluation keeps a vocabulary of its own, so that it does not mark the product with the product.
EXEMPT = re.compile("/(tests|migrations)/|/evaluation/(scoring|bench)/")
LANGUAGE_NAME = "हिन्दी"  # in the choice of a page's language


@pytest.mark.parametrize("lang", OTHERS)
def test_the_fixed_replies_are_all_translated(lang):
    tables = ("turn.", "care.") + (("births.",) if lang != "hinglish" else ())
    wanted = {key for key in written_in("en") if key.startswith(tables)}
    assert wanted - ENGLISH_ALONE - written_in(lang).keys() == set()


@pytest.mark.parametrize("lang", OTHERS)
def test_word_lists_have_the_english_files_names(lang):
    names = {file.name for file in (FOLDER / lang / "words").iterdir()}
    assert names <= {file.name for file in (FOLDER / "en/words").iterdir()}
    kinds = read(FOLDER / lang / "words/terms.toml").keys()
    assert kinds <= read(FOLDER / "en/words/terms.toml").keys()


def test_no_source_file_holds_devanagari():
    packages = ("astroagent", "evaluation", "chat", "guardrails", "charts")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    found = {
        str(file.relative_to(ROOT)): sorted(words)
        for file in files
        if not EXEMPT.search(f"/{file.relative_to(ROOT).as_posix()}")
        and (words := set(DEVANAGARI.findall(file.read_text(encoding="utf-8"))) - {LANGUAGE_NAME})
    }
    assert len(files) > 100
    assert found == {}
