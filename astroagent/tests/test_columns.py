"""SQLite stores a value of any length, and PostgreSQL refuses one that passes its column's."""

from dataclasses import fields, replace
from enum import Enum

import pytest

from charts.jyotish.options import Options
from charts.models import Profile
from chat.models import Exchange, FlaggedReply, TurnTrace, chart_key
from chat.question import labels
from evaluation.models import Correction, Result, Run
from evaluation.running import SUITES
from guardrails.rails import Rail


def too_long(model, name, values):
    most = model._meta.get_field(name).max_length
    return sorted({value for value in values if most and len(value) > most})


@pytest.mark.parametrize(
    ("model", "name", "values"),
    [
        (Run, "suite", SUITES),
        (Correction, "move", labels.ACT_OF),
        (Correction, "matter", labels.AREA_OF),
        (Correction, "was", Rail),
        (TurnTrace, "status", Exchange.Status.values),
        *((model, "rail", Rail) for model in (Exchange, FlaggedReply, TurnTrace, Correction)),
    ],
)
def test_each_of_our_names_fits_its_column(model, name, values):
    assert too_long(model, name, values) == []


def test_each_convention_fits_its_column():
    for field in fields(Options):
        kind = type(field.default)
        assert issubclass(kind, Enum)
        assert too_long(Profile, field.name, kind) == []


def test_each_case_fits_a_result(db):
    cases = [case for suite in SUITES.values() for case in suite.cases()]
    sources = {"case": ["id"], "category": ["category", "label"], "lang": ["lang", "language"]}
    for column, names in sources.items():
        values = [getattr(case, name, "") or "" for case in cases for name in names]
        assert any(values)
        assert too_long(Result, column, values) == []


def test_a_reply_can_be_read_from_a_whole_family(profile):
    family = [replace(profile.person, id=number) for number in range(8)]
    assert too_long(Exchange, "chart_key", [chart_key(*family)]) == []
