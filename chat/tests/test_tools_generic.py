"""A subject that no tool was written for reaches the model by its own words."""

import datetime as dt
from dataclasses import replace

import pytest

from charts.person import Location
from chat.delivery.rendering import render_exchange
from chat.models import Exchange
from chat.voices.model.tools.registry import schema_of
from evaluation.scripted import tool_call

pytest_plugins = ["chat.tests.scripted_fixture", "chat.tests.made_up_subjects"]
pytestmark = pytest.mark.usefixtures("made_up_subjects")

CALM = "What helps you to rest?"


@pytest.mark.parametrize("question", ["Who is my night host?", "Show me my innkeepers in my chart"])
def test_it_is_offered_and_run_first_when_it_is_named(scripted, dialogue, question):
    scripted.say(CALM)
    assert dialogue.ask(question).done.model_calls == 1
    assert "get_hosts" in scripted.requests[0].tools
    assert "nighthost is Jupiter" in scripted.requests[0].prompt


def test_it_costs_nothing_when_it_is_not_named(scripted, dialogue):
    scripted.say(CALM)
    dialogue.ask("Can you tell me more?")
    assert "get_hosts" not in scripted.requests[0].tools


def test_its_tool_takes_a_person_and_says_what_an_unknown_time_hides(
    scripted, dialogue, mumbai_birth
):
    dialogue.adds(replace(mumbai_birth, date=dt.date(1993, 2, 4), time=None))
    scripted.say(tool_call("get_hosts", person="partner"), CALM)
    dialogue.ask()
    result = scripted.requests[-1].messages[-1]["content"]
    assert "nighthost is Mercury" in result
    assert "without the birth time" in result
    assert schema_of("get_hosts")["function"]["description"] == "Hosts"


def test_a_subject_of_the_sky_takes_a_date(scripted, dialogue):
    dialogue.conversation.place = Location("Pune", 18.52, 73.86, "Asia/Kolkata")
    scripted.say(tool_call("get_lamps", date="2027-05-05"), CALM)
    dialogue.ask()
    assert "lit in Pune on 2027-05-05" in scripted.requests[-1].messages[-1]["content"]


def test_its_chip_is_labelled_with_its_title(user):
    exchange = user.conversations.create().exchanges.create(
        question="?", tools=["get_hosts"], status=Exchange.Status.DONE
    )
    assert "Worked out: Hosts" in render_exchange(exchange)
