"""Today and the chat that it opens say the same thing, on one clock."""

import datetime as dt
import html
import json
import re
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.urls import reverse

from astroagent.accounts import limits
from charts.setting import Setting
from charts.subjects.sheet import Sheet
from charts.tests.page_helpers import NOW, stop_clock, text
from chat.models import Exchange
from chat.voices.interface import Brief
from chat.voices.model.facts.choosing import facts_for
from chat.voices.model.needs import calls_ahead
from chat.voices.model.transcript import Transcript
from chat.voices.reader.drafting import Draft

pytestmark = pytest.mark.django_db(transaction=True)

PUNE = ("Pune", 18.52, 73.86, "Asia/Kolkata")
TORONTO = ("Toronto", 43.7, -79.4, "America/Toronto")
HALF_PAST_ONE_IN_INDIA = dt.datetime(2025, 6, 9, 20, tzinfo=dt.UTC)
BUTTON = re.compile(
    r'formaction="([^"]*)" name="question" value="([^"]*)"[^>]*>(.*?)</button>', re.S
)


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    stop_clock(monkeypatch)
    monkeypatch.setattr(limits, "allow", lambda *_: True)


def live_in(user, home):
    user.home_place, user.home_lat, user.home_lon, user.home_zone = home
    user.save()


def ask(client, profile, question, action=None):
    client.post(action or reverse("chat:start"), {"profile": profile.pk, "question": question})
    exchange = Exchange.objects.last()
    assert (exchange.question, exchange.voice) == (question, "reader"), exchange.reply
    assert not exchange.flags.exists(), exchange.flags.values("text", "findings")
    return exchange


def buttons(client, **query):
    """Each one's address and question, and the item of the page that it shows."""
    page = client.get("/today/", query)
    lists = ("limbs", "hours", "dashas", "passing", "coming")
    items = [page.context["reflection"], *(i for name in lists for i in page.context.get(name, ()))]
    found = [tuple(map(html.unescape, each[:2])) for each in BUTTON.findall(page.text)]
    assert [question for _, question in found] == [item.question for item in items]
    return [(*each, item) for each, item in zip(found, items, strict=True)]


def shown(item, words):
    """The values on a button, as a reply would write them."""
    if item.about.key == "transits.from_moon.moon":
        return [sign for sign in words.messages["names.signs"] if sign in item.heading]
    line = next((each for each in item.lines if each.badge), item.lines[0])
    if item.about.key.startswith("transits.sign"):
        return [item.term, line.text.split()[0]]
    if item.about.key.startswith("panchang"):
        times = re.findall(r"\d+:\d\d", line.text + line.detail)
        return times if re.search(r"\d", line.text) else [line.text.split()[-1], *times]
    names = [
        *words.messages["names.signs"],
        *(v for k, v in words.messages.items() if "term." in k),
    ]
    dates = re.findall(r"\d+", f"{item.term} {item.meaning}".strip())
    dates += [] if item.about.key == "transits.coming" else re.findall(r"\d+", line.detail)
    return [name for name in names if name in line.text.split()] + dates


@pytest.mark.parametrize(("lang", "date"), [("en", "2026-12-21"), ("hi", "")])
def test_each_button_gets_a_reply_that_states_what_it_showed(
    user, user_client, profile, lang, date
):
    user.language = lang
    live_in(user, PUNE)
    words = user_client.get("/today/").context["day"].words
    found = buttons(user_client, date=date)
    assert len(found) > 30
    for action, question, item in found:
        opening = ask(user_client, profile, question, action).reply.split("\n\n")[0]
        assert (values := shown(item, words))
        assert [each for each in values if each not in opening] == [], (question, opening)


def test_a_station_leads_its_reply_and_again_when_it_is_retried(user_client, profile):
    found = buttons(user_client, date="2026-12-21")
    action, question, _ = next(each for each in found if "Mars turns retrograde" in each[1])
    exchange = ask(user_client, profile, question, action)
    assert exchange.reply.startswith("Mars turns retrograde on 10 January 2027.")
    user_client.post(reverse("chat:retry", args=[exchange.conversation_id, exchange.pk]))
    exchange.refresh_from_db()
    assert exchange.attempt == 2
    assert exchange.reply.startswith("Mars turns retrograde on 10 January 2027.")


