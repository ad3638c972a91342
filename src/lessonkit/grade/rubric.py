"""The ten rules by which an answer is graded, and which of them a crash breaks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lessonkit.grade import acceptance, requirements
from lessonkit.grade.evidence import CARD, COLLECT, SCAN, Evidence, Miss, Trial


@dataclass(frozen=True)
class Rule:
    name: str
    title: str
    section: str  # of the lesson
    judge: Callable[[Evidence], Iterator[Miss]]  # only its first Miss is taken
    traps: tuple[str, ...] = ()  # the diagnoses that can explain a miss


DROPPED = ("unknown-update-key", "mutation-lost")
RULES = (
    Rule(
        "requirement 1",
        "TypedDict state, with reducers on findings and cards",
        "State and steps",
        requirements.state,
        ("reducer-mutates",),
    ),
    Rule(
        "requirement 2",
        "collect_files returns a Command that fans out",
        "Command",
        requirements.collector,
        ("unknown-destination", "empty-fan-out", "command-plus-static-edge"),
    ),
    Rule(
        "requirement 3",
        "the summary takes two nodes in a row",
        "Joins and defer",
        requirements.summary,
        ("unknown-destination", *DROPPED),
    ),
    Rule(
        "requirement 4",
        "scan_file has its own schema, and measures its file",
        "Send",
        requirements.scan,
        ("send-payload-missing-key", *DROPPED),
    ),
    Rule(
        "requirement 5",
        "make_card gathers all findings once, by defer",
        "Joins and defer",
        requirements.card,
        ("join-runs-twice", "join-never-runs", "deferred-runs-early", *DROPPED),
    ),
    Rule(
        "check 1",
        "the drawing has the collector's three dotted arrows",
        "Drawing the graph",
        acceptance.drawn,
    ),
    Rule(
        "check 2",
        "mini_repo gives a finding per file, a summary, one card",
        "Send",
        acceptance.on_fixture,
    ),
    Rule(
        "check 3",
        "a folder with no Python files reaches the card",
        "Send",
        acceptance.on_nothing,
        ("empty-fan-out",),
    ),
    Rule(
        "check 4",
        "without the annotation, those arrows vanish",
        "Drawing the graph",
        acceptance.without_hint,
    ),
    Rule(
        "check 5",
        "without defer, the card is made twice",
        "Joins and defer",
        acceptance.without_defer,
    ),
)


def blame(trial: Trial) -> str:
    """Return the name of the rule that a crash breaks."""
    if trial.name == "without defer":
        return "check 5"
    if any(finding.kind == "concurrent-write" for finding in trial.findings):
        collided = {f.subject for f in trial.findings if f.kind == "concurrent-write"}
        return "requirement 1" if collided & {"findings", "cards"} else "requirement 4"
    # A node that calls sys.exit() is left unfinished, but so may be a failed node's siblings.
    failed = [task["node"] for task in trial.tasks() if task["status"] == "failed"]
    failed += [task["node"] for task in trial.tasks() if task["status"] == "unfinished"]
    if not failed:  # no node raised: a reducer did, or the graph never ended
        is_loop = trial.run and trial.run["status"] == "out of steps"
        return "requirement 5" if is_loop else "requirement 1"
    if not trial.files and failed[0] != CARD:
        return "requirement 2"
    numbers = {COLLECT: 2, SCAN: 4, CARD: 5}
    return f"requirement {numbers.get(failed[0], 3)}"
