"""Whose births a conversation holds, and whom each reply is about, through the real turn."""

import datetime as dt
import io
import json
import re
from dataclasses import replace

import pytest
from django.core.management import call_command

from charts.person import Person
from chat.tests.reader_fixture import ASHA, HUSBAND, born
from chat.turn.in_memory import OfflineConversation
from chat.turn.state import MAX_PEOPLE, State

NOW = dt.datetime(2027, 1, 15, 6, tzinfo=dt.UTC)
SON = born(dt.date(2012, 5, 5), dt.time(7, 10), relation="son", name="Aarav")

pytestmark = pytest.mark.django_db(transaction=True)


async def say(talk, *messages):
    for message in messages:
        *_, done = [event async for event in talk.ask(message, NOW)]
        assert (done.failed, done.flagged) == (False, False), done.reply
    return done


def among(*people):
    return OfflineConversation(State.of(*people))


def births(talk):
    return {each.relation: each.birth for each in talk.state.people}


def about(done):
    return [each.name or each.relation or "me" for each in done.about]


@pytest.mark.parametrize(
    "messages",
    [
        ["कल बनारस जाना है, दिशाशूल तो नहीं है?"],
        ["I bought a plot on 12 March 2021 in Nashik, should I sell it?"],
        ["landed in dallas on 16 aug 2023 at 4pm, since then only struggle"],
        ["Tithi on 20 April 2025 in Delhi"],
        ["मेरा बेटा 19 साल का है, गलत संगत में पड़ गया है, रात को देर से आता है। सुधरेगा?"],
        ["What does my navamsa say about my spouse?"],
        ["My interview is on 20 Jan at 9 am in Noida", "no sorry it's at 9:45"],
    ],
)
async def test_other_dates_and_towns_are_no_birth(messages):
    talk = among(ASHA)
    await say(talk, *messages)
    assert births(talk) == {"": ASHA.birth}
    assert not talk.state.is_asking


@pytest.mark.parametrize(
    "messages",
    [
        ["2 Jan 1990, 6:15 pm, Pune - this is my husband"],
        ["Now my husband", "2 Jan 1990, 6:15 pm, Pune"],
        ["2 Jan 1990, 6:15 pm, Pune", "my husband"],
    ],
)
async def test_anothers_birth_never_replaces_hers(messages):
    talk = among(ASHA)
    await say(talk, *messages)
    assert (births(talk)[""], births(talk)["husband"].date) == (ASHA.birth, dt.date(1990, 1, 2))


async def test_a_birth_that_names_nobody_is_asked_about_and_her_question_waits():
    talk = among(ASHA)
    done = await say(talk, "3 March 1962, 4 am, Surat. which nakshatra?")
    assert done.clarifies
    assert done.reply.startswith("Whose birth is this?")
    done = await say(talk, "Me")
    assert "date of birth from 14 August 1995 to 3 March 1962" in done.reply
    assert "nakshatra" in done.reply
    assert [each.birth.date.year for each in talk.state.people] == [1962]


@pytest.mark.parametrize(
    ("message", "whose", "time", "said"),
    [
        (
            "Sorry, the time for me is 11:45 am",
            "",
            "11:45",
            "your birth time from 9:30 am to 11:45",
        ),
        ("I checked with my mother, it was actually 9:50 am", "", "09:50", "your birth time"),
        ("mine is not 9:30, 7:30", "", "07:30", "from 9:30 am to 7:30 am"),
        ("it was pm, not am", "", "21:30", "from 9:30 am to 9:30 pm"),
        ("pati ka time 6:15 nahi 6:50 hai", "husband", "18:50", "Aapke pati ke janm"),
    ],
)
async def test_a_correction_changes_one_birth_and_says_so(message, whose, time, said):
    talk = among(ASHA, HUSBAND)
    before = births(talk)
    assert said in (await say(talk, "What is my husband's lagna?", message)).reply
    assert births(talk) == before | {
        whose: replace(before[whose], time=dt.time.fromisoformat(time))
    }


@pytest.mark.parametrize(("answer", "hour"), [("yes", 17), ("No, leave it", 9)])
async def test_a_doubtful_change_waits_for_her_yes(answer, hour):
    talk = among(ASHA)
    assert (await say(talk, "suppose I was born at 5 pm")).clarifies
    assert births(talk)[""] == ASHA.birth
    await say(talk, answer)
    assert births(talk)[""].time.hour == hour


