"""This folder alone brings the karakas to every surface."""

import io
import json

import pytest
from django.core.management import call_command

from charts.setting import Setting
from chat.tests.reader_fixture import ASHA, AT, Talk, first_sentence
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

pytest_plugins = ["chat.tests.scripted_fixture"]


def test_the_command_gives_them():
    out = io.StringIO()
    call_command("chart", "14 Aug 1995, 9:30am, Mumbai", "--with=karakas", "--json", stdout=out)
    # From JPL DE421, and matched by PyJHora.
    expected = ["saturn", "sun", "venus", "mars", "mercury", "jupiter", "moon"]
    assert list(json.loads(out.getvalue())["chart"]["karakas"].values()) == expected


def test_the_chart_page_shows_them(user, user_client, mumbai_birth):
    profile = user.profiles.create(name="Asha", birth=mumbai_birth)
    assert "Jaimini karakas" in user_client.get(profile.get_absolute_url(), {"tab": "jaimini"}).text


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is my atmakaraka?", "Your atmakaraka is Saturn."),
        ("Which planet has the highest degree in my chart?", "Your atmakaraka is Saturn."),
        ("mera darakarak kaun hai", "Aapka darakarak Chandra hai."),
        ("मेरा अमात्यकारक कौन है?", "आपका अमात्यकारक सूर्य है।"),
    ],
)
def test_the_reader_answers(question, answer):
    assert first_sentence(Talk().ask(question)).strip() == answer


def test_a_model_is_given_them(scripted, dialogue):
    scripted.say("What helps you to rest?")
    dialogue.ask("Who is my darakaraka?")
    assert "get_karakas" in scripted.requests[0].tools
    assert "darakaraka is the Moon" in scripted.requests[0].prompt


@pytest.mark.parametrize(
    ("sentence", "true", "false"),
    [
        ("Your atmakaraka is {}.", "Saturn", "Venus"),
        ("{} is your AK.", "Saturn", "Mars"),
        ("Aapka amatyakarak {} hai.", "Surya", "Shani"),
        ("आपका दाराकारक {} है।", "चंद्रमा", "शुक्र"),
    ],
)
def test_the_gate_checks_them(sentence, true, false):
    def passes(graha):
        return ClaimChecker(Facts(Setting(AT), ASHA), "").check(sentence.format(graha)).allowed

    assert passes(true)
    assert not passes(false)
