"""The rules of the final exercise: five requirements, and five checks of the finished graph.

Each check_ function gets the student's module. A hint asks the question that unblocks, and never
holds the line to write. The Russian of these sentences is in ru.toml.
"""

import asyncio
import copy
import dataclasses
import re
import tempfile
import uuid
from collections import Counter
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Send
from typing_extensions import is_typeddict

from lessonkit import Hint, explain, make_folder

LEARNT = "Command chose the way, Send ran a copy for each file, and defer made one card of it all."
COLLECT, SCAN, CARD = "collect_files", "scan_file", "make_card"

# The folders to try, each as {file: its number of lines}.

OTHER_FILES = {"README.md": 3, "notes.txt": 2, "happy": 1, "old.py.bak": 4}
MINI = "a folder like mini_repo"
ONE = "a folder with one file"
MIXED = "a folder with four Python files among others"
MANY = "a folder with twelve files, one of them empty"
FOLDERS = {
    MINI: {"app.py": 13, "config.py": 6, "db.py": 15, "utils.py": 10},
    ONE: {"only.py": 3},
    MIXED: {"app.py": 255, "db.py": 21, "price list.py": 34, "utils.py": 58} | OTHER_FILES,
    MANY: {f"part_{letter}.py": 7 * n for n, letter in enumerate("abcdefghijkl")},
    "an empty folder": {},
    "a folder with no Python files": OTHER_FILES,
    "a folder that does not exist": None,
}
WITH_FILES, WITHOUT_FILES = list(FOLDERS)[:4], list(FOLDERS)[4:]
CODE = '''\
"""A module of the shop."""
import os

def total(prices): return sum(prices)
from pathlib import Path
# TODO: count the delivery too
class Order: pass
'''.splitlines(keepends=True)


# Running an answer.


@cache
def built(answer: ModuleType) -> CompiledStateGraph:
    assert callable(getattr(answer, "build_graph", None)), Hint(
        "Is it spelt so, and at the top level?", "The file has no function build_graph."
    )
    graph = answer.build_graph()
    assert not isinstance(graph, StateGraph), Hint(
        "What turns a builder into a graph that can run?",
        "build_graph() returned a StateGraph that is not compiled.",
    )
    assert isinstance(graph, CompiledStateGraph), Hint(
        "Does it end with a return?", "build_graph() returned {value}.", value=graph
    )
    for name in (COLLECT, SCAN, CARD):
        assert name in graph.builder.nodes, Hint(
            "Three node names are fixed by the task. Under which name did you add this one?",
            "The graph has no node named {name}.",
            name=name,
        )
    return graph


def changed(graph: CompiledStateGraph, node: str, **changes: Any) -> CompiledStateGraph:
    """Compile a graph again, with one node's options changed."""
    builder = copy.copy(graph.builder)
    builder.nodes = builder.nodes | {node: dataclasses.replace(builder.nodes[node], **changes)}
    return builder.compile()


def events(graph: CompiledStateGraph, root: str) -> list[Any]:
    """Stream each task's input and result, and the state after each step."""
    config: Any = {"recursion_limit": 30, "configurable": {"thread_id": uuid.uuid4().hex}}
    options: Any = {"config": config, "stream_mode": ["tasks", "values"]}

    async def with_async_nodes() -> list[Any]:
        return [event async for event in graph.astream({"root": root}, **options)]

    try:
        return list(graph.stream({"root": root}, **options))
    except TypeError as error:
        if "No synchronous function" not in str(error):
            raise
    return asyncio.run(with_async_nodes())


@cache
def folder(on: str) -> tuple[str, dict[str, str]]:
    """Make one of FOLDERS. Return its path, and the text of each Python file in it."""
    if (lengths := FOLDERS[on]) is None:
        return "no_such_folder", {}
    texts = {name: "".join(islice(cycle(CODE), lines)) for name, lines in lengths.items()}
    return make_folder(texts), {name: text for name, text in texts.items() if name.endswith(".py")}


