"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = (
    "A list edge waits for names, even one that will never run. defer waits only for nodes "
    "that are due."
)


def run(answer: ModuleType, count: int, limit: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke(
            {"root": root, "limit": limit}, {"recursion_limit": 20}
        )
    return result, seen.steps


def check_one_card(answer: ModuleType) -> None:
    """There is one card, after one branch or after both."""
    for count, limit in ((3, 2), (2, 5), (1, 0), (3, 3)):
        result, steps = run(answer, count, limit)
        assert any("measure" in step for step in steps) == (count <= limit), Hint(
            "The long branch should run only within the limit. Did the router change?",
            "The run was: {path}.",
            see="Joins and defer",
        )
        findings = [f"files: {count}"] + [f"bytes: {5 * count * (count + 1)}"] * (count <= limit)
        cards = result.get("cards", [])
        assert len(cards) == sum(step.count("make_card") for step in steps) == 1, Hint(
            "Which way of waiting looks at what is running, and not at names? Which edges does "
            "it need?",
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
