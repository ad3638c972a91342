// The panels beside the graph: the task in hand, the state, and the run's own findings.
import { data, word } from "./data.js";
import { button, fill, make } from "./dom.js";
import { graphs, homes, nodeOf, outerOf, runs, stateAfter, title } from "./model.js";
import { go, goToTask, place } from "./place.js";
import { code, printed, sequelLinks, taskParts, warning } from "./task.js";
import { isEqual, table, tree } from "./values.js";

function beginning(run) {
  const lines = data.runs[run.id].beginning.map(([label, text]) =>
    make("p", "", make("span", "faint", `${label} `), text),
  );
  return [lines.length > 0 && make("div", "beginning", lines), printed("printedBefore", run.printed_before)];
}

function ending(run) {
  const { outcome, ending: lines } = data.runs[run.id];
  return [
    make("h2", "", `${word("end")}: ${outcome}`),
    lines.filter((line) => line !== outcome).map(warning),
    sequelLinks(run),
    run.id === data.lastRun && printed("printedAfter", data.document.ending?.printed),
  ];
}

export function showTask() {
  const { run, at, task, node } = place;
  const step = run.all[at];
  if (node && Object.hasOwn(graphs.get(run.graph).nodes, node)) {
    fill("task", make("h2", "name", title(node)), make("p", "faint", word("neverRan")), code(nodeOf(run, node)));
  } else {
    const parts = task ? taskParts(task) : step?.isEnd && ending(run);
    fill("task", step && at === 0 && beginning(run), parts, printed("printedBetween", step?.printed));
  }
}

function stateRow([key, value], before, change) {
  if (!change) return { key, value };
  if (!before.has(key)) return { key, value, mark: word("new"), className: "changed" };
  if (change.how === "same" || (change.kept && isEqual(before.get(key), value)))
    return { key, value, mark: word("unchanged") };
  const old = before.get(key);
  const isLonger = change.how === "added" || change.how === "gained";
  const extra = !isLonger && make("details", "was", make("summary", "", word("was")), tree(old));
  return { key, value, old, extra, mark: word("changed"), className: "changed" };
}

export function showState() {
  const { run, at } = place;
  const step = run.all[at];
  if (!step) return fill("state");
  const [before, changes] = [stateAfter(run, at - 1), new Map(Object.entries(step.state))];
  const order = Object.keys(graphs.get(run.graph).keys);
  const held = [...stateAfter(run, at)].sort(([one], [other]) => order.indexOf(one) - order.indexOf(other));
  const rows = held.map((entry) => stateRow(entry, before, changes.get(entry[0])));
  fill("state", make("h2", "", word(step.isEnd ? "stateAtEnd" : "state")), table(rows));
}

function finding(found, n) {
  const { where, see } = data.findings[n];
  const show = () =>
    homes.has(found.task) ? goToTask(found.task) : go({ run: runs.get(found.run), node: found.node });
  return make(
    "article",
    "finding",
    make("div", "heading", make("h2", "", found.what), button("link", `finding ${n}`, show, word("show"))),
    make("p", "", found.why),
    make("p", "", make("strong", "", `${word("fix")} `), found.fix),
    make("pre", "source", make("span", "line marked", make("span", "number", found.line), found.place.code)),
    make("p", "faint", `${found.kind} · ${where} · ${see}`),
  );
}

/** Is this run the other one, or a subgraph's run inside it? */
const isWithin = (run, other) => run === other || (outerOf(run) && isWithin(outerOf(run).run, other));
export const isOwn = (found, run) => isWithin(runs.get(found.run), run);

export function showFindings() {
  const { run } = place;
  const own = data.document.findings.map((found, n) => isOwn(found, run) && finding(found, n)).filter(Boolean);
  fill("findings", own.length ? own : run.status === "done" && make("p", "faint", word("noTraps")));
}
