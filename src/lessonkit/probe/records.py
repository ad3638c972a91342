"""What the tracer reports: plain JSON, with each of the script's values described as text."""

from typing import Any, TypedDict

START, END = "__start__", "__end__"
SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
PRINTED = 2_000  # characters kept of what is printed in one place


def with_printed(kept: str, text: str) -> str:
    return (kept + text[:PRINTED])[:PRINTED]


class Place(TypedDict):
    file: str
    line: int


class Chooser(TypedDict):
    """A function that may say where to go next: a node or a router."""

    name: str
    place: Place  # where it is defined
    added: Place  # where it joined the graph
    options: list[str] | None  # the destinations declared for the drawing
    mentions: list[str]  # the nodes that its source names
    sends: list[str]  # those of them that it names in a Send


class Node(Chooser):
    deferred: bool
    routers: list[Chooser]


class Edge(TypedDict):
    sources: list[str]
    target: str
    waits: bool  # a list edge
    added: Place


class Graph(TypedDict):
    id: int
    nodes: dict[str, Node]  # START included
    edges: list[Edge]


class Hop(TypedDict):
    """A task asks for a node to run."""

    how: str  # "edge", "list edge", "router", "goto" or "Send"
    target: str
    router: int | None  # which of the node's routers asked, if one did


class Cause(TypedDict):
    how: str  # as a Hop's, or "error" for an error handler
    node: str
    task: int


class Route(TypedDict):
    value: str  # what the router returned
    targets: list[str]  # after the path map


class Sign(TypedDict):
    """Something about the values of a task that only the running process can see."""

    kind: str  # the trap that it is evidence of
    place: Place
    details: dict[str, Any]


class Task(TypedDict):
    id: int
    node: str
    status: str  # "done", "saved" (not run again), "failed", "interrupted", "left" or "unfinished"
    causes: list[Cause]
    payload: Any  # a Send's, or None
    wrote: dict[str, Any]
    commanded: bool  # did it return a Command?
    goto: list[str] | None  # END included. [] is an empty list, None is no goto at all
    routes: list[Route]
    hops: list[Hop]
    printed: str
    error: str
    signs: list[Sign]


class Step(TypedDict):
    step: int
    tasks: list[Task]
    state: dict[str, Any]  # the keys that were written, as they stand after the step
    printed: str  # outside any task, as a loop over stream() prints


class Unfilled(TypedDict):
    """A list edge that still waits when its run ends."""

    sources: list[str]
    target: str
    arrived: list[Cause]


class Run(TypedDict):
    id: int
    graph: int
    parent: int | None  # the task that it is a subgraph of
    resumes: int | None  # the run that it goes on from
    place: Place  # the call that started it
    state: dict[str, Any]  # before its first step
    input: Step | None  # START's step. A resumed run has none
    steps: list[Step]
    status: str  # "done", "interrupted", "out of steps", "failed", "left" or "stopped"
    error: str
    unfilled: list[Unfilled]
    printed_before: str


class Failure(TypedDict):
    type: str
    message: str
    place: Place | None


class Ending(TypedDict):
    printed: str  # after the last run
    encoding: str  # of the script's stdout
    crash: Failure | None
    untraced: str  # why runs are missing, if they are
