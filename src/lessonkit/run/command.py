"""`lesson run`."""

from lessonkit import contents, terminal
from lessonkit.course import Course, for_reader, original, shown
from lessonkit.run.runner import Job, interrupted, run_attached
from lessonkit.terminal import paint, show
from lessonkit.words import say


def run(names: tuple[str, ...], args: list[str]) -> int:
    course, width = Course.find(), terminal.width()
    scripts = course.resolve_all(names) or [for_reader(path) for path in course.main_examples()]
    if len(scripts) == 1:
        statuses = [run_attached(Job.script(scripts[0], args))[0]]
    else:
        examples = course.examples()
        turns = [
            {
                "path": str(script),
                "heading": terminal.as_printed(contents.heading(script, width, first=not n)),
                "shares_import": original(script) in examples,
            }
            for n, script in enumerate(scripts)
        ]
        exit_code, statuses = run_attached(Job("run.turns.main", {"turns": turns, "args": args}))
        statuses += [exit_code or 1] * (len(statuses) < len(scripts))  # one ended the whole process
    if interrupted.is_set():
        raise KeyboardInterrupt
    for script, status in zip(scripts, statuses, strict=False):
        if status:
            line = say(
                "{script} ended with exit status {status}.", script=shown(script), status=status
            )
            show([paint(line, "bad")], aside=True)
    return int(any(statuses))
