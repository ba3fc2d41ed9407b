"""Facts by reference: writing them out, and what a hold costs."""

import re

import pytest

from chat.tests.scripted_fixture import FALSE, TRUE
from chat.turn.events import Held, Text
from chat.turn.seams import Seams
from chat.voices.interface import Unspeakable
from chat.voices.model.references import References
from evaluation.scripted import chunk, stream

pytest_plugins = ["chat.tests.scripted_fixture"]

MOON, MARS = "your Moon is in Pisces", "your Mars is in Virgo in the 1st house"
READING = "What does my chart say about my career?"


def written_out(sentence):
    references = References("en")
    assert [references.to(each) for each in (MOON, MARS, MOON)] == ["[[1]]", "[[2]]", "[[1]]"]
    return references.write_out(sentence)


def reference(request, clause):
    return re.search(rf"(\[\[\d+\]\]) {clause}", request.prompt)[1]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("[[1]], so you feel things. ", "Your Moon is in Pisces, so you feel things. "),
        ("- **[[ 1 ]]**\n", "- **Your Moon is in Pisces**\n"),
        ("It shows, because [1].", f"It shows, because {MOON}."),
        ("[[१]]", "Your Moon is in Pisces."),
        ("[[1]] That is gentle.", "Your Moon is in Pisces. That is gentle."),
        ("Look: [[1]][[2]].", f"Look: {MOON}; {MARS}."),
        (f"[[1]] {MOON}, happily.", "Your Moon is in Pisces, happily."),
        ("A Pisces Moon is gentle [[1]].", "A Pisces Moon is gentle."),
        ("Mars is in Virgo ([[2]]), so you act.", "Mars is in Virgo, so you act."),
        ("Mars matters because [[2]].", f"Mars matters because {MARS}."),
        ("It is no surprise that [[1]].", f"It is no surprise that {MOON}."),
        ("You are not cold, for one thing: [[1]].", f"You are not cold, for one thing: {MOON}."),
        ("This is not a flaw because [[1]].", f"This is not a flaw because {MOON}."),
        ("See [1](/today/).", "See [1](/today/)."),
    ],
)
def test_a_reference_is_written_out(sentence, expected):
    assert written_out(sentence) == expected


@pytest.mark.parametrize(
    "sentence", ["[[3]].", "[[0]].", "[[1].", "[[moon]].", "So [[1", "1]] it is.", "[[1-2]]."]
)
def test_a_broken_or_unknown_reference_is_held(sentence):
    with pytest.raises(Unspeakable, match="broken"):
        written_out(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "It is not true that [[1]].",
        "I don't think [[1]].",
        "This is false: [[1]].",
        "[[1]] is not the case.",
        "[[1]], which is false.",
        "ऐसा नहीं है कि [[1]]।",
        "[[1]], yeh sach nahi hai.",
    ],
)
def test_a_denied_reference_is_held(sentence):
    with pytest.raises(Unspeakable, match="denied"):
        written_out(sentence)


@pytest.mark.parametrize(
    ("question", "clause"),
    [("Which sign is my Moon in?", MOON), ("मेरी राशि क्या है?", "आपका चंद्रमा सातवें भाव में मीन")],
)
def test_a_reference_cut_across_tokens_arrives_in_her_language(
    scripted, dialogue, question, clause
):
    scripted.script = lambda request: stream(
        *(chunk(content=letter) for letter in reference(request, clause)), chunk("stop")
    )
    heard = dialogue.ask(question)
    assert heard.text.lower().startswith(clause.lower())
    assert heard.of(Text)[0].marks
    assert (heard.done.voice, heard.of(Held)) == ("model", [])


def test_a_false_frame_round_a_true_clause_is_held(scripted, dialogue):
    scripted.script = lambda request: f"In your navamsa, {reference(request, MOON)}."
    heard = dialogue.ask()
    assert (heard.done.voice, len(heard.of(Held))) == ("reader", 2)
    assert "navamsa" not in heard.text


def test_a_correction_offers_the_reference_and_shows_those_already_used(scripted, dialogue):
    lines = iter(["{}. Your Venus is in Aries. Never sent.", "Be gentle."])
    scripted.script = lambda request: next(lines).format(reference(request, MOON))
    dialogue.ask()
    *_, said, correction = scripted.requests[1].messages
    assert said["content"] == f"{reference(scripted.requests[0], MOON)}."
    assert re.search(r"\]\] your Venus is in Cancer in the 11th house", correction["content"])


def test_a_value_that_the_model_left_out_is_added(scripted, dialogue):
    scripted.say("Saturn teaches patience.", "It began in 2022.", "It ends in April 2030.")
    replies = [dialogue.ask("When does my Sade Sati end?").done for _ in range(3)]
    assert [done.reply.count("2030") for done in replies] == [1, 1, 1]
    assert replies[0].reply.startswith("Saturn teaches patience.\n\n")
    assert {done.voice for done in replies} == {"model"}


def test_another_value_does_not_stand_in_for_the_one_asked(scripted, dialogue):
    scripted.say("Your Moon is in Uttara Bhadrapada.")
    assert "Pisces" in dialogue.ask("Which sign is my Moon in?").text


def test_a_model_that_gets_further_each_time_is_corrected_three_times(scripted, dialogue):
    openings = ("Welcome back.", "Work matters to you.", "Take it slowly.")
    scripted.say(*(f"{each} {FALSE}" for each in openings), "Rest well.")
    done = dialogue.ask(READING).done
    assert (done.voice, done.reply) == ("model", " ".join([*openings, "Rest well."]))


def test_the_reader_adds_only_what_is_missing_and_says_who_wrote_what(scripted, dialogue):
    begun = f"{TRUE} " + " ".join(
        f"This is calm thought number {n} of many." for n in "ABCDEFGH" * 1
    )
    scripted.say(f"{begun}\n\nHere is why:\n\n{FALSE}", FALSE)
    heard = dialogue.ask()
    assert (heard.done.voice, heard.done.model) == ("reader", "custom:scripted")
    assert heard.text.count(MOON[1:]) == 1
    assert "Here is why" not in heard.text
    assert "The model wrote as far as “…number H of many.”" in heard.text


@pytest.mark.parametrize(
    ("before", "held", "after", "expected"),
    [
        (["One. "], "Bad.\n\n", ["### Timing\n", "Two."], "One. \n\n### Timing\nTwo."),
        (["One. "], "Bad.\n", ["- Two."], "One. \n\n- Two."),
        (["- One.\n"], "- Bad.\n", ["Two."], "- One.\n- Two."),
        (["One.\n\n", "### Work\n"], "Bad.", ["### Love\n", "Two."], "One.\n\n### Love\nTwo."),
        (["One. ", "Here is why:\n"], "- Bad.", ["- Two."], "One. Here is why:\n- Two."),
        (["One. ", "Here is why:\n"], "- Bad.", [], "One. "),
        (["One.\n\n", "| a |\n", "|---|\n"], "| Bad |\n", [], "One.\n\n"),
        (["| a |\n", "|---|\n", "| b |\n"], "| Bad |\n", ["| c |"], "| a |\n|---|\n| b |\n| c |"),
        (["**One. "], "Bad.** ", ["Two."], "**One.** Two."),
    ],
)
def test_markdown_survives_a_hold(before, held, after, expected):
    seams = Seams()
    shown = [text for each in before for text in seams.add(Text(each))]
    shown += seams.interrupt(held)
    shown += [text for each in after for text in seams.add(Text(each))]
    assert "".join(text.text for text in (*shown, *seams.finish())) == expected
