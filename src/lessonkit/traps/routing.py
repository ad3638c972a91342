"""Traps on the way out of a node."""

from collections.abc import Iterator

from lessonkit.probe.records import END, START, Chooser, Graph, Hop, Run, Task
from lessonkit.trace import Trace, chooser, options, reachable, tasks_of, title
from lessonkit.traps.finding import Finding, closest, literal, router_name, sentence
from lessonkit.words import listed


def _distinct(run: Run) -> Iterator[Task]:
    """Yield one finished task for each way in which a node was left, so a loop is judged once."""
    seen = set()
    for task in tasks_of(run):
        hops = frozenset((hop["how"], hop["target"], hop["router"]) for hop in task["hops"])
        choices = [task["goto"], *(route["targets"] for route in task["routes"])]
        key = (task["node"], hops, *(None if c is None else frozenset(c) for c in choices))
        if task["status"] == "done" and key not in seen:
            seen.add(key)
            yield task


def _chosen_hops(run: Run) -> Iterator[tuple[Task, Hop]]:
    for task in _distinct(run):
        hops = {(hop["how"], hop["target"], hop["router"]): hop for hop in task["hops"]}
        yield from ((task, hop) for hop in hops.values() if not hop["how"].endswith("edge"))


def _who(task: Task, function: Chooser, is_router: bool) -> str:
    return router_name(function["name"], task["node"]) if is_router else task["node"]


def unknown_destinations(trace: Trace, run: Run) -> Iterator[Finding]:
    graph = trace.graph(run)
    names = [name for name in graph["nodes"] if name != START]
    for task, hop in _chosen_hops(run):
        if (target := hop["target"]) in graph["nodes"]:
            continue
        function = chooser(graph, task["node"], hop)
        if target.lower() == "end":
            fix = "To finish, use the constant END from langgraph.graph, not a string."
        elif guess := closest(target, names):
            fix = f'Did you mean "{guess}"?'
        else:
            fix = f"Name one of the nodes: {listed(names)}."
            fix += " A path map can turn other values into names." * (hop["how"] == "router")
        who = _who(task, function, hop["router"] is not None)
        yield Finding(
            "unknown-destination",
            task["node"],
            task["id"],
            function["place"],
            sentence(f'{who} chose "{target}", which is not a node'),
            "Compiling cannot check a name that is chosen at run time. "
            "LangGraph only logs a warning, and that path ends there.",
            fix,
            target,
        )


def undrawn_hops(trace: Trace, run: Run) -> Iterator[Finding]:
    graph = trace.graph(run)
    for task, hop in _chosen_hops(run):
        source, target = task["node"], hop["target"]
        node = graph["nodes"][source]
        drawn = {
            name for function in (node, *node["routers"]) for name in function["options"] or ()
        }
        drawn |= {edge["target"] for edge in graph["edges"] if source in edge["sources"]}
        if target in drawn or target not in graph["nodes"] or source.startswith("__error"):
            continue
        function = chooser(graph, source, hop)
        names = ", ".join(map(literal, dict.fromkeys([*options(function), target])))
        call = f"add_conditional_edges({literal(source)}, ..., [{names}])"
        if hop["router"] is None:
            call = f"add_node({literal(source)}, ..., destinations=({names},))"
        yield Finding(
            "edge-missing-from-drawing",
            source,
            task["id"],
            function["added"],
            f"The run went from {title(source)} to {target}, but the drawing has no such arrow",
            "The run itself is right. LangGraph draws a graph without calling its functions, "
            "so it shows only the destinations that you declare.",
            f"Declare where it may go: {call}",
        )


def static_edges_beside_choices(trace: Trace, run: Run) -> Iterator[Finding]:
    graph = trace.graph(run)
    for task in _distinct(run):
        source = task["node"]
        node = graph["nodes"][source]
        routed = [target for route in task["routes"] for target in route["targets"]]
        for edge in graph["edges"]:
            target = edge["target"]
            if edge["sources"] != [source] or target == END:
                continue
            chosen = list(dict.fromkeys([*(task["goto"] or ()), *routed]))
            if target in chosen or _is_awaited(graph, target, chosen):
                continue
            if task["goto"] and not _is_side_branch(graph, task, target):
                kind, who, choice = "command-plus-static-edge", source, "A goto"
            elif router := next((r for r in node["routers"] if target in options(r)), None):
                kind, choice = "router-plus-static-edge", "A router"
                who = router_name(router["name"], source)
            else:
                continue
            yield Finding(
                kind,
                source,
                task["id"],
                edge["added"],
                sentence(f"{who} chose {listed(map(title, chosen)) or 'nothing'}, ")
                + f"but {target} ran as well",
                f"{choice} adds to a node's static edges and never replaces them. "
                f"The edge from {title(source)} to {target} fires every time.",
                f"Remove add_edge({literal(source)}, {literal(target)}), "
                f"and choose {target} where it is wanted.",
                target,
            )


