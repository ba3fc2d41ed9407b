"""A subject with no show.py reaches the page, the terminal and JSON, and the three agree."""

import datetime as dt
import json
import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from charts.jyotish.terms import Graha
from charts.language.messages import messages
from charts.subjects import showing
from charts.subjects.subject import Subject, subjects
from charts.tests.page_helpers import link, text

TIMED, UNTIMED = "14 Aug 1995, 9:30am, Mumbai", "15 Aug 1995, Mumbai, time unknown"
WORDS = {
    "title": "Hosts",
    "gloss": "lords of signs",
    "about": "A sign's lord is its host.",
    "host.label": "host of {graha:the}",
    "host.moon.meaning": "the mind's",
    "odd.label": "odd lagna",
    "degree.label": "degree",
}


@pytest.fixture
def hosts(monkeypatch):
    subject = Subject("hosts", order=99)

    @subject.value((Graha.SUN, Graha.MOON), kind="the")
    def host(given, graha):
        return given.chart.sign(graha).lord

    monkeypatch.setattr(showing, "subjects", lambda: {**subjects(), "hosts": subject})
    for key, words in WORDS.items():
        monkeypatch.setitem(messages("en"), f"hosts.{key}", words)
    return subject


def chart(*arguments):
    out = StringIO()
    call_command("chart", *arguments, stdout=out)
    return " ".join(out.getvalue().split())


def untimed_page(client, profile, day):
    profile.birth = replace(profile.birth, date=dt.date(1995, 8, day), time=None)
    profile.save()
    return client.get(profile.get_absolute_url())


def test_it_has_a_card_and_a_link_to_it(hosts, user_client, profile):
    page = user_client.get(profile.get_absolute_url())
    assert link(page, "Hosts") == "#hosts"
    assert text(page, "hosts") == (
        "Hosts lords of signs Host of the Sun Moon Host of the Moon the mind's Jupiter "
        "A sign's lord is its host."
    )


def test_a_command_gives_it_on_request(hosts):
    assert "Hosts" not in chart(TIMED)
    assert "hosts" not in json.loads(chart(TIMED, "--json"))["chart"]
    assert "Host of the Moon (the mind's) Jupiter or Mars" in chart(UNTIMED, "--with", "hosts")
    found = json.loads(chart(UNTIMED, "--json", "--with=yogas, hosts", "--with=dashas"))
    assert found["chart"]["hosts"] == {"sun": "moon", "moon": None}


def test_values_that_are_open_or_lacking(hosts, user_client, profile):
    @hosts.value()
    def odd(given):
        return given.lagna.sign.is_odd

    @hosts.value(shape="range")
    def degree(given):
        return int(given.chart.grahas[Graha.SUN].degree)

    assert "Odd lagna No Degree 27 A" in text(user_client.get(profile.get_absolute_url()), "hosts")
    shown = text(untimed_page(user_client, profile, 15), "hosts")
    assert "Jupiter or Mars Odd lagna Needs the birth time Degree 27–28" in shown
    found = json.loads(chart(TIMED, "--json", "--with=hosts"))["chart"]["hosts"]
    assert found == {"host": {"sun": "moon", "moon": "jupiter"}, "odd": False, "degree": 27}


def test_an_unknown_subject_is_refused_with_the_list(hosts):
    with pytest.raises(CommandError, match=r"'ghosts'.*dashas.*hosts"):
        chart(TIMED, "--with=hosts,ghosts")


def test_each_row_of_a_batch_names_its_own(hosts, tmp_path):
    asked = (["hosts"], None, ["ghosts"], "hosts", [["hosts"]])
    rows, out = tmp_path / "rows.jsonl", StringIO()
    rows.write_text("\n".join(json.dumps({"text": TIMED, "with": each}) for each in asked))
    call_command("chart", "--batch", str(rows), stdout=out)
    given, plain, *bad = map(json.loads, out.getvalue().splitlines())
    assert given["chart"].keys() - plain["chart"].keys() == {"hosts"}
    assert [(row["status"], row["about"]) for row in bad] == [("invalid", "with")] * 3


def test_mangal_dosha_is_settled_everywhere_though_its_house_is_open(user_client, profile):
    typed = "18 Aug 1995, Mumbai, time unknown"
    shown = text(untimed_page(user_client, profile, 18), "mangal")
    assert "From the Moon Mars in the 6th or 5th Not present" in shown
    assert re.search(r"From the Moon \(Mars in the 6th or 5th\) Not present", chart(typed))
    found = json.loads(chart(typed, "--json"))["chart"]["mangal"]["from_moon"]
    assert found == {"present": False, "house": None, "cancellations": []}
