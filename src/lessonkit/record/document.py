"""The document: all that is known of some runs, as JSON. Every report is made from it.

A field marked NotRequired is left out when there is nothing to say, so a long run stays small.
"""

from typing import Literal, NotRequired, TypedDict

START, END = "__start__", "__end__"
WHOLE = "*"  # stands for a function's input itself, among the names of its keys


class Shape(TypedDict):
    """A value that JSON has no plain form for."""

    form: Literal["list", "tuple", "set", "dict", "object", "message", "text", "atom", "hidden"]
    type: NotRequired[str]  # the class of an object or a message
    text: NotRequired[str]  # an atom as Python writes it, or both ends of a long string
    size: NotRequired[int]  # the true number of items or characters
    keys: NotRequired[list["Value"]]
    items: NotRequired[list["Value"]]
    gap: NotRequired[int]  # where items are left out


Value = str | int | bool | Shape | None


class Place(TypedDict):
    file: str
    line: int
    code: str
    cell: NotRequired[int]  # in a notebook
    library: NotRequired[bool]  # the line only called a library, which did the rest


class Failure(TypedDict):
    type: str
    message: str
    place: Place | None
    missing_package: NotRequired[bool]  # an import failed for want of a whole package


class Reading(TypedDict):
    """What a function, with the helpers that it hands its input to, appears to do."""

    reads: dict[str, Place]
    optional: list[str]  # keys that it reads in a way that cannot raise
    assigns: dict[str, Place]  # keys that it gives a value
    carries: list[str]  # keys whose new value holds their old one
    names: list[str]  # the nodes and keys that it names
    sends: list[str]  # the nodes that it names in a Send
    computes: bool  # where it goes may be something that its source does not spell out


class Function(Reading):
    """A node's function, or a router."""

    name: str  # empty for a lambda
    place: Place  # where it is defined, if `source` is known
    added: Place  # where it joined the graph
    source: str  # empty unless it is the user's own
    schema: str  # the type of its input
    input: list[str]  # that schema's keys
    options: dict[str, str] | None  # the destinations declared for the drawing, with their labels


class Router(Function):
    annotated: bool  # if not, it has its node's schema
    allowed: list[str]  # the values that its path map, list or Literal takes, as code


class Node(Function):
    deferred: bool
    is_graph: bool
    is_handler: bool  # of other nodes' errors
    routers: list[Router]


class Edge(TypedDict):
    sources: list[str]
    target: str
    waits: bool  # a list edge
    added: Place


class Key(TypedDict):
    kind: Literal["single", "reduced", "managed", "other"]  # single: it takes one write a step
    in_state: bool  # and not only in some node's schema
    reducer: NotRequired[str]
    reducer_place: NotRequired[Place]  # if it is the user's own
    place: NotRequired[Place]  # where it is declared, if that is the user's own class
    has_default: NotRequired[bool]  # in a TypedDict, which never applies it
    ignored: NotRequired[str]  # a reducer in its Annotated[...] that LangGraph did not take
    is_quoted: NotRequired[bool]  # that reducer is only named, in a string


class Graph(TypedDict):
    id: int
    place: Place  # where it was compiled
    schema: str
    input_schema: str
    own_schema: bool  # is the state's class the user's own?
    keys: dict[str, Key]
    nodes: dict[str, Node]  # START included
    edges: list[Edge]
    subgraphs: list[int]  # the graphs that are its nodes


# "edit" is update_state, "input" a Command given as input, "error" starts an error handler.
How = Literal["edge", "list edge", "router", "goto", "Send", "error", "edit", "input"]


class Hop(TypedDict):
    """A task asks for a node to run."""

    how: How
    target: str
    router: NotRequired[int]  # which of the node's routers asked
    edge: NotRequired[int]  # which of the graph's edges is the list edge
    lost: NotRequired[bool]  # LangGraph knows no such node


class Cause(TypedDict):
    how: How
    node: str
    task: int  # 0 if no task did it


class Entry(TypedDict):
    key: str
    value: Value


class Write(Entry):
    same_object: NotRequired[bool]  # it is the very object that the function was given
    twice: NotRequired[bool]  # it holds the key's old value, and the reducer kept both
    refused: NotRequired[bool]  # the reducer raised on it


class Mutation(Entry):
    """A change that a function made to its input, and did not pass on."""

    in_place: bool  # as opposed to an assignment
    shared: bool  # the changed object is the state's own


class Absence(TypedDict):
    """A function asked its input for a key that was not there."""

    key: str
    place: Place
    raised: bool


