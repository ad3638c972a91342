"""The HTML page, in real Chromium. Set CHROMIUM if it is not on the PATH as `chromium`."""

import os
import shutil

import pytest

from support import ROOT, graph_script, lesson

pytestmark = pytest.mark.browser
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    file, errors, requests = tmp_path / "страница.html", [], []

    def open_page(script, *args, **context):
        lesson("explain", script, "--html", file, "--", *args)
        page = browser.new_page(**context)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    assert errors == []
    assert set(requests) == {file.as_uri()}


def test_stepping_by_key_and_click_shows_the_state_and_the_findings(visit):
    page = visit("05_defer")
    assert page.locator(".column").count() == 5
    assert page.locator("#arrows path").count() == 6
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert page.inner_text("#position") == "step 2"
    assert page.inner_text("tr.changed th").split() == ["findings", "changed"]
    assert "импортов 3" in page.inner_text("tr.changed td")

    page.click(".card.flagged")
    assert page.inner_text("#position") == "step 4"
    assert page.inner_text(".card.flagged").split("\n")[::2] == ["make_card", "! join-runs-twice"]

    page.click("text=Show in Run 4")
    assert page.inner_text(".now .card.flagged .name") == "make_card"
    assert page.inner_text(".now .pin") == "! join-never-runs"


def test_it_fits_a_phone_in_light_and_dark(visit):
    page = visit("04_send", viewport={"width": 360, "height": 700})
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(background) != light
    for _ in range(3):
        page.click("#next")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    box = page.locator(".now .card").bounding_box()
    assert 0 <= box["x"] <= 360 - box["width"]


def test_a_subgraph_can_be_stepped_into(visit):
    page = visit(ROOT / "tests/traps/cases/boiler_callout.py")
    page.keyboard.press("ArrowRight")
    page.click("text=Step into the subgraph")
    assert page.locator(".card .name").all_inner_texts() == ["START", "read_display", "escalate"]


def test_a_long_run_draws_only_the_columns_near_the_step(visit):
    page = visit(ROOT / "bench/workloads/long_loop.py", "500")
    page.fill("#slider", "500")
    assert "entry 499" in page.inner_text("#state")
    assert page.locator(".column").count() == 16


def test_names_and_values_stay_text(visit, tmp_path):
    text = "</script><img src=x onerror=document.write(1)><!--"
    body = f'b.add_node({text!r}, lambda s: {{"value": {text!r}}}).add_edge(START, {text!r})'
    page = visit(graph_script(tmp_path, body + ".compile().invoke({})"))
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".now .name") == text
    assert text in page.inner_text("#state")
    assert page.locator("img").count() == 0


def test_a_script_with_no_run_says_so(visit, tmp_path):
    assert "ran no graph" in visit(graph_script(tmp_path, "")).inner_text("body")
