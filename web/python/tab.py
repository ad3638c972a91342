"""What the page asks of Python: run a file, or grade it. Requests and replies are JSON.

The page puts Python's memory back after each request, so each is as good as a new process.
"""

import atexit
import gc
import json
import os
import random
import sys
import traceback
from pathlib import Path
from typing import Any

gc.disable()  # nothing that is imported is garbage

import one_thread  # noqa: E402
from lessonkit import words  # noqa: E402
from lessonkit.course import Course  # noqa: E402
from lessonkit.errors import Problem  # noqa: E402
from lessonkit.grade import grader, job, report  # noqa: E402
from lessonkit.grade.exercise import Exercise  # noqa: E402
from lessonkit.grade.marks import Marker  # noqa: E402
from lessonkit.grade.submissions import one_file  # noqa: E402
from lessonkit.record.document import Place  # noqa: E402
from lessonkit.report import page, phrases  # noqa: E402
from lessonkit.report.assemble import Explanation  # noqa: E402
from lessonkit.run import child, script, server  # noqa: E402
from lessonkit.run.runner import Job, Result, reported  # noqa: E402

COURSE, SCRATCH = Course(Path("/course")), Path("/tmp")


def prepare() -> None:
    """Do once what every request would otherwise do."""
    one_thread.install()
    import ormsgpack  # noqa: F401  A binary module must be loaded before the memory is saved.

    page.render(Explanation(job.prepare().records))
    child.load("record.job.main")
    for language in words.LANGUAGES:
        words.catalogue(language)
    os.chdir(COURSE.root)
    sys.excepthook = short_traceback
    gc.freeze()
    gc.enable()


def short_traceback(_: object, error: BaseException, __: object) -> None:
    """Leave out the libraries' frames, which the reader cannot open here."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [frame for frame in told.stack if frame.filename.startswith(str(COURSE.root))]
    print(*told.format(), sep="", end="", file=sys.stderr)


def answer(request: str) -> str:
    asked = json.loads(request)
    random.seed()
    words.choose(asked["language"])
    file = COURSE.root / asked["path"]
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(asked["text"], encoding="utf-8")
    try:
        return json.dumps({"run": run, "grade": grade}[asked["action"]](file))
    except Problem as problem:
        return json.dumps({"problem": str(problem)})


def run(file: Path) -> dict[str, Any]:
    status = 0
    try:
        child.run(Job("record.job.main", {"path": str(file), "args": []}).request(SCRATCH))
    except SystemExit as stop:
        status = script.exit_status(stop)
    atexit._run_exitfuncs()
    server.flush(sys.stdout, sys.__stdout__)
    os.chdir(COURSE.root)
    result = Explanation(reported(SCRATCH), str(file), status)
    ending = result.document["ending"]
    crash = ending and ending["crash"]
    notes = [_note(file, crash["place"], "error", phrases.error(crash))] if crash else []
    history = result.history
    for found in result.findings():
        title = found["what"]
        if len(history.top_runs) > 1:
            number = history.run_number(history.runs[found["run"]])
            title = words.say("Run {n}: {what}", n=number, what=title)
        notes.append(
            _note(file, found["place"], "warning", title, f"{found['why']} {found['fix']}")
        )
    return {"status": status, "notes": notes, "page": page.render(result)}


def grade(file: Path) -> dict[str, Any]:
    exercise, submission = Exercise(COURSE, file.parent), one_file(file)
    records: list[Any] = []
    asked = grader.request(exercise, submission)
    job.examine(SCRATCH / "course", lambda *more: records.extend(more), **asked)
    os.chdir(COURSE.root)
    result = Marker(exercise, submission, Result(0, "", "", records), {}).grade()
    miss, explanation = result.first, result.explanation
    heading, rows = report.advice(result) if miss else (report.verdict(result), [])
    html = ""
    if miss and miss.run and miss.kind != "gap" and explanation:
        html = page.render(explanation, [explanation.history.numbers[miss.run]])
    return {
        "passed": result.passed,
        "heading": heading,
        "rows": rows,
        "learnt": exercise.learnt() if result.passed else "",
        "marks": [(mark.status, report.SIGNS[mark.status][0], mark.title) for mark in result.marks],
        "score": report.verdict(result) if miss else "",
        "notes": [_note(file, miss.place, "error", miss.hint)] if miss else [],
        "page": html,
    }


def _note(file: Path, place: Place | None, severity: str, title: str, more: str = "") -> Any:
    """Return something to say of the file, with the line for the editor to mark."""
    line = place["line"] if place and COURSE.root / place["file"] == file else None
    return {"line": line, "severity": severity, "title": title, "message": f"{title}\n{more}"}
