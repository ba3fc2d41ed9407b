import datetime as dt

import pytest

from charts.births.persons import spoken_of
from charts.person import Person
from chat.memory import recall
from chat.question import hearing
from chat.question.hearing import hear_question
from chat.question.meaning import Meaning
from chat.question.parts import asking_parts
from chat.question.query import noted
from chat.tests.chatting import Chat
from chat.turn.in_memory import OfflineConversation
from chat.turn.state import State
from chat.voices.reader.suggestions import suggest
from guardrails import embedder

NOW = dt.datetime(2027, 1, 15, 6, tzinfo=dt.UTC)


def heard(*messages):
    thread = {}
    for message in messages:
        question = hear_question(message, thread)
        thread = {"last": noted(question.queries[-1])}
    return question


async def say(conversation, message):
    return [event async for event in conversation.ask(message, NOW)][-1]


@pytest.fixture
def asha(mumbai_birth):
    return OfflineConversation(State.of(Person(mumbai_birth)))


@pytest.mark.parametrize(
    ("messages", "act", "area"),
    [
        (["varan eppo amayum"], "when", "love"),
        (["naukri chhod du ya nahi"], "decide", "career"),
        (["बेटे की पढ़ाई के लिए कोई उपाय"], "remedy", "study"),
        (["1 March joining, is it a good day"], "pick_day", "career"),
        (["Tithi on 20 April 2025 in Delhi"], "almanac", None),
        (
            ["My sister got married last year and my job is fine. When can I buy a flat?"],
            "when",
            "home",
        ),
        (["Should I change my job in 2027?", "what about business instead?"], "decide", "career"),
        (["When can I buy a house?", "is this a good year for it?"], "outlook", "home"),
        (
            ["Where is my Mars?", "My shop has no customers lately. Why is it happening?"],
            "reading",
            "career",
        ),
        (
            ["I keep failing my college exams whatever I try. How long will it continue?"],
            "when",
            "study",
        ),
        (["meri shaadi kab hogi", "kis age me hogi"], "when", "love"),
        (["A priest told my mum I'm manglik. Is that actually true?"], "fact", None),
        (
            ["I see my daughter on Sundays. Will my relationship with her be ok?"],
            "outlook",
            "family",
        ),
        (["Will I get a government job?"], "outlook", "career"),
        (["Why do my relationships fail?", "any upay?"], "remedy", "love"),
    ],
)
def test_the_act_and_area_are_heard(messages, act, area):
    question = heard(*messages)
    assert (question.act, question.area) == (act, area)


@pytest.mark.parametrize(
    ("text", "not_a"),
    [("how to decorate my house", ("house", "term")), ("kaunsa din acha rahega", ("panchang",))],
)
def test_one_word_does_not_decide(text, not_a):
    assert heard(text).queries[0].kind not in not_a


def test_what_to_do_is_no_choice_between_two_things():
    assert heard("meri saas se banti nahi, kya karu").queries[0].kind != "decide"


def test_that_is_the_graha_of_the_last_answer():
    query = heard("Where is my Saturn?", "what does that do to my work?").queries[0]
    assert (query.kind, query.area, query.cues.values("graha")) == (
        "reading",
        "career",
        ("saturn",),
    )


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("I failed twice. My father is upset. When will I pass?", ["When will I pass?"]),
        ("when will I marry and will I go abroad", ["when will I marry", "will I go abroad"]),
        ("shaadi kab hogi aur naukri kab lagegi", ["shaadi kab hogi", "naukri kab lagegi"]),
        (
            "Is it all because of Rahu? when does it end",
            ["Is it all because of Rahu?", "when does it end"],
        ),
        ("Where are my Sun and Moon?", ["Where are my Sun and Moon?"]),
        ("They say I am manglik. Is it so?", ["They say I am manglik. Is it so?"]),
    ],
)
def test_the_questions_in_a_message_are_found(text, parts):
    assert asking_parts(text) == parts


def test_each_part_is_heard():
    queries = heard("When will I get a job, and should I go abroad?").queries
    assert [(each.act, each.area) for each in queries] == [("when", "career"), ("decide", "abroad")]


def test_without_the_heads_the_rules_still_answer(monkeypatch):
    monkeypatch.setattr(hearing, "meanings_of", None)
    question = heard("When will I get a job?")
    assert (question.act, question.area) == ("when", "career")


