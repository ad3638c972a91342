"""Agents as libraries build them, on a scripted model, in an environment of their own."""

import sys

import pytest
import uv

from lessonkit.run.runner import Runner
from support import ROOT, as_text, call, explained, one_line

pytestmark = pytest.mark.network
SHOWS = {
    "with_tools.py": [
        "[ai: → weather(city='Oslo') → weather(city='Rome')] router chose tools x 2",
        "wrote messages = [tool weather: 'sun']",
        "[tool weather (error):",
    ],
    "with_middleware.py": [
        "paused at an interrupt",
        "resumed with {'decisions': [{'type': 'approve'}]}",
        "starts again from its first line",
        "state messages is now [human: 'Here is a summary",
        "wrote jump_to = 'end' router chose END",
    ],
    "structured.py": [
        "│ wrote messages = [ai archivist: 'Ada is 36.']",
        "model ← router from model",
    ],
    "supervisor.py": ["maths ← goto from supervisor", "│ wrote messages = [tool add: '5']"],
    "swarm.py": ["wrote active_agent = 'hotels' goto hotels", "hotels ← router from START"],
}


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agents")
    packages = ["langchain", "langgraph-supervisor", "langgraph-swarm"]
    call(uv.find_uv_bin(), "venv", "--python", sys.executable, folder).check_returncode()
    call(uv.find_uv_bin(), "pip", "install", "--python", folder, *packages).check_returncode()
    return str(next(folder.glob("*/python.exe" if sys.platform == "win32" else "bin/python")))


@pytest.mark.parametrize("name", SHOWS)
def test_a_correct_agent_gets_no_finding_and_a_true_timeline(python, name):
    with Runner(ROOT, python) as runner:
        (result,) = explained(runner, ROOT / "tests/agents" / name)
    text = one_line(as_text(result))
    assert (result.document["exit_code"], result.findings()) == (0, [])
    assert [part for part in SHOWS[name] if part not in text] == []
    assert "dropped" not in text and "the checkpoint" not in text
