"""The site, as a reader uses it."""

import json
import re
from urllib.parse import unquote

import pytest

from lessonkit.course import Course, shown
from lessonkit.run.runner import Job
from support import ROOT, explained, lesson

pytestmark = pytest.mark.site
COURSE = Course(ROOT)
JOIN = "lesson_03/drills/09_join_twice"


def go_to(page, path):
    page.wait_for_selector("#bench", state="attached")
    page.evaluate("path => { location.hash = `open=${path}` }", path)
    page.wait_for_function("path => document.getElementById('file').value === path", arg=path)


def put(page, text):
    page.click(".cm-content")
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def run(page, text=None):
    if text is not None:
        put(page, text)
    page.click("#run")
    page.wait_for_selector("#stop:disabled", timeout=60_000)
    return "".join(page.locator("#printed .stdout").all_text_contents())


def download(page):
    with page.expect_download() as event:
        page.click("#download")
    return event.value


def in_editor(page):
    return download(page).path().read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("address", "folder"), [("", "lesson_03/en"), ("index.ru.html", "lesson_03")]
)
def test_the_examples_print_what_they_do_natively(visit, runner, address, folder):
    scripts, page = sorted((ROOT / folder).glob("0*.py")), visit(address)
    for script, native in zip(scripts, runner.run(list(map(Job.script, scripts))), strict=True):
        page.click(f"main p a[href='#open={shown(script, ROOT)}']")
        assert run(page) == native.stdout
    page.click("#showSteps")
    assert "make_card" in page.frame_locator("#steps").locator(".finding h2").inner_text()


def test_each_starter_fails_and_each_solution_passes_with_progress_kept(visit):
    page = visit(f"#open={shown(COURSE.exercises()[0] / 'exercise.py', ROOT)}")
    for done, folder in enumerate(COURSE.exercises()):
        run(page)
        assert page.input_value("#file") == shown(folder / "exercise.py", ROOT)
        assert re.match("Fix this first|There is a gap", page.inner_text("#verdict"))
        assert page.inner_text("#solved") == f"{done} of 13 solved"
        run(page, (folder / "solution.py").read_text(encoding="utf-8"))
        assert "Well done" in page.inner_text("#verdict")
        if done < 12:
            page.click("#verdict .primary")
    page.reload()
    assert page.inner_text("#solved") == "13 of 13 solved"


def test_the_trap_samples_get_the_same_findings_as_natively(visit, runner, dist):
    scripts = sorted(ROOT.glob("tests/traps/*/**/*.py"))
    texts = [script.read_text(encoding="utf-8") for script in scripts]
    pages = visit(java_script_enabled=True).evaluate(
        """async ([url, texts]) => {
            const worker = new Worker(url, { type: "module" });
            const next = () => new Promise((resolve) => {
                worker.onmessage = ({ data }) => data.stream || data.loaded || resolve(data.reply);
            });
            await next();
            const pages = [];
            for (const text of texts) {
                worker.postMessage({ action: "run", language: "en", path: "my_graph.py", text });
                pages.push((await next()).page.match(/id="data".*?>(.*)<\\/script>/)[1]);
            }
            return pages;
        }""",
        [f"{next(dist.glob('assets-*')).name}/worker.js", texts],
    )

    def gist(document):
        return document["exit_code"], sorted((f["kind"], f["line"]) for f in document["findings"])

    differing = [
        (script.name, gist(native.document), gist(json.loads(page)["document"]))
        for script, native, page in zip(scripts, explained(runner, *scripts), pages, strict=True)
        if gist(native.document) != gist(json.loads(page)["document"])
    ]
    assert differing == []


def test_work_survives_a_reload_a_change_of_language_and_a_reset(visit):
    page = visit("#open=lesson_03/en/01_conditional_edges.py")
    edited = in_editor(page).replace('"limit": 2', '"limit": 1').replace("limit 2", "my limit")
    put(page, edited)
    page.reload()
    page.click("text=Русский")
    page.wait_for_selector("text=Ветвление")
    assert page.input_value("#file") == "lesson_03/01_conditional_edges.py"
    assert run(page).startswith("1. my limit")
    page.click("#reset")
    assert run(page).startswith("1. предел 2")
    page.reload()
    page.click("#undoReset")
    assert in_editor(page) == edited
    other_tab = visit("#open=lesson_03/en/01_conditional_edges.py")
    put(other_tab, "print('newer')")
    page.wait_for_selector(".cm-content:has-text('newer')")


