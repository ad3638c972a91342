"""A finding, the kinds there are, and the words that the rules share."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass

from lessonkit.probe.records import Place
from lessonkit.trace import title

# Each kind, and the heading in the lesson under which it is taught.
SECTIONS = {
    "route-not-in-path-map": "Conditional edges",
    "router-sees-partial-state": "Conditional edges",
    "recursion-limit": "Conditional edges",
    "command-plus-static-edge": "One way out of each node",
    "router-plus-static-edge": "One way out of each node",
    "parent-command-drops-updates": "Command",
    "unknown-destination": "Drawing the graph",
    "edge-missing-from-drawing": "Drawing the graph",
    "empty-fan-out": "Send",
    "send-payload-missing-key": "Send",
    "join-runs-twice": "Joins and defer",
    "join-never-runs": "Joins and defer",
    "deferred-runs-early": "Joins and defer",
    "concurrent-write": "State and steps",
    "unknown-update-key": "State and steps",
    "reducer-echo": "State and steps",
    "reducer-mutates": "State and steps",
    "mutation-lost": "State and steps",
}


@dataclass(frozen=True)
class Finding:
    kind: str
    node: str
    task: int  # the task to pin it to
    place: Place
    what: str
    why: str
    fix: str
    subject: str = ""  # tells apart findings of one kind on one line

    @property
    def section(self) -> str:
        return SECTIONS[self.kind]

    @property
    def identity(self) -> tuple[object, ...]:
        return self.kind, self.node, self.place["file"], self.place["line"], self.subject


def literal(node: str) -> str:
    """Return a node's name as it is written in code."""
    return title(node) if title(node) != node else f'"{node}"'


def router_name(name: str, node: str) -> str:
    is_anonymous = name in ("<lambda>", "RunnableCallable", "RunnableLambda", "partial")
    return f"the router after {title(node)}" if is_anonymous else f"the router {name}"


def sentence(text: str) -> str:
    """Start a sentence with a capital, unless it starts with one of the script's names."""
    return "T" + text[1:] if text.startswith("the ") else text


def closest(name: str, known: Iterable[str]) -> str | None:
    by_lower = {candidate.lower(): candidate for candidate in known}
    return next((by_lower[m] for m in difflib.get_close_matches(name.lower(), by_lower, 1)), None)