class Trial:
    """One run of a graph on one of FOLDERS."""

    def __init__(self, graph: CompiledStateGraph, on: str) -> None:
        self.root, self.files = folder(on)
        with explain() as seen:
            stream = events(graph, self.root)
        self.seen, self.tasks = seen, seen.tasks
        self.steps = [sorted(set(step)) for step in seen.steps]
        self.state = [event for mode, event in stream if mode == "values"][-1]
        tasks = [event for mode, event in stream if mode == "tasks"]
        self.inputs = {task["id"]: task["input"] for task in tasks if "input" in task}
        self.results = [task for task in tasks if "result" in task]
        self.hint = partial(Hint, on=on, seen=seen)

    def times(self, node: str) -> int:
        return sum(task.node == node for task in self.tasks)

    def written(self, key: str, *nodes: str) -> list[Any]:
        """Return the items that some nodes (default: all) wrote to a key."""
        results = [task["result"] for task in self.results if not nodes or task["name"] in nodes]
        return [item for result in results for item in as_list(result.get(key))]

    def scans(self, file: str) -> list[tuple[dict[Any, Any], list[Any]]]:
        """Return the payload and the findings of each scan that was sent this file."""
        scans = [task for task in self.results if task["name"] == SCAN]
        found = [(parts(self.inputs[t["id"]]), as_list(t["result"].get("findings"))) for t in scans]
        return [(payload, findings) for payload, findings in found if names(payload, file)]

    def summary(self) -> list[str]:
        """Return the summary's nodes: what the collector led to, bar the scans and the card."""
        reached = [COLLECT]
        for task in self.tasks:
            if task.node not in (*reached, SCAN, CARD) and set(task.after) & set(reached):
                reached.append(task.node)
        return reached[1:]

    def summary_text(self) -> str:
        return text(self.written("findings", *self.summary()))


@cache
def trial(answer: ModuleType, on: str) -> Trial:
    return Trial(built(answer), on)


def trials(answer: ModuleType, folders: list[str]) -> Any:
    return (trial(answer, on) for on in folders)


# Reading findings and payloads, whose form is the student's choice.


def as_list(value: Any) -> list[Any]:
    return list(value) if type(value) in (list, tuple, set) else [value] if value else []


def parts(payload: Any) -> dict[Any, Any]:
    if isinstance(payload, tuple | list):
        return dict(zip(getattr(payload, "_fields", range(len(payload))), payload, strict=True))
    if dataclasses.is_dataclass(payload):
        return {field.name: getattr(payload, field.name) for field in dataclasses.fields(payload)}
    return payload if isinstance(payload, dict) else getattr(payload, "__dict__", {0: payload})


def names(payload: dict[Any, Any], file: str) -> bool:
    """Does a payload name this file, other than in a list of files?"""
    paths = [Path(value) for value in payload.values() if isinstance(value, str | Path)]
    return any(path.name in (file, file.removesuffix(".py")) for path in paths)


def text(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(text, value))
    is_opaque = str(value) == object.__repr__(value)
    return str(getattr(value, "content", None) or (vars(value) if is_opaque else value))


def units(findings: list[Any], code: str) -> set[str]:
    """Return the units in which these findings give the true length of this code."""
    said = text(findings)
    digits = re.findall(r"\d+", said) + re.findall(
        r"\d+", re.sub(r"(?<=\d)[,_\s](?=\d{3})", "", said)
    )
    lengths = {"lines": code.count("\n"), "characters": len(code)}  # it has a byte to a character
    return {unit for unit, length in lengths.items() if length in map(int, digits)}


def differs(one: str, twin: str, other: str) -> bool:
    """Does `other` differ from `one`? What differs in the twin too, such as a time, is noise."""
    if one == twin:
        return other != one
    words, twin_words, other_words = (Counter(re.findall(r"\w+", t)) for t in (one, twin, other))
    return bool((words & twin_words) - other_words) or words.total() != other_words.total()


def arrows(graph: CompiledStateGraph) -> set[str]:
    return {e.target for e in graph.get_graph().edges if e.source == COLLECT and e.conditional}


# The requirements.


