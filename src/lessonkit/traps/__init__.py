"""Name the traps that a run fell into. A false alarm costs more than a miss."""

from lessonkit.trace import Trace
from lessonkit.traps import joins, routing, values
from lessonkit.traps.finding import Finding

RULES = (
    values.signs,
    routing.unknown_destinations,
    routing.static_edges_beside_choices,
    routing.empty_fan_outs,
    routing.endless_loops,
    joins.deferred_too_early,
    joins.repeated_joins,
    joins.starved_joins,
    routing.undrawn_hops,
)


def diagnose(trace: Trace) -> list[Finding]:
    """Return each mistake once for each top-level run that shows it."""
    found: dict[object, Finding] = {}
    for run in trace.runs:
        top = trace.top_run(run)["id"]
        for rule in RULES:
            for finding in rule(trace, run):
                found.setdefault((top, *finding.identity), finding)
    return list(found.values())
