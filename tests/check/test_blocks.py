import random

import pytest

from lessonkit.check import blocks, excerpts
from lessonkit.check.kinds import KINDS

BLOCK = "<!-- output: a.py -->\n```text\nold\n```\n"


def parse(text):
    return blocks.parse(text, KINDS)


def test_a_block_has_its_source_content_and_line():
    (block,), faults = parse("# Title\n\n" + BLOCK)
    assert (block.kind, block.source, block.content, block.line) == ("output", "a.py", "old\n", 3)
    assert faults == []


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        (BLOCK.replace("output", "ouptut"), "is not a marker"),
        (BLOCK.replace("output:", "output"), "is not a marker"),
        (BLOCK.replace("<!--", "<!-"), "has no marker"),
        (BLOCK.replace("-->", "->"), "not part of a block"),
        (BLOCK.replace("-->\n", "-->\n\nText.\n\n"), "not part of a block"),
        ("<!-- ouptut: a.py -->\n", "not part of a block"),
        ("<details>\n" + BLOCK, "not part of a block"),
        (BLOCK.removesuffix("```\n"), "never closed"),
        (BLOCK.removesuffix("```\n") + "\nText.\n\n" + BLOCK, "never closed"),
        ("```python\nprint(1)\n```\n", "has no marker"),
        ("    indented output\n", "has no marker"),
    ],
)
def test_a_block_that_would_escape_is_a_fault(page, complaint):
    found, faults = parse(page)
    assert found == []
    assert complaint in faults[0].message


@pytest.mark.parametrize(
    "page",
    [
        "```sh\nlesson run\n```\n",
        "<!-- a remark -->\n\nText with `<!-- output: a.py -->` in it.\n",
        "<!-- illustration: how to write one -->\n````markdown\n" + BLOCK + "````\n",
    ],
)
def test_commands_remarks_and_illustrations_are_left_alone(page):
    found, faults = parse(page)
    assert ([block for block in found if block.kind != "illustration"], faults) == ([], [])


@pytest.mark.parametrize("seed", range(100))
def test_replaced_content_reads_back_and_the_rest_is_untouched(seed):
    pick = random.Random(seed).choice
    newline, indent, bom = pick(["\n", "\r\n"]), pick(["", "> ", "  "]), pick(["", "\ufeff"])
    before = bom + "Intro \u2028 with\x0c odd breaks  \n\n" + "- item\n\n" * (indent == "  ")
    after = "\nOutro" + pick(["", "\n"])
    page = before + "".join(indent + line for line in BLOCK.splitlines(True)) + after
    page, before, after = (text.replace("\n", newline) for text in (page, before, after))
    lines = ["", "```", "````x", "  two spaces", "ёж\tи\x0c", "trailing ", "<!-- a -->", "~~~"]
    content = "".join(pick(lines) + "\n" for _ in range(pick(range(5))))

    updated = blocks.replace(page, {parse(page)[0][0]: content})

    (block,), faults = parse(updated)
    assert (block.content, faults) == (content, [])
    assert updated.startswith(before) and updated.endswith(after)
    assert "\n" not in updated.replace(newline, "")


def test_an_excerpt_keeps_decorators_and_reads_any_saved_form():
    source = "X = 1  # one\n\n@cache\ndef f():\n    return 'ё'\n"
    saved = b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode()
    expected = "@cache\ndef f():\n    return 'ё'\n\n\nX = 1  # one\n"
    assert excerpts.definitions(saved, ["f", "X"]) == expected


def test_every_line_of_output_belongs_to_a_case():
    cases = excerpts.cases("title\n1. a\n   b\n\n3. c\n")
    assert cases == {"1": "title\n1. a\n   b\n\n", "3": "3. c\n"}