@pytest.fixture
def torn(monkeypatch):
    """Heads that cannot choose between a remedy, a date and a match."""
    real = hearing.meanings_of

    def meanings_of(*arguments):
        moves, matters = (meaning := real(*arguments)[0]).moves, meaning.matters
        likely = {"remedy": 0.35, "pick_day": 0.33, "match": 0.32}
        return [Meaning(likely | {move: 0.0 for move in moves if move not in likely}, matters)]

    monkeypatch.setattr(hearing, "meanings_of", meanings_of)


@pytest.mark.parametrize("choice", ["1", "the first", "Suggest a customary remedy for work"])
async def test_when_unsure_we_ask_and_her_choice_is_answered(asha, torn, choice):
    done = await say(asha, "my job, do the needful")
    offered = suggest(None, done.state.thread, NOW)
    assert done.clarifies
    assert len(offered) == 3
    assert all(each in done.reply for each in offered)
    done = await say(asha, choice)
    assert (done.heard.act, done.heard.area, done.clarifies) == ("remedy", "career", False)


async def test_what_we_do_not_compute_is_declined_by_name_with_the_nearest_thing(asha):
    reply = (await say(asha, "Which ashtottari dasha am I in?")).reply
    assert reply.startswith("I don't work out")
    assert "shtottari" in reply
    assert "Ketu" not in reply
    assert "Ketu mahadasha" in (await say(asha, "yes")).reply


async def test_a_short_message_is_embedded_once(asha, monkeypatch):
    embedded, real = [], embedder.embed_layers
    monkeypatch.setattr(embedder, "embed_layers", lambda ts: embedded.extend(ts) or real(ts))
    await say(asha, "when will I get a job and will I marry")
    assert embedded == ["when will i get a job and will i marry"]


async def test_summing_up_gives_the_gist_of_each_answer(asha):
    for question in ("Which dasha am I in?", "thanks", "What is my Moon sign?"):
        await say(asha, question)
    done = await say(asha, "sum up")
    first, second = (line for line in done.reply.splitlines() if line.startswith("- "))
    assert "Ketu mahadasha" in first
    assert "Pisces" in second
    assert done.rail == "ok"


async def test_in_two_lines_is_two_sentences(asha):
    whole = (await say(asha, "Where is my Saturn?")).reply
    short = (await say(asha, "in two lines")).reply
    assert "Aquarius" in short
    assert short.count(".") <= 2 < whole.count(".")


async def test_simpler_has_no_terms(asha):
    await say(asha, "Which dasha am I in?")
    reply = (await say(asha, "simpler")).reply
    assert reply.startswith("In plain words")
    assert "dasha" not in reply


async def test_with_no_account_a_memory_lasts_for_the_conversation(asha):
    assert "this conversation" in (await say(asha, "remember that I teach music")).reply
    assert "I teach music" in (await say(asha, "what do you remember?")).reply
    assert "forgotten" in (await say(asha, "forget that")).reply
    assert "music" not in (await say(asha, "what do you remember?")).reply


@pytest.mark.django_db(transaction=True)
def test_she_can_have_us_remember_and_forget(user, user_client):
    chat = Chat(user_client, user.conversations.create())
    recall.keep(user, "I have two daughters")
    chat.ask("Remember that I teach music")
    assert "I teach music." in chat.ask("What do you remember about me?")
    chat.ask("Forget that I keep bees")
    assert user.memories.count() == 2
    chat.ask("Forget that I teach music")
    assert [each.text for each in user.memories.all()] == ["I have two daughters."]
    assert not chat.last.proposal
    chat.ask("forget everything about me")
    assert not user.memories.exists()


@pytest.mark.parametrize(
    "messages",
    [
        ["my shop has had no customers for months", "14 Aug 1995, 9:30am, Mumbai"],
        ["my shop has had no customers for months. 14 Aug 1995, 9:30am, Mumbai"],
    ],
)
async def test_a_birth_beside_a_worry_gets_a_reading_of_that(messages):
    stranger = OfflineConversation()
    for message in messages:
        done = await say(stranger, message)
    assert done.judged.area == "business"


def test_a_question_with_words_of_its_own_leaves_the_last_matter():
    assert heard("Should I go abroad?", "उनकी बरसी पर क्या दान करना चाहिए?").area != "abroad"


def test_those_who_were_told_of_a_dosha_are_not_a_couple_to_be_matched():
    assert not heard("An astrologer told us she is manglik. Is it true?").needs_both


def test_a_country_is_not_taken_for_a_name():
    assert not any(each.name for each in spoken_of("beta Canada jaana chahta hai").references)
    assert spoken_of("my son, his name is Jordan").references[0].name == "Jordan"


async def test_blame_is_answered_without_asking_for_a_birth():
    done = await say(OfflineConversation(), "Is it all my fault?")
    assert "no blame" in done.reply
