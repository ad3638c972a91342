"""What the lesson's main path promises a newcomer."""

import ast
import builtins
import re

import pytest

from lessonkit.check import blocks
from lessonkit.check.kinds import KINDS
from support import ROOT

each_page = pytest.mark.parametrize("name", ["README.md", "README.ru.md"])


def read(name):
    return (ROOT / "lesson_03" / name).read_text(encoding="utf-8")


@each_page
def test_every_name_in_an_excerpt_has_been_shown_or_explained(name):
    text, known, unknown = read(name), set(dir(builtins)), []
    for block in (block for block in blocks.parse(text, KINDS)[0] if block.kind == "code"):
        prose = re.sub(r"(?s)```.*?```", "", "\n".join(text.splitlines()[: block.line]))
        known |= set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))
        nodes = list(ast.walk(ast.parse(block.content)))
        known |= {getattr(node, "name", None) or getattr(node, "arg", None) for node in nodes}
        names = [node for node in nodes if isinstance(node, ast.Name)]
        known |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
        unknown += [node.id for node in names if node.id not in known]
    assert unknown == []


@each_page
def test_the_main_path_is_short_and_its_reading_time_is_true(name):
    """A minute is 150 words of prose, or 20 lines of code or output, or one guess."""
    text = read(name)
    prose = re.sub(r"(?s)<!--.*?-->|```.*?```|\]\(.*?\)", "", text)
    shown = [block for block in blocks.parse(text, KINDS)[0] if block.kind != "picture"]
    lines = sum(len(list(filter(None, block.content.splitlines()))) for block in shown)
    minutes = len(prose.split()) / 150 + lines / 20 + text.count("<details>")
    assert text.count("\n") < 650
    assert abs(int(re.search(r"(\d+) (minutes|минут)", text)[1]) - minutes) <= 5


def test_the_english_pages_show_no_russian():
    for page in (read("README.md"), read("fine_print.md")):
        assert re.findall("[А-я]+", page) == ["Русский"]