def test_no_number_of_resets_loses_an_answer(visit):
    page = visit(f"#open={JOIN}/exercise.py")
    solution = (ROOT / JOIN / "solution.py").read_text(encoding="utf-8")
    run(page, solution)
    page.click("#reset")
    assert "Well done" not in page.inner_text("#verdict")
    put(page, "second")
    page.click("#reset")
    put(page, "third")
    texts = []
    for _ in range(3):
        page.click("#undoReset")
        texts.append((in_editor(page), page.inner_text("#solved")[0]))
    assert texts == [("second", "0"), (solution, "1"), ("third", "0")]


def test_the_steps_of_each_new_run_are_shown(visit):
    page = visit("#open=lesson_03/en/04_send.py")
    for _ in range(3):
        run(page)
        page.click("#showSteps")
        page.frame_locator("#steps").locator("#next").click(timeout=5000)
        assert page.frame_locator("#steps").locator("body").bounding_box()["width"] > 300
        page.click("#showOutput")
    assert "on purpose" in page.inner_text("#verdict") and "Run 2: " in page.inner_text("#verdict")


def test_the_keyboard_is_never_left_nowhere(visit):
    page = visit(f"#open={JOIN}/exercise.py")
    page.wait_for_selector("#bench")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.id") == "file"
    run(page, (ROOT / JOIN / "solution.py").read_text(encoding="utf-8"))
    page.press("#verdict .primary", "Enter")
    page.keyboard.insert_text("while True: pass\n")
    page.keyboard.press("Control+Enter")
    page.press("#stop", "Enter")
    page.wait_for_selector("#run:focus")
    page.press("#reset", "Enter")
    page.wait_for_selector(".cm-content:focus")
    page.press("#contents summary", "Enter")
    page.keyboard.press("Escape")
    assert page.is_hidden("#contents nav")


def test_work_stored_in_version_1_opens_even_if_its_file_has_left_the_course(visit):
    page = visit()
    stored = {
        f"{JOIN}/exercise.py": {
            "edit": {"path": f"{JOIN}/exercise.py", "text": "a = 1"},
            "passed": True,
        },
        "lesson_03/gone.py": {"edit": {"path": "lesson_03/gone.py", "text": "print(2)"}},
    }
    for name, work in stored.items():
        page.evaluate(
            "([k, v]) => localStorage.setItem(k, v)", [f"lesson:1:work:{name}", json.dumps(work)]
        )
    page.reload()
    page.select_option("#file", "lesson_03/gone.py")
    assert (run(page), page.inner_text("#solved")) == ("2\n", "1 of 13 solved")
    page.select_option("#file", f"{JOIN}/exercise.py")
    assert in_editor(page) == "a = 1"


def test_an_answer_downloads_as_the_file_that_grade_takes(visit, tmp_path):
    page = visit("#open=lesson_03/exercise.py")
    put(page, (ROOT / "lesson_03/solution.py").read_text(encoding="utf-8") + "# Привет\n")
    (file := download(page)).save_as(tmp_path / file.suggested_filename)
    assert lesson("grade", tmp_path / "exercise.py").returncode == 0


def test_an_error_goes_to_its_line_and_output_stays_text(visit):
    page = visit("#open=my_graph.py")
    assert run(page, 'print("<img src=x>")' + "\n" * 200 + "1 / 0\n") == "<img src=x>\n"
    assert page.inner_text("#verdict") == "ZeroDivisionError: division by zero (line 201)"
    assert page.inner_text(".cm-lintRange-error") == "1 / 0" and page.locator("img").count() == 0
    run(page, "import json\njson.loads('')")
    assert page.inner_text("#verdict").endswith("(line 2)")
    assert "my_graph.py" in page.inner_text("#printed")
    assert "in loads" not in page.inner_text("#printed")
    run(page, "def f(:\n")
    assert "SyntaxError" in page.inner_text("#verdict")
    run(page, "def f(): f()\nf()")
    assert "RecursionError" in page.inner_text("#verdict")


