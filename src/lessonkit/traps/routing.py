"""Traps on the way out of a node."""

from collections.abc import Iterator

from lessonkit.record.document import END, START, Function, Hop, Task
from lessonkit.record.history import chooser, options, reachable, title
from lessonkit.record.preview import brief
from lessonkit.traps.rule import (
    DRAWING,
    ONE_WAY_OUT,
    ROUTERS,
    SEND,
    Case,
    Found,
    closest,
    is_own,
    literal,
    literals,
    trap,
    way_out,
)
from lessonkit.words import listed, say


def _chosen_hops(case: Case) -> Iterator[tuple[Task, Hop, Function]]:
    for task in case.distinct:
        for hop in {tuple(hop.values()): hop for hop in task["hops"]}.values():
            if hop["how"] not in ("edge", "list edge"):
                yield task, hop, chooser(case.graph, task["node"], hop)


@trap("unknown-destination", DRAWING, is_slip=True)
def unknown_destinations(case: Case) -> Iterator[Found]:
    for task, hop, function in _chosen_hops(case):
        if "lost" in hop:
            route = task["routes"][hop["router"]] if "router" in hop and "routes" in task else None
            answer = route.get("value") if route and not route["targets"] else ""
            is_name = type(answer) not in (bool, int) and not hop["target"].startswith("<")
            yield Found(
                task["node"],
                [task],
                way_out(function, hop["target"]),
                say(
                    "{who} chose {target}, which is not a node",
                    who=case.who(task, function),
                    target=f'"{hop["target"]}"' if is_name else hop["target"],
                ),
                say(
                    "Compiling cannot check a name that is chosen at run time. "
                    "LangGraph only logs a warning, and that path ends there."
                ),
                _right_name(case, hop),
                hop["target"],
                None if is_name or "router" not in hop else function["added"],  # for a path map
            )
    for task in case.tasks:
        for entry in task.get("bad_goto", ()):
            yield Found(
                task["node"],
                [task],
                case.line(task, "goto"),
                say(
                    "{node} put {value} in its goto, and it was skipped",
                    node=task["node"],
                    value=brief(entry["value"]),
                ),
                say(
                    "goto takes names and Sends in one flat list. LangGraph skips anything else, "
                    "with no warning."
                ),
                say('Unpack the inner list with a star: goto=[*sends, "name"]')
                if entry["key"] in ("list", "tuple", "generator")
                else say("Name one of the nodes: {nodes}.", nodes=listed(list(case.nodes)[1:])),
            )


def _right_name(case: Case, hop: Hop) -> str:
    target, names = hop["target"], [name for name in case.nodes if name != START]
    if "<function" in target:
        return say("Give the node's name, in quotes, and not its function.")
    if _meant(case, target) == END:
        return say("To finish, use the constant END from langgraph.graph, not a string.")
    if target in names or (
        target.rpartition(".")[2].lower() in map(str.lower, names) and "." in target
    ):
        return say(
            "Name the node as add_node did: a member of an enum and its string are not the same "
            "to LangGraph."
        )
    if guess := _meant(case, target):
        return say('Did you mean "{name}"?', name=guess)
    fix = say("Name one of the nodes: {nodes}.", nodes=listed(names))
    by_map = say("Or give add_conditional_edges a path map, which turns answers into names.")
    return f"{fix} {by_map}" if hop["how"] == "router" else fix


def _meant(case: Case, target: str) -> str | None:
    """Guess what a name that is no node stands for."""
    if target.lower().strip("_") == "end":
        return END
    return closest(target, [name for name in case.nodes if name != START])


@trap("edge-missing-from-drawing", DRAWING, is_minor=True)
def undrawn_hops(case: Case) -> Iterator[Found]:
    hops = list(_chosen_hops(case))
    for task, hop, function in hops:
        source, target = task["node"], hop["target"]
        node = case.nodes[source]
        drawn = {name for one in (node, *node["routers"]) for name in one["options"] or ()}
        drawn |= {edge["target"] for edge in case.graph["edges"] if source in edge["sources"]}
        if target in drawn or "lost" in hop or node["is_handler"] or not is_own(function["added"]):
            continue
        # A router's list is binding. It must hold all that the router was seen or is meant to give.
        taken = [
            h["target"] if "lost" not in h else _meant(case, h["target"])
            for _, h, f in hops
            if f is function
        ]
        routed = [
            r["targets"] for t in case.distinct if t["node"] == source for r in t.get("routes", ())
        ]
        ends = [END] * any(END in targets for targets in routed)
        names = literals([*options(case.graph, function), *filter(None, taken), *ends])
        if function is node:
            call = f"add_node({literal(source)}, ..., destinations=({names},))"
        else:
            call = f"add_conditional_edges({literal(source)}, ..., [{names}])"
        is_map = function is not node and any((function["options"] or {}).values())
        yield Found(
            source,
            [task],
            function["added"],
            say(
                "The run went from {source} to {target}, but the drawing has no such arrow",
                source=title(source),
                target=target,
            ),
            say(
                "The run itself is right. LangGraph draws a graph without calling its functions, "
                "so it shows only the destinations that you declare."
            ),
            say("Add {entry} to the path map.", entry=f"{literal(target)}: {literal(target)}")
            if is_map
            else say("Declare every place where it may go: {call}", call=call),
        )


