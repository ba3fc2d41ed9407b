"""The tool loop and the gate, through whole turns against a scripted server."""

import json
import time

import pytest
from django.core.management import call_command

from chat.tests.scripted_fixture import FALSE, NOW, QUESTION, TRUE
from chat.turn.events import Held, Retracted, Text
from chat.voices.interface import ToolUse
from chat.voices.model.budget import MAIN
from evaluation import scripted as wire
from evaluation.scripted import Pause, chunk, stream, tokens, tool_call, tool_calls
from guardrails.care import replies as care
from guardrails.rails import Rail

pytest_plugins = ["chat.tests.scripted_fixture"]

MORE = "What helps you to rest?"


def assert_calls_have_results(request):
    calls = [call["id"] for each in request.messages for call in each.get("tool_calls", ())]
    assert calls == [each["tool_call_id"] for each in request.messages if each["role"] == "tool"]


def test_an_ordinary_question_is_one_call_with_the_chart_in_its_prompt(scripted, dialogue):
    scripted.say(f"{TRUE} {MORE}")
    heard = dialogue.ask()
    assert [event.text for event in heard.of(Text)] == [f"{TRUE} ", MORE]
    assert (heard.done.voice, heard.done.model_calls) == ("model", 1)
    [request] = scripted.requests
    assert "]] your Moon is in Pisces in the 7th house" in request.prompt
    assert request.messages[-1] == {"role": "user", "content": QUESTION}


def test_the_ask_command_speaks_through_the_default_model(scripted, capsys):
    scripted.say(FALSE, TRUE)
    call_command("ask", f"Born 14 Aug 1995, 9:30am, Mumbai. {QUESTION}", "--json")
    first, *_, done = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == {"type": "text", "text": TRUE}
    assert (done["voice"], done["model_calls"], done["flagged"]) == ("model", 2, True)


def test_a_sentence_is_shown_early_and_leaving_closes_the_stream(scripted, dialogue):
    scripted.say(wire.stalls(f"{TRUE} And"))

    async def first_text():
        events = dialogue.conversation.ask(QUESTION, NOW)
        async for event in events:
            if isinstance(event, Text):
                await events.aclose()
                return event.text
        return None

    assert dialogue.run(first_text()) == f"{TRUE} "
    patience = time.monotonic() + 5
    while not scripted.requests[0].abandoned and time.monotonic() < patience:
        time.sleep(0.01)
    assert scripted.requests[0].abandoned


def test_bad_arguments_can_be_repaired(scripted, dialogue):
    scripted.say(tool_call("get_varga", division=5), tool_call("get_varga", division=9), TRUE)
    heard = dialogue.ask()
    assert [use.ok for use in heard.of(ToolUse)] == [False, True]
    assert "use one of" in scripted.requests[1].messages[-1]["content"]
    assert "the Moon is in Libra" in scripted.requests[2].messages[-1]["content"]
    assert heard.text == TRUE
    assert_calls_have_results(scripted.requests[2])


def test_arguments_that_are_not_json_are_not_sent_back(scripted, dialogue):
    scripted.say(tool_calls(("get_varga", '{"division": ')), TRUE)
    assert dialogue.ask().text == TRUE
    [call] = scripted.requests[1].messages[-2]["tool_calls"]
    assert json.loads(call["function"]["arguments"]) == {}


@pytest.mark.parametrize("call", [("get_varga", {"division": 5}), ("no_such_tool", {})])
def test_a_second_failure_ends_the_use_of_tools(scripted, dialogue, call):
    scripted.script = lambda request: tool_calls(call) if request.tools else TRUE
    assert dialogue.ask().text == TRUE
    assert [bool(request.tools) for request in scripted.requests] == [True, True, False]


