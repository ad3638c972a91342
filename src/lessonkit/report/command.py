"""`lesson explain`."""

import importlib
import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lessonkit import terminal
from lessonkit.course import Course, replace_file, shown
from lessonkit.errors import Problem
from lessonkit.run.runner import Job, interrupted, run_attached
from lessonkit.terminal import paint, show
from lessonkit.watch import on_each_save
from lessonkit.words import say

OUR_PAGE = re.compile(rb"<title>lesson explain</title>")  # near the top of each page that we write


def target(name: str | None, module: str | None, given: str | None) -> dict[str, Any]:
    """Return what to run, as the arguments of record.job.main."""
    if bool(name) == bool(module):
        raise Problem(say("name one thing to explain: an example, a file, or -m MODULE."))
    file, colon, attribute = (name or "").rpartition(":")
    is_graph = bool(colon) and file.lower().endswith(".py") and not Path(name or "").is_file()
    if given is not None and not is_graph:
        raise Problem(say("--input needs a graph to give it to: FILE.py:NAME"))
    if module:
        return {"module": module}
    path = Course.find().resolve(file if is_graph else name or "")
    if path.suffix.lower() not in (".py", ".pyw", ".ipynb") and not _is_program(path):
        raise Problem(say("{file} is neither a Python file nor a notebook.", file=shown(path)))
    if path.suffix.lower() == ".ipynb":
        from lessonkit.run import notebook

        try:
            list(notebook.cells(path.read_bytes()))
        except ValueError:
            raise Problem(say("{file} cannot be read as a notebook.", file=shown(path))) from None
    found = {"path": name if name and Path(name).is_file() else str(path)}  # sys.argv[0], as typed
    if not is_graph:
        return found
    try:
        return found | {"name": attribute, "given": [] if given is None else [json.loads(given)]}
    except ValueError as error:
        raise Problem(
            say("--input is not JSON ({error}). Put double quotes round its keys.", error=error)
        ) from None


def _is_program(path: Path) -> bool:
    with path.open("rb") as file:
        return not path.suffix and bool(re.match(rb"#!.*python", file.readline(200)))


def _check_writable(html: Path) -> None:
    if not html.parent.is_dir():
        raise Problem(say("--html: there is no folder {folder}.", folder=html.parent))
    if html.exists() or html.is_symlink():
        is_ours = False
        if html.is_file() and not html.is_symlink():
            with html.open("rb") as file:
                is_ours = not (start := file.read(2_000)) or bool(OUR_PAGE.search(start))
        if not is_ours:
            raise Problem(
                say(
                    "--html would overwrite {file}, which is not a page that it wrote. Name "
                    "another file.",
                    file=html,
                )
            )


def explain(
    what: dict[str, Any],
    args: list[str],
    numbers: Sequence[int],
    html: Path | None,
    as_json: bool,
    watch: bool,
    python: str | None,
) -> int:
    script = Path(what["path"]).resolve() if "path" in what else None
    if html:
        _check_writable(html)

    def once(_: set[Path]) -> int:
        with tempfile.TemporaryFile() as captured:
            exit_code, records = run_attached(
                Job("record.job.main", what | {"args": args}),
                python,
                stdout=captured if as_json else None,
                meanwhile=lambda: importlib.import_module("lessonkit.report.timeline"),
            )
            captured.seek(0)
            stdout = captured.read()
        from lessonkit.report import assemble, timeline

        for refusal in (record["no_graph"] for record in records if "no_graph" in record):
            raise Problem(
                say(
                    "{file} has no graph named {name}, and no function of that name that builds "
                    "one with no arguments.",
                    file=shown(what["path"]),
                    name=refusal,
                )
            )
        result = assemble.Explanation(records, str(script or what["module"]), exit_code)
        if as_json:
            terminal.show_json(
                assemble.as_json(result, numbers, stdout, records)
                | {"notes": timeline.notes(result)}
            )
        else:
            show(timeline.Timeline(result, terminal.width()).report(numbers))
        if html:
            from lessonkit.report import page

            _check_writable(html)
            replace_file(html, page.render(result, numbers))
            show([paint(say("Wrote {file}", file=html))], aside=True)
        if interrupted.is_set():
            raise KeyboardInterrupt
        return int(bool(exit_code or result.findings(numbers)))

    if not watch:
        return once(set())
    on_each_save(
        once, [script.parent if script else Path.cwd()], lambda p: p.suffix == ".py" or p == script
    )
    return 0
