"""The exercise's five requirements. Each yields the ways in which an answer misses it.

A hint asks the question that unblocks. It never contains the line to write.
"""

from collections.abc import Iterator
from itertools import product

from lessonkit.grade.evidence import (
    CARD,
    COLLECT,
    SCAN,
    SWAPS,
    WITH_FILES,
    WITHOUT_FILES,
    Evidence,
    Miss,
    Trial,
    Untried,
    differs,
    payload,
    times,
    written,
)
from lessonkit.probe.records import END, START, Place
from lessonkit.words import clip, count, listed


def _absent(evidence: Evidence, node: str) -> Iterator[Miss]:
    if node not in evidence.graph["nodes"]:
        names = listed(name for name in evidence.graph["nodes"] if name != START)
        hint = "Three node names are fixed by the task. Under which name did you add this one?"
        yield Miss(f"A node named {node}.", f"The graph has {names or 'no nodes'}.", hint)


def state(evidence: Evidence) -> Iterator[Miss]:
    schema = evidence.facts["schemas"]
    if not schema["is_typed_dict"]:
        hint = "How do the examples declare their state?"
        yield Miss("The state is a TypedDict.", f"{schema['name']} is not one.", hint)
    if missing := [
        key for key in ("root", "files", "findings", "cards") if key not in schema["keys"]
    ]:
        happened = f"{schema['name']} lacks {listed(missing)}."
        yield Miss("The keys root, files, findings and cards.", happened, "Are they spelt so?")
    for key in ("findings", "cards"):
        if key in schema["overwritten"]:
            hint = f"When a second node writes {key}, what tells LangGraph to keep both values?"
            yield Miss(f"{key} has a reducer.", f"Each write to {key} replaces the last.", hint)
    for trial in evidence.trials.values():
        for key in () if trial.error else ("findings", "cards"):
            items, kept = written(trial.tasks(), key), trial.result.get(key, [])
            happened = (
                f"{trial.on}, nodes wrote {len(items)} to {key}, and it ended with {len(kept)}."
            )
            is_all_lists = all(isinstance(t["wrote"].get(key, []), list) for t in trial.tasks())
            if isinstance(kept, list) and len(kept) < len(set(items)):
                hint = "Your reducer gets the old value and the new. Does its result hold both?"
                yield Miss(f"{key} keeps all that is written to it.", happened, hint)
            elif isinstance(kept, list) and is_all_lists and len(kept) > len(items):
                hint = "Does the reducer build a new value, and leave the old one alone?"
                yield Miss(f"{key} holds each item once.", happened, hint)
        for finding in trial.findings:
            if finding.kind == "reducer-echo" and finding.subject in ("findings", "cards"):
                hint = "What does the reducer do with what a node returns?"
                happened = f"{trial.on}, {finding.what}."
                yield Miss(
                    f"{finding.subject} holds each item once.", happened, hint, finding.place
                )


def collector(evidence: Evidence) -> Iterator[Miss]:
    yield from _absent(evidence, COLLECT)
    node, place = evidence.graph["nodes"][COLLECT], evidence.place(COLLECT)
    expected = f"The Command of {COLLECT} is the only way out of it."
    for edge in evidence.graph["edges"]:
        if COLLECT in edge["sources"] and edge["target"] != END:
            hint = "Does a goto cancel an edge? What does that edge do when there are no files?"
            yield Miss(expected, f"A static edge leads to {edge['target']}.", hint, edge["added"])
    for router in node["routers"]:
        hint = "Which return value lets a node update the state and choose what runs next?"
        yield Miss(expected, f"A conditional edge leaves {COLLECT}.", hint, router["added"])

    if not {SCAN, CARD} <= evidence.graph["nodes"].keys():
        raise Untried  # their own requirements say which name is missing
    first = evidence.trials["mini_repo"]
    if first.tasks() and not first.tasks(COLLECT):
        happened = f"{first.on}, the run was: {first.path()}."
        yield Miss(f"The run begins at {COLLECT}.", happened, "Where does START lead?")

    for trial in evidence.finished(*WITH_FILES, *WITHOUT_FILES):
        tasks = trial.tasks(COLLECT)
        if len(tasks) != 1 or not tasks[0]["commanded"]:
            did = "returned no Command" if len(tasks) == 1 else times(len(tasks))
            hint = "Which return value lets a node update the state and choose what runs next?"
            expected = f"{COLLECT} runs once, and returns a Command."
            yield Miss(expected, f"{trial.on}, it {did}.", hint, place)
        elif not trial.files:
            if trial.path() != f"{COLLECT} → {CARD}":
                hint = "What should goto be when the list of files is empty?"
                happened = f"{trial.on}, the run was: {trial.path()}."
                yield Miss(f"With no files, the run is: {COLLECT} → {CARD}.", happened, hint, place)
        else:
            yield from _fan_out(trial, place)


