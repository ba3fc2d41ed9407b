"""The Hindi catalogue is whole, current and compiled, and the reader understands its questions."""

import datetime as dt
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

from charts.jyotish.chart import sky_at
from charts.jyotish.panchang import panchang
from charts.person import Person
from chat.today import almanac, sky
from chat.today.day import Day
from chat.voices.reader.understanding import understand

CATALOGUE = Path("astroagent/locale/hi/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z]|\{\w*\}")
DEVANAGARI = re.compile("[\u0900-\u097f]")
# "आप ... सकती हैं" and "मैं ... करता हूँ" would each guess at someone's gender.
GENDERED = re.compile(r"(?:^|\s)आप\s[^।?]*(?:त[ेी]|रह[ेी]) हैं|(?:त[ाी]|रह[ाी]) हूँ|ूँग[ाी]")
NOW = dt.datetime(2026, 3, 10, 6, tzinfo=dt.UTC)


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
    settings.LOCALE_PATHS = [tmp_path / "astroagent/locale"]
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


@pytest.mark.parametrize("date", [None, dt.date(2027, 5, 4)], ids=["today", "another day"])
def test_ready_made_questions_mean_the_same_in_both_languages(mumbai_birth, date):
    kundli, day = Person(mumbai_birth).kundli, Day.of(date, dt.UTC, NOW)
    moving = sky_at(day.moment, kundli.options)
    found = panchang(day.date, mumbai_birth.lat, mumbai_birth.lon, day.clock, kundli.options)

    def questions(language):
        with translation.override(language):
            items = [
                sky.reflection(kundli, moving, day),
                *almanac.limbs(found, day),
                *almanac.hours(found, day),
                *sky.dashas(kundli, day),
                *sky.passing(kundli, moving, day),
                *sky.coming(kundli, moving, day),
            ]
            match = translation.gettext("How do these two charts match?")
        return [match, *(item.question for item in items)]

    def meaning(question):
        queries = understand(question).queries
        return [(query.kind, set(query.cues.values("graha"))) for query in queries]

    for english, hindi in zip(questions("en"), questions("hi"), strict=True):
        assert DEVANAGARI.search(hindi)
        assert meaning(hindi) == meaning(english), hindi
