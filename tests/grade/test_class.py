"""A whole class, from what a course platform exports."""

import csv
import io
import json
import zipfile

import pytest

from lessonkit.errors import Problem
from lessonkit.grade import submissions as module
from lessonkit.grade.submissions import submissions
from support import ROOT, lesson

RIGHT = (ROOT / "lesson_03/drills/01_router/solution.py").read_bytes()
WRONG = RIGHT.replace(b"> state", b">= state")


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code]}).encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


CLASS = {
    "Ёлкина Аня.PY": b"\xef\xbb\xbf" + RIGHT.replace(b"\n", b"\r\n"),
    "Bob Ray_17_file/work/answer.py": WRONG,
    "Bob Ray_17_file/work/.ipynb_checkpoints/answer-checkpoint.py": RIGHT,
    "Cy/lesson_03/exercise.py": b"",
    "Cy/lesson_03/drills/01_router/exercise.py": RIGHT,
    "Cy/lesson_03/drills/01_router/checks.py": b"raise SystemExit",
    "Dee.ipynb": notebook(
        "%pip install x\n!ls\nfound = !ls",
        "%%bash\nrm x",
        RIGHT.decode(),
        "import absent",
        "await __import__('asyncio').sleep(0)",
    ),
    "Eve/a.py": RIGHT,
    "Eve/b.py": RIGHT,
    "Fay/essay.docx": b"",
    "Gus/": b"",
    "Hal.ipynb": b"not JSON",
    "Ida/mine.zip": zipped({"exercise.py": RIGHT}),
    "Jo.py": RIGHT.decode().encode("utf-16"),
    "Kit.py": b"import shutil; shutil.rmtree('mini_repo'); import os; os._exit(0)",
    "=1+1.py": WRONG,
    "007.pdf": b"",
    "__MACOSX/._Ёлкина Аня.PY": b"\0",
    ".DS_Store": b"",
    "index.html": b"",
}
MARKS = {
    "007": (0, "There is no answer"),
    "=1+1": (0, "Files: 3, limit: 3"),
    "Bob Ray_17_file": (0, "Files: 3, limit: 3"),
    "Cy": (1, ""),
    "Dee": (1, ""),
    "Eve": (0, "several files, and no one exercise.py: a.py and b.py"),
    "Fay": (0, "There is no answer"),
    "Gus": (0, "There is no answer"),
    "Hal": (0, "not a Jupyter notebook"),
    "Ida": (1, ""),
    "Jo": (0, "null bytes"),
    "Kit": (0, "ended the process"),
    "Ёлкина Аня": (1, ""),
}


def export(folder, files, as_zip):
    if as_zip:
        (folder / "export.zip").write_bytes(zipped(files))
        return folder / "export.zip"
    for name, content in files.items():
        path = folder / "export" / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content)
    return folder / "export"


def test_every_student_gets_a_row_and_names_stay_text(tmp_path):
    path = export(tmp_path, {f"Group 3/{name}": data for name, data in CLASS.items()}, True)
    result = lesson("grade", path, "--exercise", "router", "--csv", tmp_path / "marks.csv")
    assert result.returncode == 1
    assert "4 of 13 answers passed" in result.stdout and "Well done" not in result.stdout
    assert sorted(tmp_path.iterdir()) == [path, tmp_path / "marks.csv"]
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[:3] == ["student", "score", "out_of"] and header[3].startswith("Over the limit")
    assert [row[0] for row in rows] == ["'007", "'=1+1", *list(MARKS)[2:]]
    for row, (score, reason) in zip(rows, MARKS.values(), strict=True):
        assert row[1:4] == [str(score), "1", str(score)]
        assert reason in row[4] and bool(row[4]) != score


def test_a_folder_reads_as_a_zip_does(tmp_path):
    one, other = (submissions(export(tmp_path, CLASS, z), "01_router") for z in (True, False))
    assert [s.student for s in one] == list(MARKS)
    assert [(s.student, s.files, s.problem) for s in one] == [
        (s.student, s.files, s.problem) for s in other
    ]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["Ann/answer.py"], ["Ann"]),
        (["Ann/exercise.py", "Ann/notes.py"], ["Ann"]),
        (["a/b/Ann.py", "a/b/Bob.py"], ["Ann", "Bob"]),
        (["Ann.py", "Ann.pdf"], ["Ann"]),
        (["../../Ann.py", "/Bob.py", "Cy\\a.py"], ["Ann", "Bob", "Cy"]),
        (["Заи\u0306ка.py"], ["Зайка"]),
    ],
)
def test_who_the_students_are(tmp_path, names, students):
    found = submissions(export(tmp_path, dict.fromkeys(names, b"x"), True), "01_router")
    assert [(one.student, one.problem) for one in found] == [(name, "") for name in students]
    assert [path.name for path in tmp_path.iterdir()] == ["export.zip"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp866"])
def test_names_in_a_zip_that_does_not_say_its_encoding(tmp_path, encoding):
    name = "Аня".encode(encoding)
    path = export(tmp_path, {"X" * len(name) + ".py": b""}, True)
    path.write_bytes(path.read_bytes().replace(b"X" * len(name), name))
    assert [one.student for one in submissions(path, "")] == ["Аня"]


def test_what_is_too_large_or_damaged_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "FILE_LIMIT", 100)
    path = export(tmp_path, {"Ann.py": b"#" * 101, "Bob.py": b"", "Cy.zip": b"no"}, True)
    problems = [one.problem for one in submissions(path, "")]
    assert "is the limit" in problems[0] and not problems[1] and "not a zip" in problems[2]
    monkeypatch.setattr(module, "ZIP_LIMIT", 100)
    with pytest.raises(Problem, match="is the limit"):
        submissions(path, "")
