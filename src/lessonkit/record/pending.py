"""Remember who has asked for which node, from one step to the next and across checkpoints."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from lessonkit.record.document import Cause, Edit, Graph, Hop, Task
from lessonkit.record.graphs import Known


@dataclass(frozen=True)
class Pending:
    """Never changed once made, so that a run can go back to an earlier checkpoint's."""

    nodes: dict[str, list[Cause]] = field(default_factory=dict)
    sends: dict[str, list[Cause]] = field(default_factory=dict)
    joins: dict[int, list[Cause]] = field(default_factory=dict)  # by list edge

    def filled(self, graph: Graph, node: str) -> list[int]:
        """Return the list edges into a node at which every source has arrived."""
        return [
            index
            for index, arrived in self.joins.items()
            if (edge := graph["edges"][index])["target"] == node
            and {cause["node"] for cause in arrived} >= set(edge["sources"])
        ]

    def causes(self, graph: Graph, node: str) -> list[Cause]:
        joined = [cause for index in self.filled(graph, node) for cause in self.joins[index]]
        return [*self.nodes.get(node, ()), *joined]

    def after(self, graph: Graph, ran: list[str]) -> "Pending":
        """Use up what started these nodes, and every Send."""
        fired = [index for node in ran for index in self.filled(graph, node)]
        return Pending(
            {node: causes for node, causes in self.nodes.items() if node not in ran},
            {},
            {index: causes for index, causes in self.joins.items() if index not in fired},
        )

    def plus(self, asked: Iterable[tuple[Hop, Cause]]) -> "Pending":
        """Add hops. Any Sends take the place of those that were pending."""
        new = Pending(
            {n: c.copy() for n, c in self.nodes.items()},
            {},
            {n: c.copy() for n, c in self.joins.items()},
        )
        for hop, cause in asked:
            if "edge" in hop:
                new.joins.setdefault(hop["edge"], []).append(cause)
            elif "lost" not in hop:
                (new.sends if hop["how"] == "Send" else new.nodes).setdefault(
                    hop["target"], []
                ).append(cause)
        return new if new.sends or not self.sends else replace(new, sends=self.sends)

    def only(self, held: set[str], arrived: dict[int, set[str]]) -> "Pending":
        """Keep what LangGraph still holds, after new input or an edit has cleared the rest."""
        return Pending(
            {node: causes for node, causes in self.nodes.items() if node in held},
            {},
            {
                n: [c for c in causes if c["node"] in arrived[n]]
                for n, causes in self.joins.items()
                if arrived.get(n)
            },
        )


@dataclass
class Saved:
    """What is known of a checkpoint."""

    pending: Pending
    run: int | None  # the run that it comes from
    step: int  # the last step of that run which it holds
    graph: Known | None = None
    edits: tuple[Edit, ...] = ()  # since that step
    paused: bool = False  # the run ended here, to wait for its caller
    has_child: bool = False
    forked: bool = False  # an edit made it from a checkpoint that had a child already
    begun: dict[str, Task] = field(default_factory=dict)  # tasks of the next step, by their ids
