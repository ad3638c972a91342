// Show a recorded value: a small one on a line, a large one as a tree, messages as a conversation.
import { word } from "./data.js";
import { button, classes, make } from "./dom.js";
import { gapsOf } from "./model.js";

const BRACKETS = { list: "[]", tuple: "()", set: "{}", dict: "{}", object: "()" };
const LINE = 64; // characters that a value may take, to be shown on one line
const PAGE = 100; // items shown at a time

const isContainer = (value) => Array.isArray(value?.items);
export const isEqual = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
const fieldsOf = (value) => new Map((value?.keys ?? []).map((key, n) => [key, value.items[n]]));

function leaf(value) {
  if (typeof value === "string") return `'${value}'`;
  if (value === null || typeof value !== "object")
    return { null: "None", true: "True", false: "False" }[value] ?? `${value}`;
  return value.form === "hidden" ? "•••" : value.form === "text" ? `'${value.text}'` : value.text;
}

const label = (value, n) =>
  value.form === "object" ? `${value.keys[n]}=` : value.keys ? `${oneLine(value.keys[n]) ?? "…"}: ` : "";

/** Return a value as one short line, or null if it does not fit on one. */
function oneLine(value, room = LINE) {
  if (!isContainer(value)) return leaf(value).length > room || leaf(value).includes("\n") ? null : leaf(value);
  if (value.form === "message" || value.size !== value.items.length || value.size > room / 3) return null;
  if (value.form === "set" && !value.size) return "set()";
  const parts = value.items.map((item) => oneLine(item, room - 2));
  const [opening, closing] = BRACKETS[value.form];
  const inside = parts.map((part, n) => label(value, n) + part).join(", ");
  const text =
    (value.type ?? "") + opening + inside + (value.form === "tuple" && value.size === 1 ? "," : "") + closing;
  return parts.includes(null) || text.length > room ? null : text;
}

/** Mark the part of a text that lies between what it still begins and ends with. */
function marked(text, old) {
  if (typeof old !== "string") return text;
  let [start, end] = [0, 0];
  while (start < text.length && text[start] === old[start]) start += 1;
  while (end < Math.min(text.length, old.length) - start && text.at(-1 - end) === old.at(-1 - end)) end += 1;
  return [
    text.slice(0, start),
    make("span", "fresh", text.slice(start, text.length - end)),
    text.slice(text.length - end),
  ];
}

function longText(value, old) {
  const note = value.form === "text" && make("div", "faint", word("cut", { n: value.size }));
  return make("div", "", make("div", "text", marked(value.text ?? value, old?.text ?? old)), note);
}

function message(value) {
  const parts = fieldsOf(value);
  const who = ["role", "name", "id"].map((key) => parts.get(key)).filter((part) => typeof part === "string");
  const content = parts.get("content");
  const calls = (parts.get("calls")?.items ?? []).map(fieldsOf);
  return make(
    "div",
    classes({ message: true, human: who[0] === "human", failed: parts.has("error") }),
    make("div", "who", [...who, parts.has("error") && word("error")].filter(Boolean).join(" · ")),
    content && (typeof content === "string" || content.form === "text" ? longText(content) : tree(content)),
    calls.map((call) => make("div", "call", `→ ${call.get("name") ?? "…"} `, tree(call.get("args") ?? null))),
  );
}

function isNew(value, n, old) {
  if (!isContainer(old) || (old.size !== old.items.length && value.keys)) return false;
  if (value.keys) return !isEqual(value.items[n], fieldsOf(old).get(value.keys[n]));
  return n >= old.items.length || (old.size === old.items.length && !isEqual(value.items[n], old.items[n]));
}

function rows(value, old, from, to) {
  const gaps = (n) => gapsOf(value).filter((gap) => gap.at === n);
  const notes = (n) => gaps(n).map((gap) => make("li", "faint", `… ${word("notKept", { n: gap.count })}`));
  const shown = value.items.slice(from, to).flatMap((item, offset) => {
    const n = from + offset;
    const isChanged = isNew(value, n, old);
    const inner = tree(item, { isOpen: isChanged, old: isChanged && value.keys && fieldsOf(old).get(value.keys[n]) });
    return [
      ...notes(n),
      make("li", isChanged ? "fresh" : "", value.keys && make("span", "key", label(value, n)), inner),
    ];
  });
  return to >= value.items.length ? [...shown, ...notes(value.items.length)] : shown;
}

/** A long list shows both its ends, and opens the middle a page at a time. */
function middle(value, old, from, to) {
  if (to - from <= PAGE / 10) return rows(value, old, from, to);
  const upTo = Math.min(from + PAGE, to);
  const row = make("li");
  const open = () => row.replaceWith(...rows(value, old, from, upTo), ...middle(value, old, upTo, to));
  row.append(button("link", "more", open, `… ${word("more", { n: upTo - from })}`));
  return [row];
}

function items(value, old) {
  const count = value.items.length;
  if (count <= PAGE / 2) return rows(value, old, 0, count);
  return [...rows(value, old, 0, 10), ...middle(value, old, 10, count - 10), ...rows(value, old, count - 10, count)];
}

/** With `old`, the items that differ from that value's are marked. */
export function tree(value, { isOpen = true, old } = {}) {
  if (value?.form === "message") return message(value);
  const line = oneLine(value);
  if (line !== null) return make("code", "", line);
  if (!isContainer(value)) return longText(value, old);
  const list = make("ul", value.items[0]?.form === "message" ? "conversation" : "");
  const summary = make("summary", "", `${value.type ?? value.form} · ${word("items", { n: value.size })}`);
  const details = make("details", "tree", summary, list);
  const build = () => list.childNodes.length || list.append(...items(value, old));
  details.open = isOpen;
  details.ontoggle = build;
  if (isOpen) build();
  return details;
}

export function table(entries) {
  const row = ({ key, value, mark, className, extra, old }) =>
    make(
      "div",
      `entry ${className ?? ""}`,
      make("dt", "", key, mark && make("span", "mark", mark)),
      make("dd", "", tree(value, { old }), extra),
    );
  return entries.length ? make("dl", "", entries.map(row)) : make("p", "faint", word("nothing"));
}
