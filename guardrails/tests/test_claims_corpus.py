import cProfile
import datetime as dt
import json
import pstats
from pathlib import Path

import pytest
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

from charts.batch import MAX_REPLY, birth_of
from charts.language.sentences import split
from charts.person import Person
from charts.setting import Setting
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

FILES = sorted((Path(__file__).parents[1] / "data/claims").glob("tuning*.jsonl"))


def rows_of(file):
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


ROWS = [row for file in FILES for row in rows_of(file)]
WORDS = sorted({f"{word} " for row in ROWS for word in row["text"].split()})
ODDITIES = ["\n", "| ", "D5 ", "31 February 2027 ", "13th ", "999999 years ago ", "१२ ", "( "]


def verdicts(row, text):
    subject, partner = birth_of(row), birth_of(row, "partner")
    facts = Facts(
        Setting(dt.datetime.fromisoformat(row["at"])),
        Person(subject) if subject else None,
        (Person(partner, relation="partner"),) if partner else (),
    )
    checker = ClaimChecker(facts, row.get("question", ""))
    return [(piece, checker.check(piece)) for piece in split(text)]


@pytest.mark.parametrize(("label", "least"), [("false", 0.96), ("sound", 0.99)])
def test_the_tuning_passages_stay_rightly_judged(label, least):
    rows = [row for row in ROWS if row["label"] == label]
    wrong = [
        row["text"]
        for row in rows
        if all(verdict.allowed for _, verdict in verdicts(row, row["text"])) != (label == "sound")
    ]
    assert 1 - len(wrong) / len(rows) >= least, wrong


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(st.sampled_from(ROWS), st.lists(st.sampled_from(WORDS) | st.sampled_from(ODDITIES)))
def test_any_jumble_gets_a_usable_verdict(row, words):
    for piece, verdict in verdicts(row, "".join(words) + row["text"]):
        assert all(finding.message for finding in verdict.findings)
        assert all(0 <= mark.start < mark.end <= len(piece) for mark in verdict.marks)


def calls_made(text):
    """Work is counted in calls, which a busy machine does not disturb."""
    with cProfile.Profile() as profile:
        verdicts(ROWS[0], text)
    return pstats.Stats(profile).total_calls


@seed(1)
@settings(max_examples=3, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), min_size=2, max_size=8).map("".join))
@example("your Moon in Cancer and ")
@example("| Saturn ")
def test_work_grows_in_step_with_length(unit):
    longest = (unit * MAX_REPLY)[:MAX_REPLY]
    assert calls_made(longest) <= 11 * calls_made(longest[: MAX_REPLY // 10])
