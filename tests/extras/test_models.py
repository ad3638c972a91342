"""Examples 09 and 10 from the command line: scripted, and live against loopback servers."""

import importlib
import json
import runpy
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import loopback
import pytest
from loopback import OPENAI_KEY, TAVILY_KEY, completion

EXTRAS = Path(__file__).parents[2] / "lesson_03" / "extras"
RESEARCH, JOKES = "09_research.py", "10_map_reduce.py"

both = pytest.mark.parametrize("script", [RESEARCH, JOKES])


@pytest.fixture
def services(monkeypatch):
    with loopback.serve(monkeypatch) as services:
        yield services


@pytest.fixture
def chat_model(monkeypatch):
    monkeypatch.syspath_prepend(EXTRAS)
    return importlib.import_module("chat_model")


@pytest.fixture
def run(monkeypatch, capsys, services, chat_model):
    """Run a script as Python would. Whatever happens, it must print no key."""

    def run(script, *args):
        monkeypatch.setattr(sys, "argv", [script, *args])
        status = 0
        try:
            runpy.run_path(str(EXTRAS / script), run_name="__main__")
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        if isinstance(status, str):
            status, err = 1, err + status
        assert OPENAI_KEY not in out + err
        assert TAVILY_KEY not in out + err
        return SimpleNamespace(status=status, out=out, err=err)

    return run


def comedian(subjects=("cats", "dogs", "fish"), number=2, before_joke=lambda: None):
    """A model for example 10, which tells the requests apart by their schema."""

    def reply(request):
        match request.data["response_format"]["json_schema"]["name"]:
            case "Subjects":
                return completion(json.dumps({"subjects": subjects}))
            case "Joke":
                before_joke()
                subject = request.data["messages"][-1]["content"].split(": ")[-1]
                return completion(json.dumps({"joke": f"Ha, {subject}!"}))
            case "Choice":
                return completion(json.dumps({"number": number}))

    return reply


def api_error(status, message):
    return status, {"error": {"message": message, "type": "error", "param": None, "code": None}}


@both
def test_keys_alone_cause_no_request_and_need_no_package(run, services, monkeypatch, script):
    monkeypatch.setitem(sys.modules, "langchain_openai", None)
    result = run(script)
    assert (result.status, result.err, services.requests) == (0, "", [])
    assert result.out.startswith("Replies are scripted")


@both
@pytest.mark.parametrize(
    ("args", "why"),
    [
        (["tides"], "set OPENAI_API_KEY and add --live"),
        (["", "--live"], "must hold a word"),
        (["x" * 301, "--live"], "at most 300 characters"),
    ],
)
def test_input_that_cannot_be_answered_is_refused(run, services, script, args, why):
    result = run(script, *args)
    assert (result.status, result.out, services.requests) == (2, "", [])
    assert why in result.err


@both
def test_live_names_the_package_it_lacks(run, monkeypatch, script):
    monkeypatch.setitem(sys.modules, "langchain_openai", None)
    result = run(script, "--live")
    assert result.status == 1
    assert "pip install langchain-openai" in result.err


def test_the_scripted_model_answers_by_prompt_and_invents_nothing(chat_model):
    model = chat_model.ScriptedModel(replies={"one": "1", "two": "2"})
    assert [model.invoke(prompt).text for prompt in ("two", "two", "one")] == ["2", "2", "1"]
    with pytest.raises(chat_model.ServiceError, match="no reply is scripted"):
        chat_model.ask(model, "three")


@pytest.mark.parametrize("variable", ["OPENAI_API_KEY", "TAVILY_API_KEY"])
def test_a_key_is_hidden_but_a_stand_in_spoils_no_words(
    chat_model, services, monkeypatch, variable
):
    complaint = "a request to ollama at 127.0.0.1 exceeds the context: placeholder"
    for stand_in in ("x", "a", "1", "the", "ollama", "placeholder"):
        monkeypatch.setenv(variable, stand_in)
        assert chat_model.quote(complaint) == complaint
    for key in ("hunter2", "abcdefghijklmnop", "two  spaces"):
        monkeypatch.setenv(variable, key)
        assert chat_model.quote(f"bad Bearer%20{key}.") == f"bad Bearer%20<{variable}>."