def test_a_loop_a_flood_and_a_crash_are_stopped_and_the_page_lives_on(visit):
    page = visit("#open=my_graph.py")
    put(page, "print('begun', flush=True)\nwhile True: pass")
    page.keyboard.press("Control+Enter")
    page.wait_for_selector("#printed:has-text('begun')")
    page.click("#stop")
    page.wait_for_selector("#verdict:has-text('Stopped.')")
    for text, told in [
        ("while True: print('x' * 50)", "printed too much"),
        ("import os; os._exit(3)", "Python itself crashed"),
        ("while True: pass", "after 20 seconds"),
    ]:
        run(page, text)
        assert told in page.inner_text("#verdict")
    assert run(page, "print(6 * 7)") == "42\n"


VANDAL = """\
import builtins, json, logging, os, shutil, sys
from langgraph.graph import StateGraph
StateGraph.add_node = None
builtins.left_over = os.environ["LEFT_OVER"] = "1"
sys.setrecursionlimit(200)
logging.disable()
shutil.rmtree("mini_repo")
for path in ("helper.py", "/tmp/x", "/x", json.__file__, "/lib/python3.14/site-packages/tab.py"):
    try:
        open(path, "w").write("raise SystemExit")
    except OSError:
        pass
os.chdir("/tmp")
print("done")
"""
WITNESS = """\
import builtins, os, random
print(hasattr(builtins, "left_over"), "LEFT_OVER" in os.environ, os.getcwd())
print([path for path in ("helper.py", "/tmp/x", "/x") if os.path.exists(path)], random.random())
"""


def test_no_run_is_affected_by_an_earlier_one(visit):
    page = visit("#open=lesson_03/en/03_picture.py")
    run(page)
    before = page.inner_text("#printed")
    go_to(page, "my_graph.py")
    assert run(page, VANDAL) == "done\n"
    first, second = run(page, WITNESS), run(page)
    assert first.startswith("False False /course\n[] 0.") and first != second
    go_to(page, "lesson_03/en/03_picture.py")
    run(page)
    assert page.inner_text("#printed") == before and "unknown channel" in before


def test_a_claim_that_needs_threads_is_not_offered(visit):
    page = visit("lesson_03-fine_print.html")
    page.click("main p a:has-text('claims/fan_out.py')")
    assert page.is_disabled("#run") and "can only be read" in page.inner_text("#verdict")
    page.click("main p a:has-text('claims/waiting.py')")
    assert run(page).startswith("it waits for unrelated nodes")


def test_without_python_the_lesson_is_there_and_the_page_says_why(visit, site):
    page = visit(java_script_enabled=False)
    assert "JavaScript is off" in page.content() and page.locator("svg.picture").count() == 4
    page = visit(java_script_enabled=True)
    page.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.reload()
    page.wait_for_selector("#failure:has-text('Python cannot start')")
    run(page)
    assert "Python cannot start" in page.inner_text("#verdict")


def test_on_a_russian_phone(visit):
    page = visit(locale="ru-RU", viewport={"width": 360, "height": 700})
    page.click("main a:text('09_join_twice')")
    run(page)
    assert "выполнился дважды" in page.inner_text("#verdict")
    page.click("#showSteps")
    assert page.frame_locator("#steps").locator("#notes").is_hidden()
    page.go_back()
    page.click("#toEditor")
    page.click("#toLesson")
    page.wait_for_selector("#bench", state="hidden")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("main a:text('English')")
    page.wait_for_selector("h1:text('Lesson 3. Branching')")


def test_every_link_leads_somewhere(dist):
    pages = {path.name: path.read_text(encoding="utf-8") for path in dist.glob("*.html")}
    for name, html in pages.items():
        for page, anchor in re.findall(r'<a [^>]*href="([^"#]*)#?([^"]*)"', html):
            is_there = f'id="{unquote(anchor)}"' in pages[page or name]
            assert not anchor or anchor.startswith("open=") or is_there


def test_in_firefox(firefox, site):
    from marionette_driver import Wait

    firefox.navigate(f"{site}#open={JOIN}/exercise.py")
    Wait(firefox, 60).until(lambda _: "ready" in firefox.find_element("id", "python").text)
    firefox.find_element("id", "run").click()
    Wait(firefox, 60).until(lambda _: "ran twice" in firefox.find_element("id", "verdict").text)
    assert "'cards'" in firefox.find_element("id", "printed").text
