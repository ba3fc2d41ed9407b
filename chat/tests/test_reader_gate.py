"""The reader's replies over random charts. READER_CHARTS=1000 runs the full sweep."""

import datetime as dt
import json
import os
import random
from pathlib import Path

import pytest

from charts.language.messages import FOLDER, read
from charts.setting import Setting
from chat.tests.reader_fixture import AT, Talk, born
from guardrails.gate import Gate
from guardrails.verdict import Facts

CHARTS = int(os.environ.get("READER_CHARTS", "18"))
QUESTIONS = [
    json.loads(line)["text"]
    for line in (Path(__file__).parent / "data/reader_cases.jsonl").read_text("utf-8").splitlines()
]
LANGUAGES = ("en", "hi", "hinglish")


def someone(chance, timed, **person):
    date = dt.date(1945, 1, 1) + dt.timedelta(days=chance.randrange(27_000))
    time = dt.time(chance.randrange(24), chance.randrange(60)) if timed else None
    return born(date, time, chance.uniform(8, 35), chance.uniform(68, 92), **person)


@pytest.mark.parametrize("seed", range(CHARTS))
def test_the_gate_holds_back_nothing_that_the_reader_says(seed):
    chance = random.Random(seed)
    subject = someone(chance, timed=seed % 2 == 0)
    partner = someone(chance, timed=chance.random() < 0.7, relation="husband")
    talk = Talk(subject, partner, AT + dt.timedelta(days=chance.uniform(-300, 900)))
    first, *others = chance.sample(QUESTIONS, 3)
    for question in (first, "tell me more", *others):
        reply = talk.ask(question, LANGUAGES[seed % 3])
        setting = Setting(talk.at, talk.consulted.here)
        facts = Facts(setting, subject, (partner,), talk.consulted.moments)
        assert reply
        assert Gate(facts, question).review(reply) == [], (question, reply)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "question", ["my sade sati in 2035", "my sade sati in 2028", "tithi on 24 April 2010 in Mysuru"]
)
def test_what_it_says_of_another_day_is_not_taken_for_today(question, lang):
    talk = Talk()
    reply = talk.ask(question, lang)
    facts = Facts(Setting(AT, talk.consulted.here), talk.subject, (), talk.consulted.moments)
    assert Gate(facts, question).review(reply) == [], reply


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_sentence_exists_in_every_language(lang):
    def keys(lang):
        files = [*FOLDER.glob(f"{lang}/messages/reader/**/*.toml")]
        files.append(FOLDER.parent / f"subjects/judgement/{lang}.toml")
        return {key for file in files for key in flat(read(file))}

    def flat(table, above=""):
        for key, value in table.items():
            yield from flat(value, f"{above}{key}.") if isinstance(value, dict) else [above + key]

    assert {key for key in keys("en") - keys(lang) if not key.endswith(".called")} == set()
