"""Every extra prints the same text in a notebook and on a Windows pipe."""

import io
import runpy
import signal
import sys
from contextlib import redirect_stdout
from types import ModuleType

import pytest

from support import ROOT

EXTRAS = ROOT / "lesson_03" / "extras"


@pytest.fixture
def run(monkeypatch):
    monkeypatch.syspath_prepend(EXTRAS)
    handler = signal.getsignal(signal.SIGINT)

    def run(stdout, script, *args):
        monkeypatch.setattr(sys, "argv", [script, *args])
        with redirect_stdout(stdout):
            runpy.run_path(str(EXTRAS / script), run_name="__main__")
        stdout.flush()
        return stdout

    yield run
    signal.signal(signal.SIGINT, handler)


def windows_pipe():
    return io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\r\n")


@pytest.mark.parametrize("script", sorted(path.name for path in EXTRAS.glob("[0-9][0-9]_*.py")))
def test_a_notebook_and_a_windows_pipe_get_the_same_text(run, script):
    cell = run(io.StringIO(), script).getvalue()  # like Jupyter's, it has no reconfigure
    pipe = run(windows_pipe(), script)
    assert cell
    assert (pipe.buffer.getvalue(), pipe.encoding) == (cell.encode(), "utf-8")


def test_a_windows_pipe_gets_a_cyrillic_name(run, tmp_path):
    (tmp_path / "заказ.py").touch()
    pipe = run(windows_pipe(), "11_big_repo.py", str(tmp_path))
    assert " заказ.py\n".encode() in pipe.buffer.getvalue()


@pytest.mark.parametrize("notebook", [False, True])
def test_an_interrupt_kills_a_scan_but_not_a_kernel(run, monkeypatch, notebook):
    monkeypatch.setitem(sys.modules, "IPython", ModuleType("IPython"))
    if not notebook:
        del sys.modules["IPython"]
    signal.signal(signal.SIGINT, signal.default_int_handler)
    run(io.StringIO(), "11_big_repo.py")
    expected = signal.default_int_handler if notebook else signal.SIG_DFL
    assert signal.getsignal(signal.SIGINT) is expected
