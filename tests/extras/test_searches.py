"""The searches of example 09, over HTTP against loopback servers."""

import importlib
import threading
from pathlib import Path

import loopback
import pytest
from langchain_core.language_models import FakeListChatModel

EXTRAS = Path(__file__).parents[2] / "lesson_03" / "extras"
SURVIVORS = {"wikipedia": ["Tides"], "tavily": ["Moon", "Sun"]}  # the hits left when one fails


@pytest.fixture
def services(monkeypatch):
    with loopback.serve(monkeypatch) as services:
        yield services


@pytest.fixture
def example(monkeypatch, services):
    monkeypatch.syspath_prepend(EXTRAS)
    return importlib.import_module("09_research")


def research(example, question="Why are there tides?"):
    model = FakeListChatModel(responses=["The Moon."])
    graph = example.build_graph(model, example.search_wikipedia, example.search_tavily)
    return graph.invoke({"question": question})


def assert_only_one_fails(example, service, why):
    result = research(example)
    (problem,) = result["problems"]
    assert problem.lower().startswith(f"{service}: ")
    assert why in problem
    assert loopback.TAVILY_KEY not in problem
    assert [hit.title for hit in result["hits"]] == SURVIVORS[service]
    assert result["answer"] == "The Moon."


def test_both_searches_are_under_way_at_once(example, services):
    both_arrived = threading.Barrier(2, timeout=5)
    replies = dict(services.replies)

    def wait_for_the_other(request):
        both_arrived.wait()
        return replies[request.service]

    services.replies.update(wikipedia=wait_for_the_other, tavily=wait_for_the_other)
    result = research(example)
    assert [hit.title for hit in result["hits"]] == ["Tides", "Moon", "Sun"]
    assert result["problems"] == []


def test_each_service_gets_the_question_as_text_and_only_its_own_credentials(example, services):
    question = 'C++ NOT -"приливы" insource:x*&gsrlimit=9?'
    research(example, question)
    (wikipedia,), (tavily,) = services.sent_to("wikipedia"), services.sent_to("tavily")
    assert wikipedia.data["gsrsearch"] == "c++ not приливы insource x gsrlimit=9"
    assert wikipedia.data["gsrlimit"] == "2"
    assert loopback.CONTACT in wikipedia.headers["user-agent"]
    assert "authorization" not in wikipedia.headers
    assert tavily.data["query"] == question
    assert tavily.headers["authorization"] == f"Bearer {loopback.TAVILY_KEY}"


@pytest.mark.parametrize(
    ("service", "status", "body", "why"),
    [
        ("wikipedia", 200, {"batchcomplete": True}, "nothing found"),
        ("wikipedia", 200, {"error": {"code": "busy", "info": "Too busy."}}, "Too busy."),
        ("wikipedia", 429, "Slow down", "rate limit"),
        ("wikipedia", 200, "<html>Sign in to the Wi-Fi", "malformed: <html>Sign in"),
        ("wikipedia", 200, [], "malformed"),
        pytest.param("wikipedia", 200, "[" * 100_000, "malformed", id="nested too deep"),
        ("wikipedia", 301, "", "HTTP 301"),
        ("tavily", 200, {"results": []}, "nothing found"),
        ("tavily", 401, {"detail": {"error": "Unauthorized"}}, "key was refused"),
        ("tavily", 429, {"detail": {"error": "Blocked"}}, "rate limit"),
        ("tavily", 432, {"detail": {"error": "Upgrade"}}, "plan's limit"),
        ("tavily", 500, f"\x1b[2Jno {loopback.TAVILY_KEY}", ": [2Jno <TAVILY_API_KEY> (HTTP 500)"),
        ("tavily", 200, {"results": [{"title": "t", "url": "u", "content": None}]}, "malformed"),
    ],
)
def test_a_bad_reply_loses_only_its_own_source(example, services, service, status, body, why):
    services.replies[service] = status, body
    assert_only_one_fails(example, service, why)


@pytest.mark.parametrize(
    ("service", "variable", "value", "why"),
    [
        ("tavily", "TAVILY_API_KEY", "", "TAVILY_API_KEY is not set"),
        ("tavily", "TAVILY_API_KEY", f"{loopback.TAVILY_KEY}\nx", "only printable ASCII"),
        ("tavily", "TAVILY_BASE_URL", "127.0.0.1", "cannot reach"),
        ("wikipedia", "WIKIPEDIA_CONTACT", "", "WIKIPEDIA_CONTACT is not set"),
        ("wikipedia", "WIKIPEDIA_CONTACT", "me\r\nX-Other: 1", "only printable ASCII"),
    ],
)
def test_a_bad_setting_sends_nothing(example, services, monkeypatch, service, variable, value, why):
    monkeypatch.setenv(variable, value)
    assert_only_one_fails(example, service, why)
    assert services.sent_to(service) == []


def test_a_server_that_is_down(example, monkeypatch):
    monkeypatch.setenv("WIKIPEDIA_API_URL", loopback.closed_port_url())
    assert_only_one_fails(example, "wikipedia", "cannot reach")


def test_a_silent_server_times_out(example, services, monkeypatch):
    hits = example.search_wikipedia("tides")  # first, so that a slow machine cannot time it out
    monkeypatch.setattr(example, "search_wikipedia", lambda question: hits)
    monkeypatch.setattr(example, "TIMEOUT", 0.05)
    services.replies["tavily"] = services.stay_silent
    assert_only_one_fails(example, "tavily", "no reply in time")
