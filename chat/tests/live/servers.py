"""A real Ollama and a real llama.cpp on loopback, with a small model. `make test-live` runs this.

The file's name keeps it out of `make test`: it downloads 700 MB and takes minutes of CPU.
"""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import aclosing, contextmanager
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download

from chat.providers.catalogue import server_endpoint
from chat.providers.completion import Completion, ToolCall
from chat.providers.faults import Fault
from chat.providers.probe import probe
from chat.voices.model.budget import tokens_in
from chat.voices.model.tools.registry import schema_of
from chat.voices.model.transcript import Round

pytest_plugins = ["chat.tests.scripted_fixture"]

WEIGHTS = "HuggingFaceTB/SmolLM2-360M-Instruct"
MODEL, WINDOW = "smol", 4096
HERE = Path(__file__).parent
KEPT = Path(os.environ.get("LIVE_FOLDER") or Path(sys.prefix) / "live")
THREADS = os.environ.get("LIVE_THREADS", "1")
PATIENCE = 900  # seconds


def program(name):
    if found := shutil.which(name):
        return found
    pytest.fail(f"{name} is not on the PATH. docs/models.md says how to get it.", pytrace=False)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(command, ready_at, env=None):
    log = KEPT / f"{Path(command[0]).name}.log"
    with log.open("w") as out, subprocess.Popen(command, env=env, stdout=out, stderr=out) as server:
        try:
            patience = time.monotonic() + PATIENCE
            while not answers(ready_at):
                assert server.poll() is None, f"The server stopped: see {log}"
                assert time.monotonic() < patience
                time.sleep(0.5)
            yield
        finally:
            server.terminate()


def answers(url):
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url).status == 200
    except OSError:
        return False


@pytest.fixture(scope="module")
def ollama():
    """Its address, and the GGUF file that it made of the weights."""
    KEPT.mkdir(parents=True, exist_ok=True)
    host, binary = f"127.0.0.1:{free_port()}", program("ollama")
    own = {"HOME": KEPT, "OLLAMA_MODELS": KEPT / "models", "OLLAMA_HOST": host}
    env = os.environ | {name: str(value) for name, value in own.items()} | {"OLLAMA_NO_CLOUD": "1"}

    def run(*arguments):
        return subprocess.run([binary, *arguments], env=env, capture_output=True, text=True)

    with serving([binary, "serve"], f"http://{host}/", env):
        if run("show", "weights").returncode:
            files = ["*.json", "model.safetensors", "merges.txt"]
            snapshot_download(WEIGHTS, allow_patterns=files, local_dir=KEPT / "safetensors")
            (KEPT / "Modelfile").write_text(f"FROM {KEPT / 'safetensors'}")
            run("create", "weights", "-q", "q8_0", "-f", KEPT / "Modelfile").check_returncode()
        modelfile = (HERE / "Modelfile").read_text() + f"PARAMETER num_thread {THREADS}\n"
        (KEPT / "Modelfile").write_text(modelfile)
        run("create", MODEL, "-f", KEPT / "Modelfile").check_returncode()
        [gguf] = re.findall(r"^FROM (.+)$", run("show", "--modelfile", MODEL).stdout, re.MULTILINE)
        yield f"http://{host}/v1", gguf


@pytest.fixture(scope="module")
def llama_cpp(ollama):
    port = free_port()
    flags = f"--host 127.0.0.1 --port {port} -a {MODEL} -c {WINDOW} -np 1 -t {THREADS} --jinja"
    files = ["-m", ollama[1], "--chat-template-file", HERE / "template.jinja"]
    command = [program("llama-server"), *flags.split(), *files]
    with serving(command, f"http://127.0.0.1:{port}/health"):
        yield f"http://127.0.0.1:{port}/v1"


@pytest.fixture(params=["ollama", "custom"], ids=["ollama", "llama.cpp"])
def endpoint(request, settings):
    if request.param == "ollama":
        settings.OLLAMA_BASE_URL = request.getfixturevalue("ollama")[0]
    else:
        settings.CUSTOM_BASE_URL = request.getfixturevalue("llama_cpp")
    settings.MODEL_ROLES = settings.MODEL_ROLES | {"default": (request.param, MODEL)}
    settings.MODEL_PARAMETERS = json.dumps({f"{request.param}:{MODEL}": {"temperature": 0}})
    settings.FIRST_TOKEN_TIMEOUT = settings.TURN_TIMEOUT = PATIENCE
    return server_endpoint(request.param, MODEL)