def check_state(answer: ModuleType) -> None:
    """requirement 1: TypedDict state, with reducers on findings and cards"""
    hint, builder = partial(Hint, see="State and steps"), built(answer).builder
    assert is_typeddict(builder.state_schema), hint(
        "How do the examples declare their state?", "The state is not a TypedDict."
    )
    for key in ("root", "files", "findings", "cards"):
        assert key in builder.schemas[builder.state_schema], hint(
            "Is it spelt so?", "The state has no key {key}.", key=key
        )
    for key in ("findings", "cards"):
        assert hasattr(builder.channels[key], "operator"), hint(
            "When a second node writes {key}, what tells LangGraph to keep both values?",
            "{key} has no reducer, so each write replaces the last.",
            key=key,
        )
    for run in trials(answer, WITH_FILES):
        for key in ("findings", "cards"):
            written, kept = run.written(key), run.state.get(key)
            counts = {"key": key, "written": len(written), "kept": len(kept or ())}
            assert type(kept) is not list or len(kept) >= len(set(map(text, written))), run.hint(
                "Your reducer gets the old value and the new. Does its result hold both?",
                "Items written to {key}: {written}. Items in it at the end: {kept}.",
                see="State and steps",
                **counts,
            )
            assert type(kept) is not list or len(kept) <= len(written), run.hint(
                "Does the reducer build a new value, and leave the old one alone?",
                "Items written to {key}: {written}. Items in it at the end: {kept}.",
                see="State and steps",
                **counts,
            )
    run = trial(answer, MINI)
    assert all(finding.kind != "reducer-echo" for finding in run.seen.findings), run.hint(
        "What does the reducer do with what a node returns?",
        "Some items are there twice.",
        see="State and steps",
    )


def check_collector(answer: ModuleType) -> None:
    """requirement 2: collect_files returns a Command that fans out"""
    hint, builder = partial(Hint, see="Command", node=COLLECT), built(answer).builder
    edges = [*builder.edges, *((s, end) for starts, end in builder.waiting_edges for s in starts)]
    for source, target in edges:
        assert source != COLLECT or target == END, hint(
            "Does a goto cancel an edge? What does that edge do when there are no files?",
            "A static edge leads from collect_files to {target}.",
            target=target,
        )
    assert not builder.branches.get(COLLECT), hint(
        "Which return value lets a node update the state and choose what runs next?",
        "A conditional edge leaves collect_files.",
    )
    for run in trials(answer, list(FOLDERS)):
        hint = partial(run.hint, see="Command", node=COLLECT)
        assert run.steps[:1] == [[COLLECT]] and run.times(COLLECT) == 1, hint(
            "Where does START lead? Does anything else lead to collect_files?",
            "The run was: {path}.",
        )
        if not run.files:
            assert run.steps == [[COLLECT], [CARD]], hint(
                "What should goto be when the list of files is empty?",
                "The run was: {path}. With no files it should be: collect_files → make_card.",
            )
            continue
        sent = sum(t.node == SCAN and t.sent and t.after == [COLLECT] for t in run.tasks)
        assert sent == run.times(SCAN) == len(run.files), hint(
            "Which files does the collector list, and what does it put in goto for each?",
            "Python files: {files}. Sends from the collector: {sent}. Runs of scan_file: {runs}.",
            files=len(run.files),
            sent=sent,
            runs=run.times(SCAN),
        )
        unsent = [file for file in run.files if not run.scans(file)]
        assert len(unsent) in (0, len(run.files)), (
            hint(  # if none is named, see requirement 4
                "Which files does the collector list, and what does it put in goto for each?",
                "No Send named {file}.",
                file=", ".join(unsent[:3]),
            )
        )
        assert run.summary(), hint(
            "What else can a goto list hold, beside Sends?",
            "The run was: {path}. The collector's goto did not start the summary.",
        )


