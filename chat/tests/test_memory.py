"""Proposing, confirming, recalling and forgetting."""

import datetime as dt
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import timezone

from chat.delivery import intake, reply_task
from chat.memory import recall
from chat.memory.models import Memory
from chat.memory.noticing import fit_to_keep, worth_keeping
from chat.memory.relevance import could_use_memories
from chat.memory.scrubbing import REMOVED, scrub
from chat.models import Conversation
from chat.question.hearing import hear_question
from chat.tests.scripted_fixture import NOW, QUESTION, TRUE
from chat.voices.interface import MemoryProposal
from evaluation.scripted import tool_call, tool_calls

pytest_plugins = ["chat.tests.scripted_fixture"]

JOB = "I work as a nurse."
CAREER = "What does my chart say about my career?"
EXAMPLES = tomllib.loads((Path(__file__).parent / "data/recall.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "private",
    [
        "9876543210",
        "+91 98765-43210",
        "(022) 2345 6789",
        "\u202a+91 98765\u200b43210\u202c",
        "98765 – 43210",
        "९८७६५४३२१०",
        "12 10 2019 88 776",
        "1234 5678 9012",
        "4111-1111-1111-1111",
        "asha.rao+x@example.co.in",
        "asha＠example.com",
        "asha at example dot com",
        "asha@okbank",
        "ABCDE1234F",
        "ABCDE1234A",
        "K1234567",
        "K 1234567",
        "XYZ1234567",
        "MH-12-2011-0012345",
    ],
)
def test_contact_details_and_id_numbers_are_scrubbed(private):
    assert scrub(f"Mine is {private} now") == f"Mine is {REMOVED} now"


def test_a_number_is_scrubbed_whatever_touches_it():
    assert not any(map(str.isdigit, scrub("ph.9876543210/9876543211, mob-98765 43212")))


@pytest.mark.parametrize(
    "text",
    [
        "We married on 14-08-2019 and moved on 2021-03-05",
        "I studied from 2015-2019",
        "Since 2019 I have had 2 children",
        "Since 2019 a lot has changed",
        "I earn 12,00,000 a year",
        "I work @ Infosys",
    ],
)
def test_dates_and_ordinary_numbers_stay(text):
    assert scrub(text) == text


@pytest.mark.parametrize(
    ("message", "fact"),
    [
        ("I work as a nurse, what does my chart say about career?", JOB),
        ("Can you remember that I teach music?", "I teach music."),
        ("I’m preparing for an exam. How is my focus?", "I'm preparing for an exam."),
        ("My daughter is called Rohini.", "My daughter is called Rohini."),
        ("main ek teacher hoon, career kaisa rahega?", "Main ek teacher hoon."),
        ("मैं एक शिक्षिका हूँ, करियर कैसा रहेगा?", "मैं एक शिक्षिका हूँ।"),
        ("Remember that my number is 98765 43210", f"My number is {REMOVED}."),
        ("Remember what I told you?", None),
        ("I just want a reading", None),
        ("Am I a good teacher?", None),
        ("Will I work abroad?", None),
        ("Should I study law", None),
        ("Where will I live after marriage", None),
        ("If I work abroad, will I be happy?", None),
        ("I am a Leo.", None),
        ("Remember that my Moon is in Gemini", None),
        ("Remember that I want to kill myself", None),
        ("Remember 9876543210", None),
        ("Remember that " + "I like tea and " * 30, None),
    ],
)
def test_what_is_proposed_from_her_words(message, fact):
    assert worth_keeping(message) == fact
    assert fact is None or fit_to_keep(fact) == fact


@pytest.mark.parametrize("part", EXAMPLES)
def test_recall_on_labelled_examples(part):
    count = Counter()
    for person in EXAMPLES[part]:
        memories = [Memory(text=text) for text in person["memories"].values()]
        for question, keys in person["questions"].items():
            wanted, found = {person["memories"][key] for key in keys}, set()
            if could_use_memories(heard := hear_question(question, {})):
                found = set(recall.bearing_on(question, memories, NOW, heard))
            count.update(wanted=len(wanted), recalled=len(found), right=len(wanted & found))
            count.update(need_none=not wanted, got_none=not wanted and not found)
    print(part, dict(count))
    assert count["right"] >= 0.7 * max(count["wanted"], count["recalled"])
    assert count["got_none"] >= 0.8 * count["need_none"]


def test_a_fading_topic_yields_to_a_fact_and_is_then_forgotten(user):
    topic = "I am thinking of changing my career."
    for text in (topic, JOB):
        recall.keep(user, text)

    def recalled_after(days):
        at = timezone.now() + dt.timedelta(days=days)
        kept = list(recall.current(user.pk, at))
        return recall.bearing_on(CAREER, kept, at, hear_question(CAREER, {}))

    assert [recalled_after(days) for days in (0, 90, 121)] == [(topic, JOB), (JOB, topic), (JOB,)]
    assert user.memories.count() == 1


def test_memories_are_bounded_and_not_kept_twice(user, monkeypatch):
    monkeypatch.setattr(recall, "MOST_KEPT", 2)
    for text in ("I like tea.", "I sing.", "I like tea.", JOB):
        recall.keep(user, text)
    assert [memory.text for memory in user.memories.all()] == [JOB, "I like tea."]


def test_only_her_own_useful_memories_reach_the_model(her_dialogue, scripted, user, outsider):
    recall.keep(user, JOB)
    recall.keep(user, "I have a dog.")
    recall.keep(outsider, "I work as a pilot.")
    scripted.script = lambda request: TRUE
    for question in (CAREER, QUESTION, "Hello"):
        her_dialogue.ask(question)
    her_dialogue.asker(memory_on=False)
    her_dialogue.ask(CAREER)
    assert [JOB in each.prompt for each in scripted.requests] == [True, False, False, False]
    assert "dog" not in scripted.requests[0].prompt
    assert "pilot" not in scripted.requests[0].prompt
    assert "propose_memory" not in scripted.requests[-1].tools


def test_a_broken_search_costs_no_reading(her_dialogue, scripted, user, monkeypatch):
    recall.keep(user, JOB)
    monkeypatch.setattr(recall, "bearing_on", None)
    scripted.say(TRUE)
    assert her_dialogue.ask(CAREER).text == TRUE


@pytest.mark.parametrize(("answer", "kept"), [("yes", [JOB]), ("no", [])])
def test_nothing_is_stored_until_she_agrees(her_dialogue, user_client, user, profile, answer, kept):
    conversation = Conversation.begun(user, profile.person)
    job = intake.accept(user, conversation.pk, f"{JOB} {CAREER}", "token")
    her_dialogue.run(reply_task.launch(job, wait=True))
    assert conversation.exchanges.get().proposal == JOB
    assert not user.memories.exists()
    url = reverse("chat:remember", args=[conversation.pk, job.exchange.pk])
    user_client.post(url, {answer: ""})
    assert [memory.text for memory in user.memories.all()] == kept


def test_a_models_proposal_is_scrubbed_and_costs_no_second_call(her_dialogue, scripted, user):
    answer = f"{TRUE} It can show as a wish to look after others, and to be of use. "
    answer += "What would it be like to offer some of that care to yourself?"
    scripted.say(tool_call("propose_memory", saying=answer, text="Is a nurse, on 9876543210"))
    heard = her_dialogue.ask()
    assert heard.of(MemoryProposal) == [MemoryProposal(f"Is a nurse, on {REMOVED}.")]
    assert (heard.text, heard.done.model_calls) == (answer, 1)
    assert not user.memories.exists()


@pytest.mark.parametrize("rest", [TRUE, ""])
def test_a_word_before_a_proposal_is_not_taken_for_the_answer(her_dialogue, scripted, rest):
    scripted.say(tool_call("propose_memory", saying="How lovely!", text=JOB), rest)
    heard = her_dialogue.ask(CAREER)
    assert heard.text == f"How lovely!\n\n{rest}".strip()


def test_what_is_known_is_not_proposed_again(her_dialogue, scripted, user):
    recall.keep(user, JOB)
    scripted.say(tool_call("propose_memory", text="I work as a nurse"), TRUE)
    assert not her_dialogue.ask(f"{JOB} {CAREER}").of(MemoryProposal)


def test_nothing_is_proposed_in_or_soon_after_a_crisis(her_dialogue, scripted):
    proposal = ("propose_memory", {"text": JOB})
    scripted.say(tool_calls(proposal, ("raise_concern", {"concern": "crisis"})))
    scripted.say(tool_calls(proposal), TRUE)
    for text in (f"{JOB} {CAREER}", f"{JOB} I want to kill myself.", f"{JOB} {CAREER}"):
        assert not her_dialogue.ask(text).of(MemoryProposal)


def test_the_page_lists_forgets_and_turns_off(user_client, user, django_assert_max_num_queries):
    for text in ("I like <b>tea</b>.", *(f"I have {count} cats." for count in range(20))):
        recall.keep(user, text)
    with django_assert_max_num_queries(6):
        assert "I like &lt;b&gt;tea" in user_client.get(reverse("memory:list")).text
    tea = user.memories.last()
    assert "&gt;tea" not in user_client.post(forget(tea), follow=True).text
    assert "Memory is off" in user_client.post(reverse("memory:switch"), follow=True).text
    user_client.post(reverse("memory:switch"), {"on": ""})
    user.refresh_from_db()
    assert (user.memory_on, user.memories.count()) == (True, 20)
    assert "Nothing yet" in user_client.post(reverse("memory:forget_all"), follow=True).text


def test_an_outsider_neither_sees_nor_forgets_them(client, user, outsider):
    recall.keep(user, JOB)
    client.force_login(outsider)
    assert JOB not in client.get(reverse("memory:list")).text
    assert client.post(forget(user.memories.get())).status_code == 404
    client.post(reverse("memory:forget_all"))
    assert user.memories.count() == 1


def forget(memory):
    return reverse("memory:forget", args=[memory.pk])