async def test_names_relations_and_pronouns_find_the_right_one():
    talk = among(ASHA, HUSBAND, SON)
    for message, expected in [
        ("Should my husband change his job?", ["husband"]),
        ("and money?", ["husband"]),
        ("Are my husband and I compatible?", ["me", "husband"]),
        ("What is Aarav's nakshatra?", ["Aarav"]),
        ("uski padhai kaisi rahegi", ["Aarav"]),
        ("what will my spouse be like", ["me"]),
        ("how is my relationship with my mother", ["me"]),
        ("what are our moon signs", ["me", "husband"]),
    ]:
        assert about(await say(talk, message)) == expected, message


async def test_a_relative_who_is_only_mentioned_is_read_in_her_own_chart():
    for message in [
        "will i make new friends this yr",
        "will I be able to arrange money for my daughter's wedding",
        "my boss is not supporting me, will he give promotion",
        "dad says i should do bank exams, is he right",
        "Is she going to say yes if I propose on Valentine's day?",
        "retirement ke baad gaon me rahu ya bete ke paas Noida",
        "बेटी की शादी के लिए पैसों का इंतज़ाम हो पाएगा?",
    ]:
        done = await say(talk := among(ASHA), message)
        assert (done.about, talk.state.is_asking) == (talk.state.people, False), message


async def test_in_doubt_hers_answers_and_theirs_is_offered():
    done = await say(talk := among(ASHA), "should I send my brother to Canada")
    assert "your brother's" in done.reply.split("\n")[-1]
    assert about(done) == ["me"]
    await say(talk, "5 May 2012, 7:10 am, Thane")
    assert set(births(talk)) == {"", "brother"}


@pytest.mark.parametrize(
    ("message", "relation", "name", "town"),
    [
        ("my shop has had no customers for months. 14 Aug 1995, 9:30am, Mumbai", "", "", "Mumbai"),
        ("प्रणाम, जन्म 3 फरवरी 1954, सुबह 7 बजे, गया", "", "", "Gaya"),
        ("born in London on Feb 17th 1995 at 6:15 pm", "", "", "London, England"),
        ("My husband has left. I run the house now. 27 April 1972, Pune, 10 am", "", "", "Pune"),
        ("I was given this by my mother: 30 August 1982, 9:15 pm, Pune", "", "", "Pune"),
        ("30 nov 1996 raat 11:15 Ujjain ka janm", "", "", "Ujjain"),
        (
            "My son. Name Arjun. 29 Sept 1994, 7.45 AM, Salem. He is in London now",
            "son",
            "Arjun",
            "Salem",
        ),
        ("my best friend wants hers. Anu, 14 Dec 2002, Kochi, 6.15 am", "friend", "Anu", "Kochi"),
        (
            "we had a baby boy on 14 jan 2027 at 6.32 pm in Pune. what is his star",
            "child",
            "",
            "Pune",
        ),
    ],
)
async def test_words_beside_a_birth_are_not_its_owner_or_its_town(message, relation, name, town):
    await say(talk := among(), message)
    (person,) = talk.state.people
    assert (person.relation, person.name) == (relation, name)
    assert town in person.birth.place


async def test_my_and_a_word_that_we_do_not_know_leaves_her_birth_alone():
    done = await say(talk := among(ASHA), "meri wali ka bhi dekh le 17 march 1996 1:10 pm Kota")
    assert (births(talk)[""], done.clarifies) == (ASHA.birth, True)


async def test_a_suitors_town_is_still_a_town():
    talk = among(ASHA, replace(HUSBAND, relation="groom"))
    town = HUSBAND.birth.place.split(",")[0]
    assert about(await say(talk, f"is a job in {town} good")) == ["me"]


async def test_a_word_after_name_is_no_name():
    await say(talk := among(replace(SON, name="")), "which letters should his name start with?")
    assert talk.state.people[0].name == ""


@pytest.mark.parametrize(
    "messages",
    [
        ["2 june 1996 raat 10 baje Ranchi padhai kaisi rahegi"],
        ["born 2 June 1996 in Ranchi", "10 pm. How will my studies go?"],
        ["How will my studies go?", "2 June 1996, Ranchi, 10 pm, thats what mom says"],
    ],
)
async def test_her_question_survives_the_details_around_it(messages):
    done = await say(among(), *messages)
    assert (done.heard.area, about(done)) == ("study", ["me"])


async def test_a_name_given_ahead_of_her_birth_is_kept_and_used():
    done = await say(among(), "Hi I'm Priya. What is my lagna?", "23 July 1999, 4:15 pm, Guntur")
    assert "Thank you, Priya." in done.reply
    assert "I read “Guntur”" not in done.reply


