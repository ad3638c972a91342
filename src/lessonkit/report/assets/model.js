// Questions about the document. Nothing here touches the page.
import { data } from "./data.js";

export const START = "__start__";
export const END = "__end__";
export const title = (node) => (node === START ? "START" : node === END ? "END" : node);

const indexed = (items) => new Map(items.map((item) => [item.id, item]));
export const graphs = indexed(data.document.graphs);
export const runs = indexed(data.document.runs);
/** Where each task stands: its run, and the index of its step. */
export const homes = new Map();

for (const run of runs.values()) {
  run.all = [run.input, ...run.steps, { isEnd: true, tasks: [], state: {} }].filter(Boolean);
  run.all.forEach((step, at) => {
    for (const task of step.tasks) homes.set(task.id, { run, at, task });
  });
}

export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return [...groups.values()];
}

/** A graph that was only compiled is shown as a run with no steps. */
for (const id of Object.keys(data.unrun)) {
  runs.set(-id, { id: -id, graph: Number(id), state: {}, unfilled: [], all: [], isUnrun: true });
}

export const nodeOf = (run, name) => graphs.get(run.graph).nodes[name];
export const outerOf = (run) => homes.get(run.parent);
export const topOf = (run) => (outerOf(run) ? topOf(outerOf(run).run) : run);
export const innerRuns = (task) => [...runs.values()].filter((run) => run.parent === task.id);
export const hasBegun = (task) => task.status !== "not started";
export const findingsOn = (task) => data.document.findings.filter((found) => found.tasks.includes(task.id));

/** Return the later runs that go on from where a run stopped. */
export const sequels = (run) =>
  [...runs.values()].filter((other) => !other.input && other.checkpoint?.run === topOf(run).id);

/** Return each key's value after the step at this index. */
export function stateAfter(run, at) {
  const state = new Map();
  const copies = new Set();
  for (const changes of [run.state, ...run.all.slice(0, at + 1).map((step) => step.state)]) {
    for (const [key, { how, value }] of Object.entries(changes)) {
      const held = state.get(key);
      if ((how === "added" || how === "gained") && held?.items && value?.items) {
        const list = copies.has(held) ? held : { ...held, items: [...held.items], gaps: gapsOf(held) };
        for (const gap of gapsOf(value)) list.gaps.push({ ...gap, at: gap.at + list.items.length });
        list.items.push(...value.items);
        list.size += value.size;
        copies.add(list);
        state.set(key, list);
      } else if (how !== "same" || !state.has(key)) {
        state.set(key, value);
      }
    }
  }
  return state;
}

/** Return where a container's items were not recorded, and how many. */
export const gapsOf = (value) =>
  value.gaps ?? ("gap" in value ? [{ at: value.gap, count: value.size - value.items.length }] : []);

/** Return the nodes that were asked for before this step and have not run, with whom they await. */
export function waitingAt(run, at) {
  const graph = graphs.get(run.graph);
  const isEarlier = (cause) => homes.get(cause.task)?.run !== run || homes.get(cause.task).at < at;
  const waiting = new Map();
  const note = (name, causes, sources) => {
    const came = causes.filter(isEarlier).map((cause) => cause.node);
    const missing = sources.filter((source) => !came.includes(source));
    if (came.length && !waiting.has(name)) waiting.set(name, { came, missing });
  };
  for (const step of run.all.slice(at + 1)) {
    for (const { node, causes } of step.tasks) {
      const joined = causes.filter((cause) => cause.how === "list edge");
      const sources = joined.map((cause) => cause.node);
      if (joined.length) note(node, joined, [...new Set(sources)]);
      if (graph.nodes[node].deferred) note(node, causes, []);
    }
  }
  for (const join of run.unfilled) note(graph.edges[join.edge].target, join.arrived, graph.edges[join.edge].sources);
  return waiting;
}
