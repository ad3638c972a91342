"""Arguments in, views out. Each command imports what it needs, so that start-up stays short."""

import gc
import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

import click

from lessonkit.course import Course, lessons_in, shown
from lessonkit.errors import Problem
from lessonkit.views import terminal
from lessonkit.views.terminal import paint, show
from lessonkit.words import listed


def interpreter(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    folders = os.pathsep.join(str(Path(name, folder)) for folder in ("bin", "Scripts"))
    found = shutil.which("python", path=folders) if Path(name).is_dir() else shutil.which(name)
    if not found:
        raise Problem(f"--python: {name} is neither an interpreter nor a virtual environment.")
    return os.path.abspath(found)  # not resolved: a virtual environment's python is a link


def time_limit(seconds: int) -> Callable:
    return click.option(
        "--timeout",
        type=click.FloatRange(0, 86_400, min_open=True),
        default=seconds,
        metavar="SECONDS",
        help=f"Stop a script after this long (default: {seconds}).",
    )


python_option = click.option(
    "--python", metavar="P", callback=interpreter, help="Use this interpreter or environment."
)
watch_option = click.option("--watch", is_flag=True, help="Do it again on each save.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print data instead of text.")


class PassesArguments(click.Command):
    """A command that hands whatever follows `--` to the script."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:cut])
        ctx.params["script_args"] = args[cut + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- ARGS]"]


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lessonkit")
@click.pass_context
def lesson(context: click.Context) -> None:
    """A runnable lesson on branching in LangGraph.

    With no command, list the examples. An EXAMPLE is a number (4), a name (send) or a path.
    """
    if not context.invoked_subcommand:
        from lessonkit.views import contents

        show(contents.examples(Course.find(), terminal.width()))


@lesson.command(cls=PassesArguments)
@click.argument("examples", nargs=-1, metavar="[EXAMPLE]...")
def run(examples: tuple[str, ...], script_args: list[str]) -> int:
    """Run examples (default: the lesson's own, without the extras)."""
    from lessonkit.runner import Job, interrupted, run_attached
    from lessonkit.views import contents

    course = Course.find()
    scripts = [course.resolve(name) for name in examples] or course.main_examples()
    failed = False
    for script in scripts:
        if len(scripts) > 1:
            show(contents.heading(script, terminal.width(), first=script == scripts[0]))
        exit_code, _ = run_attached(Job.script(script, script_args))
        if interrupted.is_set():
            raise KeyboardInterrupt
        if exit_code:
            failed = True
            show([paint(f"{shown(script)} ended with exit status {exit_code}.", "bad")], aside=True)
    return int(failed)


@lesson.command()
@click.argument("examples", nargs=-1, metavar="[EXAMPLE]...")
@click.option("--update", is_flag=True, help="Rewrite the stale blocks.")
@watch_option
@python_option
@time_limit(20)
def check(
    examples: tuple[str, ...], update: bool, watch: bool, python: str | None, timeout: float
) -> int:
    """Compare the text with what the scripts do."""
    from lessonkit.runner import Runner

    course = Course.find()
    chosen = course.resolve_scripts(examples)
    if update and course.bundled:
        raise Problem("the installed course is never changed. Get your own copy: lesson init DIR")
    with Runner(course.root, python, time_limit=timeout) as runner:
        from lessonkit import check as checker
        from lessonkit.text import Text
        from lessonkit.views import check as view
        from lessonkit.views import github

        passed = False

        def once(saved: set[Path]) -> int:
            nonlocal passed
            # While all else is well, a saved script is all that needs a new verdict.
            narrow = passed and saved and saved <= set(chosen or course.scripts())
            text = Text.read(course)
            only = sorted(saved) if narrow else chosen
            report = checker.check(text, runner, only, pins_bind=python is None)
            if update:
                checker.update(text, report)
            show([*view.report(report, terminal.width()), *github.annotations(report.mismatches)])
            passed = report.passed
            return int(not passed)

        if not watch:
            return once(set())
        trees = [*lessons_in(course.root), course.root / "mini_repo", course.root / "docs"]
        folders = [course.root, *(folder for tree in trees for folder in tree.glob("**/"))]
        on_each_save(once, folders, lambda path: path.suffix in (".py", ".md", ".txt"))


@lesson.command(cls=PassesArguments)
@click.argument("example")
@click.option("--run", "numbers", type=int, multiple=True, metavar="N", help="Show only run N.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write a page that steps through the run.",
)
@json_option
@watch_option
@python_option
def explain(
    example: str,
    numbers: list[int],
    html: Path | None,
    as_json: bool,
    watch: bool,
    python: str | None,
    script_args: list[str],
) -> int:
    """Show a script's graph runs step by step, and name their traps."""
    import importlib
    import tempfile

    from lessonkit.runner import Job, interrupted, run_attached

    script = Course.find().resolve(example)
    if html and html.suffix.lower() not in (".html", ".htm") and html.is_file():
        raise Problem(f"--html would overwrite {html}. Name a file that ends in .html.")
    if html and not html.parent.is_dir():
        raise Problem(f"--html: there is no folder {html.parent}.")

    def once(_: set[Path]) -> int:
        job = Job("traced", {"path": str(script), "args": script_args})
        with tempfile.TemporaryFile() as captured:
            exit_code, records = run_attached(
                job,
                python,
                stdout=captured if as_json else None,
                meanwhile=lambda: importlib.import_module("lessonkit.views.timeline"),
            )
            captured.seek(0)
            stdout = captured.read()
        from lessonkit.explain import Explanation
        from lessonkit.views import data, page, timeline

        result = Explanation.of(script, exit_code, records)
        if as_json:
            terminal.show_json(data.explanation(result, numbers, stdout))
        else:
            show(timeline.Timeline(result, terminal.width()).report(numbers))
        if html:
            html.write_text(page.render(result, numbers), encoding="utf-8")
            show([paint(f"Wrote {html}")], aside=True)
        if interrupted.is_set():
            raise KeyboardInterrupt
        return int(bool(exit_code or result.findings_in([r for _, r in result.runs(numbers)])))

    if not watch:
        return once(set())
    on_each_save(once, [script.parent], lambda path: path.suffix == ".py" or path == script)


@lesson.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(path_type=Path))
@json_option
@watch_option
@time_limit(10)
def grade(files: tuple[Path, ...], as_json: bool, watch: bool, timeout: float) -> int:
    """Grade answers to the exercise (default: lesson_03/exercise.py).

    A folder stands for the .py files in it. Grading runs each file with your own rights.
    """
    from lessonkit.runner import Runner

    course = Course.find()
    answers = []
    for path in files or [course.exercise()]:
        found = sorted(path.glob("*.py")) if path.is_dir() else [path] * path.is_file()
        if not found:
            raise Problem(f"there is no answer at {path}. Name a .py file, or a folder of them.")
        answers += found
    with Runner(course.root, time_limit=timeout) as runner:
        from lessonkit import grade as grader
        from lessonkit.views import grade as view

        def once(_: set[Path]) -> int:
            grades = grader.grade(answers, course.fixture(), runner)
            if as_json:
                terminal.show_json(view.document(grades))
            elif len(grades) == 1:
                show(view.checklist(grades[0], terminal.width()))
            else:
                show(view.table(grades, terminal.width()))
            if course.bundled and not files:
                show(["This is the installed copy. Get one to edit: lesson init DIR"], aside=True)
            return int(not all(result.passed for result in grades))

        if not watch:
            return once(set())
        watched = {answer.resolve() for answer in answers}
        on_each_save(once, [answer.parent for answer in watched], watched.__contains__)


@lesson.command()
@click.argument("specs", nargs=-1, metavar="[SPEC]...")
@click.option("--only", multiple=True, metavar="EXAMPLE", help="Check only this. May be repeated.")
@json_option
def versions(specs: tuple[str, ...], only: tuple[str, ...], as_json: bool) -> int:
    """Check the lesson against other langgraph releases.

    A SPEC is a version, latest, or a range such as ">=1.3". The default is the pin and the latest.
    """
    from lessonkit.text import Text
    from lessonkit.versions import compare
    from lessonkit.views import github
    from lessonkit.views import versions as view

    course = Course.find()
    outcomes = compare(
        Text.read(course),
        specs,
        course.resolve_scripts(only),
        progress=lambda line: show([paint(line, "faint")], aside=True),
    )
    if as_json:
        terminal.show_json(view.document(outcomes, course))
    else:
        notes = github.annotations(outcomes[-1].mismatches)
        show([*notes, *view.report(outcomes, course, terminal.width())])
    github.add_to_summary(view.markdown(outcomes, course))
    return int(any(outcome.verdict() != "same" for outcome in outcomes))


@lesson.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Copy the course into DIR, to read, edit and grade."""
    files = Course.from_package().copy_to(folder)
    show(
        [
            paint(f"Copied {files} files to {folder}."),
            "Read lesson_03/README.md in that folder, and try `lesson run 1` there.",
        ]
    )


def on_each_save(
    action: Callable[[set[Path]], int], folders: Iterable[Path], matters: Callable[[Path], bool]
) -> NoReturn:
    from lessonkit.watch import saves

    for saved in saves(folders, lambda path: not path.name.startswith(".") and matters(path)):
        if saved:
            names = listed(sorted(path.name for path in saved))
            show(["", paint(f"── {names} changed ──", "strong")], aside=True)
        try:
            action(saved)
        except (Problem, OSError) as problem:  # a file may be half saved: wait for the next save
            complain(problem)
        show([paint("Watching for saves. Ctrl-C stops.", "faint")], aside=True)
    raise KeyboardInterrupt


def complain(reason: object) -> None:
    show([paint(f"lesson: {reason}", "bad")], aside=True)


def main() -> NoReturn:
    gc.set_threshold(100_000)  # a long trace is many small objects, and none of them garbage
    terminal.use_utf8()
    for name in ("SIGTERM", "SIGHUP"):  # clean up as after Ctrl-C
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        sys.exit(lesson.main(prog_name="lesson", standalone_mode=False))
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        complain(f"{error.format_message()} See: lesson --help")
    except (Problem, OSError) as problem:
        complain(problem)
    except Exception as error:
        complain(f"this is a bug in lesson itself, please report it: {error!r}")
    sys.exit(2)
