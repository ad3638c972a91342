"""Write a graph as Mermaid text, for GitHub and for the terminal."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from lessonkit.terminal import plain

ENDS = {"__start__": "START", "__end__": "END"}


def quoted(text: str) -> str:
    """Return a label in which nothing can be read as Mermaid, Markdown or HTML."""
    return '"' + re.sub(r"[^\w ,.()✓✗×]", lambda found: f"#{ord(found[0])};", plain(text)) + '"'


def flowchart(labels: dict[str, str], edges: Iterable[Sequence[Any]], direction: str = "LR") -> str:
    """Draw nodes (name: label) and edges (source, target, is it dotted, label).

    A node named "outer:inner", as get_graph(xray=1) names them, goes in a box called outer.
    """
    ids = {name: f"n{index}" for index, name in enumerate(labels)}
    boxes: dict[str, list[str]] = {}
    for name, label in labels.items():
        box, _, inner = name.rpartition(":")
        shape = f"([{quoted(label)}])" if inner in ENDS else f"[{quoted(label)}]"
        boxes.setdefault(box, []).append(f"  {ids[name]}{shape}")
    lines = [f"flowchart {direction}", *boxes.pop("", [])]
    for index, (box, members) in enumerate(boxes.items()):
        lines += [f"  subgraph s{index}[{quoted(box)}]", *(f"  {m}" for m in members), "  end"]
    for source, target, dotted, label in edges:
        arrow = ("-.->" if dotted else "-->") + (f"|{quoted(label)}|" if label else "")
        lines.append(f"  {ids[source]} {arrow} {ids[target]}")
    return "\n".join(lines) + "\n"


def picture(drawing: dict[str, Any]) -> str:
    """Draw what get_graph() gave, as check/job.py reports it."""
    labels = {}
    for name in drawing["nodes"]:
        inner = name.rpartition(":")[2]
        labels[name] = ENDS.get(inner, inner) + (" (defer)" if name in drawing["deferred"] else "")
    return flowchart(labels, drawing["edges"])
