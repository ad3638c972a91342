"""The English edition is made from the scripts, and a reader's edit of it is never lost."""

import pytest

from lessonkit.check.compare import check
from lessonkit.check.text import Text
from lessonkit.course import Course
from lessonkit.run.runner import Runner
from support import edit, lesson, write

SCRIPT, TWIN, PHRASES = (
    "lesson_07/01_hello.py",
    "lesson_07/en/01_hello.py",
    "lesson_07/en/phrases.toml",
)


@pytest.fixture
def verdict(tiny):
    write(tiny / PHRASES, '"привет, {}" = "say \\"hello\\" to {}"')
    edit(tiny / "lesson_07/README.md", ": 01_hello.py", ": en/01_hello.py")
    with Runner(tiny) as runner:

        def messages(update=False):
            return [
                m.message for m in check(Text.read(Course(tiny)), runner, update=update).mismatches
            ]

        assert messages(update=True) == []
        yield messages


def test_each_page_and_each_language_gets_its_own_edition(tiny, verdict):
    assert '1. say "hello" to Ada' in (tiny / "lesson_07/README.md").read_text(encoding="utf-8")
    assert "1. привет, Ada" in (tiny / "lesson_07/README.ru.md").read_text(encoding="utf-8")
    options = {"cwd": tiny, "PYTHONIOENCODING": "utf-8"}
    assert lesson("run", "1", **options).stdout.startswith("1. say")
    assert lesson("run", "1", "--lang", "ru", **options).stdout.startswith("1. привет")
    assert lesson("run", SCRIPT, **options).stdout.startswith("1. привет")
    twin = tiny / TWIN
    twin.write_bytes(b"\xef\xbb\xbf" + twin.read_bytes().replace(b"\n", b"\r\n"))
    assert verdict() == []


def test_a_stale_edition_and_a_missing_phrase_fail(tiny, verdict):
    edit(tiny / SCRIPT, "Does it", "Will it")
    assert verdict() == [f"{TWIN} is stale: it is made from ../01_hello.py and phrases.toml"]
    assert verdict(update=True) == []
    edit(tiny / SCRIPT, "def greet", "UNUSED = 'пока'\ndef greet")
    assert verdict(update=True) == [f'{TWIN} cannot be made: phrases.toml lacks the phrase "пока"']


def test_update_keeps_a_readers_edit_and_keeps_it_out_of_the_text(tiny, verdict):
    edit(tiny / TWIN, "Bob", "Mine")
    edit(tiny / SCRIPT, "Does it", "Will it")
    mine, page = (tiny / TWIN).read_bytes(), (tiny / "lesson_07/README.md").read_bytes()
    assert verdict(update=True) == [
        f"{TWIN} has been edited, so --update leaves it and its blocks alone"
    ]
    assert ((tiny / TWIN).read_bytes(), (tiny / "lesson_07/README.md").read_bytes()) == (mine, page)
    kept = (tiny / TWIN).rename(tiny / "lesson_07/en/my_01_hello.py")
    assert verdict(update=True) == [] and kept.read_bytes() == mine