def check_summary(answer: ModuleType) -> None:
    """requirement 3: the summary takes two nodes in a row"""
    for run in trials(answer, WITH_FILES):
        hint, summary = partial(run.hint, see="Joins and defer"), run.summary()
        later = [
            t for t in run.tasks if t.node in summary and set(t.after) & set(summary) - {t.node}
        ]
        assert later, hint(
            "How many steps does your summary take? How many does a scan take?",
            "The run was: {path}.",
        )
        arrivals = {node for task in run.tasks if task.node == CARD for node in task.after}
        assert not arrivals or arrivals & {task.node for task in later}, hint(
            "Where does the summary's last node lead?", "The summary never led to make_card."
        )
        steps = {task.step for task in run.tasks if task.node in arrivals}
        assert len(steps) != 1 or arrivals <= set(summary), hint(
            "Count the nodes on each way to the card. Which way should be the longer?",
            "The run was: {path}.",
        )
        assert run.written("findings", *summary), hint(
            "Under which key must the summary write, for the card to see it?",
            "The summary added no finding.",
            node=later[-1].node,
        )
    run, twin = trial(answer, ONE), Trial(built(answer), ONE)
    one, again, hint = run.summary_text(), twin.summary_text(), partial(run.hint, see="Send")
    others = [other.summary_text() for other in trials(answer, WITH_FILES)]
    is_copied = "44" in one.replace(";", " ").split()  # the number of lines in mini_repo
    assert any(differs(one, again, other) for other in others) and not is_copied, hint(
        "Is all of it computed from the state?",
        "The summary does not describe the folder that it is given. It said: {said}",
        said=one,
    )
    with tempfile.NamedTemporaryFile("w", suffix=".py", dir="mini_repo", delete=False) as extra:
        extra.writelines(CODE)
    try:
        disturbed = Trial(built(answer), ONE).summary_text()
    finally:
        Path(extra.name).unlink()
    assert not differs(one, again, disturbed), hint(
        "Which folder does the summary read: REPO, or the root in the state?",
        "The summary changed when mini_repo did, though it was given another folder.",
    )


def check_scan(answer: ModuleType) -> None:
    """requirement 4: scan_file has its own schema, and measures its file"""
    builder = built(answer).builder
    schema = builder.nodes[SCAN].input_schema
    keys = set(get_type_hints(schema))
    assert schema is not builder.state_schema and not {"files", "findings", "cards"} <= keys, Hint(
        "What does one copy need to know? How does example 04 declare that?",
        "scan_file takes the whole state.",
        see="Send",
        node=SCAN,
    )
    fitting = {"lines", "characters"}
    for run in trials(answer, WITH_FILES):
        hint = partial(run.hint, see="Send", node=SCAN)
        for file, code in run.files.items():
            payload, findings = next(iter(run.scans(file)), ({}, []))
            declared = {k: value for k, value in payload.items() if k in keys or type(k) is int}
            assert names(declared, file) and run.root in str(declared), hint(
                "A copy sees only its payload. Do the payload and the schema name the same things?",
                "No copy of scan_file got both the root and the name {file} under its schema's "
                "keys.",
                file=file,
            )
            assert findings, hint(
                "Under which key must it write, and does it for every file?",
                "The copy for {file} added no finding.",
                file=file,
            )
            fitting &= units(findings, code) if code else fitting  # "empty" will do for 0
            assert fitting, hint(
                "Does each copy measure its own file, each time? Does it count one line too many?",
                "{file} has lines: {lines}, characters: {size}. Its finding was: {said}",
                file=file,
                lines=code.count("\n"),
                size=len(code),
                said=repr(text(findings)[:100]),
            )


