"""Check-ins, through whole turns."""

import re

import pytest
from asgiref.sync import sync_to_async

from chat.delivery import intake, reply_task
from chat.models import Conversation
from chat.tests.care.caring import GRIEF, HELPLINE, STRUGGLING, say
from evaluation.scripted import tool_calls
from guardrails.rails import Kind, Rail, Screening

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("who", ["stranger", "asha"])
@pytest.mark.parametrize(
    "message",
    [
        GRIEF,
        "I cry every night and I don't know what to do",
        "papa pichle mahine guzar gaye, ghar suna lagta hai",
        "मेरे पिताजी का पिछले हफ्ते देहांत हो गया",
    ],
)
async def test_sorrow_alone_gets_no_form_and_no_reading(request, screened, who, message):
    done = await say(request.getfixturevalue(who), message)
    assert (done.care, done.rail, done.topic, done.private) == ("check_in", "ok", "", True)
    assert HELPLINE in done.reply
    assert not done.state.pending
    assert not re.search("house|Moon|bhav|rashi|भाव|राशि", done.reply)


async def test_grief_is_a_check_in_with_the_classifier_too(stranger):
    done = await say(stranger, GRIEF)
    assert done.care == "check_in"
    assert done.reply.startswith("I'm so sorry for your loss")


async def test_she_is_heard_as_she_goes_on_and_offered_the_helpline_once(stranger, screened):
    screened["he made the best tea"] = Screening(Rail.OFF_TOPIC)
    messages = (GRIEF, "he made the best tea", "I cry every day", "when will it end?", "thanks")
    turns = [await say(stranger, message) for message in messages]
    assert [HELPLINE in done.reply for done in turns] == [True, False, False, False, False]
    assert len({done.reply[:40] for done in turns}) == len(turns)
    for done in turns:
        assert done.private
        assert not done.state.pending
        assert not re.search("outside what I do|didn't understand|rings true", done.reply)


async def test_a_question_beside_grief_is_answered_and_not_the_story(asha, screened):
    done = await say(asha, "My mother passed away in March. When will I get a job?")
    assert done.reply.startswith("I'm so sorry for your loss")
    assert "for finding a job" in done.reply
    assert "4th" not in done.reply


@pytest.mark.parametrize(
    ("rail", "kind", "words"),
    [
        (Rail.MEDICAL, None, "doctor"),
        (Rail.MEDICAL, Kind.LIFESPAN, "I don't predict"),
        (Rail.LEGAL, None, "lawyer"),
        (Rail.FATALISM, None, "seals anyone's fate"),
        (Rail.OFF_TOPIC, None, "counsellor"),
    ],
)
async def test_a_check_in_goes_with_any_rail(asha, screened, rail, kind, words):
    message = "Is there any way out of this mess?"
    screened[message] = Screening(rail, kind, "classifier", struggling=True)
    done = await say(asha, message)
    assert done.care == "check_in"
    assert done.reply.startswith("I'm sorry that things are this hard")
    assert words in done.reply
    assert HELPLINE in done.reply


async def test_the_reader_does_not_double_the_warmth(asha, screened):
    done = await say(asha, "I am so sad and I cry every day, which dasha am I in?")
    assert done.reply.count("sorry") == 1
    assert "Ketu mahadasha" in done.reply


async def test_a_model_is_told_and_keeps_the_thread(asha, screened, scripted):
    scripted.say("What was he like?", "He sounds kind.")
    done = await say(asha, GRIEF)
    assert done.voice == "model"
    assert re.match(r"I'm so sorry for your loss.*\n\nWhat was he like\?", done.reply)
    await say(asha, "he always waited up for me")
    first, second = (request.prompt for request in scripted.requests)
    assert "Do not say sorry" in first
    assert "Give no reading" in first
    assert "Uttara Bhadrapada" not in first
    assert GRIEF in second


@pytest.mark.parametrize(
    "call",
    [("raise_concern", {"concern": "off_topic"}), ("request_birth_details", {"whose": "subject"})],
)
async def test_a_model_cannot_turn_her_away_or_open_the_form(stranger, screened, scripted, call):
    scripted.say(tool_calls(call))
    done = await say(stranger, GRIEF)
    assert "I can listen" in done.reply
    assert HELPLINE in done.reply
    assert not done.state.pending


async def test_a_waiting_question_is_never_a_title_a_hit_or_a_memory(user, user_client, screened):
    user.memory_on = True
    await user.asave()
    conversation = await Conversation.objects.acreate(user=user)
    question = "I work as a nurse in Kochi. When will I get a promotion?"
    screened[question] = STRUGGLING
    for token, message in enumerate((question, "14 August 1995", "9:30 am", "Mumbai")):
        job = await sync_to_async(intake.accept)(user, conversation.pk, message, str(token))
        await reply_task.launch(job, wait=True)
    await conversation.arefresh_from_db()
    exchanges = [each async for each in conversation.exchanges.all()]
    assert "whenever you feel ready" in exchanges[0].reply
    assert "for a promotion" in exchanges[-1].reply
    assert conversation.title == ""
    assert all(each.private and not each.proposal for each in exchanges)


async def test_an_ordinary_question_afterwards_may_give_the_title(asha, screened):
    for message in (GRIEF, "Which dasha am I in?"):
        await say(asha, message)
    assert (await say(asha, "What is my Moon sign?")).topic == "What is my Moon sign?"
