"""The run page, in real browsers."""

import pytest

from lessonkit.report.page import render
from lessonkit.words import speaking
from support import ROOT, explained, graph_script

pytestmark = pytest.mark.browser
EN, TYPICAL, MORE = "lesson_03/en", "tests/report/page_typical.py", "tests/report/page_more.py"


@pytest.fixture
def written(runner, tmp_path):
    def write(script, language="en"):
        file = tmp_path / "страница.html"
        with speaking(language):
            file.write_text(render(explained(runner, ROOT / script)[0]), encoding="utf-8")
        return file.as_uri()

    return write


@pytest.fixture
def visit(chromium, written):
    errors, requests, pages = [], [], []

    def open_page(script, run=1, step=0, language="en", **context):
        pages.append(page := chromium.new_page(**context))
        page.set_default_timeout(5000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(written(script, language))
        if run > 1:
            page.select_option("#run", index=run - 1)
        for _ in range(step):
            page.click("#next")
        return page

    yield open_page
    assert errors == []
    assert len(set(requests)) == 1
    for page in pages:
        page.close()


def nodes(page, state):
    return page.locator(f"#graph .node.{state} > text").all_text_contents()


def arrows(page, state):
    drawn = page.locator(f"#graph .arrow.{state}")
    return set(drawn.evaluate_all("all => all.map(a => `${a.dataset.source} ${a.dataset.target}`)"))


def test_the_branch_not_taken_is_drawn_dim_and_its_code_can_be_read(visit):
    page = visit(f"{EN}/01_conditional_edges.py", step=2)
    assert (nodes(page, "now"), nodes(page, "never")) == (["quick_scan"], ["deep_scan"])
    assert arrows(page, "chosen.now") == {"collect_files quick_scan"}
    assert arrows(page, "never") == {"collect_files deep_scan", "deep_scan __end__"}
    page.click("[data-node=deep_scan]")
    assert "did not run" in page.inner_text("#task") and "def deep_scan" in page.inner_text("#task")


def test_a_join_that_runs_twice_marks_both_tasks_and_the_line(visit):
    page = visit(f"{EN}/05_defer.py")
    assert page.locator(".card.flagged").all_inner_texts() == ["! make_card"] * 2
    page.click(".finding button")
    assert page.inner_text("#position") == "step 4"
    assert page.text_content(".node.flagged .count") == "×2"
    assert 'add_node("make_card"' in page.inner_text("#task .marked")
    assert page.locator("#task h3, #task .part > summary").all_text_contents() == [
        "What it saw",
        "What it wrote",
        "Printed",
        "Its code",
    ]


def test_a_run_is_listed_with_its_outcome_and_shows_only_what_is_its_own(visit):
    page = visit(f"{EN}/05_defer.py", run=2, step=3)
    assert page.locator("#run option").all_inner_texts()[:2] == [
        "Run 1 · finished · ! join-runs-twice",
        "Run 2 · finished",
    ]
    assert page.inner_text("#findings") == "None of the known traps in this run."
    assert nodes(page, "waits") == ["make_card"]
    assert page.inner_text("#waiting").endswith("other work: rank_imports.")
    page.click("#next")
    assert "3. " not in page.inner_text("#task")
    page.select_option("#run", index=3)
    page.click(".card.waits")
    assert arrows(page, "list.held") == {"count_lines make_card"}
    assert page.inner_text("#waiting") == "make_card waits for rank_imports."


def test_a_change_deep_in_a_long_value_is_marked(visit):
    page = visit(TYPICAL, step=2)
    assert page.locator("#state .changed .mark").all_inner_texts() == ["changed"] * 2
    fresh = page.locator("#state dd > * .fresh:visible").all_inner_texts()
    assert [text.strip() for text in fresh] == ["THE NEW ENDING", "'k5': 99"]
    assert "debug line 3" in page.inner_text("#task")


def test_any_copy_of_a_fan_out_can_be_reached(visit, tmp_path):
    body = """
    b.add_node("w", lambda n: {"log": [n * n]})
    b.add_conditional_edges(START, lambda s: [Send("w", n) for n in range(1000)]).compile().invoke({})
    """
    page = visit(graph_script(tmp_path, body), step=1)
    page.fill(".copy input", "778")
    page.keyboard.press("Enter")
    assert page.locator("#task .part > code, #task dd").all_inner_texts() == ["777", "[603729]"]
    assert page.text_content("#graph .count") == "×1000"


def test_paused_copies_stand_apart_and_the_state_has_the_finished_ones_writes(visit):
    page = visit(MORE, run=5, step=1)
    cards = [" ".join(text.split()) for text in page.locator(".now .card").all_inner_texts()]
    assert cards == ["w ×4", "w ×4 paused at an interrupt"]
    assert "'q2'" in page.inner_text("#task") and "[0, 1, 3, 7]" in page.inner_text("#state")


def test_a_pause_leads_to_the_answer_and_an_edit_leaves_its_mark(visit):
    page = visit(TYPICAL, run=4, step=1)
    assert "'approve?'" in page.inner_text("#task") and "'Yes please'" in page.inner_text(".sequel")
    page.click(".sequel button")
    assert "resumed with 'Yes please'" in page.inner_text("#task")
    page = visit(MORE, run=3, step=2)
    assert "paused before pay" in page.inner_text("#task")
    page.click(".sequel button")
    assert "update_state as one wrote n = 500" in page.inner_text("#task")


def test_by_keyboard_into_a_subgraph_and_back_with_the_focus_kept(visit):
    page = visit(TYPICAL, run=3, step=1)
    page.fill(".copy input", "6")
    page.keyboard.press("Enter")
    page.focus(".buttons button")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    assert nodes(page, "now") == ["inner"] and "[5, 'x']" in page.inner_text("#state")
    assert page.inner_text(":focus") == "↑ Back to sub, step 1"
    page.keyboard.press("Enter")
    assert page.input_value(".copy input") == "6"


def test_the_address_holds_the_place_in_a_long_run(visit, tmp_path):
    body = """
    b.add_node("a", lambda s: {"value": s["value"] + 1}).add_edge(START, "a")
    b.add_conditional_edges("a", lambda s: "a" if s["value"] < 900 else END).compile().invoke({"value": 0})
    """
    page = visit(graph_script(tmp_path, body), step=1)
    page.fill("#number", "617")
    page.keyboard.press("Enter")
    page.reload()
    assert page.inner_text("#position") == "step 617" and "617" in page.inner_text("#state")
    assert page.locator(".column").count() == 25
    page.go_back()
    assert page.inner_text("#position") == "step 1"


def test_messages_read_as_a_conversation_in_full(visit):
    page = visit(TYPICAL, run=6, step=1)
    said = page.locator("#state .message .text").all_inner_texts()
    assert said[0] == "<b>hi</b> </script><img src=x>" and said[1].endswith("FINAL WORD")


def test_a_crash_is_told_with_its_line_and_is_not_called_free_of_traps(visit):
    page = visit(TYPICAL, run=7, step=1)
    assert "KeyError: 'missing'" in page.inner_text("#notes")
    assert 's["missing"]' in page.inner_text("#task .marked")
    assert "None of the known traps" not in page.inner_text("body")


@pytest.mark.parametrize("script", ["lesson_03/04_send.py", TYPICAL])
def test_it_fits_a_phone_in_russian_light_and_dark(visit, script):
    page = visit(script, step=2, language="ru", viewport={"width": 360, "height": 700})
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    assert page.inner_text("#position") == "шаг 2"
    for run in range(page.locator("#run option").count()):
        page.select_option("#run", index=run)
        page.click("#next")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    "text", ["</script><img src=x onerror=alert(1)><!--", "__proto__", "$DATA"]
)
def test_names_and_values_stay_text(visit, tmp_path, text):
    body = f'b.add_node({text!r}, lambda s: {{"value": {text!r}}}).add_edge(START, {text!r})'
    page = visit(graph_script(tmp_path, body + ".compile().invoke({})"), step=1)
    assert page.inner_text("#task .name") == text and text in page.inner_text("#state")
    assert page.locator("img").count() == 0


def test_a_graph_that_never_ran_is_drawn_and_a_script_with_none_says_so(visit, tmp_path):
    page = visit(graph_script(tmp_path, 'b.add_node("a", id).add_edge(START, "a").compile()'))
    assert nodes(page, "ahead") == ["START", "a"]
    assert "ran no graph" in visit(graph_script(tmp_path, "")).inner_text("body")


def test_in_firefox(firefox, written):
    firefox.navigate(written(f"{EN}/05_defer.py"))
    firefox.find_element("css selector", ".finding button").click()
    firefox.refresh()
    assert firefox.find_element("id", "position").text == "step 4"
    assert firefox.find_element("css selector", "#graph .node.flagged").rect["width"] > 50
    firefox.go_back()
    assert firefox.find_element("id", "position").text == "input"
