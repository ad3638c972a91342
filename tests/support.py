"""Helpers that several test files share."""

import os
import queue
import subprocess
import sys
import textwrap
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from lessonkit import terminal
from lessonkit.course import Course
from lessonkit.grade.exercise import Exercise
from lessonkit.grade.submissions import one_file
from lessonkit.report.assemble import Explanation
from lessonkit.report.timeline import Timeline
from lessonkit.run.runner import Job

ROOT = Path(__file__).resolve().parents[1]
LESSON = [sys.executable, "-m", "lessonkit"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or file modes")

PRELUDE = """\
import asyncio, operator, os, sys
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal
from typing_extensions import TypedDict
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send, interrupt

class State(TypedDict, total=False):
    log: Annotated[list, operator.add]
    value: Any

b = StateGraph(State)
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(textwrap.dedent(text).encode())
    return path


def edit(path, old, new):
    content = path.read_bytes()
    assert old.encode() in content
    path.write_bytes(content.replace(old.encode(), new.encode()))


def graph_script(folder, body, name="script.py"):
    return write(folder / name, PRELUDE + textwrap.dedent(body))


def variables(extra):
    return os.environ | {"GITHUB_ACTIONS": "", "COLUMNS": "80"} | extra


def call(*command, cwd=ROOT, given="", **env):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 900}
    return subprocess.run(command, cwd=cwd, input=given, env=variables(env), **options)


def lesson(*args, **options):
    return call(*LESSON, *args, **options)


def recorded(runner, *scripts):
    return runner.run([Job("record.job.main", {"path": str(one), "args": []}) for one in scripts])


def explained(runner, *scripts):
    results = zip(scripts, recorded(runner, *scripts), strict=True)
    return [
        Explanation(result.records, str(script), result.exit_code) for script, result in results
    ]


def as_text(explanation):
    return terminal.as_block(Timeline(explanation, 80).report())


def one_line(text):
    return " ".join(text.split())


def altered(path, source, *changes):
    """Write a copy of a file, with each (old, new) replaced."""
    write(path, source.read_text(encoding="utf-8"))
    for old, new in changes:
        edit(path, old, new)
    return path


def graded(grader, folder, *answers):
    """Grade files as answers to the exercise in a folder."""
    exercise = Exercise(Course.find(folder), folder)
    return grader.grade([(exercise, one_file(answer)) for answer in answers])


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def watching(*args, cwd):
    """Run a command that watches. Yield a function that waits for a verdict with some text."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*LESSON, *args], cwd=cwd, env=variables({}), **pipes) as tool:
        lines = queue.Queue()
        reader = threading.Thread(target=lambda: list(map(lines.put, tool.stdout)), daemon=True)
        reader.start()

        def verdict_with(text):
            while True:  # one save can be seen as two, so a verdict may repeat
                verdict = ""
                while not any(end in verdict for end in ("Ctrl-C", "Every exercise")):
                    verdict += lines.get(timeout=60)
                if text in verdict:
                    return verdict

        try:
            yield verdict_with
        finally:
            tool.terminate()
            reader.join(60)
