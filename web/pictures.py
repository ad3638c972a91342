"""Draw the lesson's Mermaid pictures as SVG. termaid places the boxes and routes the arrows."""

from collections.abc import Iterator
from html import escape
from typing import Any

import termaid
from termaid.routing.router import layout_and_route

WIDE, TALL = 8.4, 12  # pixels to a character of the layout


def _point(x: float, y: float) -> tuple[float, float]:
    return round((x + 0.5) * WIDE, 1), (y + 0.5) * TALL


def _box(kind: str, x: int, y: int, width: int, height: int, *, is_round: bool = False) -> str:
    (left, top), w, h = _point(x, y), round((width - 1) * WIDE, 1), (height - 1) * TALL
    radius = h / 2 if is_round else 6
    return f'<rect class="{kind}" x="{left}" y="{top}" width="{w}" height="{h}" rx="{radius}"/>'


def _text(kind: str, x: float, y: float, text: str) -> str:
    return '<text class="{}" x="{}" y="{}">{}</text>'.format(kind, *_point(x, y), escape(text))


def _parts(graph: Any, grid: Any, routes: list[Any]) -> Iterator[str]:
    for frame in grid.subgraph_bounds:
        yield _box("frame", frame.x, frame.y, frame.width, frame.height)
        yield _text("note", frame.x + 1.5, frame.y + 1, frame.subgraph.label)
    for route in routes:
        points = " ".join("{},{}".format(*_point(*at)) for at in route.draw_path)
        yield f'<polyline class="{route.edge.style.name.lower()}" points="{points}"/>'
        x, y = route.draw_path[-1]
        yield _text("note", x + 1, y - 1.3, route.label or "")
    for name, at in grid.placements.items():
        node, size = graph.nodes[name], (at.draw_width, at.draw_height)
        yield _box("node", at.draw_x, at.draw_y, *size, is_round=node.shape.name == "STADIUM")
        yield _text(
            "name", at.draw_x + (size[0] - 1) / 2, at.draw_y + (size[1] - 1) / 2, node.label
        )


def svg(mermaid: str) -> str:
    graph = termaid.parse(mermaid.replace("flowchart LR", "flowchart TD", 1))  # to fit a phone
    grid, routes = layout_and_route(graph, 2, 0, 4, None)
    corners = [
        (p.draw_x + p.draw_width, p.draw_y + p.draw_height) for p in grid.placements.values()
    ]
    corners += [(f.x + f.width, f.y + f.height) for f in grid.subgraph_bounds]
    corners += [(x + len(r.label or ""), y) for r in routes for x, y in r.draw_path]
    width, height = _point(*map(max, zip(*corners, strict=True)))
    names = {name: node.label for name, node in graph.nodes.items()}
    told = "; ".join(f"{names[edge.source]} → {names[edge.target]}" for edge in graph.edges)
    return (
        f'<svg class="picture" role="img" aria-label="{escape(told)}" width="{width}" '
        f'viewBox="0 0 {width} {height}">{"".join(_parts(graph, grid, routes))}</svg>'
    )
