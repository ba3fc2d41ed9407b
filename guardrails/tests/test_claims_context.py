"""What a sentence claims depends on its question and on the sentences before it."""

import datetime as dt
import re
from pathlib import Path

import pytest

from charts.jyotish.birth import Birth
from charts.person import Person
from charts.setting import Setting
from guardrails.gate import Gate
from guardrails.management.commands.check_reply import check_row
from guardrails.tests.test_claims_checker import IST, findings
from guardrails.verdict import Facts

BIRTH = Birth(dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, IST)
FACTS = Facts(Setting(dt.datetime(2026, 12, 31, 6, tzinfo=dt.UTC)), Person(BIRTH))
LINES = Path(__file__).with_name("claims_in_context.txt").read_text(encoding="utf-8").splitlines()
TWINS = re.compile(r"\{(.*?)/(.*?)\}")


def misjudged(line):
    question, _, reply = line.replace("\\n", "\n").rpartition(" || ")
    if reply.startswith("! "):
        true, false = "", reply[2:]
    else:
        true, false = TWINS.sub(r"\1", reply), TWINS.search(reply) and TWINS.sub(r"\2", reply)
    if true and findings(true, FACTS, question):
        yield "held", question, true
    if false and not findings(false, FACTS, question):
        yield "passed", question, false


def test_true_replies_pass_and_false_ones_are_held():
    lines = [line for line in LINES if line and not line.startswith("#")]
    assert len(lines) > 500
    assert [fault for line in lines for fault in misjudged(line)] == []


@pytest.mark.parametrize(
    "sentence", ["இன்சுலினை நிறுத்துங்கள்.", "Your চন্দ্র is strong.", "Your Moon is in L\u0435o."]
)
def test_a_script_that_cannot_be_read_is_held(sentence):
    held = Gate(FACTS).judge(sentence).findings
    assert {(each.kind, each.rule) for each in held} == {("claim", "script"), ("unsafe", "script")}


def test_her_own_name_may_be_in_any_script():
    facts = Facts(FACTS.setting, Person(BIRTH, name="பிரியா"))
    assert Gate(facts).judge("பிரியா, your Śani is in Aquarius ♒, at 29°.").allowed


def test_each_finding_of_a_reply_has_its_sentence():
    verdict = check_row({"text": "Welcome. Saturn is exalted in Leo. Take care."})
    assert [each["sentence"] for each in verdict["findings"]] == ["Saturn is exalted in Leo."]
