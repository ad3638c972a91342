"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = "Adding a node does not run it. An edge does, one step after the node that it comes from."


def run(answer: ModuleType, count: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke({"root": root}, {"recursion_limit": 20})
    return result, seen.steps


def check_order(answer: ModuleType) -> None:
    """add_up_sizes runs after collect_files."""
    for count in (2, 3):
        result, steps = run(answer, count)
        assert steps == [["collect_files"], ["add_up_sizes"]], Hint(
            "What tells LangGraph which node comes next?",
            "The run was: {path}.",
            see="State and steps",
        )
        size = 5 * count * (count + 1)
        assert result.get("size") == size, Hint(
            "Did you change what a node computes? It must work on any folder.",
            "The result was {got}, and should be {right}.",
            see="State and steps",
            got=repr(result.get("size")),
            right=repr(size),
        )
