"""Births told in a story, among other years, times and towns."""

import datetime as dt

import pytest

from charts.births.reader import find_mentions, read_birth
from chat.question.words import is_known

TODAY = dt.date(2027, 1, 15)


def births_in(text, places):
    mentions = find_mentions(text, places, today=TODAY, is_word=is_known)
    births = [read_birth(each.text, places, today=TODAY).birth for each in mentions]
    return [b and f"{b.date} {b.time and f'{b.time:%H:%M}'} {b.lat:.0f}" for b in births]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Posted at Puri since 2016, born Cuttack 19.07.1988 11.40 AM", "1988-07-19 11:40 20"),
        ("Offer from Pune. 29 Nov 87, 9.40 night, Kovai. Take it?", "1987-11-29 21:40 11"),
        ("Boss retires on 30 April. Born Nagpur, 16 July 1972, 6 am", "1972-07-16 06:00 21"),
        ("office by day, standup at night. 9 oct 98 10.10 am jaipur", "1998-10-09 10:10 27"),
        ("no job yet. akola 1 dec 2002 9.40 am. kadhi lagel, when", "2002-12-01 09:40 21"),
        ("dinesh 24-8-94 1 baje din sikar, bangalore me dukan h", "1994-08-24 13:00 28"),
        ("Sagar 3 May 1990, 11 pm, Edison, New Jersey. Any luck?", "1990-05-03 23:00 41"),
        ("7 april 2k3 4:40 pm lko", "2003-04-07 16:40 27"),
        ("Republic Day 1989, 12.15 noon, Kannur", "1989-01-26 12:15 12"),
        ("farhan, 30 jan 85, bhopal, he doesnt know his time", "1985-01-30 None 23"),
        ("23 मई 1982 दुमका समय नहीं जानते", "1982-05-23 None 24"),
        ("तीन आठ छियानवे रात दो बीस झांसी मंगल है क्या", "1996-08-03 02:20 25"),
        ("लड़का 2019 से नोएडा में है जन्म सत्रह फरवरी तिरानवे सुबह नौ पांच नागौर", "1993-02-17 09:05 27"),
    ],
)
def test_a_birth_is_what_stands_next_to_its_date(places, text, expected):
    assert births_in(text, places) == [expected]


def test_two_births_may_share_a_town(places):
    text = "dono delhi ke. main 19 aug 99 saade nau raat, simran 6 jan 2000 sava gyarah subah"
    assert births_in(text, places) == ["1999-08-19 21:30 29", "2000-01-06 11:15 29"]


def test_an_event_beside_a_birth_is_no_birth(places):
    text = "Married on 12 Feb 2010 at 7 pm in Pune. I was born 3 May 1985, 6 am, Nashik"
    assert births_in(text, places) == ["1985-05-03 06:00 20"]


def test_the_town_that_she_works_in_does_not_stand_in_for_a_missing_one(places):
    assert births_in("I work in Pune. 3 May 1985, 6 am. Will I move to Delhi?", places) == [None]


@pytest.mark.long
@pytest.mark.parametrize("unit", ["1,", "1 May 1990 Pune ", "time ", "दो ", "a 3 May 9 am. "])
def test_a_long_message_of_noise_gives_few_births(places, unit):
    assert len(births_in((unit * 1500)[:1500], places)) <= 4
