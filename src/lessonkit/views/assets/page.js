"use strict";
// Text from the script only ever becomes a text node, in make() and fill().
const data = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const WINDOW = 15; // columns drawn on each side of the current step
let run, at;

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function fill(id, ...children) {
  $(id).replaceChildren(...children.filter(Boolean));
}

function button(label, action) {
  return Object.assign(make("button", "", label), { onclick: action });
}

function open(runId, taskId) {
  run = data.runs.find((candidate) => candidate.id === runId);
  $("run").value = runId;
  $("slider").max = run.steps.length - 1;
  fill("ending", run.ending && `At the end: ${run.ending}.`);
  go(run.steps.findIndex((step) => step.rows.some((row) => row.id === taskId)));
}

function go(index) {
  at = Math.max(0, Math.min(index, run.steps.length - 1));
  const step = run.steps[at] ?? { label: "no step", rows: [], state: {} };
  $("slider").value = at;
  $("previous").disabled = at === 0;
  $("next").disabled = at >= run.steps.length - 1;
  fill("position", step.label);
  showColumns();
  showTasks(step);
  showState(step);
}

function card(row) {
  const pins = data.findings.filter((finding) => finding.task === row.id);
  const flagged = pins.length || row.status === "failed";
  const element = make(
    "div",
    `card ${flagged ? "flagged" : ""} ${row.copies > 1 ? "copies" : ""}`,
    make("div", "name", row.name),
    make("div", "by", row.by),
    row.status !== "done" && make("div", "by", `(${row.status})`),
    ...pins.map((finding) => make("div", "pin", `! ${finding.kind}`)),
  );
  element.id = `task-${row.id}`;
  return element;
}

const timing = (index) => (index === at ? "now" : index > at ? "later" : "");

function visibleSteps() {
  const first = Math.max(0, at - WINDOW);
  return run.steps.slice(first, at + WINDOW + 1).map((step, offset) => [step, first + offset]);
}

function showColumns() {
  const columns = visibleSteps().map(([step, index]) => {
    const label = make("div", "label", step.label);
    const column = make("div", `column ${timing(index)}`, label, ...step.rows.map(card));
    return Object.assign(column, { onclick: () => go(index) });
  });
  fill("columns", ...columns);
  const now = document.querySelector(".column.now");
  if (now) $("scroller").scrollLeft = now.offsetLeft - ($("scroller").clientWidth - now.offsetWidth) / 2;
  drawArrows();
}

function drawArrows() {
  const paths = [];
  for (const [step, index] of visibleSteps()) {
    for (const row of step.rows) {
      for (const [source, how] of row.from) {
        const [from, to] = [$(`task-${source}`), $(`task-${row.id}`)];
        if (!from || from.parentElement === to.parentElement) continue;
        const path = document.createElementNS($("arrows").namespaceURI, "path");
        path.setAttribute("d", curve(from, to));
        path.setAttribute("class", `${how.endsWith("edge") ? "" : "chosen"} ${timing(index)}`);
        path.setAttribute("marker-end", "url(#head)");
        paths.push(path);
      }
    }
  }
  fill("arrows", ...paths);
}

// An arrow that skips a step runs along the top of the cards, so that it passes through none.
function curve(from, to) {
  const [x1, y1] = [from.offsetLeft + from.offsetWidth, from.offsetTop + from.offsetHeight / 2];
  const [x2, y2] = [to.offsetLeft, to.offsetTop + to.offsetHeight / 2];
  const bend = (xa, ya, xb, yb) => `C${(xa + xb) / 2} ${ya} ${(xa + xb) / 2} ${yb} ${xb} ${yb}`;
  const between = from.parentElement.nextElementSibling;
  if (between === to.parentElement) return `M${x1} ${y1} ${bend(x1, y1, x2, y2)}`;
  const lane = from.parentElement.children[1].offsetTop - 8;
  const [enter, leave] = [between.offsetLeft + 16, to.parentElement.offsetLeft - 16];
  return `M${x1} ${y1} ${bend(x1, y1, enter, lane)} H${leave} ${bend(leave, lane, x2, y2 - 8)}`;
}

const detail = (label, text) => make("div", "detail", make("span", "", label), make("span", "value", text));
const printed = (title, text) => text?.trim() && make("div", "task", make("div", "by", title), make("div", "value", text));

function showTasks(step) {
  const tasks = step.rows.map((row) =>
    make(
      "div",
      "task",
      make("div", "name", row.name),
      make("div", "by", row.by + (row.copies > 1 ? ". The first of them:" : "")),
      ...row.details.map(([label, text]) => detail(label, text)),
      ...row.subgraphs.map((id) => button("Step into the subgraph", () => open(id))),
      ...data.findings.filter((f) => f.task === row.id).map((f) => make("div", "pin", `! ${f.what}`)),
    ),
  );
  fill("tasks-title", step.label === "input" ? "The input" : step.label === "the end" ? "Left waiting" : `What ran in ${step.label}`);
  fill(
    "tasks",
    at === 0 && printed("Printed before this run", run.before),
    ...tasks,
    printed("Printed meanwhile", step.printed),
    at === run.steps.length - 1 && printed("Printed after this run", run.after),
  );
}

function showState(step) {
  const before = new Map(Object.entries(run.state));
  for (const earlier of run.steps.slice(0, at)) {
    for (const [key, value] of Object.entries(earlier.state)) before.set(key, value);
  }
  const rows = [...new Map([...before, ...Object.entries(step.state)])].map(([key, value]) => {
    const changed = before.get(key) !== value;
    return make(
      "tr",
      changed ? "changed" : "",
      make("th", "name", key, changed && make("div", "mark", before.has(key) ? "changed" : "new")),
      make("td", "value", value, changed && before.has(key) && make("div", "was", `was ${before.get(key)}`)),
    );
  });
  fill("state-title", `State after ${step.label === "input" ? "the input" : step.label}`);
  fill("state", ...rows);
}

function finding(found) {
  const title = data.runs.find((candidate) => candidate.id === found.run).title.split(" (")[0];
  const jump = () => {
    open(found.run, found.task);
    $("main").scrollIntoView();
  };
  return make(
    "div",
    "finding",
    make("strong", "", found.what),
    make("p", "", found.why),
    make("p", "", make("strong", "", "Fix: "), found.fix),
    make("p", "hint", `${found.kind}, at ${found.where}. See “${found.section}” in the lesson.`),
    button(`Show in ${title}`, jump),
  );
}

document.title = `${data.script}: lesson explain`;
fill("script", data.script);
fill("notes", data.notes.join(" "));
fill("findings-title", data.findings.length ? "Traps" : "No traps found");
fill("findings", ...data.findings.map(finding));
for (const { title, id } of data.runs) $("run").add(new Option(title, id));
$("main").hidden = !data.runs.length;
$("run").hidden = data.runs.length < 2;
if (data.runs.length) {
  $("run").onchange = () => open(Number($("run").value));
  $("slider").oninput = () => go(Number($("slider").value));
  $("previous").onclick = () => go(at - 1);
  $("next").onclick = () => go(at + 1);
  addEventListener("resize", drawArrows);
  addEventListener("keydown", (event) => {
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1 }[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(target);
  });
  open(data.runs[0].id);
}
