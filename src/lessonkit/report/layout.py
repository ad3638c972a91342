"""Lay a graph out for the page. termaid places the boxes and routes the arrows, in characters."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import termaid
from termaid.routing.router import layout_and_route

from lessonkit.record.document import END, Graph, Task
from lessonkit.record.history import title
from lessonkit.report import mermaid
from lessonkit.report.sketch import arrows
from lessonkit.words import clip

MOST_NODES, MOST_EDGES = 60, 120
NAME, LABEL = 26, 18  # characters shown


def layout(graph: Graph, tasks: Iterable[Task]) -> dict[str, Any] | None:
    """Return boxes and arrows, or None for a graph too large to be of any help."""
    ways = arrows(graph, tasks)
    if len(graph["nodes"]) - 1 > MOST_NODES or len(ways) > MOST_EDGES:
        return None
    names = [*graph["nodes"], *({END} & {target for _, target in ways})]
    labels = {
        (name, target): clip(label, LABEL)
        for name, node in graph["nodes"].items()
        for function in (node, *node["routers"])
        for target, label in (function["options"] or {}).items()
    }
    shown = [clip(title(name), NAME) for name in names]
    # Only the sizes matter to termaid, so none of the user's text has to pass through Mermaid.
    boxes, paths = _placed(
        mermaid.flowchart(
            {str(n): "x" * len(text) for n, text in enumerate(shown)},
            [
                (str(names.index(a)), str(names.index(b)), False, "x" * len(labels.get((a, b), "")))
                for a, b in ways
            ],
            "TD",
        )
    )
    return {
        "nodes": [
            {"name": name, "text": text, "box": box}
            for name, text, box in zip(names, shown, boxes, strict=True)
        ],
        "edges": [
            {
                "source": source,
                "target": target,
                "how": how,
                "label": labels.get((source, target), ""),
                "path": path,
            }
            for ((source, target), how), path in zip(ways.items(), paths, strict=True)
        ],
    }


@lru_cache(maxsize=64)
def _placed(source: str) -> tuple[list[Any], list[Any]]:
    grid, routes = layout_and_route(termaid.parse(source), 2, 0, 4, None)
    places = [grid.placements[f"n{n}"] for n in range(len(grid.placements))]
    boxes = [(p.draw_x, p.draw_y, p.draw_width, p.draw_height) for p in places]
    return boxes, [route.draw_path for route in sorted(routes, key=lambda route: route.index)]