@trap("route-not-in-path-map", ROUTERS)
def undeclared_routes(case: Case) -> Iterator[Found]:
    for task in case.tasks:
        routes = task["routes"] if task["status"] == "failed" and "routes" in task else []
        for route, router in zip(routes, case.nodes[task["node"]]["routers"], strict=False):
            if "undeclared" in route:
                value = "END" if route["value"] == END else brief(route["value"])
                fix = say(
                    "Add {value} there, or return one of the values that it has.", value=value
                )
                if value == "<function>":
                    fix = say("Give the node's name, in quotes, and not its function.")
                elif f"'{value}'" in router["allowed"]:
                    fix = say("Write {value} there without quotes.", value=value)
                yield Found(
                    task["node"],
                    [task],
                    router["added"],
                    say(
                        "{who} returned {value}, which is not one of its routes",
                        who=case.who(task, router),
                        value=value,
                    ),
                    say(
                        "Its path map, list or Literal allows only {allowed}. "
                        "Any other value raises an error, even END.",
                        allowed=listed(router["allowed"]),
                    ),
                    fix,
                )


def _edges_beside_choices(case: Case) -> Iterator[tuple[Task, Function, Found]]:
    """Yield each static edge that fired although a goto or a router chose something else."""
    for task in case.distinct:
        source, node = task["node"], case.nodes[task["node"]]
        routed = [target for route in task.get("routes", ()) for target in route["targets"]]
        chosen = list(dict.fromkeys([*task.get("goto", ()), *routed]))
        for edge in case.graph["edges"]:
            target = edge["target"]
            if edge["sources"] != [source] or target in (END, *chosen) or not is_own(edge["added"]):
                continue
            if case.nodes[target]["deferred"] and (
                not chosen or target in reachable(case.graph, chosen)
            ):
                continue  # this guards an empty fan-out
            routers = [one for one in node["routers"] if target in options(case.graph, one)]
            function: Function
            if task.get("goto") and not _is_side_branch(case, task, target):
                function, why = (
                    node,
                    say("A goto adds to a node's static edges and never replaces them."),
                )
            elif routers:
                function, why = (
                    routers[0],
                    say("A router adds to a node's static edges and never replaces them."),
                )
            else:
                continue
            names = {"who": case.who(task, function), "target": target, "source": title(source)}
            yield (
                task,
                function,
                Found(
                    source,
                    [task],
                    edge["added"],
                    say(
                        "{who} chose {chosen}, but {target} ran as well",
                        chosen=listed(map(title, chosen)) or "[]",
                        **names,
                    ),
                    why
                    + " "
                    + say("The edge from {source} to {target} fires every time.", **names),
                    say(
                        "Remove {call}, and choose {target} where it is wanted.",
                        call=f"add_edge({literal(source)}, {literal(target)})",
                        target=target,
                    ),
                    target,
                ),
            )


def _is_side_branch(case: Case, task: Task, target: str) -> bool:
    """Does the edge start work of its own, which the node's declared choice has no part in?"""
    declared = [name for name in case.nodes[task["node"]]["options"] or () if name != END]
    sent = [hop for hop in task["hops"] if hop["how"] == "Send"]
    is_choice = len(declared) > 1 or (declared and len(sent) == len(task["goto"]))
    return (
        bool(is_choice)
        and END not in task["goto"]
        and target not in reachable(case.graph, declared)
    )


@trap("command-plus-static-edge", ONE_WAY_OUT)
def edges_beside_commands(case: Case) -> Iterator[Found]:
    return (f for task, one, f in _edges_beside_choices(case) if one is case.nodes[task["node"]])


@trap("router-plus-static-edge", ONE_WAY_OUT)
def edges_beside_routers(case: Case) -> Iterator[Found]:
    return (
        f for task, one, f in _edges_beside_choices(case) if one is not case.nodes[task["node"]]
    )


@trap("empty-fan-out", SEND)
def empty_fan_outs(case: Case) -> Iterator[Found]:
    for task in case.distinct if case.run["status"] == "done" else ():
        node = case.nodes[task["node"]]
        empty: list[Function] = [node] if task.get("goto") == [] and "bad_goto" not in task else []
        routes = zip(node["routers"], task.get("routes", ()), strict=False)
        empty += [
            router for router, route in routes if not route["targets"] and "value" not in route
        ]
        for function in empty:
            if not function["sends"] and task["hops"]:
                continue  # optional branches, beside a path that goes on
            workers = function["sends"] or options(case.graph, function)
            following = reachable(case.graph, options(case.graph, function)) - set(workers)
            skipped = [name for name in case.nodes if name in following and name not in case.visits]
            if not skipped:
                continue
            edges = [e for e in case.graph["edges"] if {*e["sources"]} & {*workers}]
            fallback = literal(
                next((e["target"] for e in edges if e["target"] in skipped), skipped[0])
            )
            yield Found(
                task["node"],
                [task],
                function["place"],
                say(
                    "{who} gave an empty list, so the run never reached {skipped}",
                    who=case.who(task, function),
                    skipped=listed(skipped),
                ),
                say(
                    "With nothing in the list, nothing started {workers}, and an edge fires only "
                    "from a node that has run. That path ended with no error.",
                    workers=listed(map(title, workers)),
                ),
                say("Give it a fallback: goto=sends or {node}", node=fallback)
                if function is node
                else say(
                    "Give it a fallback, `return sends or {node}`, and list that node in the third "
                    "argument of add_conditional_edges.",
                    node=fallback,
                ),
            )
