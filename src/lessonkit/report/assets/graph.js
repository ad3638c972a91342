// Draw the graph's whole shape, lit up for the step in hand.
import { data, word } from "./data.js";
import { classes, fill, make, shape } from "./dom.js";
import { END, findingsOn, hasBegun, nodeOf, START, title, waitingAt } from "./model.js";
import { go, place } from "./place.js";

const [WIDE, TALL] = [8.4, 15]; // pixels to a character of the layout
const point = ([x, y]) => [(x + 0.5) * WIDE, (y + 0.5) * TALL];
const arrowKey = (source, target) => JSON.stringify([source, target]);

/** Return, for each node and each arrow, the indexes of the steps in which it was used. */
function usage(run) {
  const uses = new Map();
  const note = (key, at) => (uses.get(key) ?? uses.set(key, []).get(key)).push(at);
  const finishers = data.layouts[run.graph].edges.filter((edge) => edge.target === END && edge.how !== "chosen");
  run.all.forEach((step, at) => {
    for (const task of step.tasks.filter(hasBegun)) {
      note(task.node, at);
      for (const cause of task.causes) note(arrowKey(cause.node, task.node), at);
      const chosen = [...(task.goto ?? []), ...(task.routes ?? []).flatMap((route) => route.targets)];
      const ends = chosen.includes(END) || finishers.some((edge) => edge.source === task.node);
      if (ends && task.status === "done")
        for (const key of [arrowKey(task.node, END), END]) note(key, run.all.length - 1);
    }
  });
  return uses;
}

function tense(steps = []) {
  if (place.run.isUnrun) return "ahead";
  if (steps.includes(place.at)) return "now";
  return !steps.length ? "never" : steps[0] < place.at ? "past" : "ahead";
}

/** Join points with straight lines, and round the corners. */
export function rounded(points) {
  const toward = ([x, y], [toX, toY]) => {
    const share = Math.min(9 / Math.hypot(toX - x, toY - y), 0.5) || 0;
    return [x + (toX - x) * share, y + (toY - y) * share];
  };
  const corners = points.slice(1, -1).map((at, n) => `L${toward(at, points[n])} Q${at} ${toward(at, points[n + 2])}`);
  return `M${points[0]} ${corners.join(" ")} L${points.at(-1)}`;
}

export function arrow(points, className) {
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const turn = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const line = (name) => shape("path", { class: name, d: rounded(points) });
  const head = shape("path", {
    class: "head",
    d: "M0 0L-8 -4.5V4.5z",
    transform: `translate(${x} ${y}) rotate(${turn})`,
  });
  return shape("g", { class: `arrow ${className}` }, line("line"), className.includes("list") && line("core"), head);
}

function edge({ source, target, how, label, path }, uses, waiting) {
  const hasCome = waiting.get(target)?.came.includes(source);
  const isDeferred = nodeOf(place.run, target)?.deferred;
  const when = hasCome ? "held" : tense(uses.get(arrowKey(source, target)));
  const points = path.map(point);
  const drawn = arrow(points, `${how} ${when}`);
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const back = (distance) => [x - Math.sign(x - fromX) * distance, y - Math.sign(y - fromY) * distance];
  if (isDeferred) drawn.append(shape("circle", { class: "gate", cx: back(13)[0], cy: back(13)[1], r: 3.5 }));
  const [labelX, labelY] = x === fromX ? [x + 7, back(22)[1] + 4] : [Math.min(x, fromX) + 12, y - 6];
  if (label) drawn.append(shape("text", { x: labelX, y: labelY }, label));
  Object.assign(drawn.dataset, { source, target });
  return drawn;
}

function chooseNode(name, steps = []) {
  const at = steps.find((index) => index >= place.at) ?? steps.at(-1);
  if (at === undefined || name === END) return go(name === END ? { at: Infinity } : { node: name });
  return go({ at, task: place.run.all[at].tasks.find((task) => task.node === name) });
}