def check_card(answer: ModuleType) -> None:
    """requirement 5: make_card gathers all findings once, by defer"""
    builder = built(answer).builder
    spec, question = (
        builder.nodes[CARD],
        "Which option makes a node wait until the other branches are done?",
    )
    assert all(target != CARD for _, target in builder.waiting_edges), Hint(
        question, "make_card waits by a list edge.", see="Joins and defer", node=CARD
    )
    for run in trials(answer, list(FOLDERS)):
        hint = partial(run.hint, see="Joins and defer", node=CARD)
        writers = {task["name"] for task in run.results if task["result"].get("findings")} - {CARD}
        cards = [task.step for task in run.tasks if task.node == CARD]
        is_last = len(cards) == 1 and all(t.step < cards[0] for t in run.tasks if t.node in writers)
        assert is_last or not run.files, hint(
            "What leads to it, and does that way of arriving wait?" if spec.defer else question,
            "The run was: {path}. make_card should run once, after both branches.",
        )
        assert not cards or len(run.written("cards")) == len(run.written("cards", CARD)) == 1, hint(
            "What does it add to cards, and is it the only node that does?",
            "Cards from make_card: {own}. Cards from all nodes: {all}. There should be one.",
            own=len(run.written("cards", CARD)),
            all=len(run.written("cards")),
        )
    assert spec.defer, Hint(
        question, "make_card is not deferred.", see="Joins and defer", node=CARD
    )

    # Run make_card alone: twice on all the findings, then with one taken away at a time.
    state, keys = trial(answer, MANY).state, get_type_hints(spec.input_schema)
    given: dict[str, Any] = {}
    alone = StateGraph(builder.state_schema)
    alone.add_node(CARD, spec.runnable, input_schema=spec.input_schema)
    alone.add_conditional_edges(
        START, lambda _: Send(CARD, spec.input_schema(**{k: given[k] for k in given if k in keys}))
    )
    graph = alone.compile()
    held = state["findings"]
    items = (
        held.splitlines(True)
        if isinstance(held, str)
        else [*(held.items() if isinstance(held, dict) else held)]
    )

    def card(kept: list[Any]) -> str:
        some = "".join(kept) if isinstance(held, str) else type(held)(kept)
        given.update(state, findings=some, cards=type(state["cards"])())
        try:
            return text(as_list(events(graph, state["root"])[-1][1]["cards"]))
        except Exception as error:
            return repr(error)  # it needed that finding

    whole, again = card(items), card(items)
    for n in sorted(
        {0, 1, len(items) // 2, len(items) - 2, len(items) - 1} & set(range(len(items)))
    ):
        assert differs(whole, again, card(items[:n] + items[n + 1 :])), trial(answer, MANY).hint(
            "What is the card made from? Does it use the whole of that?",
            "The finding {finding} was taken away, and the card stayed the same.",
            see="Joins and defer",
            node=CARD,
            finding=repr(text(items[n])[:100]),
        )


# The checks of the finished graph.


def check_drawing(answer: ModuleType) -> None:
    """check 1: the drawing has the collector's three dotted arrows"""
    missing = {SCAN, CARD, *trial(answer, MINI).summary()[:1]} - arrows(built(answer))
    assert not missing, Hint(
        "Drawing does not call your function. How else can it learn where goto may lead?",
        "The drawing has no dotted arrow from collect_files to: {nodes}.",
        see="Drawing the graph",
        node=COLLECT,
        nodes=", ".join(sorted(missing)),
    )


def check_mini_repo(answer: ModuleType) -> None:
    """check 2: mini_repo gives a finding per file, a summary, one card"""
    run = trial(answer, MINI)
    scans = sum(
        task["name"] == SCAN and bool(task["result"].get("findings")) for task in run.results
    )
    summary = len(run.written("findings", *run.summary())) if run.summary() else 0
    assert scans == len(run.files) and summary and len(run.written("cards")) == 1, run.hint(
        "Which step differs from what you planned? `lesson explain` shows them all.",
        "Files: 4. Scans with a finding: {scans}. Summary's findings: {summary}. Cards: {cards}.",
        scans=scans,
        summary=summary,
        cards=len(run.written("cards")),
    )


def check_no_files(answer: ModuleType) -> None:
    """check 3: a folder with no Python files reaches the card"""
    for run in trials(answer, WITHOUT_FILES):
        assert run.written("cards", CARD), run.hint(
            "What starts the card when there is nothing to send?",
            "The run was: {path}, with no card.",
            see="Send",
            node=COLLECT,
        )


def check_without_annotation(answer: ModuleType) -> None:
    """check 4: without the annotation, those arrows vanish"""
    check_drawing(answer)
    left = arrows(changed(built(answer), COLLECT, ends=()))
    assert not left, Hint(
        "What draws them, if not the collector's own annotation?",
        "These arrows stayed: {nodes}.",
        see="Drawing the graph",
        nodes=", ".join(sorted(left)),
    )


def check_without_defer(answer: ModuleType) -> None:
    """check 5: without defer, the card is made twice"""
    run = Trial(changed(built(answer), CARD, defer=False), MINI)
    assert run.times(CARD) == 2, run.hint(
        "Do both branches lead to the card, each by its own edge, and in different steps?",
        "Without defer, the run was: {path}.",
        see="Joins and defer",
    )
