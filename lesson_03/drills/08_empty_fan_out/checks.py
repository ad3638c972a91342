"""The checks of this drill. The Russian of their sentences is in ../../ru.toml."""

from types import ModuleType

from lessonkit import Hint, explain, make_folder

LEARNT = (
    "An empty list of Sends starts nothing, so nothing after it runs either. Each fan-out needs "
    "a way round."
)


def run(answer: ModuleType, count: int) -> tuple[dict, list[list[str]]]:
    """Run the graph on `count` files, of 10, 20, 30... bytes. Return its result and its steps."""
    root = make_folder({f"m{n}.py": "total = 1\n" * n for n in range(1, count + 1)})
    with explain() as seen:
        result = answer.build_graph().invoke({"root": root}, {"recursion_limit": 20})
    return result, seen.steps


def check_one_card(answer: ModuleType) -> None:
    """There is one card, with files or without."""
    for count in (0, 1, 3):
        result, steps = run(answer, count)
        findings = [f"m{n}.py: {10 * n}" for n in range(1, count + 1)]
        cards = result.get("cards", [])
        assert len(cards) == sum(step.count("make_card") for step in steps) == 1, Hint(
            "What should the router return when the list is empty, and only then?",
            "Runs of make_card: {runs}. Cards: {cards}. There should be one of each.",
            see="Send",
            runs=sum(step.count("make_card") for step in steps),
            cards=len(cards),
        )
        assert sorted(filter(None, cards[0].split(", "))) == sorted(findings), Hint(
            "When does make_card run: after every finding is written, or beside some of them?",
            "The result was {got}, and should be {right}.",
            see="Send",
            got=repr(cards[0]),
            right=repr(", ".join(findings)),
        )
