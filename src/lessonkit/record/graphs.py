"""Describe compiled graphs: their nodes, routers, edges and keys, each with its line."""

import itertools
import re
import sys
from dataclasses import dataclass
from functools import cached_property
from types import BuiltinFunctionType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from lessonkit.record import internals, places, source, values
from lessonkit.record.document import END, Edge, Function, Graph, Hop, Key, Node, Place, Router
from lessonkit.record.internals import Part, Wiring

REDUCER = re.compile(
    r"lambda .*:.*|(operator\.)?(i?add|concat|i?or_|append|extend|merge)|\w*(add_messages|reducer)"
)


@dataclass
class Known:
    """A graph's description. It holds none of the script's objects, so it keeps none alive."""

    record: Graph
    hops: dict[str, Hop]  # by channel
    stored: list[str]  # the keys that hold values
    hidden: set[str]  # those of them that their class hides
    is_read: bool  # have its functions been read?

    @cached_property
    def edges_from(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for edge in self.record["edges"]:
            if not edge["waits"]:
                found.setdefault(edge["sources"][0], set()).add(edge["target"])
        return found


class Graphs:
    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self._known: WeakKeyDictionary[Any, Known] = WeakKeyDictionary()
        self._lines: WeakKeyDictionary[Any, dict[Any, Place]] = WeakKeyDictionary()
        self._sources: WeakKeyDictionary[Any, source.Source] = WeakKeyDictionary()

    def built(self, builder: Any, call: tuple[Any, ...]) -> None:
        """Note the line that adds a node, an edge or a router."""
        lines = self._lines.setdefault(builder, {})
        if call not in lines:
            lines[call] = places.caller(through=internals.BUILDER)

    def describe(self, graph: Any, *, read: bool) -> Known:
        """Its functions are read only once it runs: by then all that they call is defined."""
        known = self._known.get(identity := internals.identity(graph))
        if known is None or (read and not known.is_read):
            known = self._known[identity] = self._describe(Wiring(graph), known, read)
        return known

    def _source(self, function: Any) -> source.Source:
        if type(function) is not FunctionType:
            return source.read(function)
        if function not in self._sources:
            self._sources[function] = source.read(function)
        return self._sources[function]

    def _describe(self, wiring: Wiring, earlier: Known | None, read: bool) -> Known:
        here = earlier.record["place"] if earlier else places.caller(through=internals.BUILDER)
        parts = list(wiring.nodes())
        sources = {
            id(part): self._source(part.function) if read else source.Source()
            for node, routers in parts
            for part in (node, *routers)
        }
        files = {found.file for found in sources.values() if found.file}
        lines = self._lines.get(wiring.made_by) or places.builder_calls(files)
        keys = _keys(wiring, files, read)
        names = [*(node.name for node, _ in parts), END, *keys]

        def function(part: Part, *call: Any) -> Function:
            found = sources[id(part)]
            added = lines.get(call) or found.place or here
            return Function(
                name=part.name,
                place=found.place or added,
                added=added,
                source=found.text,
                schema=getattr(part.schema, "__name__", ""),
                input=part.input,
                options=part.options,
                reads=found.reads,
                optional=sorted(found.optional),
                assigns=found.assigns,
                carries=sorted(found.carries),
                names=[name for name in names if name in found.strings],
                sends=[name for name in names if name in found.sends],
                computes=found.computes or not found.place,
            )

        nodes = {
            node.name: Node(
                **function(node, "add_node", node.name),
                deferred=node.deferred,
                is_graph=node.subgraph is not None,
                is_handler=node.is_handler,
                routers=[
                    Router(
                        **function(router, "add_conditional_edges", node.name, *[n] * (n > 0)),
                        annotated=router.annotated,
                        allowed=list(router.allowed),
                    )
                    for n, router in enumerate(routers)
                ],
            )
            for node, routers in parts
        }
        edges = [
            Edge(
                sources=list(starts),
                target=target,
                waits=bool(channel),
                added=lines.get(("add_edge", starts if channel else starts[0], target))
                or nodes[starts[0]]["place"],
            )
            for starts, target, channel in wiring.edges()
        ]
        inner = [self._known.get(internals.identity(n.subgraph)) for n, _ in parts if n.subgraph]
        record = Graph(
            id=earlier.record["id"] if earlier else next(self._ids),
            place=here,
            schema=getattr(wiring.schema, "__name__", ""),
            input_schema=getattr(wiring.input_schema, "__name__", ""),
            own_schema=places.is_own_class(wiring.schema),
            keys=keys,
            nodes=nodes,
            edges=edges,
            subgraphs=[known.record["id"] for known in inner if known],
        )
        declared = [values.declared(schema) or {} for schema in wiring.schemas]
        hidden = {name for fields in declared for name, shown in fields.items() if not shown}
        stored = [name for name, key in keys.items() if key["kind"] != "managed"]
        return Known(record, wiring.hops(), stored, hidden, read)


def _keys(wiring: Wiring, files: set[str], read: bool) -> dict[str, Key]:
    classes = [schema for schema in wiring.schemas if isinstance(schema, type)]
    lines: dict[str, Place] = {}
    for schema in classes if read else ():
        lines = places.declarations(schema, files) | lines
    keys = {}
    for name, kind, reducer, in_state in wiring.state_keys():
        key = keys[name] = Key(kind=kind, in_state=in_state)
        if name in lines:
            key["place"] = lines[name]
        if reducer is not None:
            key["reducer"] = getattr(reducer, "__name__", type(reducer).__name__)
            code = getattr(reducer, "__code__", None)
            if code and places.is_users(code.co_filename):
                key["reducer_place"] = places.at(code.co_filename, code.co_firstlineno)
        for note in wiring.annotations(name) if kind == "single" else ():
            if type(note) is str and _names_a_reducer(note, classes):
                key["ignored"], key["is_quoted"] = note, True
            elif isinstance(note, FunctionType | BuiltinFunctionType):
                key["ignored"] = note.__name__
        if any(issubclass(schema, dict) and name in vars(schema) for schema in classes):
            key["has_default"] = True
    return keys


def _names_a_reducer(note: str, classes: list[type]) -> bool:
    """Annotated[...] may also hold a description, or a unit."""
    scopes = [vars(module) for schema in classes if (module := sys.modules.get(schema.__module__))]
    functions = [scope[note] for scope in scopes if type(scope.get(note)) is FunctionType]
    return bool(REDUCER.fullmatch(note)) or any(f.__code__.co_argcount == 2 for f in functions)
