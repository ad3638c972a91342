"""What the pages say, outside their checked blocks, that a test can hold them to."""

import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from lessonkit import cli
from lessonkit.check import blocks
from lessonkit.check.kinds import KINDS
from lessonkit.check.text import Text
from lessonkit.course import Course, shown, translator
from lessonkit.grade import submissions
from lessonkit.record import describe, recording
from lessonkit.report import layout, sketch
from lessonkit.run import runner
from lessonkit.traps import RULES
from lessonkit.versions import releases
from lessonkit.words import say, speaking
from support import ROOT

COURSE = Course(ROOT)
PAGES = [*COURSE.manual_pages(), *Text.read(COURSE).pages.keys() - set(COURSE.manual_pages())]
PAGES.sort()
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
    assert blocks.parse(read(page), KINDS)[1] == []


@pytest.mark.parametrize(("language", "page"), [("en", "README.md"), ("ru", "README.ru.md")])
def test_findings_and_hints_point_to_sections_of_the_lesson(language, page):
    checks = "".join(read(path) for path in ROOT.glob("lesson_03/**/checks.py"))
    with speaking(language):
        sections = {say(rule.section) for rule in RULES.values() if rule.section}
        sections |= set(map(translator(ROOT / "lesson_03"), re.findall(r'see="([^"]+)"', checks)))
    assert sections - set(headings(f"lesson_03/{page}")) == set()


def test_the_manual_lists_every_trap_marker_and_option():
    assert set(re.findall(r"(?m)^\| `([a-z-]+)` \|", read("docs/traps.md"))) == set(RULES)
    assert all(f"| `{kind}:" in read("docs/maintaining.md") for kind in KINDS)
    options = {
        o for c in cli.lesson.commands.values() for p in c.params for o in p.opts if "-" in o
    }
    assert [option for option in options if option not in read("docs/commands.md")] == []


def test_the_manual_states_the_limits_in_force():
    def timeout(command):
        return next(option.default for option in command.params if option.name == "timeout")

    table = read("docs/commands.md").partition("## Limits")[2]
    assert re.findall(r"(?m)^\|[^|]+\|\D*(\d+)", table.partition("---|\n")[2].replace(",", "")) == [
        f"{limit:g}"
        for limit in (
            timeout(cli.check),
            timeout(cli.grade),
            runner.OUTPUT_LIMIT / 1e6,
            releases.MOST_RELEASES,
            submissions.ZIP_LIMIT / 1e6,
            submissions.FILE_LIMIT / 1e6,
            sketch.MOST_NODES,
            layout.MOST_NODES,
            describe.PARTS,
            describe.LARGE_VALUES,
            recording.PRINTED,
        )
    ]
    assert timeout(cli.check) == runner.TIME_LIMIT