function box({ name, text, box: [left, top, width, height] }, uses, waiting) {
  const [[x, y], w, h] = [point([left, top]), (width - 1) * WIDE, (height - 1) * TALL];
  const steps = uses.get(name);
  const here = place.run.all[place.at]?.tasks.filter((task) => task.node === name) ?? [];
  const count = name === END ? 0 : here.length > 1 ? here.length : steps?.filter((at) => at <= place.at).length;
  const flags = {
    waits: waiting.has(name),
    failed: here.some((task) => task.status === "failed"),
    flagged: here.some((task) => findingsOn(task).length),
    chosen: name === (place.node ?? place.task?.node),
  };
  const tag = (className, atX, label) =>
    shape(
      "g",
      { class: className, transform: `translate(${atX} ${y})` },
      shape("rect", { x: -3.4 * label.length - 4, y: -8, width: 6.8 * label.length + 8, height: 15, rx: 7.5 }),
      shape("text", { y: 3.5 }, label),
    );
  const drawn = shape(
    "g",
    {
      class: `node ${tense(steps)} ${classes(flags)}`,
      tabindex: 0,
      role: "button",
      "data-key": `node ${name}`,
      "data-node": name,
    },
    shape("title", {}, title(name)),
    shape("rect", { x, y, width: w, height: h, rx: name === START || name === END ? h / 2 : 7 }),
    shape("text", { x: x + w / 2, y: y + h / 2 + 4.5 }, text),
    nodeOf(place.run, name)?.deferred && tag("tag", x + 14, "defer"),
    count > 1 && tag("tag count", x + w - 4, `×${count}`),
  );
  drawn.onclick = () => chooseNode(name, steps);
  drawn.onkeydown = (event) => ["Enter", " "].includes(event.key) && !event.preventDefault() && drawn.onclick();
  return drawn;
}

function legend({ nodes, edges }) {
  const has = (how) => edges.some((one) => one.how === how);
  const sample = (how, ...more) =>
    shape(
      "svg",
      { viewBox: "0 0 36 12", width: 36, height: 12 },
      arrow(
        [
          [0, 6],
          [36, 6],
        ],
        `${how} past`,
      ),
      more,
    );
  const gate = shape("g", { class: "arrow past" }, shape("circle", { class: "gate", cx: 23, cy: 6, r: 3.5 }));
  return [
    has("edge") && make("span", "", sample("edge"), word("legendEdge")),
    has("chosen") && make("span", "", sample("chosen"), word("legendChosen")),
    has("list") && make("span", "", sample("list"), word("legendList")),
    nodes.some(({ name }) => nodeOf(place.run, name)?.deferred) &&
      make("span", "", sample("edge", gate), word("legendDeferred")),
  ];
}

function waitingLine([node, { missing }]) {
  const working = new Set(place.run.all[place.at].tasks.map((task) => title(task.node)));
  const nodes = (missing.length ? missing.map(title) : [...working]).join(", ");
  return make("p", "", word(missing.length ? "waitsFor" : "waitsDeferred", { node, nodes }));
}

export function showGraph() {
  const layout = data.layouts[place.run.graph];
  const waiting = waitingAt(place.run, place.at);
  fill("waiting", [...waiting].map(waitingLine));
  fill("legend", layout && legend(layout));
  if (!layout) return fill("graph", make("p", "faint", word("tooLarge")));
  const uses = usage(place.run);
  const arrows = layout.edges.map((one) => edge(one, uses, waiting));
  const order = (one) => ["never", "ahead", "past", "held", "now"].findIndex((when) => one.classList.contains(when));
  const picture = shape(
    "svg",
    { role: "group", "aria-label": word("graph") },
    arrows.sort((one, other) => order(one) - order(other)),
    layout.nodes.map((one) => box(one, uses, waiting)),
  );
  fill("graph", picture);
  const { x, y, width, height } = picture.getBBox();
  picture.setAttribute("viewBox", `${x - 10} ${y - 10} ${width + 20} ${height + 20}`);
  picture.style.width = `${width + 20}px`;
  picture.style.minWidth = `${(width + 20) * 0.62}px`;
}
