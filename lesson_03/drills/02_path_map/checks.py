"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = (
    "A path map turns a router's answers into nodes. It must hold every answer, and END is a "
    "place to go like any other."
)


def run(answer: ModuleType, count: int) -> tuple[dict, list[list[str]], list[str]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return result, steps and traps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke({"root": root}, {"recursion_limit": 20})
    return result, seen.steps, [finding.kind for finding in seen.findings]


def check_with_files(answer: ModuleType) -> None:
    """With files, quick_scan runs."""
    for count in (1, 3):
        result, steps, _ = run(answer, count)
        assert steps == [["collect_files"], ["quick_scan"]], Hint(
            "Which argument of add_conditional_edges turns an answer into a node?",
            "The run was: {path}.",
            see="Conditional edges",
        )
        report = f"files: {count}"
        assert result.get("report") == report, Hint(
            "Did you change what a node computes? It must work on any folder.",
            "The result was {got}, and should be {right}.",
            see="Conditional edges",
            got=repr(result.get("report")),
            right=repr(report),
        )


def check_without_files(answer: ModuleType) -> None:
    """With no files, the run ends after collect_files."""
    _, steps, traps = run(answer, 0)
    assert steps == [["collect_files"]] and "unknown-destination" not in traps, Hint(
        "Where should False lead? What is that place called in langgraph.graph?",
        "The run was: {path}.",
        see="Conditional edges",
    )