class Call(TypedDict):
    mutations: NotRequired[list[Mutation]]
    absent: NotRequired[list[Absence]]


class Route(Call):
    """A call of a router."""

    targets: list[str]  # after the path map
    value: NotRequired[Value]  # what it returned, unless that is just the targets
    undeclared: NotRequired[bool]  # the path map, list or Literal lacks that value
    raised: NotRequired[bool]


class Question(TypedDict):
    """A call of interrupt() that had no answer."""

    value: Value
    place: Place


class Task(Call):
    id: int
    node: str
    status: Literal[
        "done", "saved", "cached", "failed", "interrupted", "left", "stopped", "not started"
    ]
    causes: list[Cause]
    wrote: list[Write]
    hops: list[Hop]
    payload: NotRequired[Value]  # a Send's
    goto: NotRequired[list[str]]  # END included. It may be empty
    bad_goto: NotRequired[list[Entry]]  # what is neither a name nor a Send, keyed by its type
    routes: NotRequired[list[Route]]
    dropped: NotRequired[list[Entry]]  # keys that it returned in vain
    bad_return: NotRequired[Entry]  # what is no update, keyed by its type
    printed: NotRequired[str]
    questions: NotRequired[list[Question]]
    again: NotRequired[bool]  # an earlier run had begun this task
    retried: NotRequired[list[Failure]]
    error: NotRequired[Failure]


class Change(TypedDict):
    """What a step made of a key.

    written: it became the one value that was written. added: the written items were appended,
    and `value` holds only them. gained: the same, but they are not as many as were written.
    same: it is as it was. merged: it became something else.
    """

    how: Literal["written", "added", "gained", "same", "merged"]
    value: Value
    kept: NotRequired[bool]  # the key holds the very object that it held
    mutated: NotRequired[bool]  # its object changed both before and as the writes were applied


class Step(TypedDict):
    step: int
    tasks: list[Task]
    state: dict[str, Change]
    printed: NotRequired[str]  # outside any task, as a loop over stream() prints


class Unfilled(TypedDict):
    """A list edge that still waits when its run ends."""

    edge: int
    arrived: list[Cause]
    missing: list[str]


class Edit(TypedDict):
    """A call of update_state, or the update of a Command that was given as input."""

    how: Literal["edit", "input"]
    id: int
    node: str  # the node that it posed as
    wrote: list[Write]
    became: NotRequired[list[Entry]]  # what those keys held afterwards, if that was seen
    place: Place


class Checkpoint(TypedDict):
    """What a run found on its thread."""

    run: int | None  # the run that left it, if that was recorded
    step: int  # the last step of that run which it holds
    forked: bool  # the thread had moved on from it
    paused_at: list[str]  # the nodes that waited there for the caller
    edits: list[Edit]


class Run(TypedDict):
    id: int
    graph: int
    parent: int | None  # the task that it is a subgraph of
    place: Place  # the call that started it
    state: dict[str, Change]  # before its first step
    input: Step | None  # START's step. A resumed run has none
    steps: list[Step]
    status: Literal["done", "interrupted", "out of steps", "failed", "left", "stopped", "drained"]
    next: list[str]  # the nodes that were due when it ended
    unfilled: list[Unfilled]
    thread: NotRequired[str]
    checkpoint: NotRequired[Checkpoint]  # a new thread has none
    edits_after: NotRequired[list[Edit]]  # those from which no run went on
    resume: NotRequired[Entry]  # the answer that it was given
    error: NotRequired[Failure]
    printed_before: NotRequired[str]


class Ending(TypedDict):
    printed: str  # after the last run
    crash: Failure | None
    unrecorded: str  # the error that ended the recording, if one did


class Finding(TypedDict):
    kind: str
    node: str
    what: str
    why: str
    fix: str
    message: str  # what and why together
    section: str  # the heading that teaches it
    file: str
    line: int
    place: Place  # where it showed
    fix_place: Place  # where to mend it
    run: int
    task: int  # the task to pin it to. 0 if there is none
    tasks: list[int]  # all that had a part in it
    mistake: int  # findings that share it are one mistake, seen in several runs


class Document(TypedDict):
    script: str
    exit_code: int
    graphs: list[Graph]
    runs: list[Run]
    findings: list[Finding]
    ending: Ending | None  # None if the process died before it could say


class Record(TypedDict, total=False):
    """One piece of a document, as the recorder hands it over."""

    graph: Graph
    run: Run
    edit: tuple[int, Edit]  # with the run whose checkpoint it edits
    ending: Ending
    secrets: list[str]
