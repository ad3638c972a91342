"""Hold the recorder's account of generated_graphs.py against LangGraph's own."""

import json

from lessonkit.record.history import steps_of
from lessonkit.report.assemble import Explanation
from support import ROOT, recorded


def final_log(run):
    log = run["state"]["log"]["value"]["items"]
    for change in (step["state"]["log"] for step in steps_of(run) if "log" in step["state"]):
        log = log * (change["how"] == "added") + change["value"]["items"]
    return log


def lineage(history, run):
    """Return the ids of the tasks on the run's own branch of the thread."""
    ids, last = set(), float("inf")
    while run:
        ids |= {t["id"] for step in steps_of(run) if step["step"] <= last for t in step["tasks"]}
        checkpoint = run.get("checkpoint") or {"run": None, "step": 0}
        run, last = history.runs.get(checkpoint["run"]), min(last, checkpoint["step"])
    return ids


def agrees_with_the_debug_stream(runner):
    (result,) = recorded(runner, ROOT / "tests/record/generated_graphs.py")
    assert (result.exit_code, result.stderr) == (0, "")
    history, ways = Explanation(result.records).history, set()
    for run, line in zip(history.top_runs, result.stdout.splitlines(), strict=True):
        truth, own = json.loads(line), lineage(history, run)
        tasks = [(step["step"], task) for step in run["steps"] for task in step["tasks"]]
        assert sorted([step, task["node"]] for step, task in tasks) == truth["tasks"]
        inner = [r for _, task in tasks for r in history.subgraph_runs.get(task["id"], ())]
        assert sum(len(r["steps"]) for r in inner) == truth["inner"]
        assert final_log(run) == truth["log"]
        ways |= {"fork"} if run.get("checkpoint", {}).get("forked") else set()
        for step, task in tasks:
            assert [write["value"]["items"] for write in task["wrote"]] == [[task["node"]]]
            assert task["causes"]
            for cause in task["causes"]:
                ways.add(cause["how"])
                if cause["how"] == "edit":
                    assert any(
                        [a, b] == [cause["node"], task["node"]] for a, _, b in truth["wired"]
                    )
                    continue
                assert [cause["node"], cause["how"], task["node"]] in truth["wired"]
                earlier = history.tasks[cause["task"]]
                assert earlier["node"] == cause["node"] and earlier["id"] in own
                may_wait = cause["how"] == "list edge" or (
                    cause["how"] != "Send" and history.graph(run)["nodes"][task["node"]]["deferred"]
                )
                gap = step - history.number(earlier)
                assert gap == 1 or (gap > 1 and (may_wait or earlier not in [t for _, t in tasks]))
    assert ways == {"edge", "router", "goto", "Send", "list edge", "edit", "fork"}
