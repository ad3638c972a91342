"""The commands and their options. Each imports its feature when called, so start-up stays short."""

import gc
import os
import shutil
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import click

from lessonkit import terminal, words
from lessonkit.course import Course
from lessonkit.errors import Problem
from lessonkit.terminal import complain, paint, show
from lessonkit.words import later, say

# What click itself says to a student. It looks these up in our catalogue.
CLICK = (
    later("Usage:"),
    later("Options"),
    later("Commands"),
    later("Show this message and exit."),
    later("Show the version and exit."),
    later("No such command {name!r}."),
    later("No such option {name!r}."),
    later("Invalid value for {param_hint}: {message}"),
)


def interpreter(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    folders = os.pathsep.join(str(Path(name, folder)) for folder in ("bin", "Scripts"))
    found = shutil.which("python", path=folders) if Path(name).is_dir() else shutil.which(name)
    if not found:
        raise Problem(
            say("--python: {name} is neither an interpreter nor a virtual environment.", name=name)
        )
    return os.path.abspath(found)  # not resolved: a virtual environment's python is a link


def time_limit(seconds: int) -> Callable:
    return click.option(
        "--timeout",
        type=click.FloatRange(0, 86_400, min_open=True),
        default=seconds,
        metavar="SECONDS",
        help=later("Stop a script after this long."),
    )


def output_file(name: str, help: str) -> Callable:
    return click.option(
        name, type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help=help
    )


python_option = click.option(
    "--python",
    metavar="P",
    callback=interpreter,
    help=later("Use this interpreter or environment."),
)
watch_option = click.option("--watch", is_flag=True, help=later("Do it again on each save."))
json_option = click.option(
    "--json", "as_json", is_flag=True, help=later("Print data instead of text.")
)
language_option = click.option(
    "--lang",
    type=click.Choice(words.LANGUAGES),
    is_eager=True,
    expose_value=False,
    callback=lambda _context, _option, name: words.choose(name) if name else None,
    help=later("The language to speak. The default is LESSON_LANG, or the system's."),
)


class Command(click.Command):
    """A command whose help is translated when it is shown."""

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            option.is_eager = False  # so that it comes after --lang, wherever that stands
        return option

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        parts: list[Any] = [self, *self.get_params(ctx), *getattr(self, "commands", {}).values()]
        for part in parts:
            part.help = getattr(part, "help", None) and say(part.help)
        super().format_help(ctx, formatter)


class Group(Command, click.Group):
    command_class = Command


class PassesArguments(Command):
    """A command that hands whatever follows `--` to the script."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:cut])
        ctx.params["args"] = args[cut + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- ARGS]"]


@click.group(
    cls=Group,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=later(
        "A runnable lesson on branching in LangGraph.\n\n"
        "With no command, list the examples. Name one by its number (4), a word (send) or a path."
    ),
)
@language_option
@click.version_option(package_name="lessonkit")
@click.pass_context
def lesson(context: click.Context) -> None:
    if not context.invoked_subcommand:
        from lessonkit import contents

        show(contents.examples(Course.find(), terminal.width()))


@lesson.command(
    cls=PassesArguments, help=later("Run examples. With none named, all but the extras.")
)
@click.argument("names", nargs=-1, metavar="[EXAMPLE]...")
@language_option
def run(**options: Any) -> int:
    from lessonkit.run import command

    return command.run(**options)


@lesson.command(
    cls=PassesArguments,
    help=later(
        "Show a script's graph runs step by step, and name their traps.\n\n"
        "WHAT is an example, a .py file, a notebook, or FILE.py:NAME for one graph of a file."
    ),
)
@click.argument("name", required=False, metavar="[WHAT]")
@click.option("-m", "module", metavar="MODULE", help=later("Run a module, as python -m does."))
@click.option("--input", "given", metavar="JSON", help=later("Run the graph FILE.py:NAME on this."))
@click.option(
    "--run", "numbers", type=int, multiple=True, metavar="N", help=later("Show only run N.")
)
@output_file("--html", help=later("Also write a page that steps through the run."))
@json_option
@watch_option
@python_option
@language_option
def explain(name: str | None, module: str | None, given: str | None, **options: Any) -> int:
    from lessonkit.report import command

    return command.explain(command.target(name, module, given), **options)


@lesson.command(
    help=later("Do the drills, and then the final exercise, with a verdict on each save.")
)
@click.argument("name", required=False)
@json_option
@time_limit(10)
@language_option
def practice(**options: Any) -> int:
    from lessonkit.grade import command

    return command.practice(**options)


@lesson.command(
    help=later(
        "Grade answers to an exercise.\n\n"
        "An answer is a .py file or a notebook. A folder or a zip holds one for each student. "
        "Grading runs each with your own rights."
    )
)
@click.argument("paths", nargs=-1, metavar="[ANSWERS]...", type=click.Path(path_type=Path))
@click.option("--exercise", "name", metavar="NAME", help=later("The exercise that they answer."))
@output_file("--csv", help=later("Also write the marks, for a spreadsheet."))
@json_option
@watch_option
@time_limit(10)
@language_option
def grade(**options: Any) -> int:
    from lessonkit.grade import command

    return command.grade(**options)


@lesson.command(help=later("Compare the text with what the scripts do."))
@click.argument("names", nargs=-1, metavar="[EXAMPLE]...")
@click.option("--update", is_flag=True, help=later("Rewrite the stale blocks."))
@watch_option
@python_option
@time_limit(20)
def check(**options: Any) -> int:
    from lessonkit.check import command

    words.choose("en")
    return command.check(**options)


@lesson.command(
    help=later(
        "Check the lesson against other langgraph releases.\n\n"
        'A SPEC is a version, latest, or a range such as ">=1.3". The default is the pin and the '
        "latest."
    )
)
@click.argument("specs", nargs=-1, metavar="[SPEC]...")
@click.option(
    "--only", multiple=True, metavar="EXAMPLE", help=later("Check only this. May be repeated.")
)
@json_option
def versions(**options: Any) -> int:
    from lessonkit.versions import command

    words.choose("en")
    return command.versions(**options)


@lesson.command(help=later("Copy the course into DIR, to read, edit and grade."))
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@language_option
def init(folder: Path) -> None:
    files = Course.from_package().copy_to(folder)
    copied = words.say_n(
        "Copied {n} file to {folder}.", "Copied {n} files to {folder}.", files, folder=folder
    )
    show([paint(copied), say("Run `lesson` in that folder: it says where to start.")])


def main() -> NoReturn:
    gc.set_threshold(100_000)  # a long run is many small objects, and none of them garbage
    terminal.use_utf8()
    for module in (click.core, click.exceptions, click.formatting):
        vars(module)["_"] = say
    for name in ("SIGTERM", "SIGHUP"):  # clean up as after Ctrl-C
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        sys.exit(lesson.main(prog_name="lesson", standalone_mode=False))
    except click.Abort:
        sys.exit(130)
    except click.ClickException as error:
        complain(say("{error} See: lesson --help", error=error.format_message()))
    except (Problem, OSError) as problem:
        complain(problem)
    except Exception as error:
        complain(
            say("this is a bug in lesson itself, please report it: {error}", error=repr(error))
        )
    sys.exit(2)
