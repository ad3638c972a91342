"""A forked script behaves as under `python script.py`, within limits, and leaves nothing behind."""

import os
import signal
import subprocess
import sys

import pytest

from lessonkit.run.runner import Job, Runner
from support import LESSON, eventually, is_gone, posix_only, variables, write

SCRIPTS = {
    "identity": "import sys; print(__name__, __file__, sys.argv, sys.path[0], __spec__)",
    "main module": "import __main__; x = 1; print(__main__.x)",
    "exit status": "import sys; print('a'); sys.exit(7)",
    "exit message": "raise SystemExit('no')",
    "hard exit": "import os; os._exit(5)",
    "traceback": "def f():\n    raise ValueError('x')\nf()",
    "descriptors": "import os; os.write(1, b'out'); os.write(2, b'err')",
    "child process": "import subprocess, sys; subprocess.run([sys.executable, '-c', 'print(1)'])",
    "exit handler": "import atexit; atexit.register(print, 'last')",
    "late thread": "import threading; threading.Timer(0.1, print, ['late']).start()",
    "unclosed file": "f = open(1, 'w', closefd=False); f.write('buffered')\ndef g(): pass",
    "stdin": "import sys; print(repr(sys.stdin.read()))",
    "collector": "import gc; print(gc.isenabled())",
}
LIMIT = 1 if os.name == "posix" else 10  # seconds in which a script surely starts
STARTS_A_CHILD = """
import os, pathlib, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], {options})
pathlib.Path(__file__).with_name("pids").write_text(f"{{os.getpid()}} {{child.pid}} ")
{then}
"""


def pids(script):
    path = script.with_name("pids")
    eventually(lambda: path.exists() and path.read_text().endswith(" "))
    return list(map(int, path.read_text().split()))


@pytest.mark.parametrize("source", SCRIPTS.values(), ids=SCRIPTS)
def test_a_fork_and_a_spare_behave_as_a_fresh_process(tmp_path, runner, source, no_langgraph):
    jobs = [Job.script(write(tmp_path.resolve() / "script.py", source))]
    with Runner(tmp_path, fork=False) as plain, Runner(tmp_path, fork=False, spares=1) as spare:
        assert runner.run(jobs) == plain.run(jobs) == spare.run(jobs)


def test_a_neighbour_hides_a_loaded_module_as_it_would_in_python(tmp_path, runner):
    write(tmp_path / "queue.py", "print('mine')")
    (result,) = runner.run([Job.script(write(tmp_path / "script.py", "import queue"))])
    assert result.stdout == "mine\n"


def test_no_state_passes_between_scripts(tmp_path, runner):
    source = "import langgraph.graph as g; print(hasattr(g, 'mark')); g.mark = 1"
    job = Job.script(write(tmp_path / "script.py", source))
    assert [result.stdout for result in runner.run([job] * 3)] == ["False\n"] * 3


@pytest.mark.parametrize("fork", [True, False])
def test_what_the_import_prints_counts_and_tracing_is_dropped(tmp_path, monkeypatch, fork):
    write(tmp_path / "site/langgraph/__init__.py", "")
    write(tmp_path / "site/langgraph/graph.py", "import sys; print('old', file=sys.stderr)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.setenv("LANGCHAIN_TRACING_V2", "true")
    monkeypatch.setenv("LANGSMITH_API_KEY", "secret")
    source = """
        import os, langgraph.graph
        print([name for name in os.environ if name.startswith(("LANGCHAIN", "LANGSMITH"))])
    """
    with Runner(tmp_path, fork=fork) as runner:
        results = runner.run([Job.script(write(tmp_path / "script.py", source))] * 2)
    assert [(result.stdout, result.stderr) for result in results] == [("[]\n", "old\n")] * 2


@pytest.mark.parametrize("fork", [True, False])
def test_a_hang_and_a_flood_are_stopped_with_their_children(tmp_path, fork, no_langgraph):
    hang = STARTS_A_CHILD.format(options="start_new_session=True", then="time.sleep(600)")
    flood = STARTS_A_CHILD.format(options="", then="while True: print('x' * 100_000)")
    scripts = [write(tmp_path / "hang/s.py", hang), write(tmp_path / "flood/s.py", flood)]
    with Runner(tmp_path, fork=fork, time_limit=LIMIT) as runner:
        hung, flooded = runner.run([Job.script(script) for script in scripts])
    assert (hung.stopped, hung.limit) == ("time", LIMIT)
    assert (flooded.stopped, flooded.limit) == ("output", 5)
    eventually(lambda: all(is_gone(pid) for script in scripts for pid in pids(script)))


@posix_only
def test_a_child_that_outlives_its_script_is_stopped(tmp_path, runner):
    script = write(tmp_path / "script.py", STARTS_A_CHILD.format(options="", then=""))
    assert runner.run([Job.script(script)])[0].exit_code == 0
    eventually(lambda: all(map(is_gone, pids(script))))


@posix_only
@pytest.mark.parametrize(
    ("command", "no_fork", "how"),
    [
        ("check", "", "SIGINT"),
        ("check", "1", "SIGINT"),
        ("check", "1", "SIGTERM"),
        ("check", "", "SIGKILL"),
        ("run", "", "SIGINT"),
        ("explain", "", "SIGINT"),
    ],
)
def test_ctrl_c_leaves_nothing_running(tiny, command, no_fork, how):
    source = STARTS_A_CHILD.format(options="", then="time.sleep(600)")
    script = write(tiny / "lesson_07/01_hello.py", source)
    with subprocess.Popen(
        [*LESSON, command, "1"],
        cwd=tiny,
        env=variables({"LESSON_NO_FORK": no_fork}),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        start_new_session=True,
    ) as tool:
        started = pids(script)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if how == "SIGINT" else os.kill)(tool.pid, getattr(signal, how))
        assert b"lessonkit" not in tool.communicate(timeout=60)[1]  # no traceback of ours
    assert tool.returncode == (-9 if how == "SIGKILL" else 130)
    eventually(lambda: all(map(is_gone, started)))


@posix_only
def test_a_warm_server_is_replaced_when_packages_change(tmp_path, monkeypatch):
    write(tmp_path / "site-packages/langgraph/__init__.py", "")
    module = write(tmp_path / "site-packages/langgraph/graph.py", "VERSION = 1")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site-packages"))
    job = Job.script(write(tmp_path / "s.py", "import langgraph.graph as g; print(g.VERSION)"))
    with Runner(tmp_path, sys.executable) as runner:
        assert runner.run([job])[0].stdout == "1\n"
        write(module, "VERSION = 22")
        (tmp_path / "site-packages/langgraph-22.dist-info").mkdir()
        assert runner.run([job])[0].stdout == "22\n"


def test_without_fork_the_import_does_not_count_against_a_jobs_time(tmp_path, monkeypatch):
    write(tmp_path / "site/langgraph/__init__.py", "")
    write(tmp_path / "site/langgraph/graph.py", f"import time; time.sleep({LIMIT * 0.6})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    job = Job.script(write(tmp_path / "s.py", "import langgraph.graph; print('in time')"))
    with Runner(tmp_path, fork=False, time_limit=LIMIT * 0.5, spares=1) as runner:
        assert runner.run([job])[0].stdout == "in time\n"
