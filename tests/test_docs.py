"""What the pages say, outside their checked blocks, that a test can hold them to."""

import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from lessonkit import blocks, cli, releases, runner
from lessonkit.course import Course, shown
from lessonkit.grade.rubric import RULES
from lessonkit.probe import values
from lessonkit.traps.finding import SECTIONS
from lessonkit.views import sketch
from support import ROOT

COURSE = Course(ROOT)
PAGES = [*COURSE.manual_pages(), *COURSE.lesson_pages()]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: shown(page, ROOT))


def read(page):
    return (ROOT / page).read_text(encoding="utf-8-sig")


def headings(page):
    tokens = MarkdownIt().parse(read(page))
    return [tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"]


def broken_links(page):
    inline = [child for token in MarkdownIt().parse(read(page)) for child in token.children or ()]
    for link in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if "://" not in link and (
            not target.exists() or (anchor and anchor not in anchors(target))
        ):
            yield link


def anchors(page):
    return [re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in headings(page)]


@each_page
def test_relative_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_broken_link_would_be_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# Top\n\n[a](#top) [b](#gone) [c](gone.md)")
    assert list(broken_links(page)) == ["#gone", "gone.md"]


@each_page
def test_no_block_is_unmarked_even_on_a_page_with_no_marker(page):
    assert blocks.parse(read(page))[1] == []


def test_findings_and_hints_point_to_sections_of_the_lesson():
    sections = {*SECTIONS.values(), *(rule.section for rule in RULES), "Exercise"}
    assert sections <= set(headings("lesson_03/README.md"))


def test_the_manual_lists_every_trap_marker_and_option():
    assert set(re.findall(r"(?m)^\| `([a-z-]+)` \|", read("docs/traps.md"))) == set(SECTIONS)
    assert all(f"| `{kind}:" in read("docs/maintaining.md") for kind in blocks.KINDS)
    options = {
        o for c in cli.lesson.commands.values() for p in c.params for o in p.opts if "-" in o
    }
    assert [option for option in options if option not in read("docs/commands.md")] == []


def test_the_manual_states_the_limits_in_force():
    def timeout(command):
        return next(option.default for option in command.params if option.name == "timeout")

    table = read("docs/commands.md").partition("## Limits")[2]
    assert re.findall(r"(?m)^\|[^|]+\|\D*(\d+)", table.partition("---|\n")[2]) == [
        f"{limit:g}"
        for limit in (
            timeout(cli.check),
            timeout(cli.grade),
            runner.OUTPUT_LIMIT / 1e6,
            releases.MOST_RELEASES,
            releases.MOST_KEPT,
            releases.FRESH_FOR / 3600,
            sketch.MOST_NODES,
            values.ROOM,
        )
    ]
    assert timeout(cli.check) == runner.TIME_LIMIT
