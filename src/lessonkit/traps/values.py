"""Words for the traps that probe/signs.py and probe/reducers.py see in a task's values."""

from collections import Counter
from collections.abc import Callable, Iterator

from lessonkit.probe.records import Run
from lessonkit.trace import Trace, tasks_of
from lessonkit.traps.finding import Finding, closest, router_name, sentence
from lessonkit.words import listed

Words = tuple[str, str, str]  # what happened, why, and the fix


def concurrent_write(
    node: str, key: str, writers: list[str], values: list[str], unchanged: bool
) -> Words:
    who = listed(
        name if n == 1 else f"{n:,} copies of {name}" for name, n in Counter(writers).items()
    )
    fix = (
        f"Give it a reducer, such as {key}: Annotated[list, operator.add], or write separate keys."
    )
    if unchanged:
        fix = f"Return {key} only where it changes. Keep it out of a subgraph's output_schema."
    return (
        f"{who} wrote {key} in the same step: InvalidUpdateError",
        f"{key} has no reducer, so LangGraph cannot combine {listed(values)}.",
        fix,
    )


def unknown_update_key(node: str, key: str, value: str, keys: list[str], schema: str) -> Words:
    guess = closest(key, keys)
    return (
        f"{'the input had' if node == '__start__' else f'{node} returned'} {key}={value}, "
        "and it was dropped",
        f"{schema} has no key {key}. LangGraph ignores keys outside the schema, with no warning.",
        f"Add {key} to {schema}" + (f', or did you mean "{guess}"?' if guess else "."),
    )


def reducer_echo(node: str, key: str, value: str, after: str, subgraph: bool) -> Words:
    fix = f"Return only what is new in {key}, and leave the key out when nothing is."
    if subgraph:
        fix = "A subgraph returns its whole state. Let it collect under a key of its own, or call "
        fix += "it from a node that returns only what is new."
    return (
        f"{node} handed back what {key} already held, so it was added again",
        f"It returned {value}. The reducer adds that to the old value, so {key} became {after}.",
        fix,
    )


def reducer_mutates(node: str, key: str, reducer: str, value: str, after: str) -> Words:
    return (
        f"the update {key}={value} landed twice, giving {after}",
        f"The reducer {reducer} changes its left argument. LangGraph calls it once to show the "
        "router the new state, and again at the end of the step.",
        "Build a new value and leave the old one alone, as in `return old + new`.",
    )


def mutation_lost(node: str, key: str, value: str, router: str, leaks: bool) -> Words:
    who = router_name(router, node) if router else node
    if leaks:
        what = f"{who} changed {key} in place, to {value}, and did not return it"
        why = "The change reaches later nodes only because they share the object. Reducers and "
        why += "stream updates miss it, and a checkpoint may."
    else:
        what = f"{who} set {key} to {value}, but the state never got it"
        why = "A function gets a copy of the state. Only what a node returns is written."
    fix = f'Return the change: {{"{key}": ...}}'
    if router:
        fix = f"A router only chooses. Set {key} in a node, or use a Command, which can do both."
    return what, why, fix


def _outcome(raised: bool) -> str:
    return "crashed" if raised else "got nothing"


def router_sees_partial_state(
    node: str,
    key: str,
    value: str,
    router: str,
    narrow: str,
    annotated: bool,
    schema: str,
    raised: bool,
) -> Words:
    origin = (
        "It is annotated with" if annotated else f"It has no annotation, so it gets {node}'s input,"
    )
    return (
        f"{router_name(router, node)} asked for {key} and {_outcome(raised)}, "
        f"though the state has {key}={value}",
        f"A router sees only the keys of its schema. {origin} {narrow}, which lacks {key}.",
        f"Annotate the router's parameter with the whole state: (state: {schema})",
    )


def send_payload_missing_key(
    node: str, key: str, value: str, carried: list[str], raised: bool
) -> Words:
    keys = f"only {listed(carried)}" if carried else "no keys"
    return (
        f"{node} asked for {key} and {_outcome(raised)}: its Send carried {keys}",
        "A copy gets its Send's payload and nothing else"
        + (f", so it cannot see the state's {key}={value}." if value else "."),
        f'Put it in the payload: Send("{node}", {{..., "{key}": ...}})',
    )


def route_not_in_path_map(node: str, router: str, value: str, allowed: list[str]) -> Words:
    value = "END" if value == "'__end__'" else value
    return (
        f"{router_name(router, node)} returned {value}, which is not one of its routes",
        f"Its path map, list or Literal allows only {listed(allowed)}. "
        "Any other value raises an error, even END.",
        f"Add {value} there, or return one of the values that it has.",
    )


def parent_command_drops_updates(
    node: str, key: str, value: str, writer: str, leaver: str, reduced: bool
) -> Words:
    return (
        f"{key}={value}, which {writer} wrote inside {node}, never reached the parent graph",
        f"{leaver} left by Command.PARENT. That hands over the Command's own update, "
        "not the subgraph's state.",
        f"Put the new items of {key} in that Command's update."
        if reduced
        else f'Carry it along: Command(graph=Command.PARENT, update={{..., "{key}": ...}})',
    )


WORDS: dict[str, Callable[..., Words]] = {
    "concurrent-write": concurrent_write,
    "unknown-update-key": unknown_update_key,
    "reducer-echo": reducer_echo,
    "reducer-mutates": reducer_mutates,
    "mutation-lost": mutation_lost,
    "router-sees-partial-state": router_sees_partial_state,
    "send-payload-missing-key": send_payload_missing_key,
    "route-not-in-path-map": route_not_in_path_map,
    "parent-command-drops-updates": parent_command_drops_updates,
}


def signs(trace: Trace, run: Run) -> Iterator[Finding]:
    for task in tasks_of(run):
        for sign in task["signs"]:
            what, why, fix = WORDS[sign["kind"]](task["node"], **sign["details"])
            subject = sign["details"].get("key", "")
            yield Finding(
                sign["kind"],
                task["node"],
                task["id"],
                sign["place"],
                sentence(what),
                why,
                fix,
                subject,
            )