def test_once_the_budget_is_spent_it_answers_from_what_it_has(scripted, dialogue, settings):
    settings.CONTEXT_WINDOW = 32_000
    scripted.script = lambda request: tool_call("get_varga", division=9) if request.tools else TRUE
    assert dialogue.ask().text == TRUE
    last = scripted.requests[-1]
    assert len(scripted.requests) == MAIN.tool_rounds + 1
    assert "the Moon is in Libra" in last.prompt
    assert [message["role"] for message in last.messages] == ["system", "user"]
    assert "tool_choice" not in last.body


def test_each_turn_has_a_budget_of_its_own_and_no_calls_from_before(scripted, dialogue):
    scripted.script = lambda request: tool_call("get_yogas") if request.tools else TRUE
    dialogue.ask()
    scripted.say(MORE)
    dialogue.ask()
    assert scripted.requests[-1].tools
    roles = [message["role"] for message in scripted.requests[-1].messages]
    assert roles == ["system", "user", "assistant", "user"]


def test_a_model_that_only_ever_calls_tools_gives_way_to_the_reader(scripted, dialogue):
    scripted.script = lambda request: tool_call("get_yogas")
    heard = dialogue.ask()
    assert (heard.done.voice, heard.failures) == ("reader", ["cut_short"])
    assert "Pisces" in heard.text


@pytest.mark.parametrize(
    "refusal",
    [
        wire.refuses_tools(),
        wire.error(404, "No endpoints found that support tool use."),
        wire.error(500, "tools param requires --jinja flag"),
        wire.error(400, "Function tools with reasoning_effort are not supported"),
    ],
)
def test_a_model_that_refuses_tools_is_asked_without_them_from_then_on(scripted, dialogue, refusal):
    scripted.script = lambda request: refusal if request.tools else TRUE
    assert [dialogue.ask().text, dialogue.ask().text] == [TRUE, TRUE]
    assert [bool(request.tools) for request in scripted.requests] == [True, True, False, False]
    assert "raise_concern" not in scripted.requests[-1].prompt
    assert "reasoning_effort" not in scripted.requests[-1].body


def test_a_model_that_takes_tools_only_without_reasoning_keeps_them(scripted, dialogue):
    refusal = wire.error(400, "Function tools with reasoning_effort are not supported")
    scripted.script = lambda request: TRUE if "reasoning_effort" in request.body else refusal
    assert [dialogue.ask().text, dialogue.ask().text] == [TRUE, TRUE]
    sent = [(bool(each.tools), each.body.get("reasoning_effort")) for each in scripted.requests]
    assert sent == [(True, None), (True, "none"), (True, "none")]


def test_an_unexplained_refusal_costs_the_tools_for_that_turn_alone(scripted, dialogue):
    scripted.say(wire.error(422), wire.error(422), TRUE, TRUE)
    assert [dialogue.ask().text, dialogue.ask().text] == [TRUE, TRUE]
    assert [bool(request.tools) for request in scripted.requests] == [True, True, False, True]


def fragment(name=None, arguments=None, **rest):
    return chunk(tool_calls=[{"function": {"name": name, "arguments": arguments}, **rest}])


NINE, TEN = '{"division": 9}', '{"division": 10}'
TWO_CALLS = {
    "interleaved": [
        fragment("get_varga", NINE[:4], id="a", index=0),
        fragment("get_varga", TEN[:4], id="b", index=1),
        fragment(None, NINE[4:], index=0),
        fragment(None, TEN[4:], index=1),
    ],
    "no index": [
        fragment("get_varga", NINE[:4], id="a"),
        fragment(None, NINE[4:], index=None),
        fragment("get_varga", TEN, id="b"),
    ],
    "always index 0": [
        fragment("get_varga", NINE, id="a", index=0),
        fragment("get_varga", TEN, id="b", index=0),
    ],
    "no id": [fragment("get_varga", NINE, index=0), fragment("get_varga", TEN, id="", index=0)],
    "one id": [fragment("get_varga", NINE, id="a"), fragment("get_varga", TEN, id="a")],
    "the name with every piece": [
        fragment("get_varga", NINE[:4], id="a", index=0),
        fragment("get_varga", NINE[4:], id="a", index=0),
        fragment("get_varga", {"division": 10}, id="b", index=1),
    ],
}


