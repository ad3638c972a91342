import os
import shutil
import sys

import pytest

from lessonkit.grade.grader import Grader
from lessonkit.run.runner import Runner
from support import ROOT, write

# Nothing is uploaded from a test, and no test reports to the CI run that it is part of.
for name in list(os.environ):
    if name.startswith(("LANGSMITH_", "LANGCHAIN_")) or name == "GITHUB_STEP_SUMMARY":
        del os.environ[name]
os.environ["LESSON_LANG"] = "en"
os.environ.pop("PYTHONUNBUFFERED", None)  # containers often set it, and it hides a missing flush


def pytest_collection_modifyitems(items):
    """The lesson's snapshots come first, then its other tests, and then the tool's folders."""
    items.sort(key=lambda item: (item.path.name != "test_examples.py", len(item.path.parts)))


def pytest_terminal_summary(terminalreporter):
    """In GitHub Actions, put each stale block on its line of the Markdown."""
    failed = terminalreporter.stats.get("failed", ())
    lines = [line for test in failed for line in dict(test.user_properties).get("annotations", ())]
    terminalreporter.flush()
    for line in dict.fromkeys(lines):
        sys.stdout.buffer.write(f"{line}\n".encode())  # whatever the console's own encoding is


HELLO = '''\
"""Does it greet?"""


def greet(name):
    return f"привет, {name}"


if __name__ == "__main__":
    print("1.", greet("Ada"))
    print("2.", greet("Bob"))
'''
PAGE = """\
# A lesson

<!-- code: 01_hello.py greet -->
```python
def greet(name):
    return f"привет, {name}"
```

<!-- output: 01_hello.py -->
```text
1. привет, Ada
2. привет, Bob
```

The end.
"""


@pytest.fixture(scope="session")
def runner():
    with Runner(ROOT, preload="grade.job.prepare") as shared:  # it warms up the recorder
        yield shared


@pytest.fixture(scope="session")
def grader(runner):
    return Grader(runner.as_they_end)


@pytest.fixture(scope="session")
def chromium():
    """Set CHROMIUM if it is not on the PATH under that name."""
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only its own build of Firefox, so this is Mozilla's driver."""
    from marionette_driver.marionette import Marionette

    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    driver = Marionette(bin=path, headless=True, gecko_log=str(tmp_path / "firefox.log"))
    driver.start_session()
    yield driver
    driver.quit(in_app=False, clean=True)
    driver.cleanup()


@pytest.fixture
def no_langgraph(tmp_path, monkeypatch):
    """New processes find an empty langgraph. That spares its import where no graph is run."""
    write(tmp_path / "stand-in/langgraph/__init__.py", "")
    write(tmp_path / "stand-in/langgraph/graph.py", "")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "stand-in"))


@pytest.fixture
def tiny(tmp_path, no_langgraph):
    """A course of one script and two pages, in a folder with a space and Cyrillic in its name."""
    root = tmp_path.resolve() / "мой курс"
    write(root / "lesson_07/01_hello.py", HELLO)
    write(root / "lesson_07/README.md", PAGE)
    write(root / "lesson_07/README.ru.md", PAGE)
    shutil.copyfile(ROOT / "requirements.txt", root / "requirements.txt")
    return root


@pytest.fixture
def copy(tmp_path):
    """A copy of the real course."""
    root = tmp_path.resolve() / "копия курса"
    for folder in ("lesson_03", "mini_repo"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__*"))
    shutil.copyfile(ROOT / "requirements.txt", root / "requirements.txt")
    return root
