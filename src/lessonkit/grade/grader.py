"""Put answers through their checks, each in a process of its own."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lessonkit.grade.exercise import Exercise
from lessonkit.grade.submissions import Submission, one_file
from lessonkit.record import secrets
from lessonkit.run.runner import Job, Result, Runner, isolated_environment

if TYPE_CHECKING:
    from lessonkit.grade.marks import Grade

TIME_LIMIT = 10  # seconds for all the checks of one answer


def runner(root: Path, time_limit: float = TIME_LIMIT, *, watch: bool = False) -> Runner:
    """Return a runner whose jobs see none of the grader's keys and tokens."""
    hidden = secrets.secret_variables()
    environment = {k: value for k, value in isolated_environment().items() if k not in hidden}
    return Runner(
        root,
        time_limit=time_limit,
        environment=environment,
        preload="grade.job.prepare",
        spares=int(watch),
    )


def request(exercise: Exercise, submission: Submission) -> dict[str, Any]:
    return {
        "files": {name: content.decode("latin-1") for name, content in submission.files.items()},
        "checks": str(exercise.checks),
        "names": list(exercise.titles),
        "folder": str(exercise.folder),
        "root": str(exercise.course.root),
    }


class Grader:
    """`run` takes jobs, and yields each one's index and result as it ends."""

    def __init__(self, run: Callable[[Sequence[Job]], Any]) -> None:
        self._run = run
        self._models: dict[tuple[bytes, bytes], Result] = {}  # by the checks and the solution

    def grade(
        self,
        answers: Sequence[tuple[Exercise, Submission]],
        progress: Callable[[int], None] = lambda done: None,
    ) -> list["Grade"]:
        from lessonkit.grade import marks

        results = self._tried(answers, progress)
        return [
            marks.Marker(
                exercise, submission, results[n], self._model(exercise, submission, results[n])
            ).grade()
            if n in results
            else marks.ungraded(
                exercise, submission, marks.Miss(submission.problem, submission.problem)
            )
            for n, (exercise, submission) in enumerate(answers)
        ]

    def passes(self, exercises: Sequence[Exercise]) -> list[bool]:
        """Say only which exercises are solved. That needs no model answers and no hints."""
        from lessonkit.grade.marks import outcomes

        results = self._tried([(one, one_file(one.answer)) for one in exercises])
        met = {
            n: {name for name, o in outcomes(result).items() if o["result"] == "passed"}
            for n, result in results.items()
        }
        return [one.titles.keys() <= met.get(n, set()) for n, one in enumerate(exercises)]

    def _tried(
        self,
        answers: Sequence[tuple[Exercise, Submission]],
        progress: Callable[[int], None] = lambda done: None,
    ) -> dict[int, Result]:
        """Run the checks on each answer that could be read. Return the results by position."""
        tried = [n for n, (_, submission) in enumerate(answers) if not submission.problem]
        jobs = [Job("grade.job.main", request(*answers[n])) for n in tried]
        results: dict[int, Result] = {}
        for index, result in self._run(jobs):
            results[tried[index]] = result
            progress(len(results) + len(answers) - len(tried))
        return results

    def _model(self, exercise: Exercise, submission: Submission, result: Result) -> dict[str, Any]:
        """Try the model answer, to tell a check that is broken from one that was missed."""
        from lessonkit.grade.marks import outcomes

        missed = [
            o
            for name, o in outcomes(result).items()
            if name in exercise.titles and o["result"] != "passed"
        ]
        if not missed or not exercise.solution.is_file():
            return {}
        key = exercise.checks.read_bytes(), exercise.solution.read_bytes()
        if key[1] in submission.files.values():
            # It is the model answer. Only an error in a check's own lines can be told apart then.
            return {outcome["check"]: outcome for outcome in missed if outcome["result"] == "check"}
        if key not in self._models:
            job = Job("grade.job.main", request(exercise, one_file(exercise.solution)))
            ((_, self._models[key]),) = self._run([job])
        return outcomes(self._models[key])