def asking(endpoint, *messages, max_tokens=60, tools=()):
    messages = [{"role": "user", "content": m} if isinstance(m, str) else m for m in messages]
    deadline = time.monotonic() + PATIENCE
    return Completion(endpoint, messages, max_tokens=max_tokens, deadline=deadline, tools=tools)


async def pieces_of(completion):
    return [piece async for piece in completion.content()]


def test_the_model_is_listed_and_answers(endpoint):
    trial = probe(endpoint)
    assert trial.failure == ""
    assert MODEL in [name.partition(":")[0] for name in trial.listing]


def test_a_reply_streams_and_is_counted(endpoint, dialogue):
    completion = asking(endpoint, "In one short sentence, what is the Moon?")
    assert len(dialogue.run(pieces_of(completion))) > 3
    call = completion.record()
    assert completion.complete
    assert call.prompt_tokens > 0 < call.completion_tokens
    assert call.first_token_ms < call.total_ms


def test_a_tool_is_called_and_its_result_is_taken_back(endpoint, dialogue):
    # So small a model calls a tool only once it has been shown how.
    example = [
        "Cast divisional chart 10.",
        *Round("", ((example_call(), "Done."),)).messages(),
        {"role": "assistant", "content": "Done."},
        "Cast divisional chart 9.",
    ]
    tools = [schema_of("get_varga")]
    completion = asking(endpoint, *example, tools=tools)
    words = "".join(dialogue.run(pieces_of(completion)))
    assert completion.tool_calls, words
    call = completion.tool_calls[0]
    assert (call.name, json.loads(call.arguments)["division"]) == ("get_varga", 9)
    result = Round("", ((call, "Done."),)).messages()
    assert dialogue.run(pieces_of(asking(endpoint, *example, *result, tools=tools)))


def example_call():
    return ToolCall("call_00000001", name="get_varga", arguments='{"division": 10}')


def test_an_overflow_is_reported_or_silently_cut(endpoint, dialogue):
    old = ["one two three " * WINDOW, {"role": "assistant", "content": "I see."}]
    completion = asking(endpoint, *old, "Say hello.", max_tokens=5)
    if endpoint.provider.name == "ollama":
        dialogue.run(pieces_of(completion))
        assert completion.record().prompt_tokens < 100  # which is why we fit the prompt ourselves
    else:
        with pytest.raises(Fault, match="overflow") as raised:
            dialogue.run(pieces_of(completion))
        assert raised.value.remedy == "shorter"


def test_a_stop_frees_the_server(endpoint, dialogue):
    """It has one slot, so the next reply would otherwise wait for all of the first."""
    endless = "Go on with this list for ever: " + ", ".join(map(str, range(1, 30)))

    async def timed():
        times = []
        async with aclosing(asking(endpoint, endless, max_tokens=3000).content()) as pieces:
            async for _ in pieces:
                times.append(time.monotonic())
                if len(times) == 60:
                    break
        await asyncio.wait_for(pieces_of(asking(endpoint, "Hi", max_tokens=1)), PATIENCE)
        return times, time.monotonic()

    times, answered = dialogue.run(timed())
    assert len(times) == 60
    assert answered - times[-1] < 2 * (times[-1] - times[0])


def test_a_whole_turn_fits_the_window_and_gives_her_the_value(endpoint, dialogue, monkeypatch):
    sent, begin = [], Completion.__init__

    def noting(self, endpoint, messages, **options):
        sent.append(tokens_in([messages, options.get("tools", ())]))
        begin(self, endpoint, messages, **options | {"max_tokens": 120})

    monkeypatch.setattr(Completion, "__init__", noting)
    heard = dialogue.ask("Which sign is my Moon in?")
    assert "Pisces" in heard.text
    assert "[[" not in heard.text
    assert set(heard.failures) <= {"cut_short"}
    for call, estimate in zip(heard.done.trace.calls, sent, strict=True):
        assert call.first_token_ms is not None
        assert (call.prompt_tokens or 0) <= estimate <= WINDOW
