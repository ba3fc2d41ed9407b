"""The Hindi catalogue is whole, current and compiled, and the reader understands its questions."""

import re
import shutil
from contextlib import chdir
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.core.management import call_command
from django.urls import reverse
from django.utils import translation

from chat.question.rules import understand

CATALOGUE = Path("charts/language/hi/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z]|\{\w*\}")
DEVANAGARI = re.compile("[\u0900-\u097f]")
# "आप ... सकती हैं" and "मैं ... करता हूँ" would each guess at someone's gender.
GENDERED = re.compile(r"(?:^|\s)आप\s[^।?]*(?:त[ेी]|रह[ेी]) हैं|(?:त[ाी]|रह[ाी]) हूँ|ूँग[ाी]")


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(settings.ASSETS / CATALOGUE)


def wordings(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def contents(entries):
    return {(each.msgctxt, each.msgid, each.msgid_plural): wordings(each) for each in entries}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_the_catalogue_lists_exactly_the_marked_strings(catalogue, tmp_path, settings):
    unmarked = shutil.ignore_patterns("tests", "data", "__pycache__", "admin", "hi")
    for folder in ("astroagent", "evaluation", "chat", "guardrails", "charts", "templates"):
        shutil.copytree(settings.ASSETS / folder, tmp_path / folder, ignore=unmarked)
    # Every app's strings go to the one catalogue.
    settings.LOCALE_PATHS = [tmp_path / "charts/language"]
    with chdir(tmp_path):
        call_command("makemessages", locale=["hi"], verbosity=0)
    assert contents(catalogue).keys() == contents(polib.pofile(tmp_path / CATALOGUE)).keys()


def test_every_string_is_translated(catalogue):
    unfinished = [
        entry.msgid
        for entry in catalogue
        if not (entry.translated() and all(map(DEVANAGARI.search, wordings(entry))))
    ]
    assert unfinished == []


def test_translations_keep_their_placeholders(catalogue):
    for entry in catalogue:
        sources = (entry.msgid, entry.msgid_plural)
        for source, wording in zip(sources, wordings(entry), strict=False):
            assert set(PLACEHOLDER.findall(wording)) == set(PLACEHOLDER.findall(source)), source


def test_the_compiled_catalogue_is_current(catalogue):
    compiled = polib.mofile(str(settings.ASSETS / CATALOGUE.with_suffix(".mo")))
    assert contents(compiled) == contents(catalogue)


def test_no_verb_assumes_a_gender(catalogue):
    assert GENDERED.search("आप इसे बदल सकती हैं।")
    assert [text for each in catalogue for text in wordings(each) if GENDERED.search(text)] == []


def test_djangos_own_form_errors_are_in_plain_hindi(client, db):
    weak = {"username": "no spaces", "password1": "123", "password2": "123"}
    form = client.post(reverse("signup"), weak, headers={"Accept-Language": "hi"}).context["form"]
    errors = [error for errors in form.errors.values() for error in errors]
    assert "यह पासवर्ड बहुत छोटा है। कम से कम 8 अक्षर चाहिए।" in errors
    assert all(map(DEVANAGARI.search, errors))


def test_the_question_that_a_match_opens_with_is_understood_in_hindi():
    with translation.override("hi"):
        question = translation.gettext("How do these two charts match?")
    assert DEVANAGARI.search(question)
    assert [query.kind for query in understand(question).queries] == ["match"]
