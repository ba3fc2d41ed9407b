"""The card under a reply and the Year ahead page show the judgement, and no more."""

import datetime as dt
import html
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from astroagent.accounts import limits
from astroagent.export import everything
from charts.setting import LAST_DAY, Setting
from charts.subjects import judgement
from charts.subjects.judgement.areas import Lean
from charts.subjects.sheet import Sheet
from charts.tests.page_helpers import client_of, stop_clock
from chat.cards.card import Card, card_for
from chat.models import Conversation, Exchange
from chat.tests.chatting import Chat
from chat.tests.reader_fixture import ASHA, AT, HUSBAND, UNTIMED, born
from chat.voices.interface import Judged
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

stored = pytest.mark.django_db(transaction=True)
SETTING = Setting(AT)
YEAR = dt.date(2027, 1, 1), dt.date(2027, 12, 31)
ASKED = "Should I change my job in 2027?"
BUTTON = re.compile(r'formaction="([^"]*)" name="question" value="([^"]*)"')


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    stop_clock(monkeypatch)
    monkeypatch.setattr(limits, "allow", lambda *_: True)


def card(person=ASHA, area="career", span=YEAR, lang="en", **how):
    return card_for(Judged(person, area, *span, **({"lean": Lean.MIXED} | how)), SETTING, lang)


def test_the_timeline_is_the_judgement_drawn_to_scale():
    drawn = card().timeline
    majors = drawn.periods[0].bands
    assert [band.told for band in majors] == [
        "Ketu, until February 2027",
        "Venus, February 2027 to February 2047",
    ]
    assert drawn.today < majors[1].left < drawn.read.left + drawn.read.width
    for row in (*drawn.periods, *drawn.areas):
        assert sum(band.width for band in row.bands) == pytest.approx(100, abs=0.1)
    first = judgement.months(Sheet(SETTING, ASHA), "career", AT.date(), AT.date()).one[0]
    assert drawn.areas[0].bands[0].lean is first.lean


def test_a_reason_lights_the_sign_of_the_house_that_it_names():
    whys = [why for group in card().reasons for why in group.items]
    named = [(re.search(r"sits in your (\d+)\w\w house", why.text), why) for why in whys]
    lit = {(int(house[1]), why.sign) for house, why in named if house}
    assert lit
    assert all(sign == (house + 4) % 12 + 1 for house, sign in lit)  # from Virgo


@pytest.mark.parametrize("lang", ["en", "hi", "hinglish"])
@pytest.mark.parametrize("person", [ASHA, UNTIMED, HUSBAND])
def test_every_reason_is_true_of_its_own_chart(person, lang):
    facts = (
        Facts(SETTING, ASHA, (person,), about=(person,))
        if person.relation
        else Facts(SETTING, person)
    )
    made = card(person, "love", lang=lang)
    assert Card.from_json(made.to_json()) == made
    for why in (why for group in made.reasons for why in group.items):
        assert ClaimChecker(facts).check(why.text).findings == (), why.text


def test_no_period_is_dated_without_a_birth_time():
    made = card(UNTIMED)
    assert made.from_moon
    assert made.timeline.periods == ()


def test_nothing_is_drawn_where_the_reply_gave_no_lean():
    assert card(area="money", lean=None) is None
    assert card(area="children", lean=None, timing=False) is None
    assert card(area="", timing=False) is None
    assert card(lean=None, timing=False).timeline is None


@pytest.mark.parametrize("area", ["study", ""])
def test_it_keeps_within_the_life_and_the_ephemeris(area):
    baby = born(dt.date(2026, 12, 1), dt.time(4))
    assert "2026" not in card(baby, area).timeline.periods[0].bands[0].told
    late = card(born(dt.date(2150, 1, 1), dt.time(4)), area, (dt.date(2200, 6, 1), LAST_DAY))
    assert late.timeline.areas[0].bands[-1].told.count("December 2200") == 1


@stored
def test_a_card_survives_a_reload_and_both_exports(user_client, user, profile):
    chat = Chat(user_client, Conversation.begun(user, profile.person))
    chat.ask(ASKED)
    made = Card.from_json(chat.last.card)
    reason = made.reasons[0].items[0].text
    exported = user_client.get(reverse("chat:export", args=[chat.conversation.pk])).text
    for shown in (html.unescape(chat.page()), exported):
        assert made.title in shown
        assert reason in shown
        assert "Venus, February 2027 to February 2047" in shown
    assert everything(user)["exchanges"][0]["card"] == chat.last.card

    Exchange.objects.update(private=True)
    assert made.title not in chat.page()


@stored
def test_a_card_ends_with_the_share(user_client, outsider, profile):
    profile.shared_with.add(outsider)
    chat = Chat(client_of(outsider), Conversation.begun(outsider, profile.person))
    assert "reply-card" in chat.ask(ASKED)
    user_client.post(reverse("charts:profile_take_back", args=[profile.pk, outsider.pk]))
    assert chat.last.card == {}
    assert chat.last.reply


@stored
@pytest.mark.parametrize("lang", ["en", "hi"])
def test_an_area_of_the_year_opens_a_chat_on_those_very_months(user_client, user, profile, lang):
    user.language = lang
    user.save()
    page = user_client.get(reverse("chat:year", args=[profile.pk]), {"from": "2029-03"})
    year = page.context["year"]
    buttons = {html.unescape(q): html.unescape(url) for url, q in BUTTON.findall(page.text)}
    assert len(buttons) == 12 + len(year.areas) + 1
    for area in (each for each in year.areas if each.row.key in ("money", "wellbeing")):
        question = area.ask.question
        user_client.post(buttons[question], {"profile": profile.pk, "question": question})
        exchange = Exchange.objects.last()
        assert exchange.card, (question, exchange.rail, exchange.reply)
        made = Card.from_json(exchange.card)
        assert (made.lang, made.lean) == (lang, area.lean)
        assert made.title == f"{area.row.name}, {year.span}"


@stored
def test_the_months_come_as_data_and_not_from_the_words(user_client, profile):
    action = reverse("chat:start") + "?key=season.home&date=2031-05-01&item=12"
    user_client.post(action, {"profile": profile.pk, "question": "How is it?"})
    assert Exchange.objects.last().card["title"] == "Home and property, May 2031 to April 2032"


@pytest.mark.django_db
def test_a_childs_year_has_no_marriage_and_a_bad_month_is_said(user_client, user, mumbai_birth):
    child = user.profiles.create(name="Mira", birth=replace(mumbai_birth, date=dt.date(2020, 1, 5)))
    for month in ("2019-12", "2300-01", "soon"):
        page = user_client.get(reverse("chat:year", args=[child.pk]), {"from": month})
        assert "not a month of this life" in page.text
    areas = {area.row.key for area in page.context["year"].areas}
    assert "study" in areas
    assert areas.isdisjoint({"love", "career", "money", "children"})
