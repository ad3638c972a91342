"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = (
    "A Send starts a copy of a node. The copy sees its payload and nothing else, and a reducer "
    "gathers what the copies write."
)


def run(answer: ModuleType, count: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke({"root": root}, {"recursion_limit": 20})
    return result, seen.steps


def check_copies(answer: ModuleType) -> None:
    """A copy of scan_file measures each file."""
    for count in (2, 1, 5):
        result, steps = run(answer, count)
        copies = steps[1].count("scan_file") if steps[1:] else 0
        assert copies == count, Hint(
            "Is there one flat list, with a Send to scan_file for each file?",
            "Files: {count}. Copies of scan_file in step 2: {copies}.",
            see="Send",
            count=count,
            copies=copies,
        )
        findings = [f"m{n}.py: {10 * n}" for n in range(1, count + 1)]
        assert sorted(result["findings"]) == findings, Hint(
            "Does each payload name a file of its own, and the root from the state?",
            "The result was {got}, and should be {right}.",
            see="Send",
            got=result["findings"],
            right=findings,
        )
