"""Draw a graph in the terminal, marking what ran."""

from collections import Counter
from collections.abc import Iterable

import termaid

from lessonkit.record.document import END, START, Graph, Task
from lessonkit.record.history import title
from lessonkit.report import mermaid
from lessonkit.terminal import paint
from lessonkit.words import clip, number, say

MOST_NODES, MOST_EDGES, MOST_LINES = 16, 30, 48  # a larger graph is no help as boxes of text


def arrows(graph: Graph, tasks: Iterable[Task]) -> dict[tuple[str, str], str]:
    """Return the declared arrows and those that were taken, each as "chosen", "edge" or "list"."""
    found = {
        (name, option): "chosen"
        for name, node in graph["nodes"].items()
        for function in (node, *node["routers"])
        for option in function["options"] or ()
    }
    for task in tasks:
        for hop in task["hops"]:
            if "lost" not in hop:
                found[task["node"], hop["target"]] = "chosen"
        for cause in task["causes"] if graph["nodes"][task["node"]]["is_handler"] else ():
            found[cause["node"], task["node"]] = "chosen"
    for edge in graph["edges"]:
        found |= {(s, edge["target"]): "list" if edge["waits"] else "edge" for s in edge["sources"]}
    known = {*graph["nodes"], END}
    return {arrow: how for arrow, how in sorted(found.items()) if arrow[1] in known}


def sketch(graph: Graph, tasks: list[Task], width: int) -> list[str]:
    edges = arrows(graph, tasks)
    too_large = [paint(say("(The graph is too large to draw here.)"), "faint")]
    if len(graph["nodes"].keys() - {START}) > MOST_NODES or len(edges) > MOST_EDGES:
        return too_large
    times = Counter(task["node"] for task in tasks if task["status"] in ("done", "left", "cached"))
    failed = {task["node"] for task in tasks if task["status"] == "failed"}
    labels = {}
    for name in [*graph["nodes"], *({END} & {target for _, target in edges})]:
        mark = f" ✓×{number(times[name])}" if times[name] > 1 else " ✓" * times[name]
        label = clip(title(name), 28) + " (defer)" * (
            name != END and graph["nodes"][name]["deferred"]
        )
        labels[name] = label + (" ✗" if name in failed else mark * (name != START))
    for direction in ("LR", "TD"):
        drawn = [(*arrow, how == "chosen", "") for arrow, how in edges.items()]
        source = mermaid.flowchart(labels, drawn, direction)
        text = termaid.render(source, padding_x=2, padding_y=0, gap=2, max_label_width=40)
        lines = text.rstrip().splitlines()
        if max(map(len, lines), default=0) <= width and len(lines) <= MOST_LINES:
            return [paint(line.rstrip()) for line in lines]
    return too_large
