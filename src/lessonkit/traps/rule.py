"""What every kind of trap is made of: a case to examine, a rule, and what the rule found."""

import difflib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lessonkit.record.document import START, Call, Entry, Function, Place, Run, Task
from lessonkit.record.history import History, tasks_of, title
from lessonkit.record.preview import named, size
from lessonkit.words import later, say

# The lesson's headings.
STATE = later("State and steps")
ROUTERS = later("Conditional edges")
COMMAND = later("Command")
ONE_WAY_OUT = later("One way out of each node")
DRAWING = later("Drawing the graph")
SEND = later("Send")
JOINS = later("Joins and defer")

SETTINGS = ("config", "configurable", "thread_id", "recursion_limit")  # these go in the config


@dataclass(frozen=True)
class Found:
    node: str
    tasks: Sequence[Task]  # all that had a part in it. It is pinned to the last
    place: Place
    what: str
    why: str
    fix: str
    subject: str = ""  # tells apart findings of one kind on one line
    fix_place: Place | None = None  # the line to change, if that is another


class Case:
    """One run, with the views of it that several rules need."""

    def __init__(self, history: History, run: Run) -> None:
        self.history, self.run, self.graph = history, run, history.graph(run)
        self.nodes, self.keys = self.graph["nodes"], self.graph["keys"]
        self.tasks = list(tasks_of(run))

    @cached_property
    def distinct(self) -> list[Task]:
        """Return one finished task for each way in which a node was left, to judge a loop once."""
        found: dict[object, Task] = {}
        last: dict[str, object] = {}
        for task in self.tasks:
            way = task["hops"], task.get("goto"), task.get("routes")
            if task["status"] == "done" and last.get(task["node"]) != way:
                last[task["node"]] = way
                hops = frozenset(tuple(hop.values()) for hop in task["hops"])
                routes = [frozenset(route["targets"]) for route in task.get("routes", ())]
                goto = frozenset(task["goto"]) if "goto" in task else None
                found.setdefault((task["node"], hops, goto, *routes), task)
        return list(found.values())

    @cached_property
    def visits(self) -> dict[str, list[list[Task]]]:
        """Return each node's tasks so far: a list for each step in which it ran."""
        visits: dict[str, dict[int, list[Task]]] = {}
        for task in self.history.so_far(self.run):
            visits.setdefault(task["node"], {}).setdefault(self.step(task), []).append(task)
        return {node: list(by_step.values()) for node, by_step in visits.items()}

    @cached_property
    def odd_calls(self) -> list[tuple[Task, Call, Function]]:
        """Return the calls of nodes and routers that changed their input or missed a key."""
        found: list[tuple[Task, Call, Function]] = []
        for task in self.tasks:
            node = self.nodes[task["node"]]
            if "absent" in task or "mutations" in task:
                found.append((task, task, node))
            for route, router in zip(task.get("routes", ()), node["routers"], strict=False):
                if "absent" in route or "mutations" in route:
                    found.append((task, route, router))
        return found

    @cached_property
    def functions(self) -> list[Function]:
        return [one for node in self.nodes.values() for one in (node, *node["routers"])]

    @cached_property
    def keys_read(self) -> set[str]:
        """Return the keys that the graph's functions expect in the state, not in a Send."""
        sent = {name for function in self.functions for name in function["sends"]}
        return {key for one in self.functions if one["name"] not in sent for key in one["reads"]}

    @cached_property
    def dropped_input(self) -> list[Entry]:
        """Return the keys of the caller's input that were dropped, and that mattered."""
        start = self.run["input"]["tasks"][0] if self.run["input"] else None
        if (
            not start
            or "dropped" not in start
            or ("checkpoint" in self.run and self.run["checkpoint"]["paused_at"])
        ):
            return []
        dropped, outer = start["dropped"], self.history.run.get(self.run["parent"] or 0)
        if outer:  # a subgraph is handed all of its parent's keys, or a Send's
            task = self.history.tasks[self.run["parent"] or 0]
            handed = {*self.history.graph(outer)["keys"], *named(task.get("payload"))}
            dropped = [
                e
                for e in dropped
                if e["key"] not in handed or e["key"] in self.keys_read - self.keys.keys()
            ]
        written = {write["key"] for task in self.tasks for write in task["wrote"]}
        held = {key for key, change in self.run["state"].items() if size(change["value"]) != 0}
        unset = set(self.nodes[START]["input"]) - {w["key"] for w in start["wrote"]} - held
        is_short = not start["wrote"] or bool((unset - written) & self.keys_read)
        return [
            entry
            for entry in dropped
            if is_short
            or (entry["key"] in self.keys_read and entry["key"] not in written)
            or entry["key"] in SETTINGS
            or closest(entry["key"], unset, 0.8)
            or unset & named(entry["value"]).keys()
        ]

    def step(self, task: Task) -> int:
        return self.history.number(task)

    def line(self, task: Task, key: str, function: Function | None = None) -> Place:
        """Return the line on which a task's function sets a key or reads it, or else its first."""
        function = function or self.nodes[task["node"]]
        return function["assigns"].get(key) or function["reads"].get(key) or function["place"]

    def who(self, task: Task, function: Function) -> str:
        """Name a node or its router, as the subject of a sentence."""
        if function is self.nodes[task["node"]]:
            return title(task["node"])
        if function["name"]:
            return say("The router {name}", name=function["name"])
        return say("The router after {node}", node=title(task["node"]))


Detector = Callable[[Case], Iterator[Found]]


@dataclass(frozen=True)
class Rule:
    detect: Detector
    section: str  # of the lesson. Empty if only docs/traps.md explains it
    is_minor: bool  # the run itself was right, so it is told last
    is_slip: bool  # a slip of the pen: its fix gives no exercise away


RULES: dict[str, Rule] = {}


def trap(
    kind: str, section: str = "", *, is_minor: bool = False, is_slip: bool = False
) -> Callable[[Detector], Detector]:
    def register(detect: Detector) -> Detector:
        RULES[kind] = Rule(detect, section, is_minor, is_slip)
        return detect

    return register


def literal(node: str) -> str:
    """Return a node's name as it is written in code."""
    return title(node) if title(node) != node else f'"{node}"'


def literals(nodes: Iterable[str]) -> str:
    return ", ".join(map(literal, dict.fromkeys(nodes)))


def way_out(function: Function, name: str = "") -> Place:
    """Return a function's only line that spells a name, or its only return, or else its first."""
    start, lines = function["place"], list(enumerate(function["source"].split("\n")))
    lines = [(n, code) for n, code in lines if "Literal[" not in code]  # that only declares
    for pattern in [rf"[\"']{re.escape(name)}[\"']"] * bool(name) + [r"^\s*return\b"]:
        if len(found := [(n, code) for n, code in lines if re.search(pattern, code)]) == 1:
            return start | {"line": start["line"] + found[0][0], "code": found[0][1].strip()}
    return start


def is_own(place: Place) -> bool:
    """Did the user write this part of the graph, or did a library that they called?"""
    return "library" not in place


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_lower = {candidate.lower(): candidate for candidate in known}
    return next(
        (by_lower[m] for m in difflib.get_close_matches(name.lower(), by_lower, 1, cutoff)), None
    )