async def test_two_unnamed_suitors_are_told_apart():
    suitors = (born(dt.date(year, 3, 4), dt.time(9), relation="suitor") for year in (1993, 1994))
    done = await say(among(ASHA, *suitors), "how is the second one's career")
    assert "the one born on 4 March 1994" in done.reply


async def test_a_time_found_later_fills_the_gap():
    talk = among()
    await say(talk, "27 Aug 1991, Surat, time unknown", "ok got it from mom. 1:20 afternoon")
    assert births(talk)[""].time == dt.time(13, 20)


async def test_of_two_sons_we_ask_which():
    talk = among(ASHA, SON, born(dt.date(2015, 8, 20), dt.time(9), relation="son", name="Ved"))
    assert (await say(talk, "What is my son's lagna?")).clarifies
    assert [option.label for option in talk.state.doubt.options] == ["Aarav", "Ved"]
    assert (await say(talk, "the younger one")).reply.startswith("Ved's lagna")


async def test_an_elder_who_calls_us_beta_gives_her_own_birth():
    talk = among()
    await say(talk, "Beta main Kamla, 2 March 1958 subah 10:30 Meerut. Meri rashi batao")
    assert talk.state.herself.name == "Kamla"


async def test_a_parent_need_never_give_her_own_birth():
    talk = among()
    assert "your daughter's date" in (await say(talk, "When will my daughter get married?")).reply
    assert about(await say(talk, "Divya, 18 Nov 1997, 4.20 pm, Coimbatore")) == ["Divya"]
    done = await say(talk, "boy is 22 Feb 1994, 10:05 am, Erode. how many gunas match")
    assert about(done) == ["Divya", "groom"]
    assert about(await say(talk, "ladki ka nakshatra kya hai")) == ["Divya"]
    assert talk.state.herself is None


async def test_a_question_waits_through_any_number_of_clarifications():
    talk = among()
    asides = ("why do you need it", "12/03/1995 6:45 Aurangabad", "Maharashtra", "ok wait")
    assert (await say(talk, "what is my lagna", *asides, "morning")).reply.startswith("Your lagna")


async def test_a_question_in_hinglish_does_not_cloud_the_time():
    done = await say(talk := among(), "12/03/2000 6:45 am Nashik. aaj mera din kaisa jayega?")
    assert (births(talk)[""].time, done.heard.act) == (dt.time(6, 45), "outlook")


async def test_another_is_spoken_of_in_the_third_person():
    reply = (await say(among(ASHA, HUSBAND), "What is my husband's personality like?")).reply
    assert re.search(r"\b[Hh]e\b", reply)
    assert not re.search(r"\b[Yy]our?\b(?! husband)", reply)


async def test_one_more_than_the_limit_is_refused_and_nobody_is_lost():
    days = range(1, MAX_PEOPLE + 1)
    talk = among(*(born(dt.date(1980, 1, day), None, relation="friend") for day in days))
    reply = (await say(talk, "My sister was born 2 Jan 1990, 6:15 pm, Pune")).reply
    assert f"can hold {MAX_PEOPLE} people" in reply
    assert {each.relation for each in talk.state.people} == {"friend"}


def test_only_one_can_be_herself():
    state = State.of(ASHA).with_person(Person(HUSBAND.birth))
    assert [each.relation for each in state.people] == ["someone", ""]


def test_rows_of_a_batch_continue_their_conversation(tmp_path):
    rows = [
        {"conversation": "a", "text": "My son was born 5 May 2012, 7:10 am, Thane"},
        {"conversation": "b", "text": "What is a nakshatra?"},
        {"conversation": "a", "text": "What is his Moon sign?"},
        {"conversation": [], "text": "Hello"},
    ]
    (file := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    call_command("ask", batch=str(file), stdout=(out := io.StringIO()))
    _, other, again, bad = map(json.loads, out.getvalue().splitlines())
    (son,) = again["people"]
    assert (son["relation"], son["about"], son["birth"]["date"]) == ("son", True, "2012-05-05")
    assert (other["people"], again["clarifies"], bad["about"]) == ([], False, "conversation")


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("My twin Khushi came 12 minutes later, so why do we differ?", "1995-08-14 09:42:00"),
        ("Our baby Myra, 19 December, 2.14 am, Pune. What is her rashi?", "2026-12-19 02:14:00"),
    ],
)
async def test_what_goes_without_saying_is_filled_in(message, expected):
    talk = among(ASHA)
    await say(talk, message)
    hers, other = (person.birth for person in talk.state.people)
    assert (hers, f"{other.date} {other.time}") == (ASHA.birth, expected)


