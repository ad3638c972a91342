"""Traps in what a node returns."""

from collections import Counter
from collections.abc import Iterator

from lessonkit.record.document import END, START
from lessonkit.record.history import last_change, steps_of
from lessonkit.record.preview import brief, form, named
from lessonkit.traps.rule import STATE, Case, Found, closest, is_own, trap, way_out
from lessonkit.words import copies, listed, say


@trap("concurrent-write", STATE)
def concurrent_writes(case: Case) -> Iterator[Found]:
    error = case.run.get("error")
    if not error or error["type"] != "InvalidUpdateError" or not steps_of(case.run):
        return
    step = steps_of(case.run)[-1]
    for key, about in case.keys.items():
        writes = [(t, w["value"]) for t in step["tasks"] for w in t["wrote"] if w["key"] == key]
        if about["kind"] != "single" or "ignored" in about or len(writes) < 2:
            continue
        tasks, before = [task for task, _ in writes], last_change(case.run, key, step["step"])
        echoing = [task for task, value in writes if before and value == before["value"]]
        if any(case.nodes[task["node"]]["is_graph"] for task in echoing):
            fix = say(
                "A subgraph returns its whole state. Give it an output_schema without {key}.",
                key=key,
            )
        elif echoing:
            fix = say("Return {key} only from a node that changes it.", key=key)
        elif "place" in about or case.graph["own_schema"]:
            fix = say(
                "Write separate keys. Or give this one a reducer, {declaration}, and write lists "
                "to it.",
                declaration=f"{key}: Annotated[list, operator.add]",
            )
        else:
            fix = say("Let only one task of a step write {key}.", key=key)
        writers = Counter(task["node"] for task in tasks)
        yield Found(
            tasks[-1]["node"],
            tasks,
            case.line(tasks[-1], key),
            say(
                "{key} was written more than once in one step, by {writers}: InvalidUpdateError",
                key=key,
                writers=listed(copies(name, n) for name, n in writers.items()),
            ),
            say(
                "{key} has no reducer, so LangGraph cannot combine {values}.",
                key=key,
                values=listed(brief(value) for _, value in writes[:3]),
            ),
            fix,
            key,
            None if echoing else about.get("place"),
        )
        return


@trap("unknown-update-key", STATE, is_slip=True)
def dropped_keys(case: Case) -> Iterator[Found]:
    for task in case.tasks:
        if "dropped" not in task or task["status"] != "done" or task["node"] == START:
            continue
        node = case.nodes[task["node"]]
        inner = [case.history.graph(run) for run in case.history.subgraph_runs.get(task["id"], ())]
        for entry in task["dropped"]:
            key = entry["key"]
            # A subgraph's private keys and a payload's keys are dropped by design, unless missed.
            passes_through = key in named(task.get("payload")) or any(
                key in g["keys"] for g in inner
            )
            if key.startswith("__") or (passes_through and key not in case.keys_read):
                continue
            if not node["source"] and not case.graph["own_schema"] and key not in case.keys_read:
                continue  # a library's own business
            names = {"node": task["node"], "key": key, "schema": case.graph["schema"]}
            if case.graph["own_schema"]:
                fix = say("Add {key} to {schema}.", **names)
            else:
                fix = say(
                    "Declare {key} in a state class of your own that extends {schema}.", **names
                )
            if guess := closest(key, case.keys):
                fix += " " + say('Or did you mean "{name}"?', name=guess)
            yield Found(
                task["node"],
                [task],
                case.line(task, key),
                say(
                    "{node} returned {key}={value}, and it was dropped",
                    value=brief(entry["value"]),
                    **names,
                ),
                say(
                    "{schema} has no key {key}. LangGraph ignores keys outside the schema, with "
                    "no warning.",
                    **names,
                ),
                fix,
                key,
            )


@trap("bad-node-return", STATE)
def bad_returns(case: Case) -> Iterator[Found]:
    for task in case.tasks:
        if "bad_return" not in task or task["node"] == START:
            continue
        name, kind, value = task["node"], task["bad_return"]["key"], task["bad_return"]["value"]
        node = case.nodes[name]
        routers = [router["place"] for one in case.nodes.values() for router in one["routers"]]
        if task["status"] == "done" and not node["source"] and not is_own(node["added"]):
            continue
        if kind == "coroutine":
            fix = say(
                "Make the node an `async def`, await that call in it, and run the graph with "
                "ainvoke()."
            )
        elif kind in ("generator", "async_generator"):
            fix = say("Return the update. A node cannot yield it.")
        elif (
            (node["source"] and node["place"] in routers)
            or value in (*case.nodes, END)
            or "Send(" in brief(value)
        ):
            fix = say(
                "That is a router's answer. Give this function to add_conditional_edges and not "
                "to add_node, or return Command(goto=...)."
            )
        elif form(value) == "message" and "messages" in case.keys:
            fix = say("Put it under a key: {update}", update='{"messages": [...]}')
        else:
            fix = say("Put it under a key: {update}", update='{"key": ...}')
        yield Found(
            name,
            [task],
            way_out(node),
            say("{node} returned {value}, which is not an update", node=name, value=brief(value)),
            say("A node must return a dict of the state's keys, a Command, or None."),
            fix,
        )
