"""The kinds of block. Each reads its marker, asks for a job, and makes its content from that."""

import os
import re
import shlex
import sys
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from lessonkit import words
from lessonkit.check import excerpts
from lessonkit.check.blocks import Block
from lessonkit.check.excerpts import Missing
from lessonkit.errors import Problem
from lessonkit.report import mermaid
from lessonkit.run.runner import Job, Result


@dataclass(frozen=True)
class Quote:
    """A block on a page, with its marker taken apart."""

    root: Path  # of the course
    page: Path
    block: Block
    script: Path | None
    arguments: tuple[str, ...]

    @property
    def kind(self) -> "Kind":
        return KINDS[self.block.kind]

    @property
    def language(self) -> str:
        return words.language_of(self.page)


def failure(result: Result) -> str:
    """Say what went wrong, as the end of a sentence about the job. Empty if nothing did."""
    if result.stopped == "time":
        return f"timed out: it was stopped at the limit of {result.limit:g} seconds"
    if result.stopped:
        return f"was stopped at the limit of {result.limit:g} MB of output"
    if result.exit_code and "EOFError: EOF when reading a line" in result.stderr:
        return "waits for input, but a checked script gets none"
    return f"crashed with exit status {result.exit_code}" if result.exit_code else ""


def portable(output: str, root: Path) -> str:
    """Make paths the same on every machine, and end the last line."""
    output = re.sub(
        re.escape(f"{root}{os.sep}") + r"(\S*)", lambda path: path[1].replace(os.sep, "/"), output
    )
    output = re.sub(r'(?m)(^|")(?:/|\w:\\)[^"\n]*[/\\](?=site-packages[/\\])', r"\1.../", output)
    return output if not output or output.endswith("\n") else output + "\n"


class Kind:
    verdict = "differs"  # what a stale block of this kind says of a release
    statuses: tuple[int, ...] = (0,)  # that its job may end with

    def read(self, source: str) -> tuple[str | None, list[str]]:
        """Return the script that a marker names, and what follows. May raise ValueError."""
        name, suffix, rest = source.partition(".py")
        return name + suffix, self.arguments(rest.strip())

    def arguments(self, rest: str) -> list[str]:
        if not all(map(str.isdecimal, rest.split())):
            raise ValueError("only numbers may follow the script's name")
        return rest.split()

    def key(self, quote: Quote) -> Hashable:
        """Blocks with the same key are made from one job."""
        return quote.block.kind, quote.script

    def job(self, quotes: list[Quote], time_limit: float) -> Job | None:
        return None

    def content(self, quote: Quote, group: list[Quote], result: Result) -> str:
        """Return what the block should hold. Raise Missing if it names what is not there."""
        raise NotImplementedError


class Output(Kind):
    def key(self, quote: Quote) -> Hashable:
        return "output", quote.script

    def job(self, quotes: list[Quote], time_limit: float) -> Job:
        return Job.script(Path(quotes[0].script or ""))

    def content(self, quote: Quote, group: list[Quote], result: Result) -> str:
        stdout = portable(result.stdout, quote.root)
        cases = excerpts.cases(stdout)
        for number in (n for n in quote.arguments if n not in cases):
            raise Missing(f"it prints no case {number}")
        return "".join(cases[number] for number in quote.arguments) or stdout


class Stderr(Output):
    verdict = "warns"

    def arguments(self, rest: str) -> list[str]:
        if rest:
            raise ValueError("nothing may follow the script's name")
        return []

    def content(self, quote: Quote, group: list[Quote], result: Result) -> str:
        return portable(result.stderr, quote.root)


class Code(Kind):
    def arguments(self, rest: str) -> list[str]:
        return rest.split()

    def content(self, quote: Quote, group: list[Quote], result: Result) -> str:
        return excerpts.definitions(Path(quote.script or "").read_bytes(), list(quote.arguments))


class Picture(Kind):
    def arguments(self, rest: str) -> list[str]:
        return [rest]

    def job(self, quotes: list[Quote], time_limit: float) -> Job:
        expressions = [quote.arguments[0] for quote in quotes]
        return Job(
            "check.job.pictures",
            {"path": str(quotes[0].script), "expressions": list(dict.fromkeys(expressions))},
        )

    def content(self, quote: Quote, group: list[Quote], result: Result) -> str:
        expressions = list(dict.fromkeys(one.arguments for one in group))
        drawing = result.records[expressions.index(quote.arguments)]
        if "error" in drawing:
            raise Missing(drawing["error"])
        return mermaid.picture(drawing)


class Explain(Kind):
    statuses = (0, 1)  # a timeline may be of a script that crashes

    def job(self, quotes: list[Quote], time_limit: float) -> Job:
        return Job("record.job.main", {"path": str(quotes[0].script), "args": []})

    def content(self, quote: Quote, group: list[Quote], result: Result) -> str:
        from lessonkit.report import timeline
        from lessonkit.report.assemble import Explanation

        try:
            with words.speaking(quote.language):
                explanation = Explanation(
                    result.records, str(quote.script), result.exit_code, quote.root
                )
                return timeline.as_block(explanation, list(map(int, quote.arguments)))
        except Problem as problem:
            raise Missing(str(problem)) from None


class Command(Kind):
    statuses = (0, 1)  # a command may report a finding

    def read(self, source: str) -> tuple[None, list[str]]:
        program, *arguments = shlex.split(source)
        if program != "lesson" or {"check", "init", "versions", "practice"} & set(arguments[:1]):
            raise ValueError("a block can only show lesson, or its run, explain and grade")
        return None, arguments

    def key(self, quote: Quote) -> Hashable:
        return quote.arguments, quote.language

    def job(self, quotes: list[Quote], time_limit: float) -> Job:
        name, rest = quotes[0].arguments[:1], quotes[0].arguments[1:]
        limit = ["--timeout", str(time_limit)] * (name == ("grade",))
        return Job(
            command=[
                sys.executable,
                "-m",
                "lessonkit",
                "--lang",
                quotes[0].language,
                *name,
                *limit,
                *rest,
            ]
        )

    def content(self, quote: Quote, group: list[Quote], result: Result) -> str:
        return f"$ {quote.block.source}\n{portable(result.stdout, quote.root)}"


class Illustration(Kind):
    """It holds anything, and its marker says why that cannot be checked."""

    def read(self, source: str) -> tuple[None, list[str]]:
        return None, []

    def content(self, quote: Quote, group: list[Quote], result: Result) -> str:
        return quote.block.content


KINDS: dict[str, Kind] = {
    "output": Output(),
    "stderr": Stderr(),
    "code": Code(),
    "picture": Picture(),
    "explain": Explain(),
    "command": Command(),
    "illustration": Illustration(),
}