def _fan_out(trial: Trial, place: Place | None) -> Iterator[Miss]:
    hops = trial.tasks(COLLECT)[0]["hops"]
    sends = [hop for hop in hops if (hop["how"], hop["target"]) == ("Send", SCAN)]
    expected = f"One Send to {SCAN} for each Python file."
    hint = "Which files does the collector list, and what does it put in goto for each?"
    if not len(sends) == len(trial.tasks(SCAN)) == len(trial.files):
        happened = f"{trial.on}, the collector made {count(len(sends), 'Send')} for "
        happened += (
            f"{count(len(trial.files), 'file')}, and {SCAN} {times(len(trial.tasks(SCAN)))}."
        )
        yield Miss(expected, happened, hint, place)
    unsent = [file for file in trial.files if not trial.scan_of(file)]
    if unsent and len(unsent) < len(trial.files):
        yield Miss(expected, f"{trial.on}, no Send named {listed(unsent, 3)}.", hint, place)
    if not any(hop["target"] not in (SCAN, CARD) for hop in hops) or not trial.summary():
        yield Miss(
            "The same goto list also starts the summary.",
            f"{trial.on}, the run was: {trial.path()}.",
            "What else can a goto list hold, beside Sends?",
            place,
        )


def summary(evidence: Evidence) -> Iterator[Miss]:
    for trial in evidence.finished(*WITH_FILES):
        branch, step = trial.summary(), evidence.trace.step
        happened = f"{trial.on}, the run was: {trial.path()}."
        ids = {task["id"] for task in branch}
        last = [
            t
            for t in branch
            if any(c["task"] in ids and c["node"] != t["node"] for c in t["causes"])
        ]
        if not last:
            hint = "How many steps does your summary take? How many does a scan take?"
            yield Miss("The summary takes two nodes in a row.", happened, hint)
        arrivals = {cause["task"] for task in trial.tasks(CARD) for cause in task["causes"]}
        if arrivals and not arrivals & {task["id"] for task in last}:
            hint = "Where does the summary's last node lead?"
            yield Miss(f"The summary ends at {CARD}.", f"{trial.on}, it never led there.", hint)
        if len({step[task] for task in arrivals}) == 1 and arrivals - ids:
            hint = "Count the nodes on each way to the card. Which should be the longer?"
            yield Miss("The two branches differ in length.", happened, hint)
        if not written(branch):
            hint = "Under which key must the summary write, for the card to see it?"
            place = evidence.place(last[-1]["node"])
            yield Miss("The summary adds a finding.", f"{trial.on}, it added none.", hint, place)
    one, twin, *others = (
        str(written(trial.summary()))
        for trial in evidence.finished("three files", "the same again", "many files", "one file")
    )
    if not any(differs(one, twin, other) for other in others):
        said = ", ".join(written(evidence.trials["one file"].summary()))
        yield Miss(
            "The summary describes the folder that it is given.",
            f"For 1, 3 and 33 files it said {clip(said, 100)}.",
            "Is it computed from the state?",
        )


