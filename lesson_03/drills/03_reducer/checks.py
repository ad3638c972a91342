"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from langgraph.errors import InvalidUpdateError

from lessonkit import Hint, explain, make_folder

LEARNT = (
    "Nodes of one step can share a key only if it has a reducer, which says how to combine their "
    "writes."
)


def run(answer: ModuleType, count: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke({"root": root}, {"recursion_limit": 20})
    return result, seen.steps


def check_both_lines(answer: ModuleType) -> None:
    """Both scans run in one step, and the report holds both lines."""
    for count in (2, 3):
        try:
            result, steps = run(answer, count)
        except InvalidUpdateError:
            hint = Hint(
                "When a second node writes report, what tells LangGraph to keep both values?",
                "The run crashed with InvalidUpdateError.",
                see="State and steps",
            )
            raise AssertionError(hint) from None
        assert steps[1:2] == [["deep_scan", "quick_scan"]], Hint(
            "The two scans may run together. What must the key have, for that to work?",
            "The run was: {path}.",
            see="Conditional edges",
        )
        lines = [f"bytes: {5 * count * (count + 1)}", f"files: {count}"]
        assert sorted(result.get("report", ())) == lines, Hint(
            "A reducer gets the old value and the new one. Does its result hold both, each once?",
            "The result was {got}, and should be {right}.",
            see="State and steps",
            got=result.get("report"),
            right=lines,
        )
