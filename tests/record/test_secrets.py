"""No secret shows in the terminal's report, the JSON or the page."""

import json

import pytest

from lessonkit.record.secrets import is_secret, masked_code
from lessonkit.report import assemble, page
from support import as_text, graph_script, recorded

SECRET = "hunter2-correct-horse"
MADE = 'secret = "-".join(["hunter2", "correct", "horse"])\n'
RUN = '\nb.add_node("a", a).add_edge(START, "a").compile().invoke({})'
SCRIPTS = {
    "a hidden field, copied and printed": """
@dataclass
class Login:
    phrase: str = field(repr=False)
def a(s):
    print("using", secret)
    return {"value": Login(secret), "log": [f"with {secret}!"]}""" + RUN,
    "the state's own hidden field": """
from pydantic import BaseModel, Field
class S(BaseModel):
    phrase: str = Field(repr=False)
StateGraph(S).add_node("a", lambda s: {"phrase": s.phrase}).add_edge(START, "a").compile().invoke({"phrase": secret})""",
    "seen in one run, named in a later one": """
g = b.add_node("a", lambda s: None).add_edge(START, "a").compile()
g.invoke({"value": secret}), g.invoke({"value": {"dbPassword": secret}})""",
    "a header, and its token alone": 'def a(s): return {"value": [("Authorization", f"Bearer {secret}")], "log": [secret]}' + RUN,
    "a variable, in an error": """
os.environ["SHOP_API_KEY"] = secret
def a(s): raise ValueError(f"refused {os.environ['SHOP_API_KEY']}")""" + RUN,
    "a password in a URL": 'def a(s): return {"value": f"postgres://me:{secret}@db/shop"}' + RUN,
    "a literal in the source": f'def a(s):\n    api_key = "{SECRET}"\n    return {{"valeu": len(api_key)}}' + RUN,
    "a tool call's argument": """
from langchain_core.messages import AIMessage
def a(s): return {"log": [AIMessage("", tool_calls=[{"name": "go", "id": "1", "args": {"token": secret}}])]}""" + RUN,
    "where a long text is cut": 'def a(s): return {"value": {"token": secret}, "log": [f"{secret} " * 5000]}' + RUN,
    "the answer to a question about one": """
from langgraph.checkpoint.memory import InMemorySaver
g = b.add_node("a", lambda s: {"value": interrupt("Your password?")}).add_edge(START, "a").compile(InMemorySaver())
thread = {"configurable": {"thread_id": "1"}}
g.invoke({}, thread), g.invoke(Command(resume=secret), thread)""",
}  # fmt: skip


@pytest.mark.parametrize("body", SCRIPTS.values(), ids=SCRIPTS)
def test_a_secret_is_masked_everywhere(runner, tmp_path, body):
    (result,) = recorded(runner, graph_script(tmp_path, MADE + body))
    explanation = assemble.Explanation(result.records)
    document = assemble.as_json(explanation, [], result.stdout.encode(), result.records)
    assert explanation.runs()
    for report in (as_text(explanation), json.dumps(document), page.render(explanation)):
        assert "hunter2-" not in report and "-horse" not in report
    assert "\\u2022" in json.dumps(document) or "hidden" in json.dumps(document)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("password", 1234, True),
        ("OPENAI_API_KEY", "x", True),
        ("accessToken", "x", True),
        ("password_hash", "x", True),
        ("stripe_key", "sk_live_123", True),
        ("password_attempts", 3, False),
        ("max_tokens", 5, False),
        ("sort_key", "created_at", False),
        ("missing_keys", ["name"], False),
        ("first_pass", "draft", False),
        ("author", "Ada", False),
    ],
)
def test_what_is_named_like_a_secret(name, value, expected):
    assert is_secret(name, value) == expected


def test_code_keeps_all_but_its_secrets():
    code = """f(token='a', url="b"); getenv("API_KEY", "c"); s["password"] == "d"; edge("ask_pin", "e")"""
    assert masked_code(code) == code.replace("'a'", "'•••'").replace('"c"', '"•••"').replace(
        '"d"', '"•••"'
    )