def _is_awaited(graph: Graph, target: str, chosen: list[str]) -> bool:
    """An edge to a deferred node that the choice leads to anyway guards an empty fan-out."""
    return graph["nodes"][target]["deferred"] and (not chosen or target in reachable(graph, chosen))


def _is_side_branch(graph: Graph, task: Task, target: str) -> bool:
    """Does the edge start work of its own, which the node's declared choice has no part in?"""
    declared = [name for name in graph["nodes"][task["node"]]["options"] or () if name != END]
    sent = [hop for hop in task["hops"] if hop["how"] == "Send"]
    is_choice = len(declared) > 1 or (declared and len(sent) == len(task["goto"] or ()))
    if not is_choice or END in (task["goto"] or ()):
        return False
    return target not in reachable(graph, declared)


def empty_fan_outs(trace: Trace, run: Run) -> Iterator[Finding]:
    if run["status"] != "done":
        return
    graph = trace.graph(run)
    ran = {task["node"] for task in trace.history(run)}
    for task in _distinct(run):
        node = graph["nodes"][task["node"]]
        empty: list[Chooser] = [node] if task["goto"] == [] else []
        routes = zip(node["routers"], task["routes"], strict=False)
        empty += [router for router, route in routes if not route["targets"]]
        for function in empty:
            if not function["sends"] and task["hops"]:
                continue  # optional branches, beside a path that goes on
            workers = function["sends"] or options(function)
            following = reachable(graph, options(function)) - set(workers)
            skipped = [name for name in graph["nodes"] if name in following and name not in ran]
            if not skipped:
                continue
            after = [
                e["target"]
                for e in graph["edges"]
                if e["target"] in skipped and {*e["sources"]} & {*workers}
            ]
            fallback = literal([*after, *skipped][0])
            if function is node:
                fix = f"Give it a fallback: goto=sends or {fallback}"
            else:
                fix = f"Give it a fallback, `return sends or {fallback}`, and list that node in "
                fix += "the third argument of add_conditional_edges."
            yield Finding(
                "empty-fan-out",
                task["node"],
                task["id"],
                function["place"],
                sentence(f"{_who(task, function, function is not node)} gave an empty list, ")
                + f"so {listed(skipped)} never ran",
                f"With nothing in the list, {listed(map(title, workers))} did not start, and an "
                "edge fires only from a node that has run. That path ended with no error.",
                fix,
            )


def endless_loops(trace: Trace, run: Run) -> Iterator[Finding]:
    if run["status"] != "out of steps" or not run["steps"]:
        return
    graph, last = trace.graph(run), run["steps"][-1]["tasks"]
    cycle = next(filter(None, (_cycle(trace, task) for task in last[:20])), [])
    steps = len(run["steps"])
    if not cycle:
        yield Finding(
            "recursion-limit",
            last[0]["node"],
            last[0]["id"],
            run["place"],
            f"The run reached its recursion limit after {steps:,} steps, at {last[0]['node']}",
            "No node repeated. The limit counts steps, and this path needs more of them.",
            f'Raise the limit: invoke(..., {{"recursion_limit": {2 * steps + 2}}})',
        )
        return
    decider = next((task for task in cycle if task["routes"] or task["goto"]), None)
    task = decider or cycle[-1]
    node = graph["nodes"][task["node"]]
    function = node["routers"][0] if task["routes"] else node
    path = " → ".join(task["node"] for task in [*cycle, cycle[0]])
    written = {key: value for task in cycle for key, value in task["wrote"].items()}
    why = f"In the last round it wrote {listed(f'{k}={v}' for k, v in written.items())}"
    why = why if written else "The last round wrote nothing"
    if decider:
        choice = task["routes"][0]["value"] if task["routes"] else listed(task["goto"] or ())
        why += f", and {_who(task, function, function is not node)} still chose {choice}."
    else:
        why += ". Only static edges lead round this cycle, so nothing can leave it."
    yield Finding(
        "recursion-limit",
        task["node"],
        task["id"],
        function["place"],
        f"The loop {path} was still going after {steps:,} steps: GraphRecursionError",
        why,
        "Give the loop an exit that it must reach, such as a counter compared with >=. "
        'If it really needs more steps, raise "recursion_limit" in the config.',
    )


def _cycle(trace: Trace, task: Task) -> list[Task]:
    """Walk back from a task until a node repeats. Return that round, in running order."""
    chain: dict[str, Task] = {}
    while task["node"] not in chain:
        chain[task["node"]] = task
        if not task["causes"] or task["causes"][-1]["task"] not in trace.tasks:
            return []
        task = trace.tasks[task["causes"][-1]["task"]]
    return list(chain.values())[list(chain).index(task["node"]) :][::-1]
