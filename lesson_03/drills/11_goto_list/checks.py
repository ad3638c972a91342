"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = (
    "One flat goto list can hold Sends and names together. You are ready for the final exercise."
)


def run(answer: ModuleType, count: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke({"root": root}, {"recursion_limit": 20})
    return result, seen.steps


def check_update(answer: ModuleType) -> None:
    """collect_files saves the list of files."""
    updates = answer.build_graph().stream(
        {"root": make_folder({"a.py": ""})}, stream_mode="updates"
    )
    update = next(updates)["collect_files"]
    updates.close()
    assert update and "files" in update, Hint(
        "Which argument of Command holds the update? Is it a dict, like any node's update?",
        "collect_files did not write files.",
        see="Command",
        node="collect_files",
    )


def check_one_step(answer: ModuleType) -> None:
    """The copies and count_files run in one step."""
    for count in (2, 1, 5):
        result, steps = run(answer, count)
        copies = steps[1].count("scan_file") if steps[1:] else 0
        assert copies == count, Hint(
            "Is there one flat list, with a Send to scan_file for each file?",
            "Files: {count}. Copies of scan_file in step 2: {copies}.",
            see="Send",
            node="collect_files",
            count=count,
            copies=copies,
        )
        assert "count_files" in steps[1], Hint(
            "What else can a goto list hold, beside Sends?",
            "The run was: {path}.",
            see="Send",
            node="collect_files",
        )
        findings = [f"m{n}.py: {10 * n}" for n in range(1, count + 1)]
        findings.insert(0, f"files: {count}")
        assert sorted(result["findings"]) == findings, Hint(
            "Does each payload name a file of its own, and the root from the state?",
            "The result was {got}, and should be {right}.",
            see="Send",
            got=result["findings"],
            right=findings,
        )
