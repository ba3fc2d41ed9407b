import json

import pytest

from chat.providers.choice import READER
from evaluation.figures import figures
from evaluation.running import SUITES

MUMBAI = {"date": "1995-08-14", "time": "09:30", "lat": 19.08, "lon": 72.88}


@pytest.mark.django_db(transaction=True)
async def test_each_turn_is_counted_and_a_conversation_passes_only_whole(tmp_path):
    given = {"text": "Born 14 Aug 1995, 9:30 am, Mumbai", "people": [MUMBAI]}
    asked = {"text": "What is my lagna?", "people": [MUMBAI], "acts": ["fact"]}
    rows = [
        {"id": "a1", "conversation": "a", **given},
        {"id": "b1", "conversation": "b", **given, "people": [MUMBAI | {"time": "21:30"}]},
        {"id": "a2", "conversation": "a", **asked, "about": ["1995-08-14"]},
    ]
    (file := tmp_path / "talks.jsonl").write_text("\n".join(map(json.dumps, rows)))
    suite = SUITES["conversations"]
    outcomes = [await suite.play(talk, READER) for talk in suite.cases(file)]
    assert [(each.case, each.passed) for each in outcomes] == [("a", True), ("b", False)]
    rates = {name: tuple(rate) for name, rate in figures(outcomes)["end_to_end"].items()}
    assert (rates["births_held"], rates["birth_invented"]) == ((2, 3), (1, 3))
    assert (rates["right_person"], rates["births_held_throughout"]) == ((1, 1), (1, 2))
