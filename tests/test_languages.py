"""All that a student reads on the main path exists in Russian too."""

import ast
import gettext
import io
import json
import re

import pytest

import catalogue
from lessonkit import words
from lessonkit.course import Course, docstring, translator
from lessonkit.grade.exercise import Exercise
from support import ROOT, lesson

COURSE = Course(ROOT)


def fields(text):
    return set(re.findall(r"\{[^{}]*\}", text))


def test_every_message_has_a_translation_with_the_same_fields():
    russian, wrong = (
        gettext.GNUTranslations(io.BytesIO(catalogue.PO.with_suffix(".mo").read_bytes())),
        [],
    )
    russian.add_fallback(Missing())
    for sentence in catalogue.sentences():
        if isinstance(sentence, tuple):
            english, forms = sentence[1], [russian.ngettext(*sentence, n) for n in (1, 2, 5)]
        else:
            english, forms = sentence, [russian.gettext(sentence)]
        wrong += [sentence] * any(not form or fields(form) != fields(english) for form in forms)
    assert wrong == [], "translate these: see tests/catalogue.py"


class Missing(gettext.NullTranslations):
    def gettext(self, *_):
        return ""

    ngettext = gettext


@pytest.mark.maintain
def test_the_compiled_catalogue_is_the_written_one():
    _, po, mo = catalogue.updated()
    compiled = catalogue.PO.with_suffix(".mo").read_bytes()

    def entries(data):  # without the header, which names the version of Babel
        return {k: v for k, v in gettext.GNUTranslations(io.BytesIO(data))._catalog.items() if k}

    assert entries(compiled) == entries(mo)
    assert catalogue.PO.read_bytes().partition(b"\n\nmsgid")[2] == po.partition(b"\n\nmsgid")[2]


def test_russian_has_three_plural_forms():
    with words.speaking("ru"):
        forms = [words.say_n("{n} trap found", "{n} traps found", n) for n in (21, 3, 11, 1001)]
    assert forms == [
        "Найдена 21 ловушка",
        "Найдены 3 ловушки",
        "Найдено 11 ловушек",
        "Найдена 1\xa0001 ловушка",
    ]


def sentences_of(checks):
    """Return the titles, hints, folders' names and LEARNT of a checks.py."""
    tree = ast.parse(checks.read_bytes())
    functions = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Module)
    ]
    helpers = {
        ast.get_docstring(f, clean=False)
        for f in functions
        if not getattr(f, "name", "").startswith("check_")
    }
    strings = {
        n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and type(n.value) is str
    }
    sections = {
        n.value.value for n in ast.walk(tree) if isinstance(n, ast.keyword) and n.arg == "see"
    }
    looks_it = re.compile(r"(?!.*\n)(.* .* .*[.?}]|(requirement|check) \d: .*|an? .*folder.*)")
    return {text for text in strings - helpers if looks_it.fullmatch(text)} | sections


def untranslated(folder, sentences):
    with words.speaking("ru"):
        translate = translator(folder)
        return [
            s
            for s in sorted(sentences)
            if s not in ("Send", "Command")
            and (translate(s) == s or fields(translate(s)) != fields(s))
        ]


LESSON_3 = [folder for folder in COURSE.exercises() if folder.is_relative_to(ROOT / "lesson_03")]


@pytest.mark.parametrize("folder", LESSON_3, ids=lambda folder: folder.name)
def test_an_exercise_carries_the_russian_of_its_checks(folder):
    assert len(sentences := sentences_of(folder / "checks.py")) > 3
    assert untranslated(folder, sentences) == []


@pytest.mark.maintain  # students edit the starters
@pytest.mark.parametrize("folder", LESSON_3, ids=lambda folder: folder.name)
def test_a_starter_carries_the_russian_of_its_task(folder):
    gaps = re.findall(
        r'NotImplementedError\(\s*"(.*)"', (folder / "exercise.py").read_text("utf-8")
    )
    assert untranslated(folder, [*Exercise(COURSE, folder).task(), *gaps]) == []


def test_the_examples_questions_are_translated():
    scripts = [path for path in COURSE.examples() if path.is_relative_to(ROOT / "lesson_03")]
    assert (
        untranslated(ROOT / "lesson_03", [docstring(s).partition("\n")[0] for s in scripts]) == []
    )


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LESSON_LANG": "en"}, "en"),
        ({"LANG": "C", "LESSON_LANG": "ru"}, "ru"),
    ],
)
def test_the_default_is_the_systems_language(monkeypatch, variables, language):
    for name in ("LESSON_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert words.default_language() == language


def test_the_option_goes_before_or_after_the_command_and_help_is_translated():
    assert "Как " in lesson("--lang", "ru").stdout
    for args in (["--lang", "ru", "run", "--help"], ["run", "--help", "--lang", "ru"]):
        assert lesson(*args).stdout.startswith("Использование: lesson run")
    assert "Команды:" in lesson("--help", LESSON_LANG="ru").stdout


def test_in_russian_the_words_change_and_the_keys_do_not():
    document = json.loads(lesson("explain", "5", "--json", "--run", "1", "--lang", "ru").stdout)
    (finding,) = document["findings"]
    assert (finding["kind"], finding["file"]) == ("join-runs-twice", "lesson_03/05_defer.py")
    assert finding["message"].startswith("make_card выполнился дважды, на шагах 3 и 4")
    assert document["stdout"].startswith("1. отдельные рёбра")
