"""The lesson's five acceptance checks. Each yields the ways in which an answer misses it."""

from collections.abc import Iterator

from lessonkit.grade.evidence import (
    CARD,
    COLLECT,
    SCAN,
    WITHOUT_FILES,
    Evidence,
    Miss,
    Untried,
    times,
    written,
)
from lessonkit.words import count, listed


def _arrows(evidence: Evidence, drawing: str) -> set[str]:
    if drawing not in evidence.facts:
        raise Untried
    edges = evidence.facts[drawing]["edges"]
    return {target for source, target, dotted, _ in edges if source == COLLECT and dotted}


def drawn(evidence: Evidence) -> Iterator[Miss]:
    (trial,) = evidence.finished("mini_repo")
    if "drawing" not in evidence.facts:
        error = evidence.facts["undrawable"]
        happened = f"get_graph() raised {error['type']}: {error['message']}"
        yield Miss("The graph can be drawn.", happened, "Does it draw without your latest change?")
    arrows = _arrows(evidence, "drawing")
    first = [task["node"] for task in trial.summary()[:1]] or ["the summary"]
    if missing := [name for name in (SCAN, *first, CARD) if name not in arrows]:
        yield Miss(
            f"Dotted arrows from {COLLECT} to {SCAN}, the summary and {CARD}.",
            f"The drawing has no arrow to {listed(missing)}.",
            "Drawing does not call your function. How else can it learn where goto may lead?",
            evidence.place(COLLECT),
        )


def on_fixture(evidence: Evidence) -> Iterator[Miss]:
    (trial,) = evidence.finished("mini_repo")
    scans = [task for task in trial.tasks(SCAN) if written([task])]
    summarised, cards = written(trial.summary()), written(trial.tasks(), "cards")
    if len(scans) != len(trial.files) or not summarised or len(cards) != 1:
        yield Miss(
            f"Findings from {count(len(trial.files), 'scan')} and the summary, and one card.",
            f"Findings from {count(len(scans), 'scan')}, {len(summarised)} from the summary, "
            f"and {count(len(cards), 'card')}.",
            "Which step differs from what you planned? `lesson explain` shows them all.",
        )


def on_nothing(evidence: Evidence) -> Iterator[Miss]:
    for trial in evidence.finished(*WITHOUT_FILES):
        if not written(trial.tasks(CARD), "cards"):
            happened = f"{trial.on}, the run was: {trial.path()}, with no card."
            hint = "What starts the card when there is nothing to send?"
            yield Miss("The run ends with a card.", happened, hint, evidence.place(COLLECT))


def without_hint(evidence: Evidence) -> Iterator[Miss]:
    if not _arrows(evidence, "drawing"):
        raise Untried
    if left := _arrows(evidence, "bare_drawing"):
        yield Miss(
            "Without the annotation, no dotted arrow leaves the collector.",
            f"The arrows to {listed(sorted(left))} stayed.",
            "What draws them, if not the collector's own hint?",
        )


def without_defer(evidence: Evidence) -> Iterator[Miss]:
    _, trial = evidence.finished("mini_repo", "without defer")
    if (cards := len(trial.tasks(CARD))) != 2:
        yield Miss(
            f"Without defer, {CARD} runs twice.",
            f"It {times(cards)}: {trial.path()}.",
            "Do both branches lead to the card, each by its own edge, and in different steps?",
        )
