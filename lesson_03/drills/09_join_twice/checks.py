"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = (
    'An edge means "run next", not "wait for". To wait for a longer branch, use defer=True or a '
    "list edge."
)


def run(answer: ModuleType, count: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke({"root": root}, {"recursion_limit": 20})
    return result, seen.steps


def check_one_card(answer: ModuleType) -> None:
    """make_card runs once, with the findings of both branches."""
    for count in (2, 3):
        result, steps = run(answer, count)
        findings = [f"files: {count}", f"bytes: {5 * count * (count + 1)}"]
        assert {"count_files", "measure", "report_size"} <= {
            node for step in steps for node in step
        }, Hint(
            "Both branches are needed. Which node or edge has gone?",
            "The run was: {path}.",
            see="Joins and defer",
        )
        cards = result.get("cards", [])
        assert len(cards) == sum(step.count("make_card") for step in steps) == 1, Hint(
            "The branches reach make_card in different steps. What makes a node wait for both?",
            "Runs of make_card: {runs}. Cards: {cards}. There should be one of each.",
            see="Joins and defer",
            runs=sum(step.count("make_card") for step in steps),
            cards=len(cards),
        )
        assert sorted(filter(None, cards[0].split(", "))) == sorted(findings), Hint(
            "When does make_card run: after every finding is written, or beside some of them?",
            "The result was {got}, and should be {right}.",
            see="Joins and defer",
            got=repr(cards[0]),
            right=repr(", ".join(findings)),
        )
