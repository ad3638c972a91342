"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = (
    "A Command holds an update and a goto, so one node can both do the work and choose what "
    "comes next."
)


def run(answer: ModuleType, count: int, limit: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke(
            {"root": root, "limit": limit}, {"recursion_limit": 20}
        )
    return result, seen.steps


def check_update(answer: ModuleType) -> None:
    """collect_files saves the list of files."""
    updates = answer.build_graph().stream(
        {"root": make_folder({"a.py": ""}), "limit": 1}, stream_mode="updates"
    )
    update = next(updates)["collect_files"]
    updates.close()
    assert update and "files" in update, Hint(
        "Which argument of Command holds the update? Is it a dict, like any node's update?",
        "collect_files did not write files.",
        see="Command",
        node="collect_files",
    )


def check_fork(answer: ModuleType) -> None:
    """Over the limit only quick_scan runs, and otherwise only deep_scan."""
    for count, limit in ((2, 5), (3, 2), (3, 3), (1, 0)):
        result, steps = run(answer, count, limit)
        scan = "quick_scan" if count > limit else "deep_scan"
        assert steps == [["collect_files"], [scan]], Hint(
            "Does goto name the right node? What if the count equals the limit?",
            "Files: {count}, limit: {limit}. The run was: {path}. Only {scan} should follow "
            "collect_files.",
            see="Command",
            node="collect_files",
            count=count,
            limit=limit,
            scan=scan,
        )
        report = f"files: {count}" if count > limit else f"bytes: {5 * count * (count + 1)}"
        assert result.get("report") == report, Hint(
            "Did you change what a node computes? It must work on any folder.",
            "The result was {got}, and should be {right}.",
            see="Command",
            got=repr(result.get("report")),
            right=repr(report),
        )


def check_no_router(answer: ModuleType) -> None:
    """The node chooses, with no router."""
    assert not answer.build_graph().builder.branches.get("collect_files"), Hint(
        "Which return value lets a node update the state and choose what runs next?",
        "A conditional edge leaves collect_files.",
        see="Command",
        node="collect_files",
    )
