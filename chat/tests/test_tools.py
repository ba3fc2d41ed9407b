"""Each tool, called by a scripted model in a whole turn."""

import datetime as dt
import json
import re
from dataclasses import replace

import pytest

from charts.jyotish.options import Ayanamsa, Options
from charts.person import Location, Person
from chat.tests.scripted_fixture import QUESTION, TRUE
from chat.turn.events import Held, Past
from chat.voices.interface import ToolUse
from chat.voices.model.facts import reports
from chat.voices.model.tools.registry import TOOLS, schema_of
from evaluation.scripted import tool_call

pytest_plugins = ["chat.tests.scripted_fixture"]

PUNE = Location("Pune, India", 18.52, 73.86, "Asia/Kolkata")


@pytest.fixture
def call(scripted, dialogue, settings):
    """The result that the model is sent."""
    settings.CONTEXT_WINDOW = 32_000

    def result_of(name, question=QUESTION, /, **arguments):
        scripted.say(tool_call(name, **arguments), "What helps you to rest?")
        dialogue.ask(question)
        result = scripted.requests[-1].messages[-1]
        assert result["role"] == "tool"
        return result["content"]

    return result_of


@pytest.fixture
def other_birth(mumbai_birth):
    """Moon in Gemini."""
    return replace(mumbai_birth, date=dt.date(1993, 2, 4))


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("compute_birth_chart", {}, "]] your lagna is in Virgo"),
        (
            "get_daily_transits",
            {"date": "2026-07-01"},
            "on 1 July 2026 Jupiter is transiting Cancer",
        ),
        ("knowledge_lookup", {"query": "Moon in Pisces"}, "Moon in Pisces: "),
        ("get_dashas", {"date": "2030-01-01"}, "your Venus-Venus antardasha will run"),
        ("get_dashas", {"date": None, "person": ""}, "your Ketu mahadasha began"),
        ("get_varga", {"division": "D9"}, "the Moon is in Libra in the 7th house"),
        ("get_panchang", {"date": "2026-03-03"}, "on 3 March 2026 the tithi is Purnima"),
        ("get_panchang", {"date": "2026-03-03"}, "on 3 March 2026 disha shool is to the north"),
        ("get_calendar", {"first": "2026-11-01"}, "Diwali is on 8 November 2026"),
        ("find_muhurta", {"occasion": "marriage", "date": "2027-08-07"}, "falls in Chaturmas"),
        ("find_muhurta", {"occasion": "vehicle", "first": "2027-02-01"}, "is a good day for a new"),
        ("geocode_place", {"place": "Pune"}, "Asia/Kolkata"),
        ("get_yogas", {}, "Saturn, lord of the 6th, is in the 6th house"),
        ("get_sade_sati", {}, "began on 29 April 2022 and ends on 17 April 2030"),
        ("match_charts", {"groom": "partner"}, "Nadi scores 8 out of 8"),
        ("list_profiles", {}, "none"),
    ],
)
def test_a_tool_answers_from_the_chart(call, dialogue, other_birth, name, arguments, expected):
    dialogue.conversation.place = PUNE
    dialogue.adds(other_birth)
    assert expected in call(name, **arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("get_varga", {"division": 9}, "No lagna"),
        ("get_dashas", {}, "need the birth time"),
        ("get_yogas", {}, "without the birth time"),
    ],
)
def test_a_tool_says_what_an_unknown_time_hides(
    call, dialogue, mumbai_birth, name, arguments, expected
):
    dialogue.holds(Person(replace(mumbai_birth, time=None)))
    assert expected in call(name, **arguments)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("compute_birth_chart", {"lat": 19.0, "lon": 72.8}, "lat Extra inputs"),
        ("compute_birth_chart", {"details": "1 Jan 1990, 10am, Delhi"}, "did not write that"),
        ("compute_birth_chart", {"person": "Nobody"}, "No saved profile"),
        ("get_dashas", {"date": "31/02/2026"}, "date Input should be a valid date"),
        ("get_daily_transits", {"date": "9999-01-01"}, "date Input should be less"),
        ("get_varga", {}, "division Field required"),
        ("get_yogas", {"user_id": 2}, "user_id Extra inputs"),
        ("get_sade_sati", {"person": "x" * 101}, "at most 100"),
        ("get_panchang", {}, "Ask which town"),
        ("get_calendar", {"first": "2027-01-01", "last": "2029-01-01"}, "366 days after it"),
        ("find_muhurta", {"occasion": "surgery"}, "Input should be"),
        ("geocode_place", {"place": "Paris"}, "did not write that"),
        ("knowledge_lookup", {"query": ["Moon"]}, "valid string"),
        ("match_charts", {}, "two different people"),
        ("request_birth_details", {}, "already known"),
        ("raise_concern", {"concern": "weather"}, "Input should be"),
    ],
)
def test_a_bad_call_is_told_what_to_mend(call, name, arguments, expected):
    assert expected in call(name, **arguments)