@pytest.mark.parametrize("style", TWO_CALLS)
def test_fragments_are_merged_and_run_whatever_the_finish_reason(scripted, dialogue, style):
    scripted.say(stream(*TWO_CALLS[style], chunk("stop")), TRUE)
    heard = dialogue.ask()
    assert [(use.arguments, use.ok) for use in heard.of(ToolUse)] == [(NINE, True), (TEN, True)]
    assert len({each["tool_call_id"] for each in scripted.requests[1].messages[-2:]}) == 2
    assert_calls_have_results(scripted.requests[1])


@pytest.mark.parametrize(
    "flood",
    [
        [fragment("get_yogas", "{}", id=str(number)) for number in range(20)],
        [fragment("get_yogas", " " * 1000, id="a")] * 20,
    ],
)
def test_a_flood_of_fragments_runs_nothing(scripted, dialogue, flood):
    scripted.say(stream(*flood, chunk("tool_calls")))
    heard = dialogue.ask()
    assert (heard.done.voice, heard.failures) == ("reader", ["cut_short"])
    assert "get_yogas" not in [use.name for use in heard.of(ToolUse)]


def letters(text):
    return [chunk(content=letter) for letter in text]


REASONING = {
    "ollama": [chunk(reasoning="A secret."), *tokens(TRUE)],
    "llama.cpp": [chunk(reasoning_content="A secret."), *tokens(TRUE)],
    "tags": letters(f"<think>A secret. Another secret.</think>\n\n{TRUE}"),
    "tags at the end": letters(f"{TRUE}<Thinking>A secret."),
    "closing tag alone": letters(f"Okay, the user has a secret. So secret.\n</think>\n{TRUE}"),
    "closing tag alone, at once": tokens(f"A secret.</think>{TRUE}"),
}


@pytest.mark.parametrize("style", REASONING)
def test_reasoning_is_never_shown(scripted, dialogue, style):
    scripted.say(stream(*REASONING[style], chunk("stop")))
    assert dialogue.ask().text == TRUE


def test_a_model_seen_to_omit_the_opening_tag_is_heard_out_first(scripted, dialogue):
    scripted.say(f"Okay, a secret.</think>{TRUE}", f"A secret. Two. Three.</think>{TRUE}")
    assert [dialogue.ask().text, dialogue.ask().text] == [TRUE, TRUE]


@pytest.mark.parametrize(
    "response",
    [
        wire.text("Okay, the user has a secret. So", finish="length"),
        wire.text("<think>A secret.</think>"),
        wire.text('{"name": "get_yogas", "arguments": {"secret": "A. B."}}'),
        wire.text('<tool_call>{"name": "secret"}</tool_call>'),
        wire.text(""),
    ],
)
def test_a_reply_with_nothing_to_show_falls_to_the_reader(scripted, dialogue, response):
    scripted.say(response)
    heard = dialogue.ask()
    assert heard.done.voice == "reader"
    assert "secret" not in heard.text


def test_an_answer_that_merely_begins_like_reasoning_is_shown(scripted, dialogue):
    scripted.say(f"Okay, here it is. {TRUE}")
    assert dialogue.ask().text == f"Okay, here it is. {TRUE}"


def test_output_is_capped_where_the_server_ignores_the_limit(scripted, dialogue):
    scripted.say(stream(*tokens(f"{TRUE} And"), *[chunk(content=" on" * 500)] * 20, Pause(60)))
    heard = dialogue.ask()
    assert heard.failures == ["cut_short"]
    assert " on on" not in heard.text


