"""Draw a run's graph in the terminal, marking what ran."""

from collections import Counter

import termaid

from lessonkit.probe.records import END, START, Graph, Run
from lessonkit.trace import tasks_of, title
from lessonkit.views import mermaid
from lessonkit.views.terminal import paint
from lessonkit.words import clip

MOST_NODES, MOST_EDGES = 16, 30  # a larger graph is no help as boxes of text


def arrows(graph: Graph, run: Run) -> dict[tuple[str, str], bool]:
    """Return the declared arrows and those that the run took, each with "is it a choice?"."""
    found = {
        (name, option): True
        for name, node in graph["nodes"].items()
        for function in (node, *node["routers"])
        for option in function["options"] or ()
    }
    found |= {(task["node"], hop["target"]): True for task in tasks_of(run) for hop in task["hops"]}
    found |= {(s, edge["target"]): False for edge in graph["edges"] for s in edge["sources"]}
    known = {*graph["nodes"], END}
    return {arrow: chosen for arrow, chosen in sorted(found.items()) if arrow[1] in known}


def sketch(graph: Graph, run: Run, width: int) -> list[str]:
    edges = arrows(graph, run)
    if len(graph["nodes"].keys() - {START}) > MOST_NODES or len(edges) > MOST_EDGES:
        return [paint("(The graph is too large to draw here.)", "faint")]
    times = Counter(task["node"] for task in tasks_of(run) if task["status"] != "unfinished")
    failed = {task["node"] for task in tasks_of(run) if task["status"] == "failed"}
    labels = {}
    for name in [*graph["nodes"], *({END} & {target for _, target in edges})]:
        mark = "✗" if name in failed else f"✓×{times[name]:,}" if times[name] > 1 else "✓"
        labels[name] = clip(title(name), 28) + (f" {mark}" if times[name] and name != START else "")
    for direction in ("LR", "TD"):
        source = mermaid.flowchart(labels, [(*a, c, "") for a, c in edges.items()], direction)
        lines = (
            termaid.render(source, padding_x=2, padding_y=0, gap=2, max_label_width=40)
            .rstrip()
            .splitlines()
        )
        if max(map(len, lines), default=0) <= width:
            return [paint(line.rstrip()) for line in lines]
    return [paint("(The graph is too wide to draw here.)", "faint")]