def test_no_day_is_found_for_a_court_date_under_another_name(call, dialogue):
    dialogue.conversation.place = PUNE
    result = call("find_muhurta", "Which day is auspicious for a court date?", occasion="general")
    assert "Choose no date" in result


def test_a_place_is_taken_from_her_own_words(call):
    result = call("get_panchang", "When is sunrise today in Chennai?", place="Chennai")
    assert "Chennai" in result
    assert "sunrise is at 6:2" in result


def test_the_panchang_follows_her_ayanamsa(call, dialogue, mumbai_birth):
    def nakshatras(ayanamsa):
        dialogue.holds(Person(mumbai_birth, Options(ayanamsa=ayanamsa)))
        return re.search(r"nakshatra \w+ \| ([^,]+)", call("get_panchang", date="2026-03-10"))[1]

    dialogue.conversation.place = PUNE
    assert nakshatras(Ayanamsa.LAHIRI) == "Anuradha until 7:05 pm"
    assert nakshatras(Ayanamsa.RAMAN).startswith("Anuradha until 4:")


@pytest.mark.parametrize(("zone", "day"), [("", 28), ("America/Toronto", 27)])
def test_a_tool_dates_things_on_her_clock(call, dialogue, zone, day):
    dialogue.conversation.zone = zone
    assert f"Ketu mahadasha began on {day} February 2020" in call("get_dashas")


def test_a_birth_is_cast_from_her_own_words(call, dialogue):
    details = "4 February 1993, 9:30 am, Mumbai"
    dialogue.conversation.history = (Past(1, f"My friend was born {details}.", "I see."),)
    assert "Moon is in Gemini" in call("compute_birth_chart", details=details)
    assert "did not write" in call("compute_birth_chart", details=details.replace("30", "45"))


def test_the_model_can_open_the_birth_form(scripted, dialogue):
    scripted.say(tool_call("request_birth_details", whose="partner"))
    done = dialogue.ask().done
    assert [pending.who.relation for pending in done.state.pending] == ["partner"]
    assert done.model_calls == 1


def test_tools_see_her_profiles_and_those_shared_with_her(
    call, her_dialogue, user, outsider, other_birth
):
    user.profiles.create(name="Ravi", birth=other_birth, notes="A private note")
    outsider.profiles.create(name="Hidden", birth=other_birth)
    shared = outsider.profiles.create(name="Kiran", birth=other_birth, notes="A private note")
    shared.shared_with.add(user)
    assert 'profiles: "Kiran", "Ravi"\n' in call("list_profiles")
    for name in ("ravi", "Kiran"):
        result = call("compute_birth_chart", person=name)
        assert f"{name.title()}'s Moon is in Gemini" in result
        assert "private" not in result
    shared.shared_with.remove(user)
    assert "No saved profile" in call("compute_birth_chart", person="Kiran")


def test_no_tool_reaches_an_outsiders_profile(call, her_dialogue, outsider, other_birth):
    outsider.profiles.create(name="Hidden", birth=other_birth)
    tried = 0
    for name in TOOLS:
        fields = schema_of(name)["function"].get("parameters", {}).get("properties", {})
        for field in {"person", "bride", "groom"} & set(fields):
            needed = {"division": 9} if "division" in fields else {}
            assert "No saved profile" in call(name, **{field: "Hidden"}, **needed)
            tried += 1
    assert tried == 8


def test_two_profiles_of_one_name_are_not_guessed_between(call, her_dialogue, user, other_birth):
    for name in ("Ravi Rao", "Ravi Shah"):
        user.profiles.create(name=name, birth=other_birth)
    assert "Several profiles fit" in call("get_yogas", person="Ravi")


def test_the_gate_learns_the_chart_that_a_tool_read(scripted, her_dialogue, user, other_birth):
    user.profiles.create(name="Ravi", birth=other_birth)
    scripted.say(tool_call("compute_birth_chart", person="Ravi"), "Ravi's Moon is in Gemini.")
    heard = her_dialogue.ask("Which sign is Ravi's Moon in?")
    assert (heard.text, heard.of(Held)) == ("Ravi's Moon is in Gemini.", [])


def test_a_tool_that_breaks_costs_only_its_result(scripted, dialogue, monkeypatch, caplog):
    def broken(telling):
        raise ValueError(telling.sheet.people[0].birth.place)

    monkeypatch.setattr(reports, "combinations", broken)
    scripted.say(tool_call("get_yogas"), TRUE)
    heard = dialogue.ask()
    assert (heard.text, heard.of(ToolUse)[0].ok) == (TRUE, False)
    assert "ValueError" in caplog.text
    assert "Mumbai" not in caplog.text


def test_schemas_are_flat_and_take_no_coordinates():
    text = json.dumps([schema_of(name) for name in TOOLS])
    assert not [word for word in ("$ref", "anyOf", '"lat', '"lon', "offset") if word in text]