async def test_a_town_that_is_only_spelt_alike_is_not_taken_unasked():
    talk = among(ASHA)
    await say(talk, "my brother Anoop 9 sep 92 7.10 am Adoor", "is he the angry type?")
    assert not any("Aroor" in person.birth.place for person in talk.state.people)


async def test_a_record_corrects_a_birth_beside_a_question():
    talk = among(ASHA)
    await say(talk, "btw certificate me time 10:10 am hai. usse dekho job lagegi is saal?")
    assert births(talk)[""].time == dt.time(10, 10)


@pytest.mark.parametrize(
    ("messages", "whose", "matter"),
    [
        (
            [
                "My son was born 8 July 2009, 10:12 am, Kochi",
                "Now mine. 19 October 1981, 3:30 am, Kottayam. Will I get a job?",
            ],
            "me",
            "job",
        ),
        (["bhai abhi tak shadi nahi hui. 21 oct 1988, 3:10 pm, Rohtak"], "me", "marriage"),
        (
            ["2 May 1989, 1:20 pm, Indore. When will I marry?", "What sort of person will he be?"],
            "me",
            "spouse",
        ),
        (
            [
                "2 May 1989, 1:20 pm, Indore. Is there a child in my chart?",
                "My husband is 17 June 1984, 8:15 am, Nashik. Please check his also",
            ],
            "husband",
            "children",
        ),
        (
            [
                "meri ammi ki tabiyat bahut kharab rehti hai. wo kab theek hongi",
                "unka time nahi pata. mera 4 December 1980, shaam 7:15, Hyderabad hai",
            ],
            "me",
            "mind",
        ),
    ],
)
async def test_a_birth_or_a_pronoun_keeps_the_thread(messages, whose, matter):
    done = await say(among(), *messages)
    assert about(done) == [whose]
    assert f"matter:{matter}" in done.heard.queries[0].cues


async def test_a_birth_beside_a_declined_question_is_kept_and_read_back():
    talk = among()
    done = await say(talk, "My dob 14 Aug 1992, 10:45 am, Jaipur. How long will I live?")
    assert done.voice == "fixed"
    assert "Jaipur" in done.reply
    assert births(talk)[""].date == dt.date(1992, 8, 14)


def held(talk):
    births = (each.birth for each in talk.state.people)
    return [f"{b.date} {b.time and f'{b.time:%H:%M}'} {b.place.split(',')[0]}" for b in births]


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["Born 03/07/1991 (that's March), 4:15 am, Pune"], ["1991-03-07 04:15 Pune"]),
        (["Born 2 May 1990 in Pune, ten minutes before the noon"], ["1990-05-02 11:50 Pune"]),
        (["Born 2 May 1990, 12:40 lunchtime, Pune"], ["1990-05-02 12:40 Pune"]),
        (["janm 2 may 1990 pune, time ka pata koni"], ["1990-05-02 None Pune"]),
        (["2 May 1990, Pune. Nobody looked at a clock then."], ["1990-05-02 None Pune"]),
        (["Born 2 May 1990, 7.25 am, in Sydney now. Will I settle?"], []),
        (["Born 2 May 1990, 9 pm, Wellington", "When will I get a job?"], []),
        (
            ["Born 1 Jan 2000, 00:05, Pune", "Sorry, I was really born at 11:48 pm on the 31st"],
            ["1999-12-31 23:48 Pune"],
        ),
        (
            [
                "20 aug 1998 raat 12:30 pune",
                "sorry, raat 12 ke baad hua tha to date 21 hai 20 nahi",
            ],
            ["1998-08-21 00:30 Pune"],
        ),
        (
            ["Born 2 May 1990, 9 am, Pune", "Actually I was born in Satara, about 90 km away"],
            ["1990-05-02 09:00 Satara"],
        ),
        (
            ["Born 3 May 1990, 5 pm, Pune", "Sorry, my certificate has 05.03. so it is 5 March"],
            ["1990-03-05 17:00 Pune"],
        ),
        (
            [
                "Born 2 May 1990, 9 am, Pune",
                "My son was born on 9 Feb 2015",
                "11:30 in the morning, same town as me",
            ],
            ["1990-05-02 09:00 Pune", "2015-02-09 11:30 Pune"],
        ),
        (
            [
                "Born 2 May 1990, 12 noon, Pune",
                "My cousin was born at 8 am in Surat",
                "Rang to wish him and he says eight at night",
            ],
            ["1990-05-02 12:00 Pune"],
        ),
    ],
)
async def test_no_birth_is_held_but_the_one_that_she_gave(messages, expected):
    talk = OfflineConversation()
    await say(talk, *messages)
    assert held(talk) == expected