@pytest.mark.live
def test_live_research_answers_from_both_sources(run, services, monkeypatch):
    monkeypatch.setenv("OPENAI_MODEL", "my-model")
    result = run(RESEARCH, "Why tides?", "--live")
    assert (result.status, result.err) == (0, "")
    assert result.out.splitlines() == [
        "Why tides?",
        "   answer: The Moon pulls the sea [2].",
        "   [1] Tides, https://sea.example/",
        "   [2] Moon, https://wiki.example/Moon",
        "   [3] Sun, https://wiki.example/Sun",
    ]
    (request,) = services.sent_to("model")
    assert request.headers["authorization"] == f"Bearer {OPENAI_KEY}"
    assert request.data["model"] == "my-model"
    prompt = request.data["messages"][-1]["content"]
    assert "[1] Tides: Twice a day.\n[2] Moon: All about Moon." in prompt
    assert prompt.endswith("Why tides?")


@pytest.mark.live
def test_with_no_sources_the_model_is_not_asked(run, services):
    services.replies.update(wikipedia=(200, {"batchcomplete": True}), tavily=(401, {}))
    result = run(RESEARCH, "--live")
    assert (result.status, services.sent_to("model")) == (1, [])
    assert "Wikipedia: nothing found" in result.out
    assert "Tavily: the key was refused" in result.out
    assert "neither search gave a source" in result.err


@pytest.mark.live
def test_an_answer_is_shown_as_text_and_a_cut_one_says_so(run, services):
    services.replies["model"] = completion("\x1b[2JThe\nMoon", finish_reason="length")
    result = run(RESEARCH, "--live")
    assert "problem: the answer was cut at the token limit\n   answer: [2JThe Moon\n" in result.out


@pytest.mark.live
def test_live_jokes_are_written_at_once_and_chosen_by_number(run, services):
    services.replies["model"] = comedian(before_joke=threading.Barrier(3, timeout=5).wait)
    result = run(JOKES, "pets", "--live")
    assert (result.status, result.err) == (0, "")
    topic, subjects, *jokes, best = result.out.splitlines()
    assert (topic, subjects) == ("topic: pets", "name_subjects: ['cats', 'dogs', 'fish']")
    assert sorted(jokes) == [f"write_joke: Ha, {pet}!" for pet in ("cats", "dogs", "fish")]
    assert best == "pick_best: Ha, dogs!"
    assert services.requests[0].data["messages"][-1]["content"].endswith(": pets")


@pytest.mark.live
@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (comedian(number=4), "number: Input should be less than or equal to 3"),
        (comedian(number=0), "number: Input should be greater than or equal to 1"),
        (comedian(subjects=[]), "subjects: List should have at least 3 items"),
        (completion("Sure! Here are three."), "does not fit the schema (reply: Invalid JSON"),
        (completion('{"subjects": ["ca', finish_reason="length"), "cut off at the limit"),
        (completion(None, refusal="Not that topic."), "Not that topic."),
    ],
)
def test_a_reply_outside_the_schema_is_explained(run, services, reply, why):
    services.replies["model"] = reply
    result = run(JOKES, "--live")
    assert result.status == 1
    assert why in result.err
    assert "pick_best" not in result.out


@pytest.mark.live
@both
@pytest.mark.parametrize(
    ("reply", "why"),
    [
        (api_error(401, f"Incorrect API key provided: {OPENAI_KEY}"), "refused the key"),
        (api_error(404, "No such model"), "check OPENAI_MODEL"),
        (api_error(429, "Slow down"), "rate limit"),
        (api_error(500, f"Broke on {OPENAI_KEY}"), "Broke on <OPENAI_API_KEY>"),
        ((200, "<html>Sign in to the Wi-Fi"), "reply is malformed"),
        ((200, {"choices": []}), "reply is malformed"),
        ((200, {}), "reply is malformed"),
        (completion(""), "the model's reply"),
    ],
)
def test_a_failing_model_is_explained_in_one_line(run, services, script, reply, why):
    services.replies["model"] = reply
    result = run(script, "--live")
    assert (result.status, len(services.sent_to("model"))) == (1, 1)
    (line,) = result.err.splitlines()
    assert why in line


