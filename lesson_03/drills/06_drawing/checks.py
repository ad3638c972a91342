"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType
from typing import Literal, get_origin, get_type_hints

from lessonkit import Hint, explain, make_folder

LEARNT = (
    "LangGraph draws a graph without calling your functions, so you declare where each may go. "
    "compile() then checks those names too."
)


def run(answer: ModuleType, count: int, limit: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke(
            {"root": root, "limit": limit}, {"recursion_limit": 20}
        )
    return result, seen.steps


def check_arrows(answer: ModuleType) -> None:
    """The drawing has a dotted arrow to each scan."""
    run(answer, 2, 5)  # so that there is a run to look at
    annotation = get_type_hints(answer.collect_files).get("return")
    assert get_origin(annotation) is not Literal, Hint(
        "A bare Literal is for a router. What does this function return, and where do the names "
        "go?",
        "collect_files is annotated as if it returned a name.",
        see="Drawing the graph",
        node="collect_files",
    )
    edges = answer.build_graph().get_graph().edges
    dotted = sorted(e.target for e in edges if e.source == "collect_files" and e.conditional)
    assert dotted == ["deep_scan", "quick_scan"], Hint(
        "Drawing does not call your function. How else can it learn where goto may lead?",
        "Dotted arrows from collect_files: {count}. There should be one to each scan.",
        see="Drawing the graph",
        node="collect_files",
        count=len(dotted),
    )


def check_fork(answer: ModuleType) -> None:
    """Over the limit only quick_scan runs, and otherwise only deep_scan."""
    for count, limit in ((2, 5), (3, 2), (3, 3), (1, 0)):
        result, steps = run(answer, count, limit)
        scan = "quick_scan" if count > limit else "deep_scan"
        assert steps == [["collect_files"], [scan]], Hint(
            "An ordinary edge is drawn, but it also always fires. What only declares a "
            "destination?",
            "Files: {count}, limit: {limit}. The run was: {path}. Only {scan} should follow "
            "collect_files.",
            see="Drawing the graph",
            count=count,
            limit=limit,
            scan=scan,
        )
        report = f"files: {count}" if count > limit else f"bytes: {5 * count * (count + 1)}"
        assert result.get("report") == report, Hint(
            "Did you change what a node computes? It must work on any folder.",
            "The result was {got}, and should be {right}.",
            see="Drawing the graph",
            got=repr(result.get("report")),
            right=repr(report),
        )
