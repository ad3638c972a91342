"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = "A router reads the state and returns a node's name. It changes nothing itself."


def run(answer: ModuleType, count: int, limit: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke(
            {"root": root, "limit": limit}, {"recursion_limit": 20}
        )
    return result, seen.steps


def check_fork(answer: ModuleType) -> None:
    """Over the limit only quick_scan runs, and otherwise only deep_scan."""
    for count, limit in ((2, 5), (3, 2), (3, 3), (1, 0)):
        result, steps = run(answer, count, limit)
        scan = "quick_scan" if count > limit else "deep_scan"
        assert steps == [["collect_files"], [scan]], Hint(
            "Which two values of the state must the router compare? What if they are equal?",
            "Files: {count}, limit: {limit}. The run was: {path}. Only {scan} should follow "
            "collect_files.",
            see="Conditional edges",
            count=count,
            limit=limit,
            scan=scan,
        )
        report = f"files: {count}" if count > limit else f"bytes: {5 * count * (count + 1)}"
        assert result.get("report") == report, Hint(
            "Did you change what a node computes? It must work on any folder.",
            "The result was {got}, and should be {right}.",
            see="Conditional edges",
            got=repr(result.get("report")),
            right=repr(report),
        )