def test_a_model_is_told_what_was_tapped_and_on_which_day(user_client, profile):
    found = buttons(user_client, date="2026-12-21")
    _, question, item = next(each for each in found if "Mars turns retrograde" in each[1])
    sheet = Sheet(Setting(NOW), profile.person)
    brief = Brief(question, "en", sheet.setting, profile.person, about=item.about.follow(sheet))
    prompt = Transcript(brief, 4096, facts_for(brief, Draft())).messages([])[0]["content"]
    assert re.search(r"21 December 2026:\n\S+ Mars turns retrograde on 10 January 2027", prompt)
    assert calls_ahead(brief) == [("get_daily_transits", {"date": "2026-12-21"})]


def test_with_no_birth_time_a_tapped_dasha_gives_the_same_range(user, user_client, mumbai_birth):
    profile = user.profiles.create(name="Nani", birth=replace(mumbai_birth, time=None))
    found = [each for each in buttons(user_client) if each[2].about.key.startswith("dashas")]
    assert found
    for action, question, item in found:
        assert item.lines[0].detail in ask(user_client, profile, question, action).reply


@pytest.mark.parametrize(
    "query",
    [
        "key=transits.coming&date=2025-06-10&item=gone",
        "key=nothing.at.all&date=2025-06-10",
        "key=transits.sign.pluto&date=2025-06-10",
        "key=transits.sign.mars&date=9999-01-01",
        "key=panchang.period.gulika&date=2025-06-10",
        "key=%00&date=soon",
    ],
)
def test_a_pointer_to_nothing_leaves_her_words_to_be_answered(user_client, profile, query):
    action = f"{reverse('chat:start')}?{query}"
    assert "Pisces" in ask(user_client, profile, "What is my Moon sign?", action).reply


@pytest.mark.parametrize(
    ("zone", "day"), [("", "Tuesday"), ("America/Toronto", "Monday"), ("../UTC", "Tuesday")]
)
def test_with_no_town_it_is_the_browsers_day_or_else_indias(
    monkeypatch, user_client, profile, zone, day
):
    stop_clock(monkeypatch, HALF_PAST_ONE_IN_INDIA)
    user_client.cookies["zone"] = zone
    assert f"{day}, " in text(user_client.get("/today/"))
    assert day in ask(user_client, profile, "Which vara is it today?").reply


def test_her_town_outranks_the_browser(monkeypatch, user, user_client):
    stop_clock(monkeypatch, HALF_PAST_ONE_IN_INDIA)
    user_client.cookies["zone"] = "America/Toronto"
    live_in(user, PUNE)
    assert "Tuesday, 10 June" in text(user_client.get("/today/"))


def test_in_toronto_a_dasha_ends_on_the_date_that_chat_gives(
    monkeypatch, user, user_client, profile
):
    stop_clock(monkeypatch, dt.datetime(2025, 6, 20, tzinfo=dt.UTC))

    def ends(home):
        live_in(user, home)
        return re.findall(r"until (\d+ \w{3})", text(user_client.get("/today/"), "dashas"))

    in_india, in_toronto = ends(PUNE), ends(TORONTO)
    assert in_india != in_toronto
    for level, end in zip(("maha", "antar", "pratyantar"), in_toronto, strict=True):
        assert end in ask(user_client, profile, f"When does my {level}dasha end?").reply


def test_before_sunrise_the_tithi_marked_now_is_the_one_that_chat_names(
    monkeypatch, user, user_client, profile
):
    stop_clock(monkeypatch, dt.datetime(2025, 6, 22, 19, tzinfo=dt.UTC))
    live_in(user, PUNE)
    tithi = re.search(r"wanes (.+?) now until", text(user_client.get("/today/"), "panchang"))[1]
    assert "until" not in tithi
    assert tithi in ask(user_client, profile, "What is the tithi today?").reply.split(".")[0]


def test_the_chats_form_takes_a_birth_from_earlier_tonight(monkeypatch, user, user_client):
    stop_clock(monkeypatch, HALF_PAST_ONE_IN_INDIA)
    conversation = user.conversations.create()
    birth = {"date": "2025-06-10", "time": "01:15", "place": "Mumbai"}
    user_client.post(reverse("chat:birth", args=[conversation.pk]), birth)
    conversation.refresh_from_db()
    assert conversation.load_state().herself.birth.date == dt.date(2025, 6, 10)


@pytest.mark.parametrize(
    ("zone", "expected"), [(None, "Tuesday"), ("America/Toronto", "Monday"), ("Mars", "IANA")]
)
def test_a_batch_row_may_give_a_zone(tmp_path, capsys, zone, expected):
    row = {"text": "Which vara is it today?", "at": str(HALF_PAST_ONE_IN_INDIA), "zone": zone}
    (rows := tmp_path / "rows.jsonl").write_text(json.dumps(row))
    call_command("ask", batch=str(rows))
    assert expected in capsys.readouterr().out