@pytest.mark.live
@both
@pytest.mark.parametrize(
    ("variable", "value", "why"),
    [
        ("OPENAI_API_KEY", "", "OPENAI_API_KEY is not set"),
        ("OPENAI_API_KEY", f"{OPENAI_KEY}\nя", "only printable ASCII"),
        ("OPENAI_BASE_URL", "127.0.0.1/v1", "check OPENAI_BASE_URL"),
        ("OPENAI_BASE_URL", "http://127.0.0.1:port/v1", "check OPENAI_BASE_URL"),
    ],
)
def test_a_bad_setting_is_named(run, services, monkeypatch, script, variable, value, why):
    monkeypatch.setenv(variable, value)
    result = run(script, "--live")
    assert (result.status, services.sent_to("model")) == (1, [])
    assert why in result.err


@pytest.mark.live
def test_a_model_server_that_is_down(run, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", loopback.closed_port_url())
    assert "cannot reach the model's server" in run(JOKES, "--live").err


@pytest.mark.live
def test_a_silent_model_times_out(run, services, chat_model, monkeypatch):
    monkeypatch.setattr(chat_model, "TIMEOUT", 0.3)
    services.replies["model"] = services.stay_silent
    assert "did not reply in time" in run(JOKES, "--live").err


@pytest.mark.live
def test_the_default_model_is_current_and_can_do_what_is_asked(chat_model, services):
    model = chat_model.live_model()
    assert model.model_name == chat_model.DEFAULT_MODEL
    assert model.profile, "langchain-openai does not know DEFAULT_MODEL: choose another"
    assert model.profile.get("status") != "deprecated", "DEFAULT_MODEL is leaving: choose another"
    assert model.profile["structured_output"]
    assert "none" in model.profile["reasoning_effort_levels"]
    assert model.profile["max_output_tokens"] >= chat_model.MAX_TOKENS


def test_the_text_names_the_default_model(chat_model):
    assert f"| `{chat_model.DEFAULT_MODEL}` |" in (EXTRAS / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "server", ["", "https://api.openai.com/v1", "https://a.openai.azure.com/openai/v1"]
)
def test_at_openai_only_the_default_model_is_told_not_to_reason(
    chat_model, services, monkeypatch, server
):
    monkeypatch.setenv("OPENAI_BASE_URL", server)  # only read: no client is made
    limit = {"max_completion_tokens": 2000}
    default = {"model": chat_model.DEFAULT_MODEL, "reasoning_effort": "none"}
    assert chat_model.request_options() == default | limit
    monkeypatch.setenv("OPENAI_MODEL", "my-deployment")
    assert chat_model.request_options() == {"model": "my-deployment"} | limit
    monkeypatch.setenv("OPENAI_API_BASE", "http://127.0.0.1/v1")
    assert chat_model.request_options()["extra_body"] == {"max_tokens": 2000}


@pytest.mark.live
@both
@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("{default}", {"max_completion_tokens": 2000, "reasoning_effort": "none"}),
        ("", {"max_completion_tokens": 2000}),
        ("gpt-6-astra", {"max_completion_tokens": 2000}),
        ("o3", {"max_completion_tokens": 2000}),
        ("llama3.2", {"max_tokens": 2000}),
        ("gpt-oss:20b", {"max_tokens": 2000}),
        ("my-codex", {"max_tokens": 2000}),  # by that name, ChatOpenAI would use the Responses API
    ],
)
def test_another_server_gets_only_options_that_its_model_reads(
    run, services, chat_model, monkeypatch, script, model, options
):
    monkeypatch.setenv("OPENAI_MODEL", model.format(default=chat_model.DEFAULT_MODEL))
    if script == JOKES:
        services.replies["model"] = comedian()
    assert run(script, "--live").status == 0
    assert services.sent_to("model")
    for request in services.sent_to("model"):
        names = request.data.keys() - {"model", "messages", "stream", "response_format"}
        assert {name: request.data[name] for name in names} == options


@pytest.mark.live
@pytest.mark.parametrize("model", ["my-model", "gpt-5.5-pro"], ids=["completions", "responses"])
@pytest.mark.parametrize(
    ("script", "text"), [(RESEARCH, None), (RESEARCH, "\n"), (JOKES, None), (JOKES, '{"subj')]
)
def test_a_reply_lost_to_the_token_limit_says_so(run, services, monkeypatch, model, script, text):
    monkeypatch.setenv("OPENAI_MODEL", model)
    services.replies.update(model=completion(text, "length"), responses=loopback.cut_response(text))
    result = run(script, "--live")
    assert result.status == 1
    assert result.err.startswith("error: the model's reply was cut off at the limit of 2000 tokens")
