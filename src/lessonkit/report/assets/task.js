// One task: what started it, what it saw, what it wrote, and its code.
import { data, word } from "./data.js";
import { button, filled, make } from "./dom.js";
import { findingsOn, grouped, homes, innerRuns, nodeOf, START, sequels, stateAfter, title } from "./model.js";
import { go, goToTask, place } from "./place.js";
import { table, tree } from "./values.js";

export const part = (heading, ...children) => make("div", "part", make("h3", "", heading), children);
export const printed = (id, text) =>
  text?.trim() && part(word(id), make("div", "text", text.replace(/^\n+|\s+$/g, "")));
export const warning = (text) => make("p", "warning", text);
const errorLine = ({ type, message }) => (message ? `${type}: ${message}` : type);
const counted = (names) =>
  grouped(names, (name) => name).map((same) => title(same[0]) + (same.length > 1 ? ` ×${same.length}` : ""));

function causes(task) {
  const links = grouped(task.causes, (cause) => `${cause.how} ${cause.node}`).map((same) => {
    const [{ how, task: id }] = same;
    const text = filled(data.causes[how], { nodes: counted(same.map((cause) => cause.node)) });
    return homes.has(id) ? button("link", `cause ${id}`, () => goToTask(id), text) : make("span", "", text);
  });
  return make("p", "causes", make("span", "faint", word("startedBy")), links.length ? links : word("checkpoint"));
}

function copyChooser(task) {
  const copies = place.run.all[place.at].tasks.filter((one) => one.node === task.node);
  const input = Object.assign(make("input"), {
    type: "number",
    min: 1,
    max: copies.length,
    value: copies.indexOf(task) + 1,
  });
  input.dataset.key = "copy";
  input.onchange = () => go({ task: copies[input.value - 1] ?? task });
  return copies.length > 1 && make("label", "copy", word("copy"), input, word("of", { n: copies.length }));
}

function seen(task, node) {
  if ("payload" in task) return part(word("given"), tree(task.payload));
  const state = stateAfter(place.run, place.at - 1);
  const entries = node.input.filter((key) => state.has(key)).map((key) => ({ key, value: state.get(key) }));
  const details = make("details", "part", make("summary", "", word("saw")), table(entries));
  details.open = true;
  return details;
}

function choices(task, node) {
  const line = (label, targets, value) =>
    make(
      "p",
      "",
      make("span", "faint", `${label} `),
      value !== undefined && [tree(value), " → "],
      make("code", "", counted(targets).join(", ") || "[]"),
    );
  const routes = (task.routes ?? []).map((route, n) =>
    route.undeclared
      ? make("p", "", make("span", "faint", `${word("router")} `), tree(route.value), " ✗")
      : !route.raised && line(`${word("router")} ${node.routers[n].name}`, route.targets, route.value),
  );
  return (task.goto || routes.some(Boolean)) && part(word("went"), task.goto && line("goto", task.goto), routes);
}

function outcome(task) {
  return [
    task.again && warning(word("again")),
    task.retried?.map((failure, n) => warning(word("retried", { n: n + 1, error: errorLine(failure) }))),
    task.error && make("p", "warning failed", word("raised", { error: errorLine(task.error) })),
    !["done", "failed"].includes(task.status) && warning(word(task.status)),
  ];
}

export function sequelLinks(run) {
  return sequels(run).map((next) => {
    const text = word(next.resume ? "answered" : "goesOn", { n: data.runs[next.id].number });
    return make(
      "div",
      "sequel",
      button("link", `run ${next.id}`, () => go({ run: next, at: 0 }), text),
      next.resume && tree(next.resume.value),
    );
  });
}

function subgraphs(task) {
  const open = (run, n) => button("", `run ${run.id}`, () => go({ run, at: 0 }), word("subgraph", { n: n + 1 }));
  return make("div", "buttons", innerRuns(task).map(open));
}

function listing({ source, place: start }, marked) {
  const isMarked = (line) =>
    marked.some((one) => one?.line === line && one.file === start.file && one.cell === start.cell);
  const row = (text, n) =>
    make(
      "span",
      isMarked(start.line + n) ? "line marked" : "line",
      make("span", "number", start.line + n),
      `${text}\n`,
    );
  return Object.assign(make("pre", "source", make("code", "", source.split("\n").map(row))), { tabIndex: 0 });
}

export function code(node, marked = []) {
  const own = [node, ...node.routers].filter((one) => one.source);
  const wiring = [node, ...node.routers].filter((one) => one.source && one.added.line !== one.place.line);
  const added = wiring.map((one) => ({ source: one.added.code, place: one.added }));
  const listings = [...own, ...added].map((one) => listing(one, marked));
  if (node.name === START && !own.length) return null;
  return part(word("code"), own.length ? listings : make("p", "faint", word("noCode")));
}

export function taskParts(task) {
  const node = nodeOf(place.run, task.node);
  const hasRun = !["not started", "saved", "cached"].includes(task.status);
  return [
    make("div", "heading", make("h2", "name", title(task.node)), copyChooser(task)),
    task.node !== START && causes(task),
    outcome(task),
    task.questions &&
      part(
        word("asked"),
        task.questions.map(({ value }) => make("div", "", tree(value))),
        sequelLinks(place.run),
      ),
    subgraphs(task),
    task.node !== START && hasRun && seen(task, node),
    part(word(task.node === START ? "input" : "wrote"), table(task.wrote)),
    task.dropped && part(word("dropped"), table(task.dropped)),
    choices(task, node),
    printed("printed", task.printed),
    code(node, [task.error?.place, ...findingsOn(task).map((found) => found.place)]),
  ];
}
