"""What the site's build says when it cannot go on."""

import importlib
import sys

import pytest

from lessonkit.errors import Problem
from support import ROOT, call, write


@pytest.mark.maintain
def test_it_asks_for_npm_and_overwrites_only_its_own_folder(tmp_path):
    command = sys.executable, ROOT / "web/build.py", tmp_path
    assert "needs npm" in call(*command, PATH="").stderr
    notes = write(tmp_path / "notes.txt", "mine")
    assert "Name another folder" in call(*command).stderr and notes.exists()


@pytest.mark.network
def test_it_names_a_pin_that_has_no_wasm_wheel(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "web")
    with pytest.raises(Problem, match=r"pydantic-core==2\.41\.5 has no wasm wheel"):
        importlib.import_module("packages").install(["pydantic-core==2.41.5"], tmp_path)