def scan(evidence: Evidence) -> Iterator[Miss]:
    yield from _absent(evidence, SCAN)
    schema, place = evidence.facts["schemas"], evidence.place(SCAN)
    if schema["scan_is_state"] or {"files", "findings", "cards"} <= set(schema["scan_keys"]):
        hint = "What does one copy need to know? How does example 04 declare that?"
        yield Miss(
            f"{SCAN} has its own input schema.", f"{SCAN} takes the whole state.", hint, place
        )
    for trial in evidence.finished(*WITH_FILES):
        if not trial.tasks(SCAN):
            raise Untried
        for task in trial.tasks(SCAN):
            if not written([task]):
                hint = "Under which key must it write, and does it for every file?"
                happened = f"{trial.on}, a copy added none."
                yield Miss(f"Each copy of {SCAN} adds a finding.", happened, hint, place)

    trial, twin, *swaps = evidence.finished("three files", "the same again", *SWAPS)
    if any(task["payload"] is None for task in trial.tasks(SCAN)):
        raise Untried
    declared = " ".join(
        value
        for task in trial.tasks(SCAN)
        for key, value in payload(task).items()
        if key.isdigit() or key in schema["scan_keys"]
    )
    has_name = any(file.removesuffix(".py") in declared for file in trial.files)
    if "trial" not in declared or not has_name:
        yield Miss(
            "Its input schema holds a file's name and the root.",
            f"The schema of {SCAN} has {listed(schema['scan_keys']) or 'no keys'}, and the Sends "
            f"filled it with no {'root' if has_name else 'file name'}.",
            "A copy sees only its payload. Do the payload and the schema name the same things?",
            place,
        )
    for swap, file in product(swaps, trial.files):
        if not trial.scan_of(file):
            raise Untried
        one, again, other = (", ".join(written(t.scan_of(file))) for t in (trial, twin, swap))
        if swap.name != f"{file} kept" and not differs(one, again, other):
            yield Miss(
                "A file's finding changes with its length.",
                f"{file} got another number of lines, and its finding stayed {clip(one, 100)}.",
                "Does each copy measure its own file, each time it runs?",
                place,
            )


def card(evidence: Evidence) -> Iterator[Miss]:
    yield from _absent(evidence, CARD)
    node, place = evidence.graph["nodes"][CARD], evidence.place(CARD)
    hint = "Which option makes a node wait until the other branches are done?"
    for edge in evidence.graph["edges"]:
        if edge["waits"] and edge["target"] == CARD:
            happened = f"{CARD} waits by a list edge from {listed(edge['sources'])}."
            yield Miss(f"{CARD} waits by defer.", happened, hint, edge["added"])
    for trial in evidence.finished(*WITH_FILES):
        tasks, step = trial.tasks(CARD), evidence.trace.step
        writers = [task for task in trial.tasks() if task["node"] != CARD and written([task])]
        if len(tasks) != 1 or any(step[task["id"]] >= step[tasks[0]["id"]] for task in writers):
            happened = f"{trial.on}, {CARD} {times(len(tasks))}: {trial.path()}."
            why = (
                "What leads to it, and does that way of arriving wait?"
                if node["deferred"]
                else hint
            )
            yield Miss(f"{CARD} runs once, after both branches.", happened, why, node["added"])
    if not node["deferred"]:
        yield Miss(f"{CARD} waits by defer.", f"{CARD} is not deferred.", hint, node["added"])
    for trial in evidence.finished(*WITH_FILES, *WITHOUT_FILES):
        cards = written(trial.tasks(), "cards")
        if trial.tasks(CARD) and (len(cards) != 1 or not written(trial.tasks(CARD), "cards")):
            happened = f"{trial.on}, it made {len(written(trial.tasks(CARD), 'cards'))}, "
            happened += f"and cards received {len(cards)}."
            hint = "What does it add to cards, and is it the only node that does?"
            yield Miss(f"{CARD} makes one card.", happened, hint, place)
    if "cards" not in evidence.facts:
        raise Untried
    one, twin = evidence.facts["cards"]["whole"]
    for finding, other in evidence.facts["cards"]["without"].items():
        if not differs(one, twin, other):
            yield Miss(
                "The card gathers all the findings.",
                f"The finding {clip(finding, 100)} was taken away, and the card stayed the same.",
                "What is the card made from? Does it use the whole of that?",
                place,
            )