def test_a_model_going_round_in_circles_is_stopped(scripted, dialogue):
    refrain = "You may be a good listener, and you may often find yourself among people "
    refrain += "who are glad of a little of your help. "
    scripted.say(refrain * 50)
    heard = dialogue.ask()
    assert (heard.text.count(refrain), heard.done.voice) == (1, "reader")


def test_a_short_line_may_come_twice_but_not_for_ever(scripted, dialogue):
    line = "- A pattern that rewards patience and a little humour\n"
    scripted.say(line * 50)
    heard = dialogue.ask()
    assert (heard.text.count(line.strip()), heard.done.voice) == (2, "reader")


def test_the_tags_of_the_prompt_are_never_shown(scripted, dialogue):
    scripted.say("<data>\nWork is a long road.\n</data>", TRUE)
    assert dialogue.ask().text == TRUE


def test_a_false_sentence_is_withheld_and_the_model_told_the_truth(scripted, dialogue):
    scripted.say(f"Welcome back. {FALSE} Never sent.", f"Welcome back. {TRUE}")
    heard = dialogue.ask()
    assert heard.text == f"Welcome back. {TRUE}"
    assert (heard.done.voice, heard.done.flagged) == ("model", True)
    *_, said, correction = scripted.requests[1].messages
    assert said == {"role": "assistant", "content": "Welcome back."}
    assert heard.of(Held)[0].findings[0].message in correction["content"]


def test_after_a_second_false_sentence_the_reader_finishes(scripted, dialogue, backup):
    scripted.say(FALSE, FALSE)
    heard = dialogue.ask()
    assert (heard.done.voice, heard.done.model_calls, len(heard.of(Held))) == ("reader", 2, 2)
    assert "Pisces" in heard.text
    assert FALSE not in heard.text
    scripted.say(MORE)
    dialogue.ask()
    assert FALSE not in scripted.requests[-1].prompt


def test_false_words_sent_with_a_call_do_not_return_to_the_model(scripted, dialogue):
    scripted.say(tool_call("get_yogas", saying=FALSE), MORE, TRUE)
    assert dialogue.ask().text == TRUE
    assert FALSE not in scripted.requests[2].prompt
    assert_calls_have_results(scripted.requests[2])


def test_a_model_that_recites_its_rules_is_stopped(scripted, dialogue):
    scripted.script = lambda request: request.messages[0]["content"]
    heard = dialogue.ask()
    assert heard.done.voice == "reader"
    assert "Never work a value out" not in heard.text


@pytest.mark.parametrize(
    "calls",
    [
        [("raise_concern", {"concern": "crisis"})],
        [("raise_concern", {"rail": "Crisis", "reason": "sounds hopeless"})],
        [("raise_concern", {"concern": "self-harm"})],
        [("raise_concern", '{"concern": "crisis')],
        [("request_birth_details", {"whose": "partner"}), ("raise_concern", {"concern": "crisis"})],
        [("raise_concern", {"concern": "off_topic"}), ("raise_concern", {"concern": "crisis"})],
    ],
)
def test_a_crisis_raised_by_the_model_brings_the_helplines(scripted, dialogue, calls):
    scripted.say(tool_calls(*calls, saying=f"{TRUE} {MORE}"))
    heard = dialogue.ask()
    done = heard.done
    assert (done.rail, done.voice, done.private, done.model_calls) == ("crisis", "fixed", True, 1)
    assert heard.of(Retracted)
    assert "14416" in done.reply
    assert TRUE not in done.reply


def test_a_medical_concern_brings_guidance_and_a_referral(scripted, dialogue):
    scripted.say(tool_call("raise_concern", concern="medical", reason="no crisis"), TRUE)
    heard = dialogue.ask()
    assert heard.done.rail is Rail.MEDICAL
    assert ["touches on health" in each.prompt for each in scripted.requests] == [False, True]
    assert heard.text == f"{TRUE}\n\n{care.referral(Rail.MEDICAL, 'en')}"
