// Where the reader is. The address holds it, so that Back, reload and a shared link work.
import { homes, runs } from "./model.js";

export const place = { run: null, at: 0, task: null, node: null };
const isFramed = window.self !== window.top; // a frame's history is its parent's too
let redraw;

function settle({ run = place.run, at = place.at, task, node }) {
  const index = Math.max(0, Math.min(at, run.all.length - 1));
  const tasks = run.all[index]?.tasks ?? [];
  const telling = tasks.find((one) => one.status === "failed" || one.status === "interrupted");
  Object.assign(place, { run, at: index, node, task: node ? null : (task ?? telling ?? tasks[0]) });
  redraw();
}

function address() {
  const step = place.run.all[place.at];
  const parts = { run: place.run.id, step: step?.isEnd ? "end" : step?.step, task: place.task?.id, node: place.node };
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value !== undefined && value !== null))}`;
}

export function go(to, { replace = false } = {}) {
  settle(to);
  if (!isFramed && address() !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", address());
}

export const goToTask = (id) => go(homes.get(id));

function readAddress() {
  const parts = new URLSearchParams(isFramed ? "" : location.hash.slice(1));
  const run = runs.get(Number(parts.get("run"))) ?? runs.values().next().value;
  const at = run.all.findIndex((step) => String(step.isEnd ? "end" : step.step) === parts.get("step"));
  const task = run.all[at]?.tasks.find((one) => one.id === Number(parts.get("task")));
  settle({ run, at, task, node: parts.get("node") });
}

export function follow(draw) {
  redraw = draw;
  addEventListener("popstate", readAddress);
  readAddress();
}
