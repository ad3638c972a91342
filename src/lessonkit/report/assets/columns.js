// The run as columns of steps, with an arrow from each task to those that it started.
import { data, word } from "./data.js";
import { button, byId, classes, fill, make, shape } from "./dom.js";
import { arrow } from "./graph.js";
import { findingsOn, graphs, grouped, title } from "./model.js";
import { go, place } from "./place.js";

const WINDOW = 12; // columns drawn on each side of the step in hand
const MOST_COPIES = 4; // more share a card, if they ended in the same way

export function stepName(run, step) {
  return step.isEnd ? word("end") : step === run.input ? word("input") : word("step", { n: step.step });
}

function rowsOf(step) {
  return grouped(step.tasks, (task) => task.node).flatMap((tasks) =>
    grouped(tasks, (task) => (tasks.length > MOST_COPIES ? task.status : task.id)),
  );
}

function card(tasks, at) {
  const [task] = tasks;
  const isFlagged = tasks.some((one) => findingsOn(one).length);
  const flags = { card: true, copies: tasks.length > 1, chosen: tasks.includes(place.task), flagged: isFlagged };
  return button(
    classes({ ...flags, failed: task.status === "failed" }),
    `task ${task.id}`,
    () => go({ at, task }),
    make("span", "name", isFlagged && "! ", title(task.node), tasks.length > 1 && ` ×${tasks.length}`),
    task.status !== "done" && make("span", "faint", word(task.status)),
  );
}

function endCards(run, at) {
  const open = () => go({ at });
  const stuck = run.unfilled.map((join) => {
    const node = graphs.get(run.graph).edges[join.edge].target;
    const nodes = join.missing.map(title).join(", ");
    return [button("card waits", `join ${join.edge}`, open, word("waitsFor", { node, nodes })), join.arrived];
  });
  return [...stuck, [button("card outcome", "outcome", open, data.runs[run.id].outcome), []]];
}

/** An arrow that skips a step runs above the cards, so that it passes through none. */
function route(from, to) {
  const middle = (one) => one.offsetTop + one.offsetHeight / 2;
  const [start, end] = [
    [from.offsetLeft + from.offsetWidth, middle(from)],
    [to.offsetLeft, middle(to)],
  ];
  const [leave, enter] = [from.parentElement.nextElementSibling.offsetLeft - 4, to.parentElement.offsetLeft - 4];
  const lane = from.parentElement.children[1].offsetTop - 7;
  if (leave === enter)
    return Math.abs(start[1] - end[1]) < 14
      ? [start, [end[0], start[1]]]
      : [start, [leave, start[1]], [leave, end[1]], end];
  return [start, [leave - 4, start[1]], [leave - 4, lane], [enter, lane], [enter, end[1]], end];
}

function arrows(cards, cardOf) {
  return cards.flatMap(([to, causes, at]) => {
    const sources = new Map(causes.map((cause) => [cardOf.get(cause.task), cause.how]));
    const when = at === place.at ? "now" : at < place.at ? "past" : "ahead";
    return [...sources]
      .filter(([from]) => from && from.parentElement !== to.parentElement)
      .map(([from, how]) =>
        arrow(route(from, to), `${{ edge: "edge", "list edge": "list" }[how] ?? "chosen"} ${when}`),
      );
  });
}

export function showColumns() {
  const { run } = place;
  const first = Math.max(0, place.at - WINDOW);
  const [cards, cardOf] = [[], new Map()];
  const columns = run.all.slice(first, place.at + WINDOW + 1).map((step, offset) => {
    const at = first + offset;
    const own = rowsOf(step).map((tasks) => {
      const element = card(tasks, at);
      for (const task of tasks) cardOf.set(task.id, element);
      return [element, tasks.flatMap((task) => task.causes)];
    });
    if (step.isEnd) own.push(...endCards(run, at));
    cards.push(...own.map((pair) => [...pair, at]));
    const label = button("label", `step ${at}`, () => go({ at }), stepName(run, step));
    const className = classes({ column: true, now: at === place.at, ahead: at > place.at });
    return make(
      "div",
      className,
      label,
      own.map(([element]) => element),
    );
  });
  const board = make("div", "board", columns);
  fill("columns", columns.length > 0 && board);
  if (!columns.length) return;
  const lines = arrows(cards, cardOf).sort(
    (one, other) => one.classList.contains("now") - other.classList.contains("now"),
  );
  board.append(shape("svg", { "aria-hidden": true }, lines));
  const [now, scroller] = [board.querySelector(".column.now"), byId("columns")];
  scroller.scrollLeft = now.offsetLeft - (scroller.clientWidth - now.offsetWidth) / 2;
}
