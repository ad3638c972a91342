// The controls, and the drawing of everything for the place in hand.
import { showColumns, stepName } from "./columns.js";
import { data, word } from "./data.js";
import { button, byId, fill, make } from "./dom.js";
import { showGraph } from "./graph.js";
import { outerOf, runs, title, topOf } from "./model.js";
import { isOwn, showFindings, showState, showTask } from "./panels.js";
import { follow, go, place } from "./place.js";

function runName(run) {
  if (run.isUnrun) return word("unrun", { place: data.unrun[run.graph] });
  const { number, outcome } = data.runs[run.id];
  const kinds = new Set(data.document.findings.filter((found) => isOwn(found, run)).map((found) => `! ${found.kind}`));
  return [word("run", { n: number }), outcome, ...kinds].join(" · ");
}

/** Return the way back out of a subgraph, from the outermost run inward. */
function wayBack(run) {
  const outer = outerOf(run);
  if (!outer) return [];
  const name = `${title(outer.task.node)}, ${stepName(outer.run, outer.run.all[outer.at])}`;
  return [
    ...wayBack(outer.run),
    button("", `task ${outer.task.id}`, () => go(outer), `↑ ${word("back", { place: name })}`),
  ];
}

function showControls() {
  const { run, at } = place;
  const step = run.all[at];
  byId("run").value = topOf(run).id;
  fill("script", data.runs[topOf(run).id]?.where ?? data.document.script);
  fill("path", wayBack(run));
  byId("stepper").hidden = !step;
  Object.assign(byId("slider"), { max: run.all.length - 1, value: at });
  byId("previous").setAttribute("aria-disabled", at === 0);
  byId("next").setAttribute("aria-disabled", at === run.all.length - 1);
  byId("number").value = "";
  fill("position", step && stepName(run, step));
}

function draw() {
  const focused = document.activeElement?.dataset?.key;
  for (const show of [showControls, showGraph, showColumns, showFindings, showTask, showState]) show();
  if (focused) {
    const again = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === focused);
    (again ?? byId("path").lastElementChild ?? byId("task")).focus({ preventScroll: true });
  }
}

function onKey(event) {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isTaken = event.altKey || event.metaKey || event.ctrlKey || event.target.matches("input, select, pre");
  if (!move || isTaken) return;
  event.preventDefault();
  go({ at: place.at + move });
}

function goToNumber() {
  const wanted = byId("number").valueAsNumber;
  const at = place.run.all.findIndex((step) => step.isEnd || step.step >= wanted);
  if (!Number.isNaN(wanted)) go({ at });
}

/** A frame may be drawn before anything in it has a size, and get no resize event afterwards. */
function redrawOnNewWidth() {
  let drawnAt = byId("main").offsetWidth;
  const redraw = () => {
    if (drawnAt === byId("main").offsetWidth) return;
    drawnAt = byId("main").offsetWidth;
    showGraph();
    showColumns();
  };
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(byId("main"));
}

function connect() {
  for (const run of runs.values()) if (!outerOf(run)) byId("run").add(new Option(runName(run), run.id));
  const labels = {
    run: "runs",
    previous: "previous",
    next: "next",
    slider: "steps",
    number: "stepNumber",
    columns: "steps",
  };
  for (const [id, label] of Object.entries(labels)) byId(id).setAttribute("aria-label", word(label));
  byId("number").title = word("stepNumber");
  byId("run").onchange = () => go({ run: runs.get(Number(byId("run").value)), at: 0 });
  byId("previous").onclick = () => go({ at: place.at - 1 });
  byId("next").onclick = () => go({ at: place.at + 1 });
  byId("slider").oninput = () => go({ at: Number(byId("slider").value) }, { replace: true });
  byId("number").onchange = goToNumber;
  addEventListener("keydown", onKey);
  fill("keys", word("keys"));
  follow(draw);
  redrawOnNewWidth();
}

document.title = data.document.script || document.title;
fill("script", data.document.script);
fill(
  "notes",
  data.notes.map((note) => make("p", "warning", note)),
);
byId("main").hidden = byId("run").hidden = !runs.size;
if (runs.size) connect();
