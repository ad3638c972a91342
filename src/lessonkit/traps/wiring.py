"""A node that nothing leads to."""

from collections.abc import Iterator

from lessonkit.record.document import START, Function, Node, Task
from lessonkit.record.history import History, tasks_of
from lessonkit.traps.rule import STATE, Case, Found, is_own, literal, trap
from lessonkit.words import say


@trap("node-unreachable", STATE)
def unreachable_nodes(case: Case) -> Iterator[Found]:
    nodes = case.nodes
    runs = case.history.runs_of[case.graph["id"]]
    if case.run is not runs[0] or nodes.keys() <= case.visits.keys():
        return
    following = {name: _targets(case, node) for name, node in nodes.items()}
    # Whatever ran, or was posed as in an edit, can be reached somehow.
    frontier = [START, *(name for name, node in nodes.items() if node["is_handler"])]
    frontier += {task["node"] for run in runs for task in tasks_of(run)}
    frontier += [
        edit["node"] for run in runs if "checkpoint" in run for edit in run["checkpoint"]["edits"]
    ]
    reached = set()
    while frontier:
        if (name := frontier.pop()) in nodes and name not in reached:
            reached.add(name)
            frontier += following[name]
    if any(
        _may_go_anywhere(case.history, case.graph["subgraphs"], nodes[name]) for name in reached
    ):
        return
    if any(map(_went_astray, case.tasks)):  # it may have been on its way to that node
        return
    cut_off = [name for name in nodes if name not in reached]
    first = [name for name in cut_off if not any(name in following[other] for other in cut_off)]
    for name in first or cut_off[:1]:
        if is_own(nodes[name]["added"]):
            yield Found(
                name,
                [],
                nodes[name]["added"],
                say("Nothing leads to {node}, so it can never run", node=name),
                say(
                    "No edge, router or goto that can be reached from START names it. Compiling "
                    "does not check that."
                ),
                say("Add the edge that is missing: {call}", call=f"add_edge(..., {literal(name)})"),
            )


def _went_astray(task: Task) -> bool:
    is_lost = any("lost" in hop for hop in task["hops"])
    is_undeclared = any("undeclared" in route for route in task.get("routes", ()))
    return is_lost or is_undeclared or "bad_goto" in task or "bad_return" in task


def _targets(case: Case, node: Node) -> list[str]:
    edges = [edge["target"] for edge in case.graph["edges"] if node["name"] in edge["sources"]]
    named = [*(node["options"] or ()), *node["sends"]]
    named += node["names"] if "goto" in node["assigns"] or "Command" in node["source"] else []
    for router in node["routers"]:
        named += [*(router["options"] or router["names"]), *router["sends"]]
    return edges + named


def _may_go_anywhere(history: History, subgraphs: list[int], node: Node) -> bool:
    def computes(router: Function) -> bool:  # a list binds all but a Send
        return router["computes"] and (not router["options"] or "Send" in router["source"])

    if any("NotImplementedError" in one["source"] for one in (node, *node["routers"])):
        return True  # it is not written yet
    if node["is_graph"]:
        inner = [
            one
            for number in subgraphs
            if number in history.graphs
            for one in history.graphs[number]["nodes"].values()
        ]
        is_open = not inner or any(
            "PARENT" in one["source"] or (one["computes"] and one["name"] != START) for one in inner
        )
    else:
        is_open = node["computes"] and node["name"] != START
    return is_open or any(map(computes, node["routers"]))
